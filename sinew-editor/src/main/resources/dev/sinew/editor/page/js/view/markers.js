// A button over the view for each target. Dragging one moves the target across the screen, or in its component's plane.
import { Plane, Vector3 } from "three";
import { handles, scenePosition } from "../rig/handles.js";
import { get } from "../rig/paths.js";
import { vector } from "../rig/poses.js";
import { placedOf } from "../rig/sleep.js";
import { app, isSelected, select } from "../state/app.js";
import { endGesture } from "../state/history.js";
import { drag, h } from "../ui/dom.js";
import { takeHold, targetGrip } from "./grips.js";

/** A plane that is seen more nearly edge-on than this cosine cannot be dragged in. */
const EDGE_ON = 0.15;
const DEPTH_STEPS = 1e7;

export class Markers {
  /** @type {Map<string, HTMLElement>} */
  buttons = new Map();

  /** @param {HTMLElement} layer @param {import("./studio.js").Studio} studio */
  constructor(layer, studio) {
    this.layer = layer;
    this.studio = studio;
  }

  update() {
    const unused = new Map(this.buttons);
    for (const handle of app.options.fk || app.picking || app.frame?.live ? [] : handles()) {
      const placed = placedOf(handle);
      const chosen = isSelected({ kind: "target", id: handle.id });
      if (!placed || (handle.isHidden && !chosen)) continue;
      unused.delete(handle.id);
      const button = this.buttons.get(handle.id) ?? this.add(handle.id);
      const spot = this.studio.project(scenePosition(placed));
      const idle = handle.uses.every(
        (use) => use[0] !== "root" && app.frame?.statuses[Number(use[1])]?.state !== "active",
      );
      button.className = `marker ${handleClass(handle)}${chosen ? " selected" : ""}${idle ? " idle" : ""}`;
      button.ariaLabel = `Handle ${handle.label}`;
      button.dataset.label = handle.label;
      button.hidden = !spot;
      // Of handles that overlap, the nearest to the camera takes the click.
      const depth = scenePosition(placed).distanceTo(this.studio.camera.position) / this.studio.size;
      button.style.zIndex = String(Math.round(DEPTH_STEPS / (1 + depth)));
      if (spot) button.style.translate = `${spot.x}px ${spot.y}px`;
    }
    for (const [id, button] of unused) {
      button.remove();
      this.buttons.delete(id);
    }
  }

  /** @param {string} id */
  add(id) {
    const button = h("button", {
      tabIndex: -1,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.press(id, event),
    });
    this.buttons.set(id, this.layer.appendChild(button));
    return button;
  }

  /** @param {string} id @param {PointerEvent} press */
  press(id, press) {
    const handle = handles().find((one) => one.id === id);
    const grip = handle && targetGrip(handle);
    if (!handle || !grip || press.button !== 0) return;
    select({ kind: "target", id });
    const plane = new Plane().setFromNormalAndCoplanarPoint(this.normal(handle), grip.position);
    const from = this.studio.ray(press).intersectPlane(plane, new Vector3());
    drag(press, {
      begin: () => takeHold(grip),
      move: (event) => {
        const to = this.studio.ray(event).intersectPlane(plane, new Vector3());
        if (from && to) grip.moveTo?.(to.sub(from).add(grip.position));
      },
      end: endGesture,
    });
  }

  /** @param {Handle} handle */
  normal(handle) {
    const view = this.studio.camera.getWorldDirection(new Vector3());
    const plane = handle.uses.map((use) => get([...use.slice(0, 2), "plane"])).find(Array.isArray);
    return plane && Math.abs(vector(plane).normalize().dot(view)) > EDGE_ON ? vector(plane).normalize() : view;
  }
}

/** Its shape, and its colour by side. @param {Handle} handle */
export function handleClass({ isPole, label }) {
  return `${isPole ? "pole" : "goal"} ${/left/i.test(label) ? "left" : /right/i.test(label) ? "right" : "centre"}`;
}
