// The targets of the document, and where they stand.
import { Matrix4, Vector3 } from "three";
import { app } from "../state/app.js";
import { livePath } from "./clips.js";
import { get, names, words } from "./paths.js";
import { quaternion, rounded, turnIn, vector } from "./poses.js";
import { refOf, walk } from "./schema.js";

/** @type {WeakMap<Work, Handle[]>} */
const listed = new WeakMap();

/** The named targets, and then those that are written inline. */
export function handles(work = app.work) {
  const found = listed.get(work) ?? list(work);
  // Until the model is here, it is not known which clip is on show.
  if (app.model?.id === work.model) listed.set(work, found);
  return found;
}

/** @param {Path} path */
export function handleId(path) {
  return JSON.stringify(path);
}

export function selectedHandle() {
  const selection = app.selection;
  return selection.kind === "target" ? handles().find(({ id }) => id === selection.id) : undefined;
}

/** The component that is selected, or whose target is. */
export function selectedComponent() {
  const use = selectedHandle()?.uses.find((path) => path[0] === "components");
  return "index" in app.selection ? app.selection.index : use && Number(use[1]);
}

/** The target at a path as the clip on show has it. It is an object, though it may be written as [x, y, z]. @param {Work} work @param {Path} path @returns {Json} */
export function targetAt(work, path) {
  const target = get(livePath(work, path), work);
  return Array.isArray(target) ? { position: target } : target;
}

/** @param {Json} component */
export function componentLabel(component) {
  return component.name ?? words(component.type);
}

/** @param {Work} work */
function list(work) {
  const named = new Map(names("targets", work).map((name) => [name, handle(["targets", name], name, name)]));
  const all = [...named.values()];
  walk(work.rig, (path, value, part) => {
    if (refOf(part) !== "target") return;
    if (typeof value === "object" && value.joint === undefined) {
      const owner = path[0] === "components" ? componentLabel(get(path.slice(0, 2), work)) : "";
      const label = `${path.length > 3 ? path.at(-2) : owner} ${path.at(-1)}`.trim();
      all.push({ ...handle(path, null, label), ownUses: [path], uses: [path] });
    }
    named.get(value)?.ownUses.push(path);
    const seen = new Set();
    for (
      let name = value.parent ?? value;
      named.has(name) && !seen.has(name);
      name = targetAt(work, ["targets", name]).parent
    ) {
      seen.add(name);
      named.get(name)?.uses.push(path);
    }
  });
  for (const one of all) {
    one.uses = [...new Set([...one.ownUses, ...one.uses])];
    one.isPole = one.uses.length > 0 && one.uses.every((use) => use.at(-1) === "pole");
    one.isHidden =
      one.isPole && one.ownUses.length === 0 && one.uses.every((use) => get(use, work).parent === one.name);
  }
  return all;
}

/** @param {Path} path @param {string | null} name @param {string} label @returns {Handle} */
function handle(path, name, label) {
  return { id: handleId(path), path, name, label, ownUses: [], uses: [], isPole: false, isHidden: false };
}

/** From a target's own space to the scene. @param {Placed} placed */
export function spaceOf({ axes, origin }) {
  return new Matrix4().makeBasis(vector(axes[0]), vector(axes[1]), vector(axes[2])).setPosition(vector(origin));
}

/** @param {Placed} placed */
export function scenePosition(placed) {
  return vector(placed.position).applyMatrix4(spaceOf(placed));
}

/** @param {Placed} placed */
export function sceneRotation(placed) {
  const turn = quaternion(placed.turn);
  return turnIn(quaternion(placed.rotation), spaceOf(placed).invert()).multiply(turn);
}

/** A point of the scene, in a target's own space. @param {Placed} placed @param {Vector3} point */
export function ownPosition(placed, point) {
  return new Vector3().copy(point).applyMatrix4(spaceOf(placed).invert());
}

/** A rotation in the scene, in a target's own space. @param {Placed} placed @param {import("three").Quaternion} rotation */
export function ownRotation(placed, rotation) {
  return turnIn(rotation.clone().multiply(quaternion(placed.turn).invert()), spaceOf(placed));
}

/** The scene's own space. @type {Placed} */
export const WORLD = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  origin: [0, 0, 0],
  turn: [0, 0, 0, 1],
  axes: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
};

/** A target that goes along with the character, at a point and perhaps a rotation of the scene. @param {Vector3} point @param {import("three").Quaternion} [rotation] */
export function travellingTarget(point, rotation) {
  const space = app.frame?.handles.travel ?? WORLD;
  return {
    space: "travel",
    position: rounded(ownPosition(space, point)),
    ...(rotation && { rotation: rounded(ownRotation(space, rotation)) }),
  };
}
