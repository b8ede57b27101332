// Keys on bones. They belong to the model's clip, and never enter the rig file.
import { app } from "../state/app.js";
import { clipTime, length } from "../state/clock.js";
import { edit } from "../state/history.js";
import { isAt } from "./keys.js";

/** @param {BoneKey | undefined} key @param {Work} work @returns {key is BoneKey} */
function isHere(key, work, time = clipTime()) {
  return key?.clip === work.clip && isAt(key, time);
}

/** Whether bones were turned at the playhead and are not keyed yet. */
export function hasUnkeyedTurns() {
  return isHere(app.work.held, app.work);
}

/** The work as the server should show it: turns that are not keyed count as a key, at their own time. @returns {Work} */
export function shownWork() {
  const { held, ...work } = app.work;
  return isHere(held, work) ? { ...work, boneKeys: [...work.boneKeys, held] } : work;
}

/** Gives a joint a local rotation. With auto key that joint is keyed, and no other. @param {number} joint @param {number[]} rotation */
export function turnBone(joint, rotation) {
  edit((work) => {
    if (app.options.autoKey) {
      addBoneKey(work, { [joint]: rotation });
      if (isHere(work.held, work)) delete work.held.joints[joint];
    } else {
      const joints = isHere(work.held, work) ? work.held.joints : {};
      work.held = { clip: work.clip, time: clipTime(), joints: { ...joints, [joint]: rotation } };
    }
  });
}

/** Keys the turns that were made by hand at the playhead. @param {Work} work */
export function keyHeld(work) {
  if (!isHere(work.held, work)) return;
  addBoneKey(work, work.held.joints);
  delete work.held;
}

/** @param {Work} work @param {BoneKey["joints"]} joints */
export function addBoneKey(work, joints) {
  // A still model's new clip would otherwise end at this key.
  if (!app.model?.clips[work.clip]?.duration) work.duration ??= length();
  const key = work.boneKeys.find((other) => isHere(other, work)) ?? { clip: work.clip, time: clipTime(), joints: {} };
  if (!work.boneKeys.includes(key)) work.boneKeys.push(key);
  for (const [index, values] of Object.entries(joints)) {
    const old = key.joints[Number(index)] ?? [];
    key.joints[Number(index)] = old.length > values.length ? old.toSpliced(3, 4, ...values) : values;
  }
}

/** @param {number} time */
export function removeBoneKey(time) {
  edit((work) => {
    work.boneKeys = work.boneKeys.filter((key) => !isHere(key, work, time));
  });
}

/** @param {number} from @param {number} to */
export function moveBoneKey(from, to) {
  edit((work) => {
    const key = work.boneKeys.find((other) => isHere(other, work, from));
    if (key && !work.boneKeys.some((other) => isHere(other, work, to))) key.time = to;
  });
}
