// The one-press tools.
import { runTool } from "../net/api.js";
import { app, select } from "../state/app.js";
import { length, play, seek } from "../state/clock.js";
import { edit } from "../state/history.js";
import { tell } from "../ui/toast.js";
import { addBoneKey, hasUnkeyedTurns, keyHeld, shownWork } from "./boneKeys.js";
import { boneOf, feetAndHips, limitKey, tipFor } from "./bones.js";
import { handleId, handles, ownPosition, ownRotation, selectedHandle, targetAt } from "./handles.js";
import { hasRotation, keyParameter, keyTarget, setKey } from "./keys.js";
import { freeName, get, names, put, set } from "./paths.js";
import { positionOf, rotationOf, rounded } from "./poses.js";
import { nameTarget } from "./structure.js";

/** How long letting go or grabbing takes, in seconds. */
const FADE = 0.2;
/** The kinds that bring a joint onto their target. */
const REACHING = ["limb", "chain", "fullBody"];
/** A hand's sliders, which override its shape. */
export const CURLS = ["thumb", "index", "middle", "ring", "pinky", "spread"];
const HAND_FIELDS = [...CURLS, "trigger", "shape"];

/** Adds targets, poles and components for a humanoid, but none whose name is taken. */
export async function setUpRig() {
  const starter = await runTool("starterRig", shownWork());
  edit((work) => {
    const taken = work.rig.components.map((/** @type {Json} */ component) => component.name);
    work.rig.targets = { ...starter.targets, ...work.rig.targets };
    work.rig.components.push(...starter.components.filter((/** @type {Json} */ { name }) => !taken.includes(name)));
  });
  tell("The rig is set up. Drag a handle to bring its limb to life.");
}

/** Raises the weight of a handle's components from a plain 0, since dragging it would otherwise do nothing. @param {Work} work @param {Handle} handle */
export function wake(work, handle) {
  for (const use of handle.uses.filter((path) => path[0] === "components")) {
    const weight = [...use.slice(0, 2), "weight"];
    if (get(weight, work) === 0) put(work, weight, undefined);
  }
}

/** Sets a field. A hand has no handle to wake it, so its shape and its sliders do. @param {Path} path @param {Json} value */
export function setField(path, value) {
  edit((work) => {
    put(work, path, value);
    const weight = [...path.slice(0, 2), "weight"];
    const posesHand = get([...path.slice(0, 2), "type"], work) === "handPose" && HAND_FIELDS.includes(String(path[2]));
    if (posesHand && get(weight, work) === 0) put(work, weight, undefined);
  });
}

/** @param {number} index */
export async function makeTargetAndPole(index) {
  const made = await runTool("makeTargetAndPole", shownWork(), index);
  edit((work) => {
    const limb = work.rig.components[index];
    const stem = limb.name ?? (typeof limb.tip === "string" ? limb.tip : "limb");
    limb.target = nameTarget(work, `${stem}Target`, made.target);
    limb.pole = nameTarget(work, `${stem}Pole`, made.pole);
  });
  select({ kind: "target", id: handleId(["targets", app.work.rig.components[index].target]) });
}

/** Runs a tool of the server's, and takes these fields from its answer. @param {string} tool @param {number} index @param {string[]} fields */
export async function takeFields(tool, index, fields) {
  const made = await runTool(tool, shownWork(), index);
  edit((work) => {
    for (const field of fields) put(work, ["components", index, field], made[field]);
  });
}

/** @param {number} index */
export function findFeetAndHips(index) {
  const { feet, hips } = feetAndHips();
  if (feet.length === 0 || hips === undefined) throw new Error("No feet were found. Pick them by hand.");
  edit((work) => Object.assign(work.rig.components[index], { feet: feet.map(boneOf), hips: boneOf(hips) }));
}

/** Copies the limit that the preset gives a joint into the rig, where it can be changed. @param {number} joint */
export async function adoptLimit(joint) {
  set(["limits", limitKey(joint)], await runTool("limit", shownWork(), joint));
}

/** Keys a component's weight to fade from the playhead, and goes to the fade's end. @param {number} index @param {number} weight */
export function fadeTo(index, weight) {
  const from = Math.max(0, Math.min(app.time, length() - FADE));
  const now = app.frame?.statuses[index]?.weight ?? 1;
  edit((work) => {
    const component = work.rig.components[index];
    if (typeof component.weight !== "string") {
      component.weight = freeName(`${component.name ?? component.type}Weight`, names("parameters", work));
    }
    const old = get(["parameters", component.weight], work);
    const keyed = old?.keys ? old : { keys: [] };
    keyed.keys = keyed.keys.filter((/** @type {Json} */ key) => key.time < from || key.time > from + FADE);
    setKey(keyed, "value", now, from);
    setKey(keyed, "value", weight, from + FADE);
    put(work, ["parameters", component.weight], keyed);
  });
  play(false);
  seek(from + FADE);
}

/** Drops the turns that are not keyed, and puts each target that has no keys back on its joint. */
export function resetPose() {
  const frame = app.frame;
  edit((work) => {
    delete work.held;
    for (const handle of handles()) {
      const use = handle.uses.find((path) => !handle.isPole && REACHING.includes(get([...path.slice(0, 2), "type"])));
      const [matrix, placed] = [use && frame?.before.world[tipFor(use)], frame?.handles[handle.id]];
      const target = targetAt(work, handle.path);
      if (!matrix || !placed || target.keys || target.parent) continue;
      target.position = rounded(ownPosition(placed, positionOf(matrix)));
      if (hasRotation(target)) target.rotation = rounded(ownRotation(placed, rotationOf(matrix)));
      put(work, handle.path, target);
    }
  });
}

/** Keys every bone that IK moves, as IK has it now. */
export async function keyIk() {
  play(false);
  const joints = await runTool("keyIk", shownWork());
  const count = Object.keys(joints).length;
  if (count === 0) throw new Error("IK moves no bone here, so there is nothing to key.");
  edit((work) => {
    keyHeld(work);
    addBoneKey(work, joints);
  });
  tell(`Keyed ${count} ${count === 1 ? "bone" : "bones"} into the clip.`);
}

/** Keys the selected target or parameter, or else the bones that were turned by hand. */
export function keySelected() {
  const [handle, chosen, bone] = [selectedHandle(), app.selection, app.frame?.bone];
  if (handle) keyTarget(handle);
  else if (chosen.kind === "parameter") keyParameter(chosen.name);
  else if (hasUnkeyedTurns()) edit(keyHeld);
  else if (bone) edit((work) => addBoneKey(work, { [bone.joint]: bone.rotation }));
  else throw new Error("Select a target, a parameter or a bone to key.");
}
