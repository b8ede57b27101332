// The inspectors of targets and parameters.
import { boneOf, jointOf } from "../rig/bones.js";
import { handleId, ownPosition, ownRotation, scenePosition, sceneRotation, targetAt } from "../rig/handles.js";
import { hasRotation, keyParameter, keyTarget, placeTarget, setParameter } from "../rig/keys.js";
import { get, names, put } from "../rig/paths.js";
import { positionOf, rotationOf, rounded, vector } from "../rig/poses.js";
import { schema } from "../rig/schema.js";
import { mentions, removeSelected, rename } from "../rig/structure.js";
import { wake } from "../rig/tools.js";
import { app, pickBone } from "../state/app.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { field, row } from "./fields.js";
import { angles, dropdown, numbers, slider, textInput } from "./inputs.js";
import { inspectComponent } from "./inspectComponent.js";
import { boneLabel } from "./pickers.js";
import { iconButton } from "./widgets.js";

const INTERPOLATION = {
  ...schema.$defs.targetObject.properties.interpolation,
  description: "How it gets from key to key",
  default: "linear",
};
/** @type {Placed} */
const WORLD = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  origin: [0, 0, 0],
  turn: [0, 0, 0, 1],
  axes: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
};

/** The target, and under it the first component that uses it. @param {Handle} handle */
export function inspectTarget(handle) {
  const { name, path } = handle;
  const target = targetAt(app.work, path);
  const placed = () => app.frame?.handles[handle.id];
  /** @param {Parameters<typeof placeTarget>[2]} to */
  const place = (to) =>
    edit((work) => {
      placeTarget(work, handle, to);
      wake(work, handle);
    });
  const turned = hasRotation(target);
  const user = handle.uses.find((use) => use[0] === "components");
  return [
    title(handle.label, handle.isPole ? "Pole" : "Target", () => keyTarget(handle)),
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
        () => placed()?.position,
        (position) => place({ position }),
      ),
    ),
    row(
      "Rotation",
      "Degrees about X, Y and Z. With none, a hand or foot keeps the animation's.",
      angles(
        "Rotation",
        () => (turned ? placed()?.rotation : undefined),
        (rotation) => place({ rotation }),
      ),
      turned ? () => dropRotation(path) : undefined,
    ),
    row(
      "Follows",
      "What it moves with: nothing, the character, a bone or another target.",
      parentInput(handle, target),
    ),
    target.keys && field([...path, "interpolation"], INTERPOLATION),
    ...((user && inspectComponent(Number(user[1]))) ?? []),
  ];
}

/** @param {string} name */
export function inspectParameter(name) {
  const parameter = get(["parameters", name]);
  if (parameter === undefined) return undefined;
  const uses = mentions(app.work, "parameters", name);
  const read = () => app.frame?.parameters[name];
  const areWeights = uses.length > 0 && uses.every((use) => use.at(-1) === "weight");
  const users = uses.map(
    (use) => `${get([...use.slice(0, 2), "name"]) ?? get([...use.slice(0, 2), "type"])} ${use.at(-1)}`,
  );
  return [
    title(name, "Parameter", () => keyParameter(name)),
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
    parameter.keys && field(["parameters", name, "interpolation"], INTERPOLATION),
  ];
}

/** @param {string} label @param {string} what @param {() => void} key */
function title(label, what, key) {
  return h(
    "div.title",
    {},
    h("h2.clip", {}, label),
    h("span.dim.spring", {}, what),
    iconButton("key", "Key it here (K)", key),
    iconButton("trash", `Remove ${what.toLowerCase()}`, removeSelected),
  );
}

/** @param {Path} path */
function dropRotation(path) {
  edit((work) => {
    const target = targetAt(work, path);
    for (const part of [target, ...(target.keys ?? [])]) delete part.rotation;
    target.keys = target.keys?.filter((/** @type {Json} */ key) => key.position);
    if (!target.keys?.length) delete target.keys;
  });
}

/** @param {Handle} handle @param {Json} target */
function parentInput(handle, { parent, space }) {
  const others = names("targets").filter((name) => name !== handle.name);
  const isBone = parent !== undefined && !others.includes(parent);
  /** @param {number} joint */
  const take = (joint) => reparent(handle, { parent: boneOf(joint) });
  return dropdown("Follows", [
    { label: "Nothing", chosen: !parent && space !== "character", action: () => reparent(handle, {}) },
    { label: "The character", chosen: space === "character", action: () => reparent(handle, { space: "character" }) },
    ...(isBone ? [{ label: `Bone ${boneLabel(parent)}`, chosen: true, action: () => {} }] : []),
    { label: "A bone…", action: () => pickBone({ what: "the target's parent", take }) },
    ...others.map((name) => ({
      label: name,
      chosen: name === parent,
      action: () => reparent(handle, { parent: name }),
    })),
  ]);
}

/** Changes what a target follows, and leaves it and its keys where they are now. @param {Handle} handle @param {Json} to */
function reparent(handle, to) {
  const [from, space] = [app.frame?.handles[handle.id] ?? WORLD, spaceFor(to)];
  edit((work) => {
    const { parent: _parent, space: _space, ...target } = targetAt(work, handle.path);
    if (!target.keys) target.position ??= [0, 0, 0];
    for (const part of [target, ...(target.keys ?? [])]) {
      const old = { ...from, ...part };
      if (part.position) part.position = rounded(ownPosition(space, scenePosition(old)));
      if (part.rotation) part.rotation = rounded(ownRotation(space, sceneRotation(old)));
    }
    put(work, handle.path, { ...to, ...target });
  });
}

/** @param {Json} target @returns {Placed} */
function spaceFor({ parent, space }) {
  const above = app.frame?.handles[handleId(["targets", parent])];
  const bone = parent === undefined ? undefined : app.frame?.after.world[jointOf(parent)];
  if (above) return frameAt(scenePosition(above), sceneRotation(above));
  if (bone) return frameAt(positionOf(bone), rotationOf(bone));
  return (space && app.frame?.handles.character) || WORLD;
}

/** @param {import("three").Vector3} origin @param {import("three").Quaternion} turn @returns {Placed} */
function frameAt(origin, turn) {
  const axes = WORLD.axes.map((axis) => vector(axis).applyQuaternion(turn).toArray());
  return { ...WORLD, origin: origin.toArray(), turn: turn.toArray(), axes };
}
