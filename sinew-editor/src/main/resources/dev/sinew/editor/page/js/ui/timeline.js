// The transport, the clip's edits and the ruler, over the tracks.
import { clipEdits, clipList, setClipEdit, showClip, trimHere } from "../rig/clips.js";
import { get, getIn, words } from "../rig/paths.js";
import { keyIk, keySelected } from "../rig/posing.js";
import { app, select, setOption } from "../state/app.js";
import { frameAt, frameTimes, length, play, seek, step } from "../state/clock.js";
import { byId, drag, h } from "./dom.js";
import { icon } from "./icons.js";
import { dropdown } from "./inputs.js";
import { SWITCHES } from "./inspectClip.js";
import { live, panel } from "./panel.js";
import { clipKeys, findingTracks, rows, track } from "./tracks.js";
import { button, iconButton } from "./widgets.js";

/** About how many numbers the ruler has. */
const LABELS = 10;

export function showTimeline() {
  panel(byId("timeline"), ["work", "model", "setup", "selection", "options", "findings"], () => [
    transport(),
    editBar(),
    sheet(),
  ]);
}

function transport() {
  const clips = clipList().map(({ name, entry }, clip) => ({
    label: `${name || `Clip ${clip}`}${get(["clips", entry]) || getIn(app.work, ["edits", entry]) ? " •" : ""}`,
    chosen: clip === app.work.clip,
    action: () => showClip(clip),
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
    button("Key", keySelected, {
      icon: "key",
      help: "Holds what is selected, and what you changed here, as you see it (K)",
    }),
    button("Key IK", keyIk, { icon: "skeleton", help: "Keys every bone that IK may move, as you see it (Shift+K)" }),
  );
}

/** The usual smoothing, in hertz. */
const SMOOTHING = 8;

function editBar() {
  const [edits, disabled] = [clipEdits(), !app.setup?.sourceLength];
  return h(
    "div.transport.edits",
    {},
    button("Trim start", () => trimHere("start"), {
      pressed: "start" in edits,
      disabled,
      help: "Cuts off what is before the playhead",
    }),
    button("Trim end", () => trimHere("end"), {
      pressed: "end" in edits,
      disabled,
      help: "Cuts off what is after the playhead",
    }),
    button("Smooth", () => setClipEdit("smooth", !edits.smooth && SMOOTHING), {
      pressed: !!edits.smooth,
      disabled,
      help: "Filters out jitter",
    }),
    Object.entries(SWITCHES).map(([option, help]) =>
      button(words(option), () => setClipEdit(option, !edits[option]), { pressed: !!edits[option], disabled, help }),
    ),
    button("More…", () => select({ kind: "clip" }), { help: "The clip's length, and all its edits" }),
    h("span.spring"),
    button("Check", () => setOption("check"), {
      pressed: app.options.check,
      disabled,
      help: "Marks foot contacts and faults",
    }),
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
    if (press.button !== 0 || !(press.target instanceof Element) || press.target.closest(".key, .fault, .clip")) return;
    play(false);
    seek(timeAt(press));
    drag(press, { move: (event) => seek(timeAt(event)) });
  };
  const tracks = rows().map((one) => track(one, timeAt));
  return h(
    "div.sheet",
    {},
    h("div.tracks", { onpointerdown }, ruler(), app.options.check && findingTracks(), tracks, clipKeys(), scrub),
  );
}

/** @param {HTMLElement} element @param {number} time */
export function place(element, time) {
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
