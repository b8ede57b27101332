// The keys of targets, parameters and bones. All belong to the clip on show.
// Each of those is an "owner", named by a path: ["targets", name], ["parameters", name] or ["bones", bone].
import { app } from "../state/app.js";
import { edit, same } from "../state/history.js";
import { clipList, entryName, entryPath, livePath } from "./clips.js";
import { handleId, targetAt } from "./handles.js";
import { get, keepOnly, put } from "./paths.js";
import { quaternion, rounded, vector } from "./poses.js";

/** Keys nearer than this, in seconds, are the same key. */
const SAME_TIME = 1e-4;

/** @param {{ time: number }} key */
export function isAt(key, time = app.time) {
  return Math.abs(key.time - time) < SAME_TIME;
}

/** @param {Json} owner @returns {Json[]} */
export function keysOf(owner) {
  return Array.isArray(owner?.keys) ? owner.keys : [];
}

/** @param {Json} target */
export function hasRotation(target) {
  return "rotation" in target || keysOf(target).some((key) => "rotation" in key);
}

/** An owner as the clip on show has it, as an object. @param {Work} work @param {Path} path @returns {Json} */
export function ownerAt(work, path) {
  const owner = targetAt(work, path) ?? {};
  return typeof owner === "number" ? { value: owner } : owner;
}

/**
 * Changes an owner where the clip on show takes it from. With `inClip`, the clip first gets a copy of its own.
 *
 * @param {Work} work @param {Path} path @param {boolean} inClip @param {(owner: Json) => void} change
 */
export function changeOwner(work, path, inClip, change) {
  const owner = structuredClone(ownerAt(work, path));
  change(owner);
  if (keysOf(owner).length === 0) for (const field of ["keys", "interpolation"]) delete owner[field];
  const written = owner.keys || path[0] !== "parameters" ? owner : owner.value;
  const place = inClip && path.length === 2 ? [...entryPath(work), ...path] : livePath(work, path);
  put(work, place, path[0] === "bones" && !owner.keys ? undefined : written);
}

/**
 * Keys these values. A field that had no keys gets its old value in the owner's other keys, so that they hold what they did.
 *
 * @param {Work} work @param {Path} path @param {Json} values @param {Json} was
 */
export function writeKey(work, path, values, was = {}, time = app.time) {
  changeOwner(work, path, true, (owner) => {
    const keys = keysOf(owner);
    for (const field of Object.keys(values)) {
      const old = keys.some((key) => field in key) ? undefined : (owner[field] ?? was[field]);
      for (const key of old === undefined ? [] : keys) key[field] = old;
      delete owner[field];
    }
    const others = keys.filter((key) => !isAt(key, time));
    owner.keys = [...others, { time: rounded([time])[0], ...values }].sort((a, b) => a.time - b.time);
  });
  keepOnly(work, "pending", (pending) => !isPending(pending, work, { path, time }));
}

/** Whether a change to this owner becomes a key, now or once it is pending. @param {Work} work @param {Path} path */
export function isAnimated(work, path) {
  return app.options.autoKey || path[0] === "bones" || keysOf(ownerAt(work, path)).length > 0;
}

/**
 * Gives an owner new values at the playhead. With auto key, or on one of its keys, that is a key. Between its keys it is
 * pending. An owner with no keys just changes.
 *
 * @param {Work} work @param {Path} path @param {Json} changes @param {Json} was all its values until now
 * @param {boolean} inClip whether a change without a key is for this clip alone
 */
export function changeValues(work, path, changes, was, inClip = false) {
  const [keys, values] = [keysOf(ownerAt(work, path)), { ...was, ...changes }];
  const isBone = path[0] === "bones";
  if (app.options.autoKey || keys.some((key) => isAt(key))) {
    // A lone key would hold for the whole clip, and the old value would be lost.
    if (keys.length === 0 && !isBone) writeKey(work, path, was, was, 0);
    writeKey(work, path, values, isBone ? {} : was);
  } else if (isAnimated(work, path)) {
    const [earlier] = pendingInClip(work).filter((pending) => isPending(pending, work, { path, time: app.time }));
    if (earlier) earlier.values = values;
    else {
      const pending = { clip: entryName(work), time: app.time, path, values, was: isBone ? {} : was };
      work.pending = [...(work.pending ?? []), pending];
    }
  } else {
    changeOwner(work, path, inClip, (owner) => Object.assign(owner, changes));
  }
}

/** @param {Pending} pending @param {Work} work @param {KeyRef} key */
function isPending(pending, work, { path, time }) {
  return pending.clip === entryName(work) && isAt(pending, time) && same(pending.path, path);
}

export function pendingInClip(work = app.work) {
  return (work.pending ?? []).filter(({ clip }) => clip === entryName(work));
}

export function pendingHere(work = app.work) {
  return pendingInClip(work).filter((pending) => isAt(pending));
}

/** Keys pending changes, each in its own clip and at its own time. @param {Work} work @param {Pending[]} changes */
export function keyPending(work, changes) {
  const shown = work.clip;
  for (const { clip, time, path, values, was } of changes) {
    work.clip = Math.max(
      0,
      clipList(work).findIndex(({ entry }) => entry === clip),
    );
    writeKey(work, path, values, was, time);
  }
  work.clip = shown;
}

/** Takes each pending move of a target or parameter at the playhead as a shift of all its keys. */
export function shiftByPending() {
  edit((work) => {
    for (const pending of pendingHere(work).filter(({ path }) => path[0] !== "bones")) {
      const { values, was } = pending;
      const turn = values.rotation && quaternion(values.rotation).multiply(quaternion(was.rotation).invert());
      changeOwner(work, pending.path, true, (owner) => {
        for (const part of [owner, ...owner.keys]) {
          if ("value" in part) [part.value] = rounded([part.value + values.value - was.value]);
          if (part.position)
            part.position = rounded(vector(part.position).add(vector(values.position)).sub(vector(was.position)));
          if (part.rotation && turn) part.rotation = rounded(quaternion(part.rotation).premultiply(turn));
        }
      });
      keepOnly(work, "pending", (other) => other !== pending);
    }
  });
}

/** The work as the server should show it: pending changes count as keys at their own time, and other clips are left out. @returns {Work} */
export function shownWork() {
  const changes = pendingHere();
  const work = changes.length > 0 ? structuredClone(app.work) : app.work;
  if (changes.length > 0) keyPending(work, changes);
  const entry = get(entryPath(work), work);
  const rig = { ...work.rig, clips: entry && Object.fromEntries([[entryName(work), entry]]) };
  return { ...work, rig, pending: undefined, props: undefined };
}

/** Moves keys by some seconds, unless one would land on another. Returns whether it did. @param {KeyRef[]} keys @param {number} seconds */
export function moveKeys(keys, seconds) {
  /** @param {Path} path @param {Json} key */
  const moves = (path, key) => keys.some((one) => same(one.path, path) && isAt(key, one.time));
  const base = app.gesture?.work ?? app.work;
  const isBlocked = keys.some(({ path, time }) =>
    keysOf(ownerAt(base, path)).some((key) => isAt(key, time + seconds) && !moves(path, key)),
  );
  if (isBlocked) return false;
  edit((work) => {
    const paths = new Map(keys.map(({ path }) => [handleId(path), path]));
    for (const path of seconds === 0 ? [] : paths.values()) {
      changeOwner(work, path, true, (owner) => {
        for (const key of keysOf(owner).filter((one) => moves(path, one))) [key.time] = rounded([key.time + seconds]);
        keysOf(owner).sort((a, b) => a.time - b.time);
      });
    }
  });
  return true;
}

/** Removes keys, or pending changes. A target or parameter that loses its last key stays as that key had it. @param {KeyRef[]} keys */
export function removeKeys(keys) {
  edit((work) => {
    for (const { path, time } of keys) {
      keepOnly(work, "pending", (pending) => !isPending(pending, work, { path, time }));
      const gone = keysOf(ownerAt(work, path)).find((key) => isAt(key, time));
      if (!gone) continue;
      changeOwner(work, path, true, (owner) => {
        owner.keys = keysOf(owner).filter((key) => !isAt(key, time));
        for (const field of path[0] === "bones" ? [] : Object.keys(gone)) {
          if (field !== "time" && !keysOf(owner).some((key) => field in key)) owner[field] = gone[field];
        }
      });
    }
  });
}
