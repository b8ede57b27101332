// The work's clips, and what belongs to each: its entry in the rig's "clips", and its edits.
import { app } from "../state/app.js";
import { clipTime, play, seek } from "../state/clock.js";
import { edit } from "../state/history.js";
import { keysOf, pendingInClip } from "./keys.js";
import { freeName, get, getIn, keepOnly, names, put, putIn } from "./paths.js";
import { rounded } from "./poses.js";

/** What the server calls the clip of a model that has none. */
const REST_ENTRY = "baked";

/** The model's own clips, and then the added ones. @returns {{ name: string, entry: string }[]} */
export function clipList(work = app.work) {
  return [...(app.model?.clips ?? []), ...(work.added ?? []).map(({ name }) => ({ name, entry: name }))];
}

/** The name of the clip on show, in the rig's "clips". @param {Work} work */
export function entryName(work) {
  return clipList(work)[work.clip]?.entry ?? REST_ENTRY;
}

/** @param {Work} work @returns {Path} */
export function entryPath(work) {
  return ["clips", entryName(work)];
}

/** How the clip on show is made, if it is not from the model's file. */
export function addedClip(work = app.work) {
  return work.added?.[work.clip - (app.model?.clips.length ?? 0)];
}

/** Where the clip on show takes a target, parameter or bone from: its own entry, or else the rig. @param {Work} work @param {Path} path @returns {Path} */
export function livePath(work, path) {
  const own = [...entryPath(work), ...path];
  return path[0] === "bones" || (path.length === 2 && get(own, work) !== undefined) ? own : path;
}

/** Whether the clip on show has its own version of it. @param {Work} work @param {Path} path */
export function isClipsOwn(work, path) {
  return livePath(work, path) !== path;
}

/** A named target or parameter in the rig, and in every clip that has its own. @param {Work} work @param {Path} path @returns {Path[]} */
export function everyVersion(work, path) {
  const own = names("clips", work).map((clip) => ["clips", clip, ...path]);
  return [path, ...own].filter((one) => get(one, work) !== undefined);
}

/** @param {number} clip */
export function showClip(clip) {
  app.keys &&= [];
  edit((work) => Object.assign(work, { clip }));
}

/** Adds clips under names that are free, and shows the first. @param {Work} work @param {AddedClip[]} clips */
export function addClips(work, clips) {
  // Keys on the rest pose would have no clip to belong to.
  const keepsRest = clipList(work).length === 0 && get(["clips", REST_ENTRY], work);
  work.added ??= keepsRest ? [{ name: REST_ENTRY }] : [];
  work.clip = clipList(work).length;
  for (const clip of clips) {
    const taken = clipList(work).flatMap(({ name, entry }) => [name, entry]);
    work.added.push({ ...clip, name: freeName(clip.name, taken) });
  }
}

/** Removes the added clip that is on show, with its keys and edits. */
export function removeClip() {
  edit((work) => {
    const [name, clip] = [entryName(work), addedClip(work)];
    put(work, entryPath(work), undefined);
    putIn(work, ["edits", name], undefined);
    keepOnly(work, "pending", (pending) => pending.clip !== name);
    keepOnly(work, "added", (other) => other !== clip);
    work.clip = Math.max(0, work.clip - 1);
  });
}

/** The options of `sinew edit` that the clip on show has. @returns {Json} */
export function clipEdits(work = app.work) {
  return getIn(work, ["edits", entryName(work)]) ?? {};
}

/** @param {string} option @param {Json} value undefined or false takes the edit off */
export function setClipEdit(option, value) {
  edit((work) => {
    if (option === "start") shiftKeys(work, (clipEdits(work).start ?? 0) - (value ?? 0));
    putIn(work, ["edits", entryName(work), option], value || undefined);
  });
}

/** Cuts the clip at the playhead. @param {"start" | "end"} side */
export function trimHere(side) {
  const time = clipTime();
  if (time === (side === "end" ? 0 : app.setup?.clipLength)) throw new Error("That would leave nothing of the clip.");
  play(false);
  setClipEdit(side, rounded([(app.setup?.sourceStart ?? 0) + time])[0]);
  if (side === "start") seek(0);
}

/** Keeps the clip's keys on their frames of the motion when its start moves. @param {Work} work @param {number} seconds */
function shiftKeys(work, seconds) {
  const { targets = {}, parameters = {}, bones = {} } = get(entryPath(work), work) ?? {};
  const keys = [targets, parameters, bones].flatMap(Object.values).flatMap(keysOf);
  for (const key of [...keys, ...pendingInClip(work)]) [key.time] = rounded([key.time + seconds]);
}
