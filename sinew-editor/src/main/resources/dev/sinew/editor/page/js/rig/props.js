// Props: a second model that is drawn where a target stands, and the grips on it.
import { Box3, Vector3 } from "three";
import { app, select, shownPose } from "../state/app.js";
import { edit } from "../state/history.js";
import { stemOf } from "../ui/files.js";
import { slots } from "./bones.js";
import { handleId, WORLD } from "./handles.js";
import { keepOnly } from "./paths.js";
import { positionOf, rounded, vector } from "./poses.js";
import { nameTarget, startingPoint } from "./structure.js";

/** In the character's sizes: a prop larger or smaller than this was made in other units. */
const [SMALLEST, LARGEST] = [0.02, 2];
/** In the character's sizes. */
const GRIP_OFFSET = 0.02;

/** @param {Handle} handle */
export function propOn(handle) {
  return app.work.props?.find(({ target }) => target === handle.name);
}

/** Puts a model on a named target or, with none, on a new one ahead of the character. @param {Model} model @param {string} [on] */
export function addProp({ id, name: file, meshes }, on) {
  if (!meshes) throw new Error(`${file} has no mesh to show as a prop.`);
  const share = new Box3().setFromObject(meshes.root).getSize(new Vector3()).length() / (app.model?.size ?? 1);
  const scale = share > SMALLEST && share < LARGEST ? 1 : 10 ** Math.round(Math.log10(0.3 / share)) || 1;
  let target = on ?? "";
  edit((work) => {
    target ||= nameTarget(work, stemOf(file), {
      position: rounded(withinReach() ?? startingPoint()),
      rotation: WORLD.rotation,
    });
    keepOnly(work, "props", (prop) => prop.target !== target);
    work.props = [...(work.props ?? []), { model: id, file, target, scale }];
  });
  select({ kind: "target", id: handleId(["targets", target]) });
}

/** A point before the chest that either hand reaches with a bent arm, if the character has two arms. */
function withinReach() {
  const [model, pose, found] = [app.model, shownPose(), slots()];
  const joints = ["hips", "leftUpperArm", "rightUpperArm", "rightLowerArm", "rightHand"].map((slot) => found[slot]);
  if (!model || !pose || !joints.every((joint) => pose.world[joint])) return undefined;
  const [hips, left, right, elbow, hand] = joints.map((joint) => positionOf(pose.world[joint]));
  const arm = right.distanceTo(elbow) + elbow.distanceTo(hand);
  const ahead = vector(model.forward)
    .transformDirection(model.rest[found.hips].clone().invert())
    .transformDirection(pose.world[found.hips]);
  const shoulders = left.lerp(right, 0.5);
  const down = hips.sub(shoulders).normalize();
  return shoulders.addScaledVector(down, 0.35 * arm).addScaledVector(ahead, 0.65 * arm);
}

/** @param {Prop} prop @param {number} scale */
export function scaleProp({ target }, scale) {
  edit((work) => Object.assign(work.props?.find((prop) => prop.target === target) ?? {}, { scale }));
}

/** Makes a target on a prop, and has a hand hold it. @param {Prop} prop @param {"leftHand" | "rightHand"} hand */
export function addGrip(prop, hand) {
  let name = "";
  edit((work) => {
    const [side, sign] = hand === "leftHand" ? ["Left", 1] : ["Right", -1];
    // On the hand's own side of the prop, with the palm toward it. That also keeps the two handles apart.
    const position = rounded([sign * GRIP_OFFSET * (app.model?.size ?? 1), 0, 0]);
    const rotation = rounded([0, 0, -sign * Math.SQRT1_2, Math.SQRT1_2]);
    name = nameTarget(work, `${prop.target}${side}Grip`, { parent: prop.target, position, rotation });
    /** @type {Json[]} */
    const components = work.rig.components;
    const holder = components.find((component) => component.type === "interaction" && !component[hand]);
    if (holder) holder[hand] = { target: name };
    else components.push({ type: "interaction", [hand]: { target: name } });
  });
  select({ kind: "target", id: handleId(["targets", name]) });
}
