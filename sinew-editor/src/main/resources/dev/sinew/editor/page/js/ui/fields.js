// The inspector's rows, made from the schema, so that a new kind of component needs nothing here.
import { boneOf } from "../rig/bones.js";
import { selectedHandle } from "../rig/handles.js";
import { get, names, set, words } from "../rig/paths.js";
import { setParameter } from "../rig/posing.js";
import { formOf, membersOf, refOf, takesParameter } from "../rig/schema.js";
import { addParameter, addTarget } from "../rig/structure.js";
import { setField } from "../rig/tools.js";
import { app, pickBone, select } from "../state/app.js";
import { h } from "./dom.js";
import { angles, checkbox, dropdown, numbers, slider, textInput } from "./inputs.js";
import { boneInput, boneList, targetInput } from "./pickers.js";
import { button, iconButton, menu, tool } from "./widgets.js";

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
  if (isOpenEnded(part))
    return group(path.join("/"), label, value !== undefined, itemRows(path, part, label), part.description);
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
  if (part.type === "number" || part.type === "integer")
    return slider(label, read, write, { ...part, auto: autoOf(path) });
  if (part.type === "string") return text(label, String(path.at(-1)), read(), write);
  return list(label, part, read, write);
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
  if (isFixed({ minItems, maxItems, items })) return numbers(label, minItems, read, write, items);
  if (refOf(items) === "bone") return boneList(label, read() ?? [], write);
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

/** Whether it is a list of just so many numbers. @param {Json} part */
function isFixed({ minItems, maxItems, items }) {
  return minItems > 0 && minItems === maxItems && [items?.type].flat().includes("number");
}

/** Whether it is a list or a map that gets a row for each item, and a button to add one. @param {Json} part */
function isOpenEnded(part) {
  const items = part.items ?? {};
  return part.type === "object" || (part.type === "array" && !isFixed(part) && refOf(items) !== "bone" && !items.enum);
}

/** @param {Path} path @param {Json} part @param {string} label @returns {Child[]} */
function itemRows(path, part, label) {
  const [isList, item, value] = [part.type === "array", part.items ?? part.additionalProperties, get(path) ?? []];
  const keys = isList ? [...value.keys()] : Object.keys(value);
  const rows = keys.map((key) => {
    const name = isList ? `${label} ${Number(key) + 1}` : String(key);
    const remove = () => set(keys.length > 1 ? [...path, key] : path, undefined);
    return h("div.entry", {}, field([...path, key], item, name), iconButton("trash", `Remove ${name}`, remove));
  });
  const add = isList
    ? tool(`Add to ${label}`, () => addItem([...path, keys.length], item, label))
    : textInput(`Add to ${label}`, "", (key) => key && addItem([...path, key], item, label));
  return [...rows, h("div.buttons", {}, Object.assign(add, isList ? {} : { placeholder: "A new name" }))];
}

/** An item that needs a bone waits for one to be picked. @param {Path} path @param {Json} part @param {string} label */
function addItem(path, part, label) {
  if (refOf(part) === "target") addTarget(path);
  else if (!JSON.stringify(part).includes("$defs/bone")) set(path, firstValue(part, undefined));
  else pickBone({ what: label, take: (joint) => set(path, firstValue(part, boneOf(joint))) });
}

/** The plainest value that a schema allows. @param {Json} given @param {Json} bone @returns {Json} */
function firstValue(given, bone) {
  const part = given.anyOf?.[0] ?? given;
  /** @type {Record<string, Json>} */
  const shared = { bone, vector: [0, 0, 0], target: [0, 0, 0], rotation: [0, 0, 0, 1] };
  const known = part.default ?? part.enum?.[0] ?? shared[refOf(part) ?? ""];
  if (known !== undefined) return known;
  if (part.type === "array") return Array.from({ length: part.minItems ?? 0 }, () => firstValue(part.items, bone));
  if (part.type === "object") {
    return Object.fromEntries(
      (part.required ?? []).map((/** @type {string} */ key) => [key, firstValue(part.properties[key], bone)]),
    );
  }
  return part.type === "boolean" ? false : part.type === "string" ? "" : (part.minimum ?? 1);
}

/** What a component has worked out for a field that is not set. @param {Path} path */
function autoOf(path) {
  return () =>
    path[0] === "components" && path.length === 3 ? app.frame?.statuses[Number(path[1])]?.auto?.[path[2]] : undefined;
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
          action: () => addParameter(String(path.at(-1)), read() ?? autoOf(path)() ?? part.minimum ?? 0, path),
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
  return [...slider(label, read, write, { ...part, auto: autoOf(path) }), link];
}
