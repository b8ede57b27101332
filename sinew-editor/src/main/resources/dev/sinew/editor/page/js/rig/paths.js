// Reads and writes the rig file's content by path.
import { app } from "../state/app.js";
import { edit } from "../state/history.js";

/** @param {Path} path @returns {Json} */
export function get(path, work = app.work) {
  return path.reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), work.rig);
}

/** Sets a value; undefined removes it, and any group that it leaves empty. @param {Work} work @param {Path} path @param {Json} value */
export function put(work, path, value) {
  const above = path.slice(0, -1);
  const key = path[path.length - 1];
  const owner = get(above, work);
  if (value !== undefined) {
    if (owner === undefined || owner === null) put(work, above, typeof key === "number" ? [] : {});
    Object.defineProperty(get(above, work), key, { value, enumerable: true, writable: true, configurable: true });
  } else if (Array.isArray(owner)) {
    owner.splice(Number(key), 1);
  } else if (owner) {
    delete owner[key];
    const isTarget = above[0] === "targets" && above.length === 2;
    const mayGo = above.length > 0 && !isTarget && typeof above.at(-1) === "string" && above[0] !== "ground";
    if (mayGo && Object.keys(owner).length === 0) put(work, above, undefined);
  }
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
