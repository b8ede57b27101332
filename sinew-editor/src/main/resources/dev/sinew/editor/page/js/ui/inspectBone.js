// The inspector of a bone: its turn, its place in the humanoid map, and its limit.
import { boneOf, jointName, limitKey, plainBoneOf, slotOf } from "../rig/bones.js";
import { get, put, set } from "../rig/paths.js";
import { turnBone } from "../rig/posing.js";
import { formOf, schema, slotNames } from "../rig/schema.js";
import { adoptLimit, makeTargetAndPole } from "../rig/tools.js";
import { app, select, setOption } from "../state/app.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { field, row } from "./fields.js";
import { angles, dropdown } from "./inputs.js";
import { tool } from "./widgets.js";

const LIMIT = schema.properties.limits.additionalProperties.properties;
/** The fields of each shape of limit, and what it starts as. */
const SHAPES = {
  Hinge: { keys: ["hinge", "range", "play", "twist"], start: { hinge: [1, 0, 0], range: [0, 120] } },
  Cone: { keys: ["cone", "twist"], start: { cone: [45, 45], twist: [-45, 45] } },
  Free: { keys: ["twist"], start: { stiffness: 0 } },
};
/** @type {Record<string, string>} */
const HELP = {
  hinge: "The axis that it turns about, in the bone's own space",
  range: "The least and the most turn from the rest pose, in degrees",
  play: "How far a loose hinge gives sideways, in degrees",
  cone: "How far it swings from the rest pose, in degrees; two angles make an ellipse",
  twist: "The least and the most roll about the bone, in degrees",
  soft: "How many degrees before the limit it starts to slow",
  stiffness: "How much it leaves to the other joints of a chain",
  along: "The bone's direction in its own space, if not towards its child",
  across: "The axis of the cone's first angle, in the bone's own space",
  center: "Turns the limit's middle away from the rest pose",
};

/** @param {number} joint */
export function inspectBone(joint) {
  if (!app.model?.joints[joint]) return undefined;
  const read = () => (app.frame?.bone?.joint === joint ? app.frame.bone.rotation : undefined);
  return [
    h("div.title", {}, h("h2.clip", {}, jointName(joint)), h("span.dim", {}, "Bone")),
    h(
      "div.buttons",
      {},
      !app.options.fk && tool("Turn by hand", () => setOption("fk", true), "Goes to FK mode"),
      tool("Add a limb that ends here", () => addLimb(joint), "With a target and a pole"),
    ),
    row(
      "Rotation",
      "Its local rotation before IK, in degrees.",
      angles("Rotation", read, (rotation) => turnBone(joint, rotation)),
    ),
    row("Humanoid slot", "Corrects the map that was detected.", slotInput(joint)),
    h("h3", {}, "Limit"),
    ...limitRows(joint),
  ];
}

/** @param {number} joint */
async function addLimb(joint) {
  edit((work) => work.rig.components.push({ type: "limb", tip: boneOf(joint) }));
  const index = app.work.rig.components.length - 1;
  select({ kind: "component", index });
  await makeTargetAndPole(index);
}

/** @param {number} joint */
function slotInput(joint) {
  const now = slotOf(joint);
  /** @param {string | undefined} slot */
  const assign = (slot) =>
    edit((work) => {
      if (now) put(work, ["humanoid", now], null);
      if (slot) put(work, ["humanoid", slot], plainBoneOf(joint));
    });
  return dropdown(
    "Humanoid slot",
    [undefined, ...slotNames].map((slot) => ({
      label: slot ?? "None",
      chosen: slot === now,
      action: () => assign(slot),
    })),
  );
}

/** @param {number} joint */
function limitRows(joint) {
  const path = ["limits", limitKey(joint)];
  const limit = get(path);
  const byPreset = !limit && !!app.setup?.limited.includes(joint);
  const shape = limit && (limit.hinge ? SHAPES.Hinge : limit.cone !== undefined ? SHAPES.Cone : SHAPES.Free);
  const choices = Object.entries(SHAPES).map(([label, one]) => ({
    label,
    chosen: one === shape,
    action: () => set(path, one.start),
  }));
  const none = {
    label: app.work.rig.limitPreset === "humanoid" ? "As the preset has it" : "None",
    action: () => set(path, undefined),
  };
  /** @type {string[]} */
  const keys = shape ? [...shape.keys, "soft", "stiffness", "along", "across", "center"] : [];
  return [
    row(
      "Shape",
      "A hinge turns about one axis, and a cone swings any way.",
      dropdown("Limit shape", [none, ...choices]),
    ),
    byPreset &&
      h(
        "div.buttons",
        {},
        tool("Edit the preset's limit", () => adoptLimit(joint)),
      ),
    ...keys.map((key) => field([...path, key], { ...formOf(LIMIT[key], limit[key]), description: HELP[key] })),
  ];
}
