// The transport, the ruler and a track for everything that has keys.
import { moveBoneKey, removeBoneKey } from "../rig/boneKeys.js";
import { jointName } from "../rig/bones.js";
import { handles, targetAt } from "../rig/handles.js";
import { isAt, moveKey, removeKey } from "../rig/keys.js";
import { names } from "../rig/paths.js";
import { keyIk, keySelected } from "../rig/tools.js";
import { app, isSelected, select, setOption } from "../state/app.js";
import { frameAt, frameTimes, length, play, seek, step } from "../state/clock.js";
import { beginGesture, edit, endGesture } from "../state/history.js";
import { byId, drag, h } from "./dom.js";
import { icon } from "./icons.js";
import { dropdown } from "./inputs.js";
import { live, panel } from "./panel.js";
import { button, iconButton, menu } from "./widgets.js";

/** About how many numbers the ruler has, and how many of a clip's own keys can be told apart. */
const LABELS = 10;
const MOST_MARKS = 400;

export function showTimeline() {
  panel(byId("timeline"), ["work", "model", "setup", "selection", "options"], () => [transport(), sheet()]);
}

function transport() {
  const clips = (app.model?.clips ?? []).map(({ name }, clip) => ({
    label: name || `Clip ${clip}`,
    chosen: clip === app.work.clip,
    action: () => edit((work) => Object.assign(work, { clip })),
  }));
  const [playButton, clock, frames] = [
    iconButton("play", "Play", () => play(), { help: "Play or pause (Space)" }),
    h("b.clock"),
    h("span.clock.dim"),
  ];
  live(() => {
    const label = app.playing ? "Pause" : "Play";
    if (playButton.ariaLabel !== label) playButton.replaceChildren(icon(app.playing ? "pause" : "play"));
    playButton.ariaLabel = label;
    clock.textContent = `${app.time.toFixed(2)} s`;
    frames.textContent = `frame ${frameAt(app.time)} of ${frameTimes().length - 1}`;
  });
  return h(
    "div.transport",
    {},
    dropdown("Clip", clips.length > 0 ? clips : [{ label: "Rest pose", action: () => {} }]),
    iconButton("first", "Go to the start", () => seek(0)),
    iconButton("back", "Previous frame", () => step(-1)),
    playButton,
    iconButton("right", "Next frame", () => step(1)),
    clock,
    frames,
    h("span.spring"),
    button("Auto key", () => setOption("autoKey"), {
      icon: "record",
      pressed: app.options.autoKey,
      look: "record",
      help: "Keys whatever you move, and nothing else (A)",
    }),
    button("Key", keySelected, { icon: "key", help: "Keys what is selected, or the bones that you turned (K)" }),
    button("Key IK", keyIk, { icon: "skeleton", help: "Keys every bone that IK moves into the clip (Shift+K)" }),
  );
}

function sheet() {
  const playhead = h("div.playhead");
  live(() => place(playhead, app.time));
  const scrub = h("div.scrub", {}, playhead);
  /** @param {PointerEvent} event */
  const timeAt = ({ clientX }) => {
    const { left, width } = scrub.getBoundingClientRect();
    return frameTimes()[frameAt(((clientX - left) / width) * length())];
  };
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    if (press.button !== 0 || !(press.target instanceof Element) || press.target.closest(".key, .clip")) return;
    play(false);
    seek(timeAt(press));
    drag(press, { move: (event) => seek(timeAt(event)) });
  };
  const tracks = keyedThings().map((thing) => track(thing, timeAt));
  return h("div.sheet", {}, h("div.tracks", { onpointerdown }, ruler(), tracks, clipKeys(), scrub));
}

/** @param {HTMLElement} element @param {number} time */
function place(element, time) {
  element.style.left = `${(100 * time) / (length() || 1)}%`;
  return element;
}

function ruler() {
  const rough = (length() || 1) / LABELS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const fine = (power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10)) / 5;
  const ticks = Array.from({ length: Math.floor(length() / fine + 1e-6) + 1 }, (_, i) =>
    place(h("span.tick", {}, i % 5 === 0 && String(Number((i * fine).toFixed(3)))), i * fine),
  );
  return h("div.track.ruler", {}, h("span.clip", {}, "Seconds"), h("div.lane", {}, ticks));
}

/** @typedef {{ label: string, selection?: Chosen, times: number[], move: (from: number, to: number) => void, remove: (time: number) => void }} Keyed */

/** @returns {Keyed[]} */
function keyedThings() {
  /** @param {string} label @param {Path} path @param {Chosen} selection @returns {Keyed} */
  const inRig = (label, path, selection) => ({
    label,
    selection,
    times: (targetAt(app.work, path).keys ?? []).map((/** @type {Json} */ key) => key.time),
    move: (from, to) => moveKey(path, from, to),
    remove: (time) => removeKey(path, time),
  });
  const boneTimes = app.work.boneKeys.filter(({ clip }) => clip === app.work.clip).map(({ time }) => time);
  /** @type {Keyed[]} */
  const all = [
    ...handles().map(({ label, path, id }) => inRig(label, path, { kind: "target", id })),
    ...names("parameters").map((name) => inRig(name, ["parameters", name], { kind: "parameter", name })),
    { label: "Bone keys", times: boneTimes, move: moveBoneKey, remove: removeBoneKey },
  ];
  return all.filter(({ times, selection }) => times.length > 0 || (selection && isSelected(selection)));
}

/** Removes the selection's key at the playhead, and says whether there was one. */
export function removeKeyHere() {
  const holdsBoneKeys = app.selection.kind === "scene" || app.selection.kind === "bone";
  const thing = keyedThings().find(({ selection }) => (selection ? isSelected(selection) : holdsBoneKeys));
  const time = thing?.times.find((time) => isAt({ time }));
  if (time !== undefined) thing?.remove(time);
  return time !== undefined;
}

/** Goes to the nearest key of any track, before or after the playhead. @param {-1 | 1} way */
export function goToKey(way) {
  const frames = keyedThings().flatMap(({ times }) => times.map((time) => frameAt(time) - frameAt(app.time)));
  const distance = Math.min(...frames.map((count) => way * count).filter((count) => count > 0));
  if (Number.isFinite(distance)) step(way * distance);
}

/** @param {Keyed} thing @param {(event: PointerEvent) => number} timeAt */
function track({ label, selection, times, move, remove }, timeAt) {
  const choose = () => select(selection ?? (app.selection.kind === "bone" ? app.selection : { kind: "scene" }));
  const keys = times.map((time) => {
    const key = h("button.key", {
      ariaLabel: `Key of ${label} at ${time.toFixed(2)} s`,
      title: "Drag to move; Delete or right-click to delete",
    });
    key.onpointerdown = (press) => {
      if (press.button !== 0) return;
      play(false);
      seek(time);
      choose();
      /** @param {PointerEvent} event */
      const follow = (event) => {
        move(time, timeAt(event));
        place(key, timeAt(event));
      };
      drag(press, { begin: beginGesture, move: follow, end: endGesture });
    };
    key.oncontextmenu = (event) => {
      event.preventDefault();
      // Where this event comes with the press, the release would shut a menu at once.
      const open = () => setTimeout(() => menu(key, [{ label: "Delete key", action: () => remove(time) }]));
      if (event.buttons) key.addEventListener("pointerup", open, { once: true });
      else open();
    };
    return place(key, time);
  });
  const tag = selection && isSelected(selection) ? "div.track.selected" : "div.track";
  return h(tag, {}, h("span.clip", { onclick: choose }, label), h("div.lane", {}, keys));
}

/** The clip's own keys of the selected bone. */
function clipKeys() {
  if (app.selection.kind !== "bone") return undefined;
  const lane = h("div.lane");
  let shown = "";
  live(() => {
    const times = app.frame?.bone?.keys ?? [];
    const every = Math.ceil(times.length / MOST_MARKS);
    if (shown !== times.join())
      lane.replaceChildren(...times.filter((_, i) => i % every === 0).map((time) => place(h("span.mark"), time)));
    shown = times.join();
  });
  return h("div.track.selected", {}, h("span.clip", {}, jointName(app.selection.joint)), lane);
}
