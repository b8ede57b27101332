// Inputs for bones and targets.
import { boneOf, extremities, jointName, jointOf, slotOf } from "../rig/bones.js";
import { handleId } from "../rig/handles.js";
import { get, names, set, words } from "../rig/paths.js";
import { addTarget } from "../rig/structure.js";
import { app, pickBone, select } from "../state/app.js";
import { h } from "./dom.js";
import { dropdown } from "./inputs.js";
import { button, iconButton, tool } from "./widgets.js";

/** @param {Json} bone */
export function boneLabel(bone) {
  return typeof bone === "string" ? bone : jointOf(bone) >= 0 ? jointName(jointOf(bone)) : String(bone.joint);
}

/**
 * @param {string} label @param {Json} bone @param {(bone: Json, joint: number) => void} write
 * @param {boolean} offer whether to list the hands and feet that were found
 */
export function boneInput(label, bone, write, offer = false) {
  /** @param {number} joint */
  const take = (joint) => write(boneOf(joint), joint);
  const pressed = app.picking?.what === label;
  const text = bone === undefined || bone === null ? "Pick a bone" : boneLabel(bone);
  const pick = button(text, () => pickBone(pressed ? null : { what: label, take }), {
    icon: "pick",
    pressed,
    look: bone ? "solid.bone" : "solid.bone.dim",
  });
  pick.ariaLabel = `Pick ${label}`;
  const found = offer && (!bone || pressed) ? extremities() : [];
  /** @param {number} joint */
  const chip = (joint) =>
    tool(words(slotOf(joint) ?? jointName(joint)), () => {
      pickBone(null);
      take(joint);
    });
  return h(
    "div.control.stack.spring",
    {},
    h("div.control", {}, pick),
    found.length > 0 && h("div.buttons", {}, found.map(chip)),
  );
}

/** @param {string} label @param {Json[]} bones @param {(bones: Json[] | undefined) => void} write */
export function boneList(label, bones, write) {
  const rows = bones.map((bone, i) =>
    h(
      "div.control",
      {},
      boneInput(`${label} ${i + 1}`, bone, (other) => write(bones.with(i, other))),
      iconButton("close", `Remove ${boneLabel(bone)}`, () =>
        write(bones.length > 1 ? bones.toSpliced(i, 1) : undefined),
      ),
    ),
  );
  return h(
    "div.control.stack.spring",
    {},
    rows,
    boneInput(label, undefined, (bone) => write([...bones, bone])),
  );
}

/** @param {string} label @param {Path} path */
export function targetInput(label, path) {
  const value = get(path);
  const isNamed = names("targets").includes(value);
  const isInline = typeof value === "object" && value.joint === undefined;
  const own = value !== undefined && !isNamed && (isInline ? inlineLabel(value) : `Bone ${boneLabel(value)}`);
  const choices = [
    { label: "None", chosen: value === undefined, action: () => set(path, undefined) },
    ...(own ? [{ label: own, chosen: true, action: () => {} }] : []),
    ...names("targets").map((name) => ({ label: name, chosen: name === value, action: () => set(path, name) })),
    { label: "A bone…", action: () => pickBone({ what: label, take: (joint) => set(path, boneOf(joint)) }) },
  ];
  const id = handleId(isNamed ? ["targets", value] : path);
  return [
    dropdown(label, choices),
    isNamed || isInline
      ? iconButton("right", `Go to ${label}`, () => select({ kind: "target", id }))
      : iconButton("add", `New ${label}`, () => addTarget(path)),
  ];
}

/** @param {Json} target */
function inlineLabel({ parent }) {
  return parent === undefined ? "Its own" : `Offset from ${boneLabel(parent)}`;
}
