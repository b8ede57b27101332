// Changes to targets and parameters, which may be keyed.
import { app } from "../state/app.js";
import { edit } from "../state/history.js";
import { targetAt } from "./handles.js";
import { get, put } from "./paths.js";
import { quaternion, rounded } from "./poses.js";

/** Keys nearer than this, in seconds, are the same key. */
const SAME_TIME = 1e-4;

/** @param {{ time: number }} key */
export function isAt(key, time = app.time) {
  return Math.abs(key.time - time) < SAME_TIME;
}

/** Sets one field of the key at a time, making the key if need be. @param {Json} owner @param {string} field @param {Json} value */
export function setKey(owner, field, value, time = app.time) {
  /** @type {Json[]} */
  const keys = owner.keys ?? [];
  if (!keys.some((key) => isAt(key, time))) keys.push({ time: rounded([time])[0] });
  keys.find((key) => isAt(key, time))[field] = value;
  owner.keys = keys.sort((a, b) => a.time - b.time);
  delete owner[field];
}

/**
 * Gives a field a value now. With auto key, or on one of its keys, that is a key; between keys, all of them shift.
 *
 * @template T
 * @param {Json} owner @param {string} field @param {T} was @param {T} value @param {(other: T) => T} shift
 */
function change(owner, field, was, value, shift) {
  /** @type {Json[]} */
  const keys = (owner.keys ?? []).filter((/** @type {Json} */ key) => field in key);
  if (app.options.autoKey || keys.some((key) => isAt(key))) {
    // A lone key would hold for the whole clip, and the old value would be lost.
    if (keys.length === 0 && field in owner) setKey(owner, field, was, 0);
    setKey(owner, field, value);
  } else if (keys.length > 0) {
    for (const key of keys) key[field] = shift(key[field]);
  } else {
    owner[field] = value;
  }
}

/** The frame that the edit under way starts from. */
function baseFrame() {
  return app.gesture?.frame ?? app.frame;
}

/** Moves or turns a target, in its own space. @param {Work} work @param {Handle} handle @param {{ position?: number[], rotation?: number[] }} to */
export function placeTarget(work, handle, { position, rotation }) {
  const was = baseFrame()?.handles[handle.id] ?? { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
  const target = targetAt(work, handle.path);
  if (position) {
    change(target, "position", rounded(was.position), rounded(position), (other) =>
      rounded(other.map((x, i) => x + position[i] - was.position[i])),
    );
  }
  if (rotation) {
    const turn = quaternion(rotation).multiply(quaternion(was.rotation).invert());
    change(target, "rotation", rounded(was.rotation), rounded(rotation), (other) =>
      rounded(quaternion(other).premultiply(turn)),
    );
  }
  put(work, handle.path, target);
}

/** Keys a target where it is now. @param {Handle} handle */
export function keyTarget(handle) {
  const placed = app.frame?.handles[handle.id];
  if (!placed) return;
  edit((work) => {
    const target = targetAt(work, handle.path);
    if (hasRotation(target)) setKey(target, "rotation", rounded(placed.rotation));
    setKey(target, "position", rounded(placed.position));
    put(work, handle.path, target);
  });
}

/** @param {Json} target */
export function hasRotation(target) {
  return "rotation" in target || (target.keys ?? []).some((/** @type {Json} */ key) => "rotation" in key);
}

/** @param {string} name @param {number} value */
export function setParameter(name, value) {
  const was = baseFrame()?.parameters[name] ?? 0;
  editParameter(name, (owner) => change(owner, "value", was, value, (other) => rounded([other + value - was])[0]));
}

/** @param {string} name */
export function keyParameter(name) {
  editParameter(name, (owner) => setKey(owner, "value", app.frame?.parameters[name] ?? 0));
}

/** @param {string} name @param {(owner: Json) => void} action */
function editParameter(name, action) {
  edit((work) => {
    const given = get(["parameters", name], work);
    const owner = typeof given === "number" ? { value: given } : given;
    action(owner);
    put(work, ["parameters", name], owner.keys ? owner : owner.value);
  });
}

/** Moves a key of the target or parameter at a path to another time, unless a key is there. @param {Path} path @param {number} from @param {number} to */
export function moveKey(path, from, to) {
  edit((work) => {
    /** @type {Json[]} */
    const keys = get(path, work).keys;
    if (!keys.some((key) => isAt(key, to))) keys.find((key) => isAt(key, from)).time = rounded([to])[0];
    keys.sort((a, b) => a.time - b.time);
  });
}

/** Removes a key. A value that loses its last key stays as that key had it. @param {Path} path @param {number} time */
export function removeKey(path, time) {
  edit((work) => {
    const { keys = [], interpolation, ...rest } = get(path, work);
    const { time: _, ...values } = keys.find((/** @type {Json} */ key) => isAt(key, time)) ?? {};
    /** @type {Json[]} */
    const left = keys.filter((/** @type {Json} */ key) => !isAt(key, time));
    for (const field of Object.keys(values)) {
      if (!left.some((key) => field in key)) rest[field] = values[field];
    }
    if (left.length > 0) put(work, path, { ...rest, interpolation, keys: left });
    else if (keys.length > 0) put(work, path, path[0] === "parameters" ? rest.value : rest);
  });
}
