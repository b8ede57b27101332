// Puts the view together, and draws it when something has changed.
import { Vector3 } from "three";
import { jointName } from "../rig/bones.js";
import { handles, scenePosition, targetAt } from "../rig/handles.js";
import { positionOf, vector } from "../rig/poses.js";
import { placedOf } from "../rig/sleep.js";
import { app, clickBone, on, select, shownPose } from "../state/app.js";
import { h } from "../ui/dom.js";
import { Character } from "./character.js";
import { Gizmo } from "./gizmo.js";
import { selectedGrip } from "./grips.js";
import { Ground } from "./ground.js";
import { Markers } from "./markers.js";
import { Overlay } from "./overlay.js";
import { Props } from "./props.js";
import { Source } from "./source.js";
import { Studio } from "./studio.js";

/** A press that travels farther than this, in pixels, is no click. */
const CLICK = 4;

export class Viewport {
  character = new Character();
  /** Where the character was in the last frame, before IK; null until the camera has found it. @type {Vector3 | null} */
  subject = null;
  drawing = false;

  /** @param {HTMLElement} host */
  constructor(host) {
    const [canvas, flat, layer] = [h("canvas"), h("canvas.flat"), h("div.flat")];
    host.prepend(canvas, flat, layer);
    const redraw = () => this.redraw();
    this.studio = new Studio(/** @type {HTMLCanvasElement} */ (canvas), redraw);
    this.overlay = new Overlay(/** @type {HTMLCanvasElement} */ (flat), this.studio);
    this.markers = new Markers(layer, this.studio);
    this.gizmo = new Gizmo(this.studio);
    this.ground = new Ground(redraw);
    this.props = new Props(redraw);
    this.source = new Source(() => this.lookFrom([0, 0.15, 1]));
    this.studio.scene.add(this.character, this.ground, this.props, this.source);
    this.listen(canvas);
    new ResizeObserver(() => {
      this.studio.resize(host.clientWidth || 1, host.clientHeight || 1);
      this.draw();
    }).observe(host);
    on(["model"], () => this.setModel());
    on(["frame", "selection", "options"], redraw);
  }

  setModel() {
    if (!app.model) return;
    this.studio.setModel(app.model);
    this.character.setModel(app.model);
    this.subject = null;
  }

  /** Frames what is selected, or else the character and its handles. */
  focus() {
    const chosen = app.selection;
    const bone = chosen.kind === "bone" ? shownPose()?.world[chosen.joint] : undefined;
    const point = bone ? positionOf(bone) : selectedGrip()?.position;
    const isClose = point && this.studio.orbit.target.distanceTo(point) < 1e-3 * this.studio.size;
    this.studio.focus(point && !isClose ? [point] : this.everything());
  }

  /** Frames everything from the character's left, up and forward. @param {number[]} from */
  lookFrom(from) {
    this.studio.focus(this.everything(), this.studio.direction(...from));
  }

  everything() {
    const body = (app.model?.body ?? []).flatMap((joint) => shownPose()?.world[joint] ?? []).map(positionOf);
    // A starter rig's poles stand far out, and would make the character small.
    const targets = handles().flatMap((handle) =>
      handle.isHidden || (handle.isPole && targetAt(app.work, handle.path).space === "travel")
        ? []
        : (placedOf(handle) ?? []),
    );
    const near = targets
      .map(scenePosition)
      .filter((point) => body.some((joint) => joint.distanceTo(point) < 0.6 * this.studio.size));
    return [...body, ...near, ...this.source.outline(), ...(app.model ? this.character.outline(app.model) : [])];
  }

  redraw() {
    if (this.drawing) return;
    this.drawing = true;
    requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.drawing = false;
    if (app.model && app.frame) {
      this.follow(app.model, app.frame);
      if (app.model.id === app.work.model) this.ground.update(app.model);
    }
    this.character.update();
    this.props.update();
    this.source.update();
    this.gizmo.update();
    this.studio.render(this.subject ?? new Vector3());
    this.overlay.draw();
    this.markers.update();
  }

  /** Keeps up with a character that travels, without bobbing and swaying along. @param {Model} model @param {Frame} frame */
  follow(model, frame) {
    const now = positionOf(frame.before.world[model.slots.hips ?? model.body[0]]);
    if (!this.subject) {
      this.subject = now.clone();
      const flat = app.work.rig.components.find((/** @type {Json} */ component) => component.plane)?.plane;
      const isLong = !("hips" in model.slots) && isLongerThanWide(model);
      if (flat) this.studio.focus(this.everything(), vector(flat).normalize().addScaledVector(vector(model.up), 0.08));
      else this.lookFrom(isLong ? [-1, 0.45, 0.45] : [-0.6, 0.22, 1]);
    }
    if (app.gesture) return;
    const shift = now.sub(this.subject);
    shift.setLength(Math.max(0, shift.length() - 0.1 * model.size));
    this.subject.add(shift);
    if (app.options.follow) this.studio.moveBy(shift);
  }

  /** @param {HTMLElement} canvas */
  listen(canvas) {
    /** @type {import("three").Vector2 | null} */
    let pressed = null;
    canvas.addEventListener("pointerdown", (event) => {
      pressed = event.button === 0 && !this.gizmo.isHot ? this.studio.pointer(event) : null;
    });
    canvas.addEventListener("pointerup", (event) => {
      const point = this.studio.pointer(event);
      if (!pressed || pressed.distanceTo(point) > CLICK) return;
      const joint = this.overlay.jointAt(point);
      if (joint >= 0) clickBone(joint);
      else if (!app.picking) select({ kind: "scene" });
    });
    canvas.addEventListener("pointermove", (event) => {
      this.hover(event.buttons || this.gizmo.isHot ? -1 : this.overlay.jointAt(this.studio.pointer(event)));
    });
    canvas.addEventListener("pointerleave", () => this.hover(-1));
  }

  /** @param {number} joint */
  hover(joint) {
    if (joint === this.overlay.hovered) return;
    this.overlay.hovered = joint;
    this.studio.canvas.title = joint < 0 ? "" : jointName(joint);
    this.overlay.draw();
  }
}

/** Whether it shows more from the side than from the front. @param {Model} model */
function isLongerThanWide({ body, rest }) {
  const points = body.map((joint) => positionOf(rest[joint]));
  /** @param {number[]} values */
  const spread = (values) => Math.max(...values) - Math.min(...values);
  return spread(points.map(({ z }) => z)) > 1.3 * spread(points.map(({ x }) => x));
}
