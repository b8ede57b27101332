// A component at weight 0 is asleep. Posing it wakes it: in the clip on show alone, if the model has several.
import { Vector3 } from "three";
import { app } from "../state/app.js";
import { tipFor } from "./bones.js";
import { clipList, entryPath, isClipsOwn, livePath } from "./clips.js";
import { handles, ownPosition, ownRotation, scenePosition, targetAt, WORLD } from "./handles.js";
import { changeOwner, hasRotation } from "./keys.js";
import { freeName, get, names, put } from "./paths.js";
import { positionOf, rotationOf, rounded, vector } from "./poses.js";

/** The kinds that bring a joint onto their target, and those that point a bone at it. */
const REACHING = ["limb", "chain", "fullBody"];
export const POINTING = ["lookAt", "aim"];

/** @param {Work} work @param {number} index */
export function isAsleep(work, index) {
  const { weight } = work.rig.components[index];
  return (typeof weight === "string" ? get(livePath(work, ["parameters", weight]), work) : weight) === 0;
}

/** Whether it is asleep in the clips that have not woken it. @param {Work} work @param {number} index */
function wakesByClip(work, index) {
  const { weight } = work.rig.components[index];
  return clipList(work).length > 1 && (typeof weight === "string" ? get(["parameters", weight], work) : weight) === 0;
}

/** The components that use a handle: those that name it or, with none, those that follow it. @param {Handle} handle */
export function usersOf({ ownUses, uses }) {
  return (ownUses.length > 0 ? ownUses : uses).filter((use) => use[0] === "components").map((use) => Number(use[1]));
}

/** Whether a move of this handle is for the clip on show alone, though it is not keyed. @param {Work} work @param {Handle} handle */
export function posesOneClip(work, handle) {
  const users = usersOf(handle);
  return handle.name !== null && users.length > 0 && users.every((index) => wakesByClip(work, index));
}

/** The parameter that a component's weight follows, which is made if need be. @param {Work} work @param {number} index @returns {Path} */
export function weightParameter(work, index) {
  const component = work.rig.components[index];
  if (typeof component.weight !== "string") {
    const name = freeName(`${component.name ?? component.type}Weight`, names("parameters", work));
    put(work, ["parameters", name], component.weight ?? 1);
    component.weight = name;
  }
  return ["parameters", component.weight];
}

/** Wakes a component, with its handles where they are shown. @param {Work} work @param {number} index */
export function wake(work, index) {
  if (!isAsleep(work, index)) return;
  settleHandlesOf(work, index);
  const [component, inClip] = [work.rig.components[index], wakesByClip(work, index)];
  if (component.weight === 0 && !inClip) delete component.weight;
  else changeOwner(work, weightParameter(work, index), inClip, (owner) => Object.assign(owner, { value: 1 }));
}

/** @param {Work} work @param {number} index */
export function settleHandlesOf(work, index) {
  for (const handle of handles(before().work)) if (usersOf(handle).includes(index)) settle(work, handle);
}

/** Leaves a handle that rides on its joint where it is shown. @param {Work} work @param {Handle} handle */
export function settle(work, handle) {
  const home = rides(handle, work) && homeOf(handle, before().frame, "after");
  if (home) changeOwner(work, handle.path, posesOneClip(work, handle), (target) => Object.assign(target, home));
}

/** The work and the frame that the edit under way starts from. */
export function before() {
  return app.gesture ?? app;
}

/** A sleeping handle that follows the character rides on its joint, so that a drag starts from what is seen. @param {Handle} handle @param {Work} work */
function rides(handle, work) {
  const target = targetAt(work, handle.path);
  const isFree = target?.space === "travel" && !target.keys && !isClipsOwn(work, handle.path);
  return (
    isFree &&
    handle.ownUses.length > 0 &&
    handle.uses.every((use) => use[0] === "components" && isAsleep(work, Number(use[1])))
  );
}

/** Where a handle is shown. @param {Handle} handle @param {{ work: Work, frame: Frame | null }} state @returns {Placed | undefined} */
export function placedOf(handle, { work, frame } = app) {
  const placed = frame?.handles[handle.id];
  return placed && rides(handle, work) ? { ...placed, ...homeOf(handle, frame, "after") } : placed;
}

/** Where a target leaves a pose as it is, in its own space. @param {Handle} handle @param {Frame | null} frame @param {"before" | "after"} pose the clip's, or the solved one */
export function homeOf(handle, frame, pose) {
  const use = handle.ownUses.find((path) => path[0] === "components");
  const placed = frame?.handles[handle.id];
  const joint = use ? tipFor(use) : -1;
  if (!use || !frame || !placed || joint < 0) return undefined;
  const [component, matrix, field] = [get(use.slice(0, 2)), frame[pose].world[joint], use.at(-1)];
  if (field === "pole") {
    const pole = frame.statuses[Number(use[1])]?.pole;
    return pole && { position: rounded(ownPosition(placed, vector(pole))) };
  }
  if (field !== "target") return undefined;
  if (POINTING.includes(component.type)) {
    const ahead = aheadOf(component, joint, matrix, frame, scenePosition(placed));
    return { position: rounded(ownPosition(placed, ahead.add(positionOf(matrix)))) };
  }
  if (!REACHING.includes(component.type) && component.type !== "bend") return undefined;
  const rotation = component.type === "bend" ? WORLD.rotation : rounded(ownRotation(placed, rotationOf(matrix)));
  const position = rounded(ownPosition(placed, positionOf(matrix)));
  return hasRotation(targetAt(app.work, handle.path)) ? { position, rotation } : { position };
}

/** From a pointing bone to where it points. @param {Json} component @param {number} joint @param {import("three").Matrix4} played its matrix @param {Frame} frame @param {Vector3} target */
function aheadOf({ type, forward, indirect }, joint, played, frame, target) {
  const [solved, model] = [frame.after.world[joint], app.model];
  const toTarget = target.sub(positionOf(solved));
  if (type === "aim" || indirect || !model) {
    return toTarget.applyQuaternion(rotationOf(played).multiply(rotationOf(solved).invert()));
  }
  const own = forward ? vector(forward) : vector(model.forward).transformDirection(model.rest[joint].clone().invert());
  return own.transformDirection(played).multiplyScalar(0.6 * model.size);
}

/** Puts a component that only this clip has woken back to sleep, unless it has keys or followers. @param {Work} work @param {number} index */
export function putToSleep(work, index) {
  const { weight } = work.rig.components[index];
  const own = handles(app.work).filter((handle) =>
    handle.uses.some((use) => use[0] === "components" && use[1] === index),
  );
  const isPlain = own.every(({ name, path, uses }) => {
    const target = targetAt(work, path);
    return name !== null && !target.keys && !target.parent && uses.every((use) => use[1] === index);
  });
  const path = [...entryPath(work), "parameters", weight];
  if (own.length === 0 || !isPlain || !wakesByClip(work, index) || typeof get(path, work) !== "number") return;
  for (const gone of [path, ...own.map((handle) => [...entryPath(work), ...handle.path])]) put(work, gone, undefined);
}
