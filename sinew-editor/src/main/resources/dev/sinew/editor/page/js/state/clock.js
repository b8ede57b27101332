// The playhead. It stands only on the times that a bake keys.
import { entryPath } from "../rig/clips.js";
import { get } from "../rig/paths.js";
import { app, emit, on } from "./app.js";

/** How much room there is to animate in when there is no clip. */
const BLANK_LENGTH = 4;
const BLANK_FPS = 30;

/** @type {number[]} */
let times = [0];
let began = 0;

export function frameTimes() {
  return times;
}

export function length() {
  return times[times.length - 1];
}

/** The frame nearest to a time. @param {number} time */
export function frameAt(time) {
  let [low, high] = [0, times.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  return time - times[low] <= times[high] - time ? low : high;
}

/** @param {number} time */
export function seek(time) {
  app.time = times[frameAt(time)];
  began = performance.now() - 1000 * app.time;
  emit("time");
}

/** @param {number} frames */
export function step(frames) {
  play(false);
  seek(times[(frameAt(app.time) + frames + times.length) % times.length]);
}

export function play(playing = !app.playing) {
  if (playing && !app.playing) requestAnimationFrame(tick);
  app.playing = playing;
  seek(playing && app.time >= length() ? 0 : app.time);
}

/** Where the playhead is in the clip, which loops. */
export function clipTime() {
  const clip = app.setup?.clipLength ?? 0;
  return clip > 0 && app.time > clip ? app.time % clip : app.time;
}

function tick() {
  if (!app.playing) return;
  requestAnimationFrame(tick);
  const time = times[frameAt(length() > 0 ? ((performance.now() - began) / 1000) % length() : 0)];
  if (time !== app.time) {
    app.time = time;
    emit("time");
  }
}

on(["setup"], () => {
  if (!app.setup) return;
  times = app.setup.times;
  if (app.setup.clipLength === 0 && !get([...entryPath(app.work), "duration"])) {
    const fps = app.work.fps ?? BLANK_FPS;
    const count = Math.ceil(Math.max(BLANK_LENGTH, length() + 1) * fps) + 1;
    times = Array.from({ length: count }, (_, frame) => frame / fps);
  }
  if (times[frameAt(app.time)] !== app.time) seek(app.time);
});
