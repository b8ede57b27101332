// Every change to the work, with undo and redo. A work is never changed in place.
import { app, emit } from "./app.js";
import { diff, patched } from "./patch.js";

const DEPTH = 1000;

/** The last of each list leads from the present work to its neighbour. @type {Kept["history"]} */
export const history = { past: [], future: [] };

/** @param {unknown} a @param {unknown} b */
export function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** @type {WeakMap<Work, string>} */
const texts = new WeakMap();

/** @param {Work} work */
function textOf(work) {
  return texts.get(work) ?? JSON.stringify(work);
}

/** Changes a copy of the work. During a gesture that is the work it began with. @param {(work: Work) => void} change */
export function edit(change) {
  const work = JSON.parse(textOf(app.gesture?.work ?? app.work));
  change(work);
  replace(work);
}

/** @param {Work} work */
export function replace(work) {
  const [before, text] = [app.work, JSON.stringify(work)];
  if (text === textOf(before)) return;
  // By way of text, so that no member is undefined and a reload gives the very same work.
  app.work = JSON.parse(text);
  texts.set(app.work, text);
  if (!app.gesture) remember(before);
  emit("work");
}

/** Makes the edits up to `endGesture` one step to undo. */
export function beginGesture() {
  app.gesture ??= { work: app.work, frame: app.frame };
}

export function endGesture() {
  const before = app.gesture?.work;
  app.gesture = null;
  if (!before || before === app.work) return;
  remember(before);
  emit("work");
}

export function undo() {
  travel(history.past, history.future);
}

export function redo() {
  travel(history.future, history.past);
}

/** @param {Work} before */
function remember(before) {
  const patch = diff(app.work, before);
  if (patch) Object.assign(history, { past: [...history.past.slice(1 - DEPTH), patch], future: [] });
}

/** @param {Patch[]} from @param {Patch[]} to */
function travel(from, to) {
  const patch = app.gesture ? undefined : from.pop();
  if (!patch) return;
  const work = patched(app.work, patch);
  to.push(diff(work, app.work) ?? { members: [] });
  app.work = work;
  app.keys &&= [];
  emit("work");
}
