// The left-hand panel: the rig's parts, or the skeleton's bones.
import { slots } from "../rig/bones.js";
import { clipList } from "../rig/clips.js";
import { componentLabel, handles, targetAt } from "../rig/handles.js";
import { names, set, words } from "../rig/paths.js";
import { propOn } from "../rig/props.js";
import { kind, kinds } from "../rig/schema.js";
import { addComponent, addParameter, addTarget, runOrder } from "../rig/structure.js";
import { setUpRig } from "../rig/tools.js";
import { app, isSelected, select } from "../state/app.js";
import { handleClass } from "../view/markers.js";
import { boneTree } from "./boneTree.js";
import { byId, h } from "./dom.js";
import { icon } from "./icons.js";
import { short } from "./inputs.js";
import { live, panel } from "./panel.js";
import { lamp } from "./status.js";
import { button, iconButton, menu } from "./widgets.js";

export function showOutliner() {
  let wantsBones = false;
  const rebuild = panel(byId("outliner"), ["work", "model", "setup", "selection"], () => {
    const bones = wantsBones || app.picking !== null;
    /** @param {string} label @param {boolean} isBones */
    const tab = (label, isBones) => {
      const choose = () => {
        wantsBones = isBones;
        rebuild();
      };
      return button(label, choose, { pressed: bones === isBones });
    };
    return [h("div.tabs", {}, tab("Rig", false), tab("Bones", true)), bones ? boneTree() : rigParts()];
  });
}

function rigParts() {
  const isBare = app.work.rig.components.length === 0;
  return h(
    "div.scroll",
    { role: "listbox", ariaLabel: "Rig" },
    h("h3", {}, "Scene"),
    item({ kind: "scene" }, icon("mesh"), app.model?.name ?? ""),
    item({ kind: "clip" }, icon("film"), "This clip", h("span.note.clip", {}, clipList()[app.work.clip]?.name)),
    "hips" in slots() && item({ kind: "shape" }, icon("shape"), "Body shape"),
    item({ kind: "live" }, icon("record"), "Live capture"),
    h(
      "h3",
      {},
      "Components",
      iconButton("add", "Add component", (anchor) => menu(anchor, componentChoices())),
    ),
    runOrder().map(componentItem),
    isBare && h("p.about", {}, "No IK yet. Add a component, or click a bone to give it a limb."),
    isBare &&
      "hips" in slots() &&
      h("div.buttons", {}, button("Set up IK rig", setUpRig, { icon: "wand", look: "primary" })),
    h(
      "h3",
      {},
      "Targets",
      iconButton("add", "Add target", () => addTarget()),
    ),
    handles()
      .filter(({ isHidden }) => !isHidden)
      .map(targetItem),
    h(
      "h3",
      {},
      "Parameters",
      iconButton("add", "Add parameter", () => select({ kind: "parameter", name: addParameter("parameter", 1) })),
    ),
    names("parameters").map(parameterItem),
  );
}

function componentChoices() {
  const one = kinds.map((type) => ({
    label: words(type),
    note: kind(type).description,
    action: () => addComponent(type),
  }));
  return [
    { label: "Set up IK rig", note: "Targets, poles and components for a whole humanoid", action: setUpRig },
    ...one,
  ];
}

/** @param {Chosen} selection @param {Element} mark @param {string} label @param {import("./dom.js").Child[]} rest */
function item(selection, mark, label, ...rest) {
  const properties = {
    role: "option",
    ariaLabel: label,
    ariaSelected: String(isSelected(selection)),
    onclick: () => select(selection),
  };
  return h("div.item", properties, mark, h("span.name.clip", {}, label), rest);
}

/** @param {number} index */
function componentItem(index) {
  const component = app.work.rig.components[index];
  const [label, enabled] = [componentLabel(component), component.enabled !== false];
  const bone = component.tip ?? component.hand ?? component.bone;
  const element = item(
    { kind: "component", index },
    lamp(index),
    label,
    h("span.note.clip", {}, component.name ? words(component.type) : typeof bone === "string" && bone),
    iconButton(enabled ? "eye" : "eyeShut", `${enabled ? "Disable" : "Enable"} ${label}`, () =>
      set(["components", index, "enabled"], enabled ? false : undefined),
    ),
  );
  element.classList.toggle("disabled", !enabled);
  const fault = app.setup?.faults[index];
  if (fault) Object.assign(element, { title: fault, ariaInvalid: "true" });
  return element;
}

/** @param {Handle} handle */
function targetItem(handle) {
  const swatch = h(`span.swatch.${handleClass(handle).replace(" ", ".")}`);
  return item(
    { kind: "target", id: handle.id },
    swatch,
    handle.label,
    h("span.note", {}, targetAt(app.work, handle.path).keys ? "keyed" : propOn(handle) && "prop"),
  );
}

/** @param {string} name */
function parameterItem(name) {
  const value = h("span.note");
  live(() => value.replaceChildren(short(app.frame?.parameters[name] ?? 0)));
  return item({ kind: "parameter", name }, icon("link"), name, value);
}
