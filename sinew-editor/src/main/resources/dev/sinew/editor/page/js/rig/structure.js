// Adds, renames, orders and removes components, targets and parameters, and mends what names them.
import { Box3, Vector3 } from "three";
import { app, select, shownPose } from "../state/app.js";
import { edit } from "../state/history.js";
import { tipFor } from "./bones.js";
import { handleId, handles, targetAt } from "./handles.js";
import { freeName, get, names, put } from "./paths.js";
import { positionOf, rounded, vector } from "./poses.js";
import { kind, refOf, takesParameter, walk } from "./schema.js";

/** The kinds whose target is something to point at, so that it must start away from the bone. */
const POINTING = ["lookAt", "aim"];

/** @param {string} type */
export function addComponent(type) {
  edit((work) => work.rig.components.push({ type }));
  select({ kind: "component", index: app.work.rig.components.length - 1 });
}

/** The components' indices as they run, or as listed until the server has said. @returns {number[]} */
export function runOrder() {
  const listed = [...app.work.rig.components.keys()];
  return app.setup?.runOrder.length === listed.length ? app.setup.runOrder : listed;
}

/** Has a component run just before or after its neighbour, by setting its order. @param {number} index @param {-1 | 1} way */
export function reorder(index, way) {
  const sequence = runOrder();
  const place = sequence.indexOf(index);
  if (sequence[place + way] === undefined) return;
  edit(({ rig: { components } }) => {
    /** @param {number} at @returns {number} */
    const order = (at) =>
      components[sequence[at]].order ?? kind(components[sequence[at]].type).properties.order.default;
    let last = order(place + way) + way;
    components[index].order = last;
    for (let at = place + 2 * way; at in sequence && (order(at) - last) * way <= 0; at += way) {
      last += way;
      components[sequence[at]].order = last;
    }
  });
}

/** Names a target, and returns the name that it got. @param {Work} work @param {string} wanted @param {Json} target */
export function nameTarget(work, wanted, target) {
  const bones = [...Object.keys(app.setup?.slots ?? {}), ...(app.model?.joints ?? []).map(({ name }) => name)];
  const name = freeName(wanted, [...names("targets", work), ...bones]);
  put(work, ["targets", name], target);
  return name;
}

/** Makes a target, for the field at `use` if there is one, where it will disturb the pose least. @param {Path} [use] */
export function addTarget(use) {
  let name = "";
  edit((work) => {
    const owner = use && use.length > 3 ? use.at(-2) : use && get([...use.slice(0, 2), "name"]);
    const field = String(use?.at(-1) ?? "target");
    const wanted = owner ? owner + field[0].toUpperCase() + field.slice(1) : field;
    name = nameTarget(work, wanted, { position: rounded(use?.[0] === "root" ? [0, 0, 0] : startingPoint(use)) });
    if (use) put(work, use, name);
  });
  select({ kind: "target", id: handleId(["targets", name]) });
}

/** @param {Path} [use] */
function startingPoint(use) {
  const [model, pose] = [app.model, shownPose()];
  if (!model || !pose) return new Vector3();
  const ahead = vector(model.forward).multiplyScalar(0.4 * model.size);
  const tip = use ? tipFor(use) : -1;
  if (!use || tip < 0) {
    const box = new Box3().setFromPoints(model.body.map((joint) => positionOf(pose.world[joint])));
    return box.getCenter(new Vector3()).add(ahead);
  }
  if (use.at(-1) === "pole") return positionOf(pose.world[Math.max(0, model.joints[tip].parent)]);
  const point = positionOf(pose.world[tip]);
  return POINTING.includes(get(use.slice(0, 2)).type) ? point.add(ahead) : point;
}

/** Makes a parameter, which the field at `use` then follows. @param {string} wanted @param {Json} value @param {Path} [use] */
export function addParameter(wanted, value, use) {
  const name = freeName(wanted, names("parameters"));
  edit((work) => {
    put(work, ["parameters", name], value);
    if (use) put(work, use, name);
  });
  return name;
}

/** The places that name a target or a parameter. @param {Work} work @param {string} section @param {string} name */
export function mentions(work, section, name) {
  /** @type {Path[]} */
  const found = [];
  walk(work.rig, (path, value, part) => {
    if (value === name && (section === "targets" ? refOf(part) === "target" : takesParameter(part))) found.push(path);
  });
  for (const other of section === "targets" ? handles(work) : []) {
    if (other.name !== name && targetAt(work, other.path).parent === name) found.push([...other.path, "parent"]);
  }
  return found;
}

/** @param {"targets" | "parameters"} section @param {string} from @param {string} to */
export function rename(section, from, to) {
  if (!to || names(section).includes(to))
    throw new Error(to ? `The name "${to}" is taken.` : "A name cannot be empty.");
  edit((work) => {
    for (const path of mentions(app.work, section, from)) put(work, path, to);
    const renamed = Object.entries(work.rig[section]).map(([name, value]) => [name === from ? to : name, value]);
    work.rig[section] = Object.fromEntries(renamed);
  });
  select(section === "targets" ? { kind: "target", id: handleId([section, to]) } : { kind: "parameter", name: to });
}

/** Removes what is selected. Fields that followed a parameter go back to their defaults. */
export function removeSelected() {
  const chosen = app.selection;
  if (chosen.kind === "component") removeAt(["components", chosen.index]);
  else if (chosen.kind === "parameter") removeAt(["parameters", chosen.name]);
  else if (chosen.kind === "target") removeAt(JSON.parse(chosen.id));
}

/** @param {Path} path */
function removeAt(path) {
  edit((work) => {
    const isNamed = path[0] === "targets" || path[0] === "parameters";
    for (const use of isNamed ? mentions(app.work, String(path[0]), String(path[1])) : []) {
      const isInlineChild = use.at(-1) === "parent" && use[0] !== "targets";
      put(work, isInlineChild ? use.slice(0, -1) : use, undefined);
    }
    put(work, path, undefined);
  });
  select({ kind: "scene" });
}
