// The skeleton and the guides, drawn flat over the view so that their lines stay crisp at any distance.
import { Vector2, Vector3 } from "three";
import { tipFor } from "../rig/bones.js";
import { handles, scenePosition, selectedHandle } from "../rig/handles.js";
import { positionOf, quaternion, vector } from "../rig/poses.js";
import { placedOf } from "../rig/sleep.js";
import { app, shownPose } from "../state/app.js";
import { bonesOf } from "./figure.js";
import { selectedGrip } from "./grips.js";

/** How near a click must be to a bone, in pixels. */
const NEAR = 14;
const ACCENT = "#ffb454";
/** By role: the colour, the width and any dashes. @type {Record<string, [string, number, ...number[]]>} */
export const PENS = {
  probe: ["#6fe3c4b0", 1],
  miss: ["#ff7a7a", 1, 3, 3],
  limit: ["#c9a2ff", 2],
  limitSpoke: ["#c9a2ff70", 1],
  safeZone: ["#6fe38a", 2],
  optimalDistance: ["#ff7a7a", 2],
  correction: ["#6fe38a", 1.5, 8, 4],
  curve: ["#ff9de2", 2],
  solid: ["#ff9de2b0", 1.5],
  followPoint: ["#ffe066", 2],
  x: ["#ff6b6b", 2.5],
  y: ["#7ee081", 2.5],
  z: ["#62b4ff", 2.5],
  shape: ["#6fe3c490", 1],
  distance: ["#ffffff", 1.5, 2, 4],
  bentLimb: ["#ffb454", 3],
  errorVector: ["#ff7a7a", 2, 6, 4],
  turnedLimb: ["#7ee081", 3],
  link: ["#ffffff80", 1, 4, 4],
};

export class Overlay {
  hovered = -1;

  /** @param {HTMLCanvasElement} canvas @param {import("./studio.js").Studio} studio */
  constructor(canvas, studio) {
    this.canvas = canvas;
    this.studio = studio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  draw() {
    const { x, y } = this.studio.area;
    const [width, height] = [x, y].map((side) => Math.round(side * devicePixelRatio));
    if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });
    this.pen.reset();
    // With nothing painted, even after a clear, Chromium shows an older picture.
    this.pen.fillStyle = "#00000001";
    this.pen.fillRect(0, 0, 1, 1);
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.lineJoin = "round";
    this.drawSkeleton();
    if (app.options.guides) this.drawGuides();
  }

  /** Each bone on the canvas. A joint with no child is a bone of no length. */
  bones() {
    const [model, pose] = [app.model, shownPose()];
    if (!model || !pose) return [];
    const pairs = bonesOf(model);
    const parents = new Set(pairs.map(([from]) => from));
    const leaves = model.body.filter((joint) => !parents.has(joint)).map((joint) => [joint, joint]);
    return [...pairs, ...leaves].flatMap(([joint, child]) => {
      const [from, to] = [joint, child].map((end) => this.studio.project(positionOf(pose.world[end])));
      return from && to ? [{ joint, from, to }] : [];
    });
  }

  /** The joint whose bone is at a point of the canvas, or -1. @param {Vector2} point */
  jointAt(point) {
    let [nearest, least] = [-1, NEAR];
    for (const { joint, from, to } of this.bones()) {
      const along = to.clone().sub(from);
      // Where two bones meet, the joint is the second one's.
      const share = Math.min(0.9, Math.max(0, point.clone().sub(from).dot(along) / (along.lengthSq() || 1)));
      const distance = along.multiplyScalar(share).add(from).distanceTo(point);
      if (distance < least) [nearest, least] = [joint, distance];
    }
    return nearest;
  }

  drawSkeleton() {
    const { options, picking, selection, frame } = app;
    const all = options.skeleton || options.fk || !options.mesh || picking;
    const moved = new Set("index" in selection ? frame?.statuses[selection.index]?.joints : []);
    for (const { joint, from, to } of this.bones()) {
      const chosen = selection.kind === "bone" && selection.joint === joint;
      if (chosen) this.drawBone(from, to, ACCENT);
      else if (joint === this.hovered) this.drawBone(from, to, "#ffffff");
      else if (moved.has(joint)) this.drawBone(from, to, "#62b4ff");
      else if (all) this.drawBone(from, to, "#aab4c3");
    }
  }

  /** @param {Vector2} from @param {Vector2} to @param {string} colour */
  drawBone(from, to, colour) {
    const pen = this.pen;
    const along = to.clone().sub(from);
    const width = Math.min(5, Math.max(1.2, along.length() / 10));
    const side = new Vector2(-along.y, along.x).setLength(width);
    const waist = from.clone().addScaledVector(along, 0.2);
    Object.assign(pen, { fillStyle: `${colour}c0`, strokeStyle: "#14161ac0", lineWidth: 1 });
    pen.beginPath();
    for (const { x, y } of [from, waist.clone().add(side), to, waist.sub(side), from]) pen.lineTo(x, y);
    pen.moveTo(from.x, from.y);
    pen.arc(from.x, from.y, Math.max(1.6, 0.7 * width), 0, 2 * Math.PI);
    pen.stroke();
    pen.fill();
  }

  drawGuides() {
    const frame = app.frame;
    if (!frame) return;
    for (const { role, points } of frame.guides) {
      this.drawLine(
        role,
        Array.from({ length: points.length / 3 }, (_, i) => new Vector3().fromArray(points, 3 * i)),
      );
    }
    for (const device of frame.live?.devices ?? []) this.drawDevice(device);
    if (app.options.fk || frame.live) return;
    const component = "index" in app.selection ? app.selection.index : -1;
    if (app.selection.kind === "axes") this.drawAxes();
    for (const handle of handles()) {
      const use = handle.ownUses.find((path) => handle === selectedHandle() || path[1] === component);
      const tip = use ? tipFor(use) : -1;
      const joint = frame.after.world[handle.isPole ? (app.model?.joints[tip]?.parent ?? -1) : tip];
      const placed = placedOf(handle);
      if (joint && placed) this.drawLine("link", [positionOf(joint), scenePosition(placed)]);
    }
  }

  /** Its axes, and its role or name. @param {Live["devices"][0]} device */
  drawDevice({ name, role, isHeard, position, rotation }) {
    if (!position || !rotation) return;
    const origin = vector(position);
    for (const [i, axis] of ["x", "y", "z"].entries()) {
      const arm = new Vector3().setComponent(i, 0.06 * this.studio.size).applyQuaternion(quaternion(rotation));
      this.drawLine(axis, [origin, arm.add(origin)]);
    }
    const spot = this.studio.project(origin);
    Object.assign(this.pen, { fillStyle: isHeard ? "#ffffff" : PENS.miss[0], font: "11px system-ui" });
    if (spot) this.pen.fillText(role ?? name, spot.x + 8, spot.y + 14);
  }

  drawAxes() {
    const grip = selectedGrip();
    if (!grip) return;
    for (const [i, role] of ["x", "y", "z"].entries()) {
      const arm = new Vector3().setComponent(i, (role === "z" ? 0.3 : 0.15) * this.studio.size);
      const end = arm.applyQuaternion(grip.rotation).add(grip.position);
      this.drawLine(role, [grip.position, end]);
      this.drawLine(role, [end]);
    }
  }

  /** @param {string} role @param {Vector3[]} points */
  drawLine(role, points) {
    const [colour, width, ...dashes] = PENS[role] ?? PENS.link;
    const pen = Object.assign(this.pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
    pen.setLineDash(dashes);
    pen.beginPath();
    for (const spot of points.map((point) => this.studio.project(point))) {
      if (spot && points.length === 1) pen.arc(spot.x, spot.y, 2.2 * width, 0, 2 * Math.PI);
      else if (spot) pen.lineTo(spot.x, spot.y);
    }
    if (points.length === 1) pen.fill();
    else pen.stroke();
  }
}
