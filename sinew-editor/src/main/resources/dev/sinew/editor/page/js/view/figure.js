// A solid figure for a skeleton that has no mesh: a tapered limb for each bone and a ball for each joint.
import { CylinderGeometry, Group, InstancedMesh, Matrix4, Quaternion, SphereGeometry, Vector3 } from "three";
import { positionOf } from "../rig/poses.js";

const Y = new Vector3(0, 1, 0);
const TAPER = 0.8;
/** A humanoid's radii, in its heights, by the end of the slot's name. @type {[RegExp, number][]} */
const RADII = [
  [/^(spine|chest|upperChest)$/, 0.058],
  [/^hips$/, 0.046],
  [/UpperLeg$/, 0.042],
  [/LowerLeg$/, 0.031],
  [/(UpperArm|Shoulder)$/, 0.027],
  [/(LowerArm|Foot|^neck|^head)$/, 0.021],
  [/(Toes|Hand)$/, 0.015],
  [/./, 0.005],
];
const HUB_BRANCHES = 6;

/** The bones of a model's body, as pairs of joints. @param {Model} model */
export function bonesOf({ joints, body }) {
  const members = new Set(body);
  return body.filter((joint) => members.has(joints[joint].parent)).map((joint) => [joints[joint].parent, joint]);
}

export class Figure extends Group {
  /** @param {Model} model @param {import("three").Material} limbs @param {import("three").Material} balls */
  constructor(model, limbs, balls) {
    super();
    this.model = model;
    this.bones = bonesOf(model);
    const bulk = bulkOf(model);
    this.radii = this.bones.map(([from, to]) => humanRadius(model, from) ?? creatureRadius(model.size, bulk[to]));
    this.limbs = new InstancedMesh(
      new CylinderGeometry(TAPER, 1, 1, 16).translate(0, 0.5, 0),
      limbs,
      this.bones.length,
    );
    this.balls = new InstancedMesh(new SphereGeometry(1, 16, 12), balls, 2 * this.bones.length);
    this.lumps = lumpsOf(model);
    this.flesh = new InstancedMesh(new SphereGeometry(1, 24, 16), limbs, this.lumps.length);
    for (const part of [this.limbs, this.balls, this.flesh]) {
      this.add(Object.assign(part, { castShadow: !limbs.transparent, receiveShadow: true, frustumCulled: false }));
    }
  }

  /** @param {Posed} pose */
  show({ world }) {
    const [matrix, turn, scale] = [new Matrix4(), new Quaternion(), new Vector3()];
    this.bones.forEach(([from, to], i) => {
      const [start, end, width] = [positionOf(world[from]), positionOf(world[to]), this.radii[i]];
      turn.setFromUnitVectors(Y, end.clone().sub(start).normalize());
      this.limbs.setMatrixAt(
        i,
        matrix.compose(start, turn, scale.set(width, start.distanceTo(end) || width * 1e-3, width)),
      );
      this.balls.setMatrixAt(2 * i, matrix.compose(start, turn, scale.setScalar(1.04 * width)));
      this.balls.setMatrixAt(2 * i + 1, matrix.compose(end, turn, scale.setScalar(TAPER * width)));
    });
    for (const [i, { joint, shape }] of this.lumps.entries())
      this.flesh.setMatrixAt(i, matrix.multiplyMatrices(world[joint], shape));
    for (const part of [this.limbs, this.balls, this.flesh]) part.instanceMatrix.needsUpdate = true;
  }
}

/** A head, and a trunk wherever many legs meet: each a ball, in its joint's own space. @param {Model} model */
function lumpsOf({ joints, body, slots, rest, up, size }) {
  const axis = new Vector3().fromArray(up);
  /** @param {number} joint @param {number} lift @param {number[]} radii */
  const lump = (joint, lift, radii) => {
    const centre = positionOf(rest[joint]).addScaledVector(axis, lift * size);
    const turn = new Quaternion().setFromUnitVectors(Y, axis);
    const atRest = new Matrix4().compose(centre, turn, new Vector3(...radii).multiplyScalar(size));
    return { joint, shape: atRest.premultiply(rest[joint].clone().invert()) };
  };
  const head = slots.head ?? body.find((joint) => /^(head|skull)$/i.test(joints[joint].name));
  /** @param {number} joint */
  const isHub = (joint) => joints.filter(({ parent }) => parent === joint).length >= HUB_BRANCHES;
  const hubs = "hips" in slots ? [] : body.filter(isHub);
  return [
    ...(head === undefined ? [] : [lump(head, 0.037, [0.055, 0.071, 0.059])]),
    ...hubs.map((joint) => lump(joint, 0, [0.13, 0.085, 0.16])),
  ];
}

/** By the nearest slot at or above a joint, if there is one. @param {Model} model @param {number} from */
function humanRadius({ joints, slots, size }, from) {
  for (let joint = from; joint >= 0; joint = joints[joint].parent) {
    const slot = Object.keys(slots).find((name) => slots[name] === joint);
    if (slot) return size * (RADII.find(([pattern]) => pattern.test(slot))?.[1] ?? 0);
  }
  return undefined;
}

/** As in a tree, a bone is the thicker the more it carries. @param {number} size @param {number} bulk */
function creatureRadius(size, bulk) {
  return size * Math.min(0.045, 0.003 + 0.027 * Math.sqrt(bulk / size));
}

/** For each joint, the length of the bone that ends there and of all that hang from it. @param {Model} model */
function bulkOf(model) {
  const bulk = model.joints.map(() => 0);
  for (const [from, to] of bonesOf(model).toReversed()) {
    bulk[to] += positionOf(model.rest[from]).distanceTo(positionOf(model.rest[to]));
    bulk[from] += bulk[to];
  }
  return bulk;
}
