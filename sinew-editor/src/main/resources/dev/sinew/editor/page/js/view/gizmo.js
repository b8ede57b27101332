// The arrows and rings on what is selected.
import { Object3D } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { app } from "../state/app.js";
import { endGesture } from "../state/history.js";
import { selectedGrip, takeHold } from "./grips.js";

export class Gizmo {
  proxy = new Object3D();
  /** @type {import("./grips.js").Grip | undefined} */
  grip;

  /** @param {import("./studio.js").Studio} studio */
  constructor(studio) {
    const controls = new TransformControls(studio.camera, studio.canvas);
    this.controls = controls;
    controls.setColors(0xff6b6b, 0x7ee081, 0x62b4ff, 0xffe066);
    controls.addEventListener("axis-changed", studio.redraw);
    controls.addEventListener("mouseDown", () => {
      studio.orbit.enabled = false;
      if (this.grip) takeHold(this.grip);
    });
    controls.addEventListener("mouseUp", () => {
      studio.orbit.enabled = true;
      endGesture();
    });
    controls.addEventListener("objectChange", () => {
      if (controls.mode === "rotate") this.grip?.turnTo(this.proxy.quaternion);
      else this.grip?.moveTo?.(this.proxy.position);
    });
    studio.scene.add(this.proxy, controls.getHelper());
  }

  /** Whether the pointer is on it. */
  get isHot() {
    return this.controls.axis !== null;
  }

  update() {
    if (this.controls.dragging) return;
    this.grip = app.picking ? undefined : selectedGrip();
    if (!this.grip) {
      this.controls.detach();
      return;
    }
    const turning = app.options.turning || !this.grip.moveTo;
    this.proxy.position.copy(this.grip.position);
    this.proxy.quaternion.copy(this.grip.rotation);
    Object.assign(this.controls, {
      mode: turning ? "rotate" : "translate",
      space: turning ? "local" : "world",
      size: 0.65,
    });
    this.controls.attach(this.proxy);
  }
}
