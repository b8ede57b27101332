// The timeline's tracks: one for each target, parameter and bone with keys, and what a check has found.
import { jointName, jointOfKey } from "../rig/bones.js";
import { entryPath } from "../rig/clips.js";
import { handles } from "../rig/handles.js";
import { isAt, keysOf, moveKeys, ownerAt, pendingInClip, removeKeys } from "../rig/keys.js";
import { get, names } from "../rig/paths.js";
import { bonePath } from "../rig/posing.js";
import { app, isSelected, select } from "../state/app.js";
import { frameAt, length, play, seek, step } from "../state/clock.js";
import { beginGesture, endGesture, same } from "../state/history.js";
import { drag, h } from "./dom.js";
import { short } from "./inputs.js";
import { live } from "./panel.js";
import { place } from "./timeline.js";
import { tell } from "./toast.js";
import { menu } from "./widgets.js";

/** How many of a clip's own keys can be told apart. */
const MOST_MARKS = 400;
/** About how many tracks show without scrolling. */
const MOST_IN_SIGHT = 5;

/** @typedef {{ label: string, selection?: Chosen, paths: Path[] }} Row */

/** The owners that have keys or are selected. Several bones get one more row, for all of them. @returns {Row[]} */
export function rows() {
  const chosen = app.selection;
  const keyed = [
    ...Object.keys(get([...entryPath(app.work), "bones"]) ?? {}).map(jointOfKey),
    ...pendingInClip().flatMap(({ path }) => (path[0] === "bones" ? [jointOfKey(String(path[1]))] : [])),
  ];
  const joints = [...new Set([...keyed, ...(chosen.kind === "bone" ? [chosen.joint] : [])])].filter(
    (joint) => app.model?.joints[joint],
  );
  /** @type {Row[]} */
  const bones = joints
    .sort((a, b) => a - b)
    .map((joint) => ({ label: jointName(joint), selection: { kind: "bone", joint }, paths: [bonePath(joint)] }));
  /** @type {Row[]} */
  const all = [
    ...handles().map(
      ({ label, path, id }) => /** @type {Row} */ ({ label, selection: { kind: "target", id }, paths: [path] }),
    ),
    ...names("parameters").map(
      (name) =>
        /** @type {Row} */ ({ label: name, selection: { kind: "parameter", name }, paths: [["parameters", name]] }),
    ),
    ...(bones.length > 1 ? [{ label: "All bones", paths: bones.flatMap(({ paths }) => paths) }] : []),
    ...bones,
  ];
  const shown = all.filter((row) => isChosen(row) || keysIn(row).length + pendingIn(row).length > 0);
  // The selection's row must not be scrolled out of sight among the bones.
  return shown.length > MOST_IN_SIGHT && !app.keys
    ? shown.toSorted((a, b) => Number(isChosen(b)) - Number(isChosen(a)))
    : shown;
}

/** @param {Row} row */
function isChosen({ selection }) {
  return !!selection && isSelected(selection);
}

/** @param {Row} row @returns {KeyRef[]} */
export function keysIn({ paths }) {
  return paths.flatMap((path) => keysOf(ownerAt(app.work, path)).map(({ time }) => ({ path, time })));
}

/** @param {Row} row @returns {KeyRef[]} */
function pendingIn({ paths }) {
  return pendingInClip().filter((pending) => paths.some((path) => same(path, pending.path)));
}

/** @param {KeyRef} key */
function isKeySelected({ path, time }) {
  return !!app.keys?.some((key) => isAt(key, time) && same(key.path, path));
}

/** Goes to the nearest key before or after the playhead, and selects it if it is the selection's. @param {-1 | 1} way */
export function goToKey(way) {
  const frames = rows()
    .flatMap(keysIn)
    .map(({ time }) => frameAt(time) - frameAt(app.time));
  const distance = Math.min(...frames.map((count) => way * count).filter((count) => count > 0));
  if (!Number.isFinite(distance)) return;
  step(way * distance);
  select(
    app.selection,
    rows()
      .filter(isChosen)
      .flatMap(keysIn)
      .filter(({ time }) => frameAt(time) === frameAt(app.time)),
  );
}

/** @param {Row} row @param {(event: PointerEvent) => number} timeAt */
export function track(row, timeAt) {
  const marks = [...Map.groupBy(keysIn(row), ({ time }) => time)]
    .filter(([time]) => time >= 0)
    .map(([time, keys]) => keyMark(row, time, keys, timeAt));
  const pending = (row.selection ? pendingIn(row) : []).map(({ path, time }) => {
    const onpointerdown = () => pickKeys(row, time, [{ path, time }]);
    const ariaLabel = `Unkeyed change of ${row.label} at ${time.toFixed(2)} s`;
    return place(h("button.key.pending", { ariaLabel, title: "Not keyed. K keys it", onpointerdown }), time);
  });
  const onclick = () => select(row.selection ?? { kind: "scene" }, keysIn(row));
  return h(
    isChosen(row) ? "div.track.selected" : "div.track",
    {},
    h("span.clip.byEnd", { onclick, title: `${row.label}: click to select all its keys` }, row.label),
    h("div.lane", {}, marks, pending),
  );
}

/** @param {Row} row @param {number} time @param {KeyRef[]} keys */
function pickKeys({ selection }, time, keys) {
  play(false);
  seek(time);
  select(selection ?? { kind: "scene" }, keys);
}

/** @param {Row} row @param {number} time @param {KeyRef[]} keys @param {(event: PointerEvent) => number} timeAt */
function keyMark(row, time, keys, timeAt) {
  const isOn = keys.every(isKeySelected);
  const mark = h("button.key", {
    ariaLabel: `Key of ${row.label} at ${time.toFixed(2)} s`,
    ariaPressed: String(isOn),
    title: "Drag to move; Shift adds it to the selection; Delete removes it",
  });
  mark.onpointerdown = (press) => {
    if (press.button !== 0) return;
    const moving = press.shiftKey
      ? [...(app.keys ?? []), ...keys.filter((key) => !isKeySelected(key))]
      : isOn
        ? (app.keys ?? keys)
        : keys;
    pickKeys(row, time, moving);
    const earliest = Math.min(0, -Math.min(...moving.map((key) => key.time)));
    let shift = 0;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const wanted = frameAt(timeAt(event)) === frameAt(time) ? 0 : Math.max(earliest, timeAt(event) - time);
      if (!moveKeys(moving, wanted)) return;
      shift = wanted;
      place(mark, time + shift);
      seek(time + shift);
    };
    const end = () => {
      // A click, as against a drag, leaves just this key selected.
      const left = app.gesture || press.shiftKey ? moving : keys;
      endGesture();
      select(
        app.selection,
        left.map(({ path, time: from }) => ({ path, time: from + shift })),
      );
    };
    drag(press, { begin: beginGesture, move, end });
  };
  mark.oncontextmenu = (event) => {
    event.preventDefault();
    // Where this event comes with the press, the release would shut a menu at once.
    const open = () => setTimeout(() => menu(mark, [{ label: "Delete key", action: () => removeKeys(keys) }]));
    if (event.buttons) mark.addEventListener("pointerup", open, { once: true });
    else open();
  };
  return place(mark, Math.min(time, length()));
}

/** A track of faults, and one for each foot's contacts. */
export function findingTracks() {
  const { faults = [], contacts = [] } = app.findings ?? {};
  /** @param {string} label @param {HTMLElement[]} marks */
  const line = (label, marks) => h("div.track.found", {}, h("span.clip.byEnd", {}, label), h("div.lane", {}, marks));
  const marks = faults.map(({ kind, time, joint, value, unit }) => {
    const title = `${jointName(joint)}: ${kind}, ${short(value)} ${unit} at ${time.toFixed(2)} s`;
    const onclick = () => {
      play(false);
      seek(time);
      select({ kind: "bone", joint });
      tell(title);
    };
    return place(h("button.fault", { title, ariaLabel: title, onclick }), time);
  });
  const feet = [...Map.groupBy(contacts, ({ joint }) => joint)].map(([joint, stays]) =>
    line(
      jointName(joint),
      stays.map(({ start: from, end }) => {
        const bar = place(h("span.contact", { title: `Planted from ${from.toFixed(2)} to ${end.toFixed(2)} s` }), from);
        bar.style.width = `${(100 * (end - from)) / (length() || 1)}%`;
        return bar;
      }),
    ),
  );
  return [
    line(app.findings ? `${faults.length} ${faults.length === 1 ? "fault" : "faults"}` : "Checking…", marks),
    ...feet,
  ];
}

/** The clip's own keys of the selected bone. */
export function clipKeys() {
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
  return h("div.track", {}, h("span.clip", {}, "Its keys in the clip"), lane);
}
