// Inputs for plain values. Each is given a function that reads its value, so that it can follow the playhead.
import { Euler, MathUtils, Quaternion } from "three";
import { quaternion, rounded } from "../rig/poses.js";
import { beginGesture, endGesture } from "../state/history.js";
import { h } from "./dom.js";
import { live } from "./panel.js";
import { attempt } from "./toast.js";

/** A wider range than this is typed, since a slider could not be set finely enough. */
const WIDEST_SLIDER = 1000;

/** @typedef {{ minimum?: number, maximum?: number, type?: unknown, auto?: () => number | undefined }} Bounds
 * `auto` gives the value that is in force while none is set.
 */

/** @param {number} number */
export function short(number) {
  return String(Number(Math.abs(number) < 0.01 && Math.abs(number) > 1e-6 ? number.toPrecision(2) : number.toFixed(3)));
}

/**
 * An input that reports what was typed on Enter, or when the focus leaves it.
 *
 * @param {Record<string, unknown>} properties @param {() => string} read @param {(text: string) => void} write
 */
function typedInput(properties, read, write) {
  const input = /** @type {HTMLInputElement} */ (h("input", properties));
  const commit = () => {
    if (!input.dataset.typing || !input.isConnected) return;
    delete input.dataset.typing;
    attempt(() => write(input.value));
  };
  input.oninput = () => Object.assign(input.dataset, { typing: "yes" });
  input.onchange = commit;
  input.onblur = () => input.onchange && commit();
  input.onkeydown = (event) => {
    if (event.key === "Escape") {
      delete input.dataset.typing;
      input.value = read();
    }
    if (event.key === "Enter" || event.key === "Escape") input.blur();
  };
  live(() => {
    if (!input.dataset.typing && input.value !== read()) input.value = read();
  });
  return input;
}

/** @param {string} label @param {string} value @param {(text: string) => void} write */
export function textInput(label, value, write) {
  return typedInput({ ariaLabel: label, spellcheck: false }, () => value, write);
}

/**
 * A number, which is kept within its bounds. An empty box is undefined.
 *
 * @param {string} label @param {() => number | undefined} read @param {(value: number | undefined) => void} write @param {Bounds} bounds
 */
export function numberInput(label, read, write, { minimum = -Infinity, maximum = Infinity, type, auto } = {}) {
  /** @param {number} value */
  const fit = (value) => MathUtils.clamp(type === "integer" ? Math.round(value) : value, minimum, maximum);
  const input = typedInput(
    { type: "number", step: "any", ariaLabel: label, placeholder: "auto" },
    () => (read() === undefined ? "" : short(Number(read()))),
    (text) => write(text === "" ? undefined : fit(Number(text))),
  );
  live(() => {
    const value = auto?.();
    const placeholder = value === undefined ? "auto" : short(value);
    if (auto && input.placeholder !== placeholder) input.placeholder = placeholder;
  });
  return input;
}

/** A number, with a slider if its range suits one. @type {(...args: Parameters<typeof numberInput>) => HTMLElement[]} */
export function slider(label, read, write, bounds = {}) {
  const { minimum: min = -Infinity, maximum: max = Infinity } = bounds;
  const box = numberInput(label, read, write, bounds);
  if (max - min > WIDEST_SLIDER) return [box];
  const step = bounds.type === "integer" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
  const range = /** @type {HTMLInputElement} */ (
    h("input", { type: "range", min, max, step, ariaLabel: `${label} slider`, tabIndex: -1 })
  );
  range.onpointerdown = () => {
    beginGesture();
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, endGesture, { once: true });
  };
  range.oninput = () => write(range.valueAsNumber);
  // A full body has hundreds of sliders, and a drag comes here at every move.
  let shown = "";
  live(() => {
    const value = read() ?? bounds.auto?.();
    const state = `${read()} ${value}`;
    if (state === shown) return;
    shown = state;
    if (!range.matches(":active")) range.valueAsNumber = value ?? min;
    range.className = value === undefined ? "unknown" : read() === undefined ? "auto" : "";
    range.style.setProperty("--share", `${(100 * (range.valueAsNumber - min)) / (max - min)}%`);
  });
  return [range, box];
}

/** @param {string} label @param {number} count @param {() => number[] | undefined} read @param {(values: number[]) => void} write @param {Bounds} [bounds] */
export function numbers(label, count, read, write, bounds) {
  const boxes = Array.from({ length: count }, (_, i) =>
    numberInput(
      `${label} ${count === 3 ? "XYZ"[i] : i + 1}`,
      () => read()?.[i],
      (value) => write((read() ?? Array(count).fill(0)).with(i, value ?? 0)),
      bounds,
    ),
  );
  return h(count === 3 ? "div.control.axes.spring" : "div.control.spring", {}, boxes);
}

/** A quaternion, as degrees about X, Y and Z. @param {string} label @param {() => number[] | undefined} read @param {(rotation: number[]) => void} write */
export function angles(label, read, write) {
  const degrees = () => {
    const rotation = read();
    const euler = rotation && new Euler().setFromQuaternion(quaternion(rotation));
    return euler && [euler.x, euler.y, euler.z].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(1)));
  };
  return numbers(label, 3, degrees, (values) => {
    const [x, y, z] = values.map(MathUtils.degToRad);
    write(rounded(new Quaternion().setFromEuler(new Euler(x, y, z))));
  });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} write */
export function checkbox(label, checked, write) {
  return h("input", { type: "checkbox", ariaLabel: label, checked, onchange: () => write(!checked) });
}

/** @param {string} label @param {{ label: string, chosen?: boolean, action: () => unknown }[]} choices */
export function dropdown(label, choices) {
  const options = choices.map((choice) => h("option", { selected: choice.chosen }, choice.label));
  const select = /** @type {HTMLSelectElement} */ (h("select", { ariaLabel: label }, options));
  select.onchange = () => {
    select.blur();
    attempt(choices[select.selectedIndex].action);
  };
  return select;
}
