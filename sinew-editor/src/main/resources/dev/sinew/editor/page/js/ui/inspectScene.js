// The inspector of what belongs to no component: the ground, the bake and the humanoid map.
import { jointName, plainBoneOf, slots } from "../rig/bones.js";
import { get, set, words } from "../rig/paths.js";
import { rounded } from "../rig/poses.js";
import { schema, slotNames } from "../rig/schema.js";
import { app } from "../state/app.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { field, group, row } from "./fields.js";
import { chooseGround } from "./files.js";
import { dropdown, numberInput } from "./inputs.js";
import { boneInput } from "./pickers.js";

const VECTOR = { $ref: "#/$defs/vector" };
const HILL_POINTS = 41;

export function inspectScene() {
  const model = app.model;
  if (!model) return [];
  const { root, limitPreset } = schema.properties;
  const facts = `${model.joints.length} joints, ${model.clips.length} ${model.clips.length === 1 ? "clip" : "clips"}, ${"hips" in slots() ? "a humanoid" : "not a humanoid"}.`;
  return [
    h("div.title", {}, h("h2.clip", {}, model.name), h("span.dim", {}, "Scene")),
    ...[facts, ...model.warnings, ...(app.setup?.warnings ?? [])].map((line) => h("p.about", {}, line)),
    field(["limitPreset"], {
      ...limitPreset,
      default: "none",
      description: "Joint limits to start from. Click a bone to change its own",
    }),
    field(["root"], {
      ...root,
      description: "A target that moves the whole character, for clips that walk on the spot",
    }),
    ...groundRows(model),
    h("h3", {}, "Bake"),
    frameRateRow(),
    h("h3", {}, "Humanoid"),
    group("slots", "Body", "hips" in slots(), slotNames.filter((slot) => !isFinger(slot)).map(slotRow)),
    group("fingers", "Fingers", false, slotNames.filter(isFinger).map(slotRow)),
  ];
}

/** @param {string} slot */
function isFinger(slot) {
  return /Metacarpal|Proximal|Intermediate|Distal/.test(slot);
}

/** @param {string} slot */
function slotRow(slot) {
  const path = ["humanoid", slot];
  const joint = slots()[slot];
  const input = boneInput(words(slot), joint === undefined ? undefined : jointName(joint), (_, picked) =>
    set(path, plainBoneOf(picked)),
  );
  return row(
    words(slot),
    "The joint in this slot. Pick another to correct it.",
    input,
    get(path) === undefined ? undefined : () => set(path, undefined),
  );
}

function frameRateRow() {
  /** @param {number | undefined} fps */
  const write = (fps) => edit((work) => Object.assign(work, { fps }));
  const input = numberInput("Frame rate", () => app.work.fps ?? undefined, write, { minimum: 1, maximum: 240 });
  const help = "Keys a second. By default, a BVH or FBX file's own, and otherwise 30.";
  return row("Frame rate", help, input, app.work.fps ? () => write(undefined) : undefined);
}

/** @param {Model} model */
export function groundRows(model) {
  const { plane, heightfield, mesh } = app.work.rig.ground ?? {};
  const kinds = dropdown("Ground", [
    { label: "None", action: () => set(["ground"], undefined) },
    {
      label: "Plane",
      chosen: !!plane,
      action: () => set(["ground"], { plane: { point: [0, 0, 0], normal: model.up } }),
    },
    { label: "Hills", chosen: !!heightfield, action: () => set(["ground"], { heightfield: hills(model.size) }) },
    ...(mesh ? [{ label: mesh, chosen: true, action: () => {} }] : []),
    { label: "A glTF file…", action: chooseGround },
  ]);
  return [
    row("Ground", "What foot placement stands on, here and in a bake.", kinds),
    plane && field(["ground", "plane", "point"], { ...VECTOR, description: "A point of the plane" }),
    plane && field(["ground", "plane", "normal"], { ...VECTOR, description: "Which way the plane faces" }),
    heightfield &&
      field(["ground", "heightfield", "origin"], { ...VECTOR, description: "Where its first height stands" }),
    heightfield &&
      field(["ground", "heightfield", "spacing"], { type: "number", description: "The distance between heights" }),
  ];
}

/** Rolling ground about the origin, for a character of this size. @param {number} size */
function hills(size) {
  const spacing = Number((size / 6).toPrecision(2));
  const steps = Array.from({ length: HILL_POINTS }, (_, i) => i - (HILL_POINTS - 1) / 2);
  /** @param {number} x @param {number} z */
  const height = (x, z) => size * (0.07 * Math.sin(0.5 * x + 0.2 * z) + 0.06 * Math.sin(0.37 * z) * Math.cos(0.23 * x));
  return {
    origin: rounded([steps[0] * spacing, 0, steps[0] * spacing]),
    spacing,
    rows: steps.map((z) => rounded(steps.map((x) => height(x, z)))),
  };
}
