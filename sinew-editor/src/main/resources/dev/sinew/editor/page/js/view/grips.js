// What can be dragged or turned in the view: a target, a bone, or a bend's axes.
import { jointOf } from "../rig/bones.js";
import { ownPosition, ownRotation, scenePosition, sceneRotation, selectedHandle, targetAt } from "../rig/handles.js";
import { get, set } from "../rig/paths.js";
import { positionOf, quaternion, rotationOf, rounded, turnIn } from "../rig/poses.js";
import { placeTarget, turnBone, unturnedRotation } from "../rig/posing.js";
import { placedOf } from "../rig/sleep.js";
import { app, shownPose } from "../state/app.js";
import { play } from "../state/clock.js";
import { beginGesture } from "../state/history.js";

/**
 * A thing as it stood when it was taken hold of, in the scene's space. One with no `moveTo` only turns.
 *
 * @typedef {object} Grip
 * @property {import("three").Vector3} position
 * @property {import("three").Quaternion} rotation
 * @property {boolean} keyed whether changing it depends on the time
 * @property {(position: import("three").Vector3) => void} [moveTo]
 * @property {(rotation: import("three").Quaternion) => void} turnTo
 */

/** @returns {Grip | undefined} */
export function selectedGrip() {
  const [chosen, handle] = [app.selection, selectedHandle()];
  if (app.frame?.live) return undefined;
  if (chosen.kind === "bone") return app.options.fk ? boneGrip(chosen.joint) : undefined;
  if (app.options.fk) return undefined;
  return chosen.kind === "axes" ? axesGrip(chosen.index) : handle && targetGrip(handle);
}

/** Starts the one edit that a drag makes. @param {Grip} grip */
export function takeHold(grip) {
  if (grip.keyed || app.options.autoKey) play(false);
  beginGesture();
}

/** @param {Handle} handle @returns {Grip | undefined} */
export function targetGrip(handle) {
  const placed = placedOf(handle);
  if (!placed) return undefined;
  const target = targetAt(app.work, handle.path);
  const rotation = unturnedRotation(handle);
  return {
    position: scenePosition(placed),
    rotation: sceneRotation({ ...placed, rotation }),
    keyed: "keys" in target || "parent" in target || "space" in target || "root" in app.work.rig,
    moveTo: (position) => placeTarget(handle, { position: ownPosition(placed, position).toArray() }),
    turnTo: (turned) => placeTarget(handle, { rotation: ownRotation(placed, turned).toArray() }, rotation),
  };
}

/** @param {number} joint @returns {Grip | undefined} */
function boneGrip(joint) {
  const [matrix, bone] = [shownPose()?.world[joint], app.frame?.bone];
  if (!matrix || bone?.joint !== joint) return undefined;
  const start = rotationOf(matrix);
  return {
    position: positionOf(matrix),
    rotation: start,
    keyed: true,
    turnTo: (rotation) => {
      const turn = turnIn(rotation.clone().multiply(start.clone().invert()), matrix);
      turnBone(joint, rounded(quaternion(bone.rotation).multiply(turn)));
    },
  };
}

/** The axes are stated in the rest pose, and shown as the clip carries them on the base joint. @param {number} index @returns {Grip | undefined} */
function axesGrip(index) {
  const base = jointOf(get(["components", index, "base"]));
  const [axes, now, rest] = [app.frame?.statuses[index]?.axes, app.frame?.before.world[base], app.model?.rest[base]];
  if (!axes || !now || !rest) return undefined;
  const carried = rotationOf(now).multiply(rotationOf(rest).invert());
  return {
    position: positionOf(now),
    rotation: carried.clone().multiply(quaternion(axes)),
    keyed: true,
    turnTo: (rotation) => set(["components", index, "axes"], rounded(carried.clone().invert().multiply(rotation))),
  };
}
