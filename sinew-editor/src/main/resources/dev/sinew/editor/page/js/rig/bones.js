// Between joints and the ways in which a rig file names them.
import { app } from "../state/app.js";
import { get, names } from "./paths.js";
import { positionOf, vector } from "./poses.js";

/** The humanoid map, with the rig's corrections. */
export function slots() {
  const [found, corrections] = [app.setup?.slots ?? app.model?.slots ?? {}, app.work.rig.humanoid];
  // A map that lacks a slot that it needs does not build, and the server then gives the detected one.
  return corrections ? Object.fromEntries(Object.entries(found).filter(([slot]) => corrections[slot] !== null)) : found;
}

/** @param {number} joint */
export function slotOf(joint) {
  return Object.keys(slots()).find((slot) => slots()[slot] === joint);
}

/** @param {number} joint */
export function jointName(joint) {
  return app.model?.joints[joint]?.name || `joint ${joint}`;
}

/** The joint that a rig file's bone names, or -1. @param {Json} bone @returns {number} */
export function jointOf(bone) {
  if (typeof bone === "string" && Object.hasOwn(slots(), bone)) return slots()[bone];
  const name = typeof bone === "string" ? bone : bone?.joint;
  const joints = app.model?.joints ?? [];
  if (typeof name !== "string") return name < joints.length ? name : -1;
  const named = joints.findIndex((joint) => joint.name === name);
  return named >= 0 ? named : joints.findIndex((_, joint) => `/${pathOf(joint)}`.endsWith(`/${name}`));
}

/** @param {number} joint @returns {string} */
function pathOf(joint) {
  const { name, parent } = app.model?.joints[joint] ?? { name: "", parent: -1 };
  return parent < 0 ? name : `${pathOf(parent)}/${name}`;
}

/** How a rig file should name a joint: by its slot, so that the rig fits other characters too. @param {number} joint @returns {Json} */
export function boneOf(joint) {
  const name = slotOf(joint) ?? uniqueName(joint);
  return name !== undefined && jointOf(name) === joint && !names("targets").includes(name) ? name : plainBoneOf(joint);
}

/** A joint by its own name or index, never by slot. @param {number} joint */
export function plainBoneOf(joint) {
  return { joint: uniqueName(joint) ?? joint };
}

/** @param {number} joint */
function uniqueName(joint) {
  const joints = app.model?.joints ?? [];
  const name = joints[joint].name;
  return name && joints.filter((other) => other.name === name).length === 1 ? name : undefined;
}

/** The key of a joint's entry under "limits", which it may not have yet. @param {number} joint */
export function limitKey(joint) {
  return keyFor(joint, names("limits"));
}

/** What a map by bone calls a joint: as one of these keys does, or else as a new one should. @param {number} joint @param {string[]} keys */
export function keyFor(joint, keys) {
  const bone = boneOf(joint);
  return keys.find((key) => jointOfKey(key) === joint) ?? (typeof bone === "string" ? bone : `#${joint}`);
}

/** @param {string} key */
export function jointOfKey(key) {
  return /^#\d+$/.test(key) && jointOf(key) < 0 ? Number(key.slice(1)) : jointOf(key);
}

/** The joint that goes to the target at this path: the effector's own, or the component's tip or bone. @param {Path} use */
export function tipFor(use) {
  const slot = use.find((key) => Object.hasOwn(slots(), key));
  const component = use[0] === "components" ? get(use.slice(0, 2)) : {};
  return jointOf(slot ?? component.tip ?? component.bone ?? component.hand ?? (component.type === "lookAt" && "head"));
}

/** The humanoid's hands and feet or, for any other creature, the feet that it stands on. @returns {number[]} */
export function extremities() {
  const found = ["leftHand", "rightHand", "leftFoot", "rightFoot"].map((slot) => slots()[slot]);
  return slots().hips !== undefined ? found.filter((joint) => joint !== undefined) : feetAndHips().feet;
}

/** The humanoid's or, for any other creature, the ends of its lowest branches and the joint that they share. */
export function feetAndHips() {
  const { leftFoot, rightFoot, hips } = slots();
  if (hips !== undefined || !app.model) return { feet: [leftFoot, rightFoot].filter((foot) => foot >= 0), hips };
  const { joints, body, rest, up, size } = app.model;
  /** @param {number} joint */
  const height = (joint) => positionOf(rest[joint]).dot(vector(up));
  /** @param {number} joint @returns {number[]} */
  const line = (joint) => (joint < 0 ? [] : [joint, ...line(joints[joint].parent)]);
  const parents = new Set(body.map((joint) => joints[joint].parent));
  const low = Math.min(...body.map(height)) + 0.08 * size;
  const toes = body.filter((joint) => !parents.has(joint) && height(joint) < low);
  // The ankle is the last joint, going up from a toe, that is still near the floor.
  const ankles = toes.map(
    (toe) =>
      line(toe)[
        Math.max(
          0,
          line(toe).findIndex((joint) => height(joint) > low),
        ) - 1
      ],
  );
  const feet = [...new Set(ankles)].filter((foot) => foot >= 0 && line(foot).length > 3);
  return { feet, hips: line(feet[0] ?? -1).find((joint) => feet.every((foot) => line(foot).includes(joint))) };
}
