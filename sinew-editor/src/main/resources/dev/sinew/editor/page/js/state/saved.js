// Whether the work is safe in a file. Save holds the rig with all its keys; only an export holds added and edited clips.
import { app, emit, start } from "./app.js";

/** @type {Saved} */
export const saved = { version: start.launch.version, rigs: {}, clips: {} };

/** A short name for a JSON value: its length and FNV-1a hash. @param {Json} value */
export function fingerprint(value) {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

/** @param {Work} work */
function clipsOf({ added, controls, edits }) {
  return fingerprint([added, controls, edits]);
}

/** @param {Work} work */
export function markSaved(work) {
  saved.rigs[work.model] = fingerprint(work.rig);
  emit("saved");
}

/** @param {Work} work */
export function markExported(work) {
  saved.clips[work.model] = clipsOf(work);
  emit("saved");
}

export function isRigUnsaved(work = app.work) {
  return saved.rigs[work.model] !== fingerprint(work.rig) || !!work.pending;
}

export function areClipsUnexported(work = app.work) {
  return !!(work.added || work.edits) && saved.clips[work.model] !== clipsOf(work);
}

/** Whether files alone could not bring the work back. None holds its props, or how its clips are made and edited. */
export function isOnlyInBrowser(work = app.work) {
  const isScene = start.scenes.some(({ id }) => id === work.model);
  const hasClips = !!(work.edits || (work.added && !isScene));
  return isRigUnsaved(work) || areClipsUnexported(work) || hasClips || !!work.props;
}

markSaved(start.launch.work);
