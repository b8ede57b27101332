// Adds, renames, orders and removes components, targets and parameters, and mends what names them.
import { Box3, Vector3 } from "three";
import { app, select, shownPose } from "../state/app.js";
import { edit, same } from "../state/history.js";
import { tell } from "../ui/toast.js";
import { slots, tipFor } from "./bones.js";
import { everyVersion } from "./clips.js";
import { releaseFollowers } from "./following.js";
import { handleId, handles, travellingTarget } from "./handles.js";
import { removeKeys } from "./keys.js";
import { freeName, get, keepOnly, names, put } from "./paths.js";
import { positionOf, rotationOf, rounded, vector } from "./poses.js";
import { bonePath } from "./posing.js";
import { kind, refOf, takesParameter, walk } from "./schema.js";
import { POINTING } from "./sleep.js";

/** What a new full body starts with: pinned feet, and hands that pull. */
const FULL_BODY = { leftFoot: { reachR: 1 }, rightFoot: { reachR: 1 }, leftHand: {}, rightHand: {} };

/** @param {string} type */
export function addComponent(type) {
  edit((work) => work.rig.components.push({ type, ...(type === "fullBody" && { effectors: newEffectors(work) }) }));
  select({ kind: "component", index: app.work.rig.components.length - 1 });
}

/** @param {Work} work */
function newEffectors(work) {
  const effectors = Object.entries(FULL_BODY).flatMap(([slot, fields]) => {
    const matrix = app.frame?.after.world[slots()[slot]];
    if (!matrix) return [];
    const target = travellingTarget(positionOf(matrix), "reachR" in fields ? rotationOf(matrix) : undefined);
    return [[slot, { target: nameTarget(work, `${slot}Effector`, target), pull: 1, ...fields }]];
  });
  return effectors.length > 0 ? Object.fromEntries(effectors) : undefined;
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
    const last = use?.at(-1) ?? "target";
    const field = String(typeof last === "number" ? last + 1 : last);
    const wanted = owner ? owner + field[0].toUpperCase() + field.slice(1) : field;
    name = nameTarget(work, wanted, { position: rounded(use?.[0] === "root" ? [0, 0, 0] : startingPoint(use)) });
    if (use) put(work, use, name);
  });
  select({ kind: "target", id: handleId(["targets", name]) });
}

/** @param {Path} [use] */
export function startingPoint(use) {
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
    const parents = everyVersion(work, other.path).map((path) => [...path, "parent"]);
    if (other.name !== name) found.push(...parents.filter((path) => get(path, work) === name));
  }
  return found;
}

/** @param {"targets" | "parameters"} section @param {string} from @param {string} to */
export function rename(section, from, to) {
  if (!to || names(section).includes(to))
    throw new Error(to ? `The name "${to}" is taken.` : "A name cannot be empty.");
  edit((work) => {
    for (const path of mentions(app.work, section, from)) put(work, path, to);
    for (const group of everyVersion(work, [section, from]).map((path) => path.slice(0, -1))) {
      const renamed = Object.entries(get(group, work)).map(([name, value]) => [name === from ? to : name, value]);
      put(work, group, Object.fromEntries(renamed));
    }
    for (const pending of work.pending ?? []) if (same(pending.path, [section, from])) pending.path = [section, to];
    for (const prop of section === "targets" ? (work.props ?? []) : []) if (prop.target === from) prop.target = to;
  });
  select(section === "targets" ? { kind: "target", id: handleId([section, to]) } : { kind: "parameter", name: to });
}

/** Delete: removes the selected keys or, if the selection was not made among keys, the selected thing. */
export function deleteSelection() {
  const chosen = app.selection;
  const keys = app.keys ?? (chosen.kind === "bone" ? [{ path: bonePath(chosen.joint), time: app.time }] : null);
  if (!keys) return removeSelected();
  const was = app.work;
  removeKeys(keys);
  if (app.work === was) tell("No key is selected. Click one in the timeline.");
  select(chosen, []);
}

/** Removes the selected component, target or parameter. Fields that followed a parameter go back to their defaults. */
export function removeSelected() {
  const chosen = app.selection;
  if (chosen.kind === "component") removeAt(["components", chosen.index]);
  else if (chosen.kind === "parameter") removeAt(["parameters", chosen.name]);
  else if (chosen.kind === "target") removeAt(JSON.parse(chosen.id));
}

/** @param {Path} path */
function removeAt(path) {
  if (get(path) === undefined) return;
  const [section, name] = path.map(String);
  edit((work) => {
    if (section === "targets") {
      releaseFollowers(work, name);
      keepOnly(work, "props", ({ target }) => target !== name);
    }
    const uses = section === "targets" || section === "parameters" ? mentions(app.work, section, name) : [];
    // Backwards, as taking an item out of a list moves those after it.
    for (const use of uses.filter((one) => one.at(-1) !== "parent").toReversed()) {
      // A component that was asleep but for some clips must not wake in all.
      put(work, use, use.at(-1) === "weight" && get(path) === 0 ? 0 : undefined);
    }
    for (const version of everyVersion(work, path)) put(work, version, undefined);
    keepOnly(work, "pending", (pending) => !same(pending.path, path));
  });
  select({ kind: "scene" });
}
