// The floor with its grid, and the rig's own ground.
import {
  BoxGeometry,
  BufferGeometry,
  CanvasTexture,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  Vector3,
} from "three";
import { fetchModel } from "../net/models.js";
import { vector } from "../rig/poses.js";
import { app } from "../state/app.js";
import { attempt } from "../ui/toast.js";
import { discard } from "./meshes.js";

const CELLS = 400;
const LOW = new Color(0x3d4a42);
const HIGH = new Color(0x7d7d62);
const DECK = new Color(0x4f6f9f);
/** A model may hold the same surface as its rig, and then the model's wins. */
const BEHIND = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

export class Ground extends Group {
  shown = "";
  floor = new Mesh(new PlaneGeometry(CELLS, CELLS, 20, 20), new MeshLambertMaterial({ map: grid(), ...BEHIND }));
  terrain = new Group();
  platforms = new Group();

  /** @param {() => void} redraw */
  constructor(redraw) {
    super();
    this.redraw = redraw;
    this.floor.receiveShadow = true;
    this.add(this.floor, this.terrain, this.platforms);
  }

  /** @param {Model} model */
  update(model) {
    const { rig, groundModel } = app.work;
    const version = JSON.stringify([model.id, rig.ground, rig.platforms, groundModel]);
    if (version !== this.shown) this.build(model, version);
    this.platforms.children.forEach((deck, i) => {
      deck.position.copy(keyedPosition(rig.platforms[i].keys, app.frame?.time ?? 0));
    });
  }

  /** @param {Model} model @param {string} version */
  build(model, version) {
    const { rig, groundModel } = app.work;
    this.shown = version;
    for (const old of [...this.terrain.children, ...this.platforms.children]) discard(old);
    for (const { size } of rig.platforms ?? []) this.addPlatform(size, 0.05 * model.size);
    const { plane, heightfield, mesh } = rig.ground ?? {};
    const normal = vector(plane ? (plane.normal ?? [0, 1, 0]) : model.up).normalize();
    this.floor.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), normal);
    this.floor.position.fromArray(plane?.point ?? [0, 0, 0]);
    this.floor.scale.setScalar(10 ** Math.round(Math.log10(model.size / 1.5)));
    this.floor.visible = !mesh;
    if (heightfield) this.addHeightfield(heightfield);
    if (mesh && groundModel) attempt(() => this.addMesh(groundModel, version));
  }

  /** @param {{ origin?: number[], spacing: number, rows: number[][] }} field */
  addHeightfield({ origin = [0, 0, 0], spacing, rows }) {
    const heights = rows.flat();
    const [low, high] = [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
    const width = rows[0].length;
    const points = heights.flatMap((y, i) => [(i % width) * spacing, y, Math.floor(i / width) * spacing]);
    const colours = heights.flatMap((y) =>
      LOW.clone()
        .lerp(HIGH, (y - low) / (high - low || 1))
        .toArray(),
    );
    const corners = heights.flatMap((_, i) =>
      i % width < width - 1 && i + width < heights.length ? [i, i + width, i + width + 1, i, i + width + 1, i + 1] : [],
    );
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(points, 3))
      .setAttribute("color", new Float32BufferAttribute(colours, 3))
      .setIndex(corners);
    geometry.computeVertexNormals();
    const surface = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, flatShading: true, ...BEHIND }));
    surface.position.fromArray(origin);
    surface.receiveShadow = true;
    this.terrain.add(surface);
    this.floor.position.y = Math.min(0, origin[1] + low - 0.01 * spacing);
  }

  /** @param {number[]} size along X and Z @param {number} thickness */
  addPlatform([x, z], thickness) {
    const box = new BoxGeometry(x, thickness, z).translate(0, -thickness / 2, 0);
    const deck = new Mesh(box, new MeshLambertMaterial({ color: DECK }));
    deck.receiveShadow = true;
    this.platforms.add(deck);
  }

  /** @param {string} id @param {string} version */
  async addMesh(id, version) {
    const { meshes } = await fetchModel(id);
    if (meshes && version === this.shown) this.terrain.add(meshes.root);
    this.redraw();
  }
}

/** @param {{ time: number, position: number[] }[]} keys linear, and held at both ends @param {number} time */
function keyedPosition(keys, time) {
  const from = keys.findLast((key) => key.time <= time) ?? keys[0];
  const to = keys.find((key) => key.time > time) ?? from;
  return vector(from.position).lerp(vector(to.position), to === from ? 0 : (time - from.time) / (to.time - from.time));
}

/** One cell, with lighter lines at its halves. */
function grid() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 512 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#343941";
  pen.fillRect(0, 0, 512, 512);
  for (const [at, colour] of /** @type {const} */ ([
    [256, "#3c424b"],
    [0, "#4b525d"],
  ])) {
    pen.fillStyle = colour;
    pen.fillRect(at, 0, 3, 512);
    pen.fillRect(0, at, 512, 3);
  }
  const texture = new CanvasTexture(canvas);
  texture.repeat.setScalar(CELLS);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    anisotropy: 4,
    colorSpace: SRGBColorSpace,
  });
}
