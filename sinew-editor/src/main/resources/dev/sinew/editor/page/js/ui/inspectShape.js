// The inspector of the body's shape, which retargeting and avoidance keep the limbs out of.
import { runTool } from "../net/api.js";
import { shownWork } from "../rig/keys.js";
import { get, put, set, words } from "../rig/paths.js";
import { app } from "../state/app.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { row } from "./fields.js";
import { slider } from "./inputs.js";
import { tool } from "./widgets.js";

export function inspectShape() {
  const shape = get(["shape"]);
  const adopt = async () =>
    set(["shape"], JSON.parse(JSON.stringify(await runTool("shape", shownWork())), roundNumbers));
  return [
    h("div.title", {}, h("h2.clip", {}, "Body shape")),
    h(
      "p.about",
      {},
      shape ? "This shape is stored in the rig." : "This shape is fitted to the mesh, or estimated if there is none.",
    ),
    h(
      "div.buttons",
      {},
      shape
        ? tool("Fit it again", () => set(["shape"], undefined))
        : tool("Adjust the shape", adopt, "Copies it into the rig, where it can be changed"),
    ),
    ...Object.keys(shape?.capsules ?? {}).map(radiusRow),
  ];
}

/** @param {string} _ @param {Json} value */
function roundNumbers(_, value) {
  return typeof value === "number" ? Number(value.toPrecision(5)) : value;
}

/** @param {Json} radius a number, or rows of them */
function meanOf(radius) {
  const all = [radius].flat(2);
  return all.reduce((sum, one) => sum + one, 0) / all.length;
}

/** A part's mean radius. Changing it keeps the part's proportions. @param {string} part */
function radiusRow(part) {
  const [path, size] = [["shape", "capsules", part, "radius"], app.model?.size ?? 1];
  /** @param {number | undefined} mean */
  const write = (mean) =>
    edit((work) => {
      const factor = (mean ?? meanOf(get(path, work))) / meanOf(get(path, work));
      /** @param {Json} radius @returns {Json} */
      const scaled = (radius) => (Array.isArray(radius) ? radius.map(scaled) : roundNumbers("", radius * factor));
      put(work, path, scaled(get(path, work)));
    });
  const bounds = { minimum: size / 500, maximum: Math.max(size / 4, 1.5 * meanOf(get(path))) };
  return row(
    words(part),
    "Its mean radius, in scene units.",
    slider(words(part), () => meanOf(get(path) ?? 0), write, bounds),
  );
}
