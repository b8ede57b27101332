// What a target follows. A change of that leaves the target where it is.
import { Quaternion, Vector3 } from "three";
import { app } from "../state/app.js";
import { same } from "../state/history.js";
import { jointOf } from "./bones.js";
import { handles, ownPosition, ownRotation, scenePosition, sceneRotation, targetAt, WORLD } from "./handles.js";
import { changeOwner, hasRotation, keysOf, pendingInClip } from "./keys.js";
import { get, names, put } from "./paths.js";
import { positionOf, quaternion, rotationOf, rounded, vector } from "./poses.js";
import { editTarget, valuesOf } from "./posing.js";
import { placedOf, posesOneClip, settle } from "./sleep.js";

/** The fields that say what space a target's numbers are in. */
const SPACE_FIELDS = ["parent", "space", "axes", "unit", "origin"];

/** @param {Json} target */
function spaceFields(target) {
  return Object.fromEntries(Object.entries(target).filter(([field]) => SPACE_FIELDS.includes(field)));
}

/** The named targets that a handle could follow without following itself. @param {Handle} handle */
export function possibleLeaders(handle) {
  return names("targets").filter((name) => {
    const line = new Set([name]);
    for (const above of line) line.add(targetAt(app.work, ["targets", above])?.parent ?? name);
    return handle.name === null || !line.has(handle.name);
  });
}

/** Changes what a target follows, and leaves it and its keys where they are now. @param {Handle} handle @param {Json} to */
export function follow(handle, to) {
  const leader = handles().find(({ name }) => name !== null && name !== handle.name && name === to.parent);
  const [from, space, shown] = [placedOf(handle) ?? WORLD, spaceFor(to, leader), valuesOf(handle)];
  editTarget(handle, false, (work, path) => {
    if (leader) settle(work, leader);
    changeOwner(work, path, posesOneClip(work, handle), (target) => {
      if (!target.keys) Object.assign(target, shown);
      const pending = pendingInClip(work).filter((change) => same(change.path, path));
      for (const part of [target, ...keysOf(target), ...pending.flatMap(({ values, was }) => [values, was])]) {
        const old = { ...from, position: part.position, rotation: part.rotation };
        if (part.position) part.position = rounded(ownPosition(space, scenePosition(old)));
        if (part.rotation) part.rotation = rounded(ownRotation(space, sceneRotation(old)));
      }
      for (const field of SPACE_FIELDS) delete target[field];
      Object.assign(target, to);
    });
  });
}

/** @param {Json} target @param {Handle | undefined} leader @returns {Placed} */
function spaceFor({ parent, space }, leader) {
  const above = leader && placedOf(leader);
  const bone = parent === undefined ? undefined : app.frame?.after.world[jointOf(parent)];
  if (above) return spaceAt(scenePosition(above), sceneRotation(above));
  if (bone) return spaceAt(positionOf(bone), rotationOf(bone));
  return app.frame?.handles[space] ?? WORLD;
}

/** @param {Vector3} origin @param {Quaternion} turn @returns {Placed} */
function spaceAt(origin, turn) {
  const axes = WORLD.axes.map((axis) => vector(axis).applyQuaternion(turn).toArray());
  return { ...WORLD, origin: origin.toArray(), turn: turn.toArray(), axes };
}

/** Has whatever follows a named target follow what that does, from the same place in every clip. @param {Work} work @param {string} name */
export function releaseFollowers(work, name) {
  /** @param {Path} path @returns {Json} */
  const read = (path) => {
    const target = get(path, app.work);
    return Array.isArray(target) ? { position: target } : target;
  };
  /** @param {Handle} handle */
  const unitOf = ({ id }) => vector(app.frame?.handles[id]?.axes[0] ?? [1, 0, 0]).length();
  const leaderUnit = unitOf(handles().find((handle) => handle.name === name) ?? handles()[0]);
  for (const handle of handles().filter((other) => other.name !== name)) {
    const clips = handle.name === null ? [] : names("clips").map((clip) => ["clips", clip]);
    for (const prefix of [[], ...clips]) {
      const [ownFollower, ownLeader] = [read([...prefix, ...handle.path]), read([...prefix, "targets", name])];
      const follower = ownFollower ?? read(handle.path);
      if (follower.parent !== name || !(ownFollower || ownLeader)) continue;
      const scale = (follower.unit ? unitOf(handle) : 1) / leaderUnit;
      put(work, [...prefix, ...handle.path], composed(ownLeader ?? read(["targets", name]), follower, scale));
    }
  }
}

/** A follower in its leader's space, with a key wherever either has one. @param {Json} leader @param {Json} follower @param {number} scale from the follower's unit to the leader's */
function composed(leader, follower, scale) {
  /** @param {number} time */
  const at = (time) => {
    const [above, own] = [sample(leader, time), sample(follower, time)];
    const position = rounded(own.position.multiplyScalar(scale).applyQuaternion(above.rotation).add(above.position));
    return hasRotation(follower)
      ? { position, rotation: rounded(above.rotation.multiply(own.rotation)) }
      : { position };
  };
  const times = [...new Set([...keysOf(leader), ...keysOf(follower)].map(({ time }) => time))].sort((a, b) => a - b);
  const interpolation = follower.interpolation ?? leader.interpolation;
  const values = times.length > 0 ? { interpolation, keys: times.map((time) => ({ time, ...at(time) })) } : at(0);
  return { ...spaceFields(leader), ...values };
}

/** A target's own values at a time, taken straight from key to key. @param {Json} target @param {number} time */
function sample(target, time) {
  /** @param {"position" | "rotation"} field @returns {[number[], number[], number]} */
  const span = (field) => {
    const keys = keysOf(target).filter((key) => field in key);
    const [from, to] = [keys.findLast((key) => key.time <= time) ?? keys[0], keys.find((key) => key.time > time)];
    const value = from?.[field] ?? target[field] ?? WORLD[field];
    return to && to !== from ? [value, to[field], (time - from.time) / (to.time - from.time)] : [value, value, 0];
  };
  const [[a, b, share], [p, q, turned]] = [span("position"), span("rotation")];
  return { position: vector(a).lerp(vector(b), share), rotation: quaternion(p).slerp(quaternion(q), turned) };
}
