// Reads and writes the rig file's content by path.
import { app } from "../state/app.js";
import { edit } from "../state/history.js";

/** @param {Path} path @returns {Json} */
export function get(path, work = app.work) {
  return getIn(work.rig, path);
}

/** @param {Json} root @param {Path} path @returns {Json} */
export function getIn(root, path) {
  return path.reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), root);
}

/** Sets a value of the rig; undefined removes it, and any group that it leaves empty. @param {Work} work @param {Path} path @param {Json} value */
export function put(work, path, value) {
  putIn(work.rig, path, value);
}

/** @param {Json} root @param {Path} path @param {Json} value */
export function putIn(root, path, value) {
  const above = path.slice(0, -1);
  const key = path[path.length - 1];
  const owner = getIn(root, above);
  if (value !== undefined) {
    if (owner === undefined || owner === null) putIn(root, above, typeof key === "number" ? [] : {});
    Object.defineProperty(getIn(root, above), key, { value, enumerable: true, writable: true, configurable: true });
  } else if (Array.isArray(owner)) {
    owner.splice(Number(key), 1);
  } else if (owner) {
    delete owner[key];
    const isTarget = above.at(-2) === "targets" && above.length % 2 === 0;
    const mayGo = above.length > 0 && !isTarget && typeof above.at(-1) === "string" && above[0] !== "ground";
    if (mayGo && Object.keys(owner).length === 0) putIn(root, above, undefined);
  }
}

/**
 * Filters one of the work's lists, which goes if nothing is left.
 *
 * @template {"pending" | "added" | "props"} K
 * @param {Work} work @param {K} list @param {(item: NonNullable<Work[K]>[number]) => boolean} test
 */
export function keepOnly(work, list, test) {
  const left = work[list]?.filter(test);
  putIn(work, [list], left?.length ? left : undefined);
}

/** Makes that one edit. @param {Path} path @param {Json} value */
export function set(path, value) {
  edit((work) => put(work, path, value));
}

/** `wanted`, with a number after it if it is taken. @param {string} wanted @param {string[]} taken */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let suffix = 2; taken.includes(name); suffix++) name = wanted + suffix;
  return name;
}

/** The names under "targets" or "parameters". @param {string} section */
export function names(section, work = app.work) {
  return Object.keys(work.rig[section] ?? {});
}

/** "maxIterations" as "Max iterations". @param {string | number} key */
export function words(key) {
  if (key === "ccd" || key === "fabrik") return key.toUpperCase();
  const spaced = String(key).replace(/([a-z\d])([A-Z])/g, "$1 $2");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1).replace(/\b[A-Z](?=[a-z])/g, (start) => start.toLowerCase());
}
