// Every change to the work, with undo and redo. A work is never changed in place.
import { app, emit } from "./app.js";

const DEPTH = 200;

/** @type {{ past: Work[], future: Work[] }} */
export const history = { past: [], future: [] };

/** @param {unknown} a @param {unknown} b */
export function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Changes a copy of the work. During a gesture that is the work it began with. @param {(work: Work) => void} change */
export function edit(change) {
  const work = structuredClone(app.gesture?.work ?? app.work);
  change(work);
  replace(work);
}

/** @param {Work} work */
export function replace(work) {
  if (same(work, app.work)) return;
  if (!app.gesture) remember(app.work);
  app.work = work;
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
  if (!same(before, app.work)) remember(before);
  emit("work");
}

export function undo() {
  travel(history.past, history.future);
}

export function redo() {
  travel(history.future, history.past);
}

/** @param {Work} work */
function remember(work) {
  history.past = [...history.past.slice(1 - DEPTH), work];
  history.future = [];
}

/** @param {Work[]} from @param {Work[]} to */
function travel(from, to) {
  const work = app.gesture ? undefined : from.pop();
  if (!work) return;
  to.push(app.work);
  app.work = work;
  emit("work");
}
