// The one-press tools.
import { runTool } from "../net/api.js";
import { app, select } from "../state/app.js";
import { edit } from "../state/history.js";
import { tell } from "../ui/toast.js";
import { boneOf, feetAndHips, limitKey } from "./bones.js";
import { handleId, scenePosition, sceneRotation, travellingTarget, WORLD } from "./handles.js";
import { shownWork } from "./keys.js";
import { get, put, set } from "./paths.js";
import { wake } from "./sleep.js";
import { nameTarget } from "./structure.js";

/** A hand's sliders, which override its shape. */
export const CURLS = ["thumb", "index", "middle", "ring", "pinky", "spread"];
const HAND_FIELDS = [...CURLS, "trigger", "shape"];

/** Adds targets, poles and components for a humanoid, but none whose name is taken. */
export async function setUpRig() {
  const starter = await runTool("starterRig", shownWork());
  edit((work) => {
    const taken = work.rig.components.map((/** @type {Json} */ component) => component.name);
    const targets = Object.entries(starter.targets).map(([name, target]) => [name, travelling(target)]);
    work.rig.targets = { ...Object.fromEntries(targets), ...work.rig.targets };
    work.rig.components.push(...starter.components.filter((/** @type {Json} */ { name }) => !taken.includes(name)));
  });
  tell("The rig is set up. Drag a handle to bring its limb to life.");
}

/** A target that the server made in the character's space, as one that goes along with the clip. @param {Json} target */
function travelling({ position, rotation }) {
  const placed = { ...(app.frame?.handles.character ?? WORLD), position, rotation };
  return travellingTarget(scenePosition(placed), rotation && sceneRotation(placed));
}

/** Sets a field. A hand has no handle to wake it, so its shape and its sliders do. @param {Path} path @param {Json} value */
export function setField(path, value) {
  edit((work) => {
    put(work, path, value);
    const posesHand = get([...path.slice(0, 2), "type"], work) === "handPose" && HAND_FIELDS.includes(String(path[2]));
    if (posesHand) wake(work, Number(path[1]));
  });
}

/** @param {number} index */
export async function makeTargetAndPole(index) {
  const made = await runTool("makeTargetAndPole", shownWork(), index);
  edit((work) => {
    const limb = work.rig.components[index];
    const stem = limb.name ?? (typeof limb.tip === "string" ? limb.tip : "limb");
    limb.target = nameTarget(work, `${stem}Target`, travelling(made.target));
    limb.pole = nameTarget(work, `${stem}Pole`, travelling(made.pole));
  });
  select({ kind: "target", id: handleId(["targets", app.work.rig.components[index].target]) });
}

/** Runs a tool of the server's, and takes these fields from its answer. @param {string} tool @param {number} index @param {string[]} fields */
export async function takeFields(tool, index, fields) {
  const made = await runTool(tool, shownWork(), index);
  edit((work) => {
    for (const field of fields) put(work, ["components", index, field], made[field]);
  });
}

/** @param {number} index */
export function findFeetAndHips(index) {
  const { feet, hips } = feetAndHips();
  if (feet.length === 0 || hips === undefined) throw new Error("No feet were found. Pick them by hand.");
  edit((work) => Object.assign(work.rig.components[index], { feet: feet.map(boneOf), hips: boneOf(hips) }));
}

/** Copies the limit that the preset gives a joint into the rig, where it can be changed. @param {number} joint */
export async function adoptLimit(joint) {
  set(["limits", limitKey(joint)], await runTool("limit", shownWork(), joint));
}
