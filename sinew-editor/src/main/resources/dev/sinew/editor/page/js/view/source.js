// The source of a retargeted clip, beside the character: at its size, on its floor and along its axes.
import { Box3, Group, Matrix4, Vector3 } from "three";
import { fetchModel } from "../net/models.js";
import { addedClip } from "../rig/clips.js";
import { decodePose, positionOf, STRIDE, vector } from "../rig/poses.js";
import { app, emit } from "../state/app.js";
import { attempt } from "../ui/toast.js";
import { bodyOf } from "./character.js";
import { discard } from "./meshes.js";

/** How far it stands from the character's side, in its own sizes. */
const GAP = 0.4;
/** In the character's sizes. */
const LEAST_SIZE = 0.9;

export class Source extends Group {
  /** The id of the model that is shown or on its way. */
  wanted = "";
  /** @type {{ model: Model, body: import("./character.js").Body } | undefined} */
  shown;
  /** Its joints in the scene, as last drawn. @type {Vector3[]} */
  points = [];
  isFramed = false;
  /** How far the character reaches to its left, with what it carries. */
  reach = 0;

  /** @param {() => void} reframe called when a source first comes into the view */
  constructor(reframe) {
    super();
    this.reframe = reframe;
  }

  outline() {
    return this.visible ? this.points : [];
  }

  update() {
    const [id, character, frame] = [addedClip()?.motion ?? "", app.model, app.frame];
    if (id !== this.wanted) this.load(id);
    const bytes = 4 * STRIDE * (this.shown?.model.joints.length ?? 0);
    // For a moment after a change of clip, the frame is still the other source's.
    this.visible = app.options.source && frame?.source?.length === 4 * Math.ceil(bytes / 3);
    if (!this.visible || !this.shown || !character || !frame?.source) return;
    const { model, body } = this.shown;
    // At the scale of the legs their strides agree, but beside a short-legged character that is too small to read.
    const scale = Math.max(app.setup?.sourceScale ?? 0, (LEAST_SIZE * character.size) / model.size);
    const pose = decodePose(model, frame.source);
    body.show(pose);
    this.quaternion.setFromRotationMatrix(axesOf(character).multiply(axesOf(model).transpose()));
    this.scale.setScalar(scale);
    const up = vector(character.up);
    const left = up.clone().cross(vector(character.forward));
    if (!this.isFramed) this.reach = reachOf(character, positionOf(frame.before.world[hipsOf(character)]), left);
    /** @param {Matrix4} matrix */
    const turned = (matrix) => positionOf(matrix).multiplyScalar(scale).applyQuaternion(this.quaternion);
    this.position
      .subVectors(positionOf(frame.before.world[hipsOf(character)]), turned(pose.world[hipsOf(model)]))
      .projectOnPlane(up)
      .addScaledVector(up, -scale * (app.setup?.sourceFloor ?? 0))
      .addScaledVector(left, this.reach + GAP * scale * model.size);
    this.points = model.body.map((joint) => turned(pose.world[joint]).add(this.position));
    if (!this.isFramed) this.reframe();
    this.isFramed = true;
  }

  /** @param {string} id */
  load(id) {
    if (this.shown) discard(this.shown.body);
    [this.wanted, this.shown] = [id, undefined];
    this.isFramed &&= !!id;
    if (!id) return;
    attempt(async () => {
      const model = await fetchModel(id);
      if (id !== this.wanted || this.shown) return;
      this.shown = { model, body: bodyOf(model) };
      this.add(this.shown.body);
      emit("frame");
    });
  }
}

/** @param {Model} model @param {Vector3} hips @param {Vector3} way */
function reachOf({ meshes, size }, hips, way) {
  const least = 0.3 * size;
  if (!meshes) return least;
  meshes.root.updateMatrixWorld();
  const { min, max } = new Box3().setFromObject(meshes.root, true);
  return Math.max(least, min.sub(hips).dot(way), max.sub(hips).dot(way));
}

/** @param {Model} model */
function hipsOf({ slots, body }) {
  return slots.hips ?? body[0];
}

/** Its left, up and forward. @param {Model} model */
function axesOf({ up, forward }) {
  return new Matrix4().makeBasis(vector(up).cross(vector(forward)), vector(up), vector(forward));
}
