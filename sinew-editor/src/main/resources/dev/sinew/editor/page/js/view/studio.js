// The renderer, the lights and the camera.
import {
  Box3,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { vector } from "../rig/poses.js";

/** The room left round what is framed, in the character's sizes. */
const MARGIN = 0.36;
const BACKDROP = new Color(0x262a31);

export class Studio {
  scene = new Scene();
  camera = new PerspectiveCamera(32);
  fog = new Fog(BACKDROP);
  sky = new HemisphereLight(0xe4ecff, 0x5a5148, 1.5);
  sun = new DirectionalLight(0xfff3e2, 2.3);
  rim = new DirectionalLight(0xa9c4ff, 0.7);
  /** The character's left, up and forward. */
  axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
  size = 1;
  /** In CSS pixels. */
  area = new Vector2(1, 1);

  /** @param {HTMLCanvasElement} canvas @param {() => void} redraw */
  constructor(canvas, redraw) {
    this.canvas = canvas;
    this.redraw = redraw;
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024 * Math.min(2, devicePixelRatio));
    this.sun.shadow.radius = 2;
    Object.assign(this.scene, { background: BACKDROP, fog: this.fog });
    this.scene.add(this.sky, this.sun, this.sun.target, this.rim);
    this.orbit = this.newOrbit();
  }

  newOrbit() {
    const orbit = new OrbitControls(this.camera, this.canvas);
    orbit.addEventListener("change", this.redraw);
    return orbit;
  }

  /** Fits the lights and the camera to a model's size and axes. @param {Model} model */
  setModel(model) {
    const [up, forward] = [vector(model.up), vector(model.forward)];
    this.axes = [up.clone().cross(forward), up, forward];
    this.size = model.size;
    this.sky.position.copy(up);
    this.rim.position.copy(this.direction(-1, 0.4, -0.4));
    const reach = 1.3 * model.size;
    Object.assign(this.sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: reach,
      far: 8 * reach,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.sun.shadow.normalBias = 0.008 * model.size;
    this.sun.shadow.bias = -0.0004;
    // The controls read the camera's up only when they are made.
    this.orbit.dispose();
    this.camera.up.copy(up);
    this.orbit = this.newOrbit();
  }

  /** A unit vector, from parts along the character's axes. @param {number[]} parts */
  direction(...parts) {
    return parts.reduce((sum, part, i) => sum.addScaledVector(this.axes[i], part), new Vector3()).normalize();
  }

  /** Fills the view with these points, seen from a direction. @param {Vector3[]} points */
  focus(points, from = this.camera.position.clone().sub(this.orbit.target).normalize()) {
    const turn = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(from, new Vector3(), this.camera.up));
    const box = new Box3().setFromPoints(points.map((point) => point.clone().applyQuaternion(turn.clone().invert())));
    const { x, y, z } = box.getSize(new Vector3()).addScalar(MARGIN * this.size);
    const distance = Math.max(y, x / this.camera.aspect) / 2 / Math.tan((this.camera.fov * Math.PI) / 360);
    box.getCenter(this.orbit.target).applyQuaternion(turn);
    this.camera.position.copy(this.orbit.target).addScaledVector(from.normalize(), distance + z / 3);
    this.orbit.update();
  }

  /** @param {Vector3} shift */
  moveBy(shift) {
    this.orbit.target.add(shift);
    this.camera.position.add(shift);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.area.set(width, height);
    this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
  }

  /** @param {Vector3} subject where the shadows should be sharp */
  render(subject) {
    const distance = this.camera.position.distanceTo(this.orbit.target);
    Object.assign(this.camera, { near: distance / 50, far: 4 * distance + 40 * this.size });
    this.camera.updateProjectionMatrix();
    Object.assign(this.fog, { near: distance + this.size, far: 2 * distance + 5 * this.size });
    this.sun.target.position.copy(subject);
    this.sun.position.copy(subject).addScaledVector(this.direction(0.3, 1, 0.75), 4 * this.size);
    this.renderer.render(this.scene, this.camera);
  }

  /** Where a point is on the canvas, in CSS pixels; null if it is behind the camera. @param {Vector3} point */
  project(point) {
    const { x, y, z } = point.clone().project(this.camera);
    return Math.abs(z) > 1 ? null : new Vector2((x + 1) / 2, (1 - y) / 2).multiply(this.area);
  }

  /** @param {MouseEvent} event */
  pointer(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return new Vector2(event.clientX - left, event.clientY - top);
  }

  /** @param {MouseEvent} event */
  ray(event) {
    const { x, y } = this.pointer(event).divide(this.area);
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
    return caster.ray;
  }
}
