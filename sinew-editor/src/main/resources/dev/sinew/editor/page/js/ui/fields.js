// The inspector's rows, made from the schema, so that a new kind of component needs nothing here.
import { selectedHandle } from "../rig/handles.js";
import { setParameter } from "../rig/keys.js";
import { get, names, set, words } from "../rig/paths.js";
import { formOf, membersOf, refOf, takesParameter } from "../rig/schema.js";
import { addParameter } from "../rig/structure.js";
import { setField } from "../rig/tools.js";
import { app, select } from "../state/app.js";
import { h } from "./dom.js";
import { angles, checkbox, dropdown, numbers, slider, textInput } from "./inputs.js";
import { boneInput, boneList, targetInput } from "./pickers.js";
import { button, iconButton, menu } from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */

/** The groups that the user has opened or shut. @type {Map<string, boolean>} */
const opened = new Map();

/** @param {string} label @param {string} help @param {Child | Child[]} control @param {() => void} [reset] given if the value is set */
export function row(label, help, control, reset) {
  const element = h(
    reset ? "div.field.given" : "div.field",
    {},
    h("span.label", {}, label),
    h("div.control", {}, control),
    reset && iconButton("close", `Reset ${label}`, reset, { look: "reset" }),
  );
  element.dataset.help = `${label}: ${help}`;
  return element;
}

/** Rows that fold away. @param {string} id @param {string} label @param {boolean} given @param {Child[]} rows */
export function group(id, label, given, rows, help = "") {
  const details = h(given ? "details.given" : "details", { open: opened.get(id) ?? given });
  const summary = h("summary", { onclick: () => opened.set(id, !details.hasAttribute("open")) }, label);
  if (help) summary.dataset.help = `${label}: ${help}`;
  details.append(summary, h("div", {}, rows));
  return details;
}

/** A row for each member of an object; the selected handle's effector comes first. @param {Path} path @param {Json} part @param {string[]} without @returns {HTMLElement[]} */
export function fields(path, part, without = []) {
  const isInGroup = path.length > 2;
  const first = selectedHandle()?.uses.find(
    (use) => isInGroup && use.length > path.length + 1 && path.every((key, i) => key === use[i]),
  )?.[path.length];
  return Object.entries(membersOf(part) ?? {})
    .filter(([key]) => !without.includes(key))
    .sort(([a], [b]) => Number(b === first) - Number(a === first))
    .map(([key, member]) => field([...path, key], member));
}

/** @param {Path} path @param {Json} given the schema of the value at that path @returns {HTMLElement} */
export function field(path, given, label = words(path[path.length - 1])) {
  const value = get(path);
  // One name of several is a list of one.
  const several = given.anyOf?.find((/** @type {Json} */ form) => form.items?.enum);
  const part = { ...given, ...(several ?? formOf(given, value)) };
  if (membersOf(part)) return group(path.join("/"), label, value !== undefined, fields(path, part), part.description);
  const reset = value === undefined ? undefined : () => set(path, undefined);
  const element = row(label, helpOf(part), control(path, part, label), reset);
  for (const input of element.querySelectorAll("input, select")) input.setAttribute("name", path.join("/"));
  return element;
}

/** @param {Json} part */
function helpOf({ description = "", minimum, maximum, default: fallback }) {
  const range =
    minimum === undefined ? "" : maximum === undefined ? `${minimum} or more` : `From ${minimum} to ${maximum}`;
  const usual = fallback === undefined ? "" : `Default ${JSON.stringify(fallback)}`;
  return [description, range, usual]
    .filter(Boolean)
    .map((sentence) => `${sentence}.`)
    .join(" ");
}

/** @param {Path} path @param {Json} part @param {string} label @returns {Child | Child[]} */
function control(path, part, label) {
  const read = () => get(path) ?? part.default;
  /** @param {Json} value */
  const write = (value) => setField(path, value);
  const ref = refOf(part);
  if (ref === "bone") return boneInput(label, get(path), write, path.at(-1) === "tip" || path.at(-1) === "hand");
  if (ref === "target") return targetInput(label, path);
  if (ref === "vector") return numbers(label, 3, read, write);
  if (ref === "rotation") return angles(label, read, write);
  if (takesParameter(part)) return realNumber(path, part, label);
  if (part.enum) return choice(label, part.enum, read(), write);
  if (part.type === "boolean") return checkbox(label, read() ?? false, write);
  if (part.type === "number" || part.type === "integer") return slider(label, read, write, part);
  if (part.type === "string") return text(label, String(path.at(-1)), read(), write);
  if (part.type === "array") return list(label, part, read, write);
  return jsonInput(label, read(), write);
}

/** @param {string} label @param {Json[]} options @param {Json} value @param {(value: Json) => void} write */
function choice(label, options, value, write) {
  const all = value === undefined ? [undefined, ...options] : options;
  return dropdown(
    label,
    all.map((one) => ({
      label: one === undefined ? "Not set" : words(one),
      chosen: one === value,
      action: () => write(one),
    })),
  );
}

/** @param {string} label @param {string} key @param {string | undefined} value @param {(value: Json) => void} write */
function text(label, key, value, write) {
  if (!key.endsWith("Clip")) return textInput(label, value ?? "", (typed) => write(typed || undefined));
  const clips = [undefined, ...(app.model?.clips ?? []).map(({ name }) => name)];
  return dropdown(
    label,
    clips.map((name) => ({ label: name ?? "None", chosen: name === value, action: () => write(name) })),
  );
}

/** @param {string} label @param {Json} part @param {() => Json} read @param {(value: Json) => void} write */
function list(label, { items = {}, minItems, maxItems }, read, write) {
  if (minItems && minItems === maxItems) return numbers(label, minItems, read, write, items);
  if (refOf(items) === "bone") return boneList(label, read() ?? [], write);
  if (!items.enum) return jsonInput(label, read(), write);
  /** @type {string[]} */
  const chosen = [read() ?? []].flat();
  /** @param {string} one */
  const chip = (one) => {
    const pressed = chosen.includes(one);
    return button(words(one), () => write(pressed ? chosen.filter((other) => other !== one) : [...chosen, one]), {
      pressed,
      look: "solid",
    });
  };
  return h("div.control.stack", {}, h("div.buttons", {}, items.enum.map(chip)));
}

/** For the few values that have no better input. @param {string} label @param {Json} value @param {(value: Json) => void} write */
function jsonInput(label, value, write) {
  const input = textInput(label, JSON.stringify(value) ?? "", (typed) => write(typed ? JSON.parse(typed) : undefined));
  return Object.assign(input, { placeholder: "as in the rig file" });
}

/** A number or, if it follows a parameter, that parameter's value. @param {Path} path @param {Json} part @param {string} label */
function realNumber(path, part, label) {
  const name = typeof get(path) === "string" ? get(path) : null;
  const read = () => (name === null ? (get(path) ?? part.default) : app.frame?.parameters[name]);
  /** @param {number | undefined} value */
  const write = (value) => (name === null ? setField(path, value) : setParameter(name, value ?? 0));
  const choices = () => [
    name === null
      ? {
          label: "New parameter",
          note: "A parameter can be keyed, and set by a program",
          action: () => addParameter(String(path.at(-1)), read() ?? part.minimum ?? 0, path),
        }
      : { label: `Go to ${name}`, action: () => select({ kind: "parameter", name }) },
    ...names("parameters")
      .filter((other) => other !== name)
      .map((other) => ({ label: `Follow ${other}`, action: () => set(path, other) })),
    ...(name === null ? [] : [{ label: "Use a plain number", action: () => set(path, read()) }]),
  ];
  const help = name === null ? "Follow a parameter" : `Follows the parameter ${name}`;
  const link = iconButton("link", `Parameter of ${label}`, (anchor) => menu(anchor, choices()), {
    pressed: name !== null,
    help,
  });
  return [...slider(label, read, write, part), link];
}
