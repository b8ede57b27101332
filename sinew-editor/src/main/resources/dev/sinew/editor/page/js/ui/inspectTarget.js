// The inspectors of targets and parameters.
import { boneOf, slots } from "../rig/bones.js";
import { clipList, entryPath, isClipsOwn } from "../rig/clips.js";
import { follow, possibleLeaders } from "../rig/following.js";
import { targetAt } from "../rig/handles.js";
import { changeOwner, hasRotation, keysOf, ownerAt, pendingInClip } from "../rig/keys.js";
import { get, keepOnly, names, put, words } from "../rig/paths.js";
import {
  editTarget,
  keySelected,
  placeTarget,
  setParameter,
  unturnedRotation,
  useInAllClips,
  valuesOf,
} from "../rig/posing.js";
import { addGrip, propOn, scaleProp } from "../rig/props.js";
import { schema } from "../rig/schema.js";
import { posesOneClip } from "../rig/sleep.js";
import { mentions, removeSelected, rename } from "../rig/structure.js";
import { app, pickBone } from "../state/app.js";
import { edit, same } from "../state/history.js";
import { h } from "./dom.js";
import { row } from "./fields.js";
import { chooseProp } from "./files.js";
import { angles, dropdown, numberInput, numbers, slider, textInput } from "./inputs.js";
import { inspectComponent } from "./inspectComponent.js";
import { boneLabel } from "./pickers.js";
import { iconButton, tool } from "./widgets.js";

/** @type {string[]} */
const INTERPOLATIONS = schema.$defs.targetObject.properties.interpolation.enum;

/** The target, and under it the first component that uses it. @param {Handle} handle */
export function inspectTarget(handle) {
  const { name, path } = handle;
  const target = targetAt(app.work, path);
  const values = () => (targetAt(app.work, path) ? valuesOf(handle) : undefined);
  const turned = hasRotation(target);
  const user = handle.uses.find((use) => use[0] === "components");
  return [
    title(handle.label, handle.isPole ? "Pole" : "Target"),
    name !== null &&
      row(
        "Name",
        "What components and programs find it by.",
        textInput("Target name", name, (to) => to === name || rename("targets", name, to)),
      ),
    row(
      "Position",
      "In its parent's space, in scene units.",
      numbers(
        "Position",
        3,
        () => values()?.position,
        (position) => placeTarget(handle, { position }),
      ),
    ),
    row(
      "Rotation",
      "Degrees about X, Y and Z. With none, a hand or foot keeps the animation's.",
      angles(
        "Rotation",
        () => values()?.rotation,
        (rotation) => placeTarget(handle, { rotation }, unturnedRotation(handle)),
      ),
      turned ? () => dropRotation(path) : undefined,
    ),
    row(
      "Follows",
      "What it moves with: nothing, the character, a bone or another target.",
      parentInput(handle, target),
    ),
    target.keys && interpolationRow(path),
    name !== null && clipList().length > 1 && scopeRow(handle),
    ...(name === null || handle.ownUses.some((use) => use[0] === "components") ? [] : propRows(handle, name)),
    ...((user && inspectComponent(Number(user[1]))) ?? []),
  ];
}

/** @param {string} name */
export function inspectParameter(name) {
  const parameter = targetAt(app.work, ["parameters", name]);
  if (parameter === undefined) return undefined;
  const uses = mentions(app.work, "parameters", name);
  const read = () => app.frame?.parameters[name];
  const areWeights = uses.length > 0 && uses.every((use) => use.at(-1) === "weight");
  const users = uses.map(
    (use) => `${get([...use.slice(0, 2), "name"]) ?? get([...use.slice(0, 2), "type"])} ${use.at(-1)}`,
  );
  return [
    title(name, "Parameter"),
    h("p.about", {}, uses.length > 0 ? `Drives ${users.join(", ")}.` : "No field follows it yet."),
    row(
      "Name",
      "What fields and programs find it by.",
      textInput("Parameter name", name, (to) => to === name || rename("parameters", name, to)),
    ),
    row(
      "Value",
      "Each field that follows it keeps to its own range.",
      slider("Value", read, (value) => setParameter(name, value ?? 0), areWeights ? { minimum: 0, maximum: 1 } : {}),
    ),
    parameter.keys && interpolationRow(["parameters", name]),
  ];
}

/** @param {string} label @param {string} what */
function title(label, what) {
  return h(
    "div.title",
    {},
    h("h2.clip", {}, label),
    h("span.dim.spring", {}, what),
    iconButton("key", "Key it here (K)", keySelected),
    iconButton("trash", `Remove ${what.toLowerCase()}`, removeSelected),
  );
}

/** @param {Path} path */
function interpolationRow(path) {
  const now = ownerAt(app.work, path).interpolation ?? "linear";
  const choices = INTERPOLATIONS.map((interpolation) => ({
    label: words(interpolation),
    chosen: interpolation === now,
    action: () => edit((work) => changeOwner(work, path, true, (owner) => Object.assign(owner, { interpolation }))),
  }));
  return row("Interpolation", "How it gets from key to key.", dropdown("Interpolation", choices));
}

/** @param {Handle} handle */
function scopeRow(handle) {
  const own = [...entryPath(app.work), ...handle.path];
  const isOwn = isClipsOwn(app.work, handle.path);
  return row(
    "Holds for",
    "Keys belong to one clip. A target with none may serve all clips that have no version of their own.",
    dropdown("Holds for", [
      {
        label: "This clip",
        chosen: isOwn || posesOneClip(app.work, handle),
        action: () => editTarget(handle, false, (work, path) => changeOwner(work, path, true, () => {})),
      },
      { label: "All clips", chosen: !isOwn && !posesOneClip(app.work, handle), action: () => useInAllClips(handle) },
    ]),
    isOwn
      ? () =>
          edit((work) => {
            put(work, own, undefined);
            keepOnly(work, "pending", ({ clip, path }) => !same(["clips", clip, ...path], own));
          })
      : undefined,
  );
}

/** @param {Handle} handle @param {string} name */
function propRows(handle, name) {
  const prop = propOn(handle);
  if (!prop)
    return [
      h(
        "div.buttons",
        {},
        tool("Show a model here", () => chooseProp(name), "Makes this target a prop"),
      ),
    ];
  /** @param {"leftHand" | "rightHand"} hand */
  const grip = (hand) =>
    hand in slots() &&
    tool(`${words(hand)} grip`, () => addGrip(prop, hand), "Makes a target on the prop, and has the hand hold it");
  return [
    h("h3", {}, prop.file),
    row(
      "Scale",
      "The size that the prop is drawn at.",
      numberInput(
        "Scale",
        () => prop.scale,
        (scale) => scaleProp(prop, scale || 1),
        { minimum: 0 },
      ),
    ),
    h("div.buttons", {}, grip("leftHand"), grip("rightHand")),
  ];
}

/** @param {Path} path */
function dropRotation(path) {
  edit((work) => {
    for (const { values } of pendingInClip(work).filter((pending) => same(pending.path, path))) delete values.rotation;
    changeOwner(work, path, keysOf(ownerAt(work, path)).length > 0, (target) => {
      for (const part of [target, ...keysOf(target)]) delete part.rotation;
      target.keys = keysOf(target).filter((key) => key.position);
    });
  });
}

/** @param {Handle} handle @param {Json} target */
function parentInput(handle, { parent, space }) {
  const others = possibleLeaders(handle);
  const isBone = parent !== undefined && (parent === handle.name || !names("targets").includes(parent));
  /** @param {number} joint */
  const take = (joint) => follow(handle, { parent: boneOf(joint) });
  return dropdown("Follows", [
    { label: "Nothing", chosen: !parent && (space ?? "world") === "world", action: () => follow(handle, {}) },
    { label: "The character", chosen: space === "travel", action: () => follow(handle, { space: "travel" }) },
    {
      label: "Its placement only",
      chosen: space === "character",
      action: () => follow(handle, { space: "character" }),
    },
    ...(isBone ? [{ label: `Bone ${boneLabel(parent)}`, chosen: true, action: () => {} }] : []),
    { label: "A bone…", action: () => pickBone({ what: "the target's parent", take }) },
    ...others.map((name) => ({ label: name, chosen: name === parent, action: () => follow(handle, { parent: name }) })),
  ]);
}
