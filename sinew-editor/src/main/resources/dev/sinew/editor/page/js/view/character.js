// The character and its ghost, each a model's meshes or a solid figure.
import { Group, Mesh, MeshLambertMaterial, MeshStandardMaterial, SkinnedMesh, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { readLocal } from "../rig/poses.js";
import { app, shownPose } from "../state/app.js";
import { Figure } from "./figure.js";
import { discard } from "./meshes.js";

const OUTLINE_POINTS = 200;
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
    this.solid = bodyOf(model);
    this.ghost = model.meshes ? posable(ghostOf(model.meshes)) : new Figure(model, GHOST, GHOST);
    this.add(this.solid, this.ghost);
  }

  /** Some of the vertices that move with the body, enough to frame it by. @param {Model} model */
  outline({ body, meshes, slots }) {
    this.update();
    this.updateMatrixWorld();
    const all = this.solid?.getObjectsByProperty("isMesh", true).filter((object) => object instanceof Mesh) ?? [];
    const skinned = all.filter((mesh) => mesh instanceof SkinnedMesh);
    const bones = new Set(body.map((joint) => meshes?.nodes[joint]));
    const own = skinned.length > 0 ? skinned : all.filter((mesh) => bones.has(mesh) || bones.has(mesh.parent ?? mesh));
    const worn = all.filter((mesh) => mesh.parent === meshes?.nodes[slots.head]);
    return [...own, ...worn].flatMap((mesh) => {
      const count = mesh.geometry.attributes.position?.count ?? 0;
      const every = Math.ceil(count / OUTLINE_POINTS);
      return Array.from({ length: count / every }, (_, i) =>
        mesh.localToWorld(mesh.getVertexPosition(i * every, new Vector3())),
      );
    });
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

/** A model's meshes or, with none, a figure. @param {Model} model @returns {Body} */
export function bodyOf(model) {
  return model.meshes ? posable(model.meshes) : new Figure(model, LIMBS, BALLS);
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
