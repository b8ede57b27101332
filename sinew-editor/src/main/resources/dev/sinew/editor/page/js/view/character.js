// The character and its ghost, each a model's meshes or a solid figure.
import { Group, Mesh, MeshLambertMaterial, MeshStandardMaterial } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { readLocal } from "../rig/poses.js";
import { app, shownPose } from "../state/app.js";
import { Figure } from "./figure.js";
import { discard } from "./meshes.js";

const LIMBS = new MeshStandardMaterial({ color: 0xd9d2c5, roughness: 0.6 });
const BALLS = new MeshStandardMaterial({ color: 0x55606e, roughness: 0.5 });
// Pushed back, so that it does not show where the two poses agree.
const GHOST = new MeshLambertMaterial({
  color: 0x62b4ff,
  transparent: true,
  opacity: 0.3,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: 2,
  polygonOffsetUnits: 2,
});

/** @typedef {import("three").Object3D & { show: (pose: Posed) => void }} Body */

export class Character extends Group {
  /** @type {Body | undefined} */
  solid;
  /** @type {Body | undefined} */
  ghost;

  /** @param {Model} model */
  setModel(model) {
    for (const old of [...this.children]) discard(old);
    this.solid = model.meshes ? posable(model.meshes) : new Figure(model, LIMBS, BALLS);
    this.ghost = model.meshes ? posable(ghostOf(model.meshes)) : new Figure(model, GHOST, GHOST);
    this.add(this.solid, this.ghost);
  }

  update() {
    const pose = shownPose();
    this.visible = !!pose;
    if (!pose || !app.frame || !this.solid || !this.ghost) return;
    this.solid.visible = app.options.mesh;
    this.solid.show(pose);
    this.ghost.visible = app.options.ghost && !app.options.fk;
    if (this.ghost.visible) this.ghost.show(app.frame.before);
  }
}

/** @param {Meshes} meshes @returns {Body} */
function posable({ root, nodes }) {
  /** @param {Posed} pose */
  const show = ({ locals }) => {
    for (const [joint, node] of nodes.entries()) readLocal(locals, joint, node);
  };
  return Object.assign(root, { show });
}

/** @param {Meshes} meshes @returns {Meshes} */
function ghostOf({ root, nodes }) {
  const copy = clone(root);
  const copies = new Map();
  const [originals, twins] = [root, copy].map((top) => top.getObjectsByProperty("isObject3D", true));
  twins.forEach((twin, i) => {
    copies.set(originals[i], twin);
    if (twin instanceof Mesh) Object.assign(twin, { material: GHOST, castShadow: false, receiveShadow: false });
  });
  return { root: copy, nodes: nodes.map((node) => copies.get(node)) };
}
