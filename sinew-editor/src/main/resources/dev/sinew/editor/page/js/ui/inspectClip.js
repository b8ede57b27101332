// The inspector of the clip on show: how it is made, its length, and the edits of `sinew edit`.
import { jointName, slotOf, slots } from "../rig/bones.js";
import { addedClip, clipEdits, clipList, entryPath, removeClip, setClipEdit } from "../rig/clips.js";
import { getIn, putIn, words } from "../rig/paths.js";
import { app, pickBone, select, start } from "../state/app.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { field, group, row } from "./fields.js";
import { checkbox, numberInput, numbers, slider, textInput } from "./inputs.js";
import { iconButton, tool } from "./widgets.js";

/** The edits that are on or off. */
export const SWITCHES = {
  mirror: "Exchanges left and right",
  loop: "Cuts to the best whole cycle and closes its seam",
  faceForward: "Turns the clip so that it travels, or else faces, along the forward axis",
  atOrigin: "Starts it over the origin",
  inPlace: "Takes out travel and turning, and keeps the hips' sway",
};
const SHARES = {
  reachT: "Draws it to the source's place, scaled by the legs.",
  reachR: "Holds the source's orientation meanwhile.",
  pull: "Has the body follow.",
  resist: "Keeps an elbow, knee, shoulder or the chest as it is bent.",
};
const EFFECTORS = [
  "hips",
  "chest",
  "head",
  "leftHand",
  "rightHand",
  "leftLowerArm",
  "rightLowerArm",
  "leftFoot",
  "rightFoot",
  "leftLowerLeg",
  "rightLowerLeg",
];

export function inspectClip() {
  const [added, edits] = [addedClip(), clipEdits()];
  /** @param {string} option @param {string} label @param {string} help @param {import("./inputs.js").Bounds} bounds */
  const number = (option, label, help, bounds) => {
    const write = (/** @type {number | undefined} */ value) => setClipEdit(option, value);
    return row(
      label,
      help,
      Object.assign(
        numberInput(label, () => clipEdits()[option], write, bounds),
        { placeholder: "off" },
      ),
      edits[option] && (() => write(undefined)),
    );
  };
  /** @param {string} option @param {string} help */
  const flag = (option, help) =>
    row(
      words(option),
      `${help}.`,
      checkbox(words(option), !!edits[option], (on) => setClipEdit(option, on)),
    );
  const length = app.setup?.sourceLength;
  return [
    h(
      "div.title",
      {},
      h("h2.clip", {}, clipList()[app.work.clip]?.name || "Rest pose"),
      h("span.dim.spring", {}, "Clip"),
      added && iconButton("trash", "Remove clip", removeClip),
    ),
    field(
      [...entryPath(app.work), "duration"],
      {
        type: "number",
        minimum: 0,
        description: "Seconds to play and bake, looping the clip. By default, the clip's own length",
      },
      "Length",
    ),
    ...(added?.generate ? generatorRows(added.generate) : []),
    ...(added?.motion ? controlRows() : []),
    h("h3", {}, "Edits, under the keys and the IK"),
    number("start", "Start", "The first second that is kept. Keys stay on their frames.", {
      minimum: 0,
      maximum: edits.end ?? length,
    }),
    number("end", "End", "The last second that is kept.", { minimum: edits.start ?? 0, maximum: length }),
    number("smooth", "Smoothing", "Filters out jitter above this many hertz. 6 to 8 suits a walk.", { minimum: 0.5 }),
    ...Object.entries(SWITCHES).map(([option, help]) => flag(option, help)),
    h("h3", {}, "On export"),
    flag("rootMotion", "Moves travel and turning to a root joint, and adds one if there is none"),
    number("reduce", "Reduce", "Drops keys while no joint moves by more than this many legs, such as 0.002.", {
      minimum: 0,
    }),
    row(
      "Rename",
      "The clip's name in the exported file.",
      textInput("Rename", edits.rename ?? "", (name) => setClipEdit("rename", name)),
    ),
    ...(app.setup?.warnings ?? []).map((line) => h("p.about", {}, line)),
  ];
}

/** A slider for a number of the work that is outside the rig. @param {Path} path @param {string} help @param {import("./inputs.js").Bounds} bounds @param {number} [usual] */
function workRow(path, help, bounds, usual) {
  const label = words(path[path.length - 1]);
  /** @param {number | undefined} value */
  const write = (value) => edit((work) => putIn(work, path, value));
  const input = slider(label, () => getIn(app.work, path) ?? usual, write, bounds);
  const element = row(label, help, input, getIn(app.work, path) === undefined ? undefined : () => write(undefined));
  for (const box of element.querySelectorAll("input")) box.name = path.join("/");
  return element;
}

/** @param {string} generator */
function generatorRows(generator) {
  const path = ["added", app.work.clip - (app.model?.clips.length ?? 0), "settings"];
  return [
    h("h3", {}, generator === "dance" ? "Dancer" : "Walker"),
    ...start.generators[generator].map(({ name, minimum, maximum, usual, description }) =>
      workRow([...path, name], `${description}.`, { minimum, maximum }, usual ?? undefined),
    ),
  ];
}

/** The animator's controls, which all retargeted clips share. */
function controlRows() {
  const { turns = {}, effectors = {} } = app.work.controls ?? {};
  /** @param {string} bone @param {number[] | undefined} angles */
  const turn = (bone, angles) => edit((work) => putIn(work, ["controls", "turns", bone], angles));
  const turnRows = Object.keys(turns).map((bone) =>
    row(
      words(bone),
      "Degrees about the body's left, up and forward.",
      numbers(
        `Turn of ${bone}`,
        3,
        () => app.work.controls?.turns?.[bone],
        (angles) => turn(bone, angles),
      ),
      () => turn(bone, undefined),
    ),
  );
  const pick = () => pickBone({ what: "a turn", take: (joint) => turn(slotOf(joint) ?? jointName(joint), [0, 0, 0]) });
  /** @param {string} slot */
  const effector = (slot) =>
    group(
      `effector/${slot}`,
      words(slot),
      slot in effectors,
      Object.entries(SHARES).map(([share, help]) =>
        workRow(["controls", "effectors", slot, share], help, { minimum: 0, maximum: 1 }, 0),
      ),
    );
  const isHuman = "hips" in slots();
  return [
    h("h3", {}, "Retargeting, for all motions"),
    isHuman &&
      workRow(["controls", "armSpacing"], "Raises both arms sideways, in degrees.", { minimum: -45, maximum: 45 }, 0),
    isHuman &&
      workRow(["controls", "stanceWidth"], "Puts the feet so many legs further apart.", { minimum: -1, maximum: 1 }, 0),
    ...turnRows,
    h("div.buttons", {}, tool("Turn a bone", pick), isHuman && tool("Body shape", () => select({ kind: "shape" }))),
    isHuman &&
      group(
        "effectors",
        "Effectors",
        Object.keys(effectors).length > 0,
        EFFECTORS.filter((slot) => slot in slots()).map(effector),
      ),
  ];
}
