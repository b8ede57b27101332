// What the rig file's JSON Schema says. All that the page knows of a kind of component's fields comes from here.
import { start } from "../state/app.js";

export const schema = start.schema;

/** @type {string[]} */
export const kinds = schema.properties.components.items.properties.type.enum;

/** @type {string[]} */
export const slotNames = schema.properties.humanoid.propertyNames.enum;

/** @param {string} type @returns {Json} */
export function kind(type) {
  return schema.$defs[type];
}

/** The shared definition that a schema points at: bone, target, vector or rotation. @param {Json} part @returns {string | undefined} */
export function refOf(part) {
  return part.$ref?.split("/").pop();
}

/** Whether it is a number that may follow a parameter. @param {Json} part */
export function takesParameter(part) {
  return Array.isArray(part.type) && part.type.includes("number") && part.type.includes("string");
}

/** The schema of each member that an object may have. @param {Json} part @returns {Record<string, Json> | undefined} */
export function membersOf(part) {
  /** @type {string[] | undefined} */
  const keys = part.propertyNames?.enum;
  return part.properties ?? (keys && Object.fromEntries(keys.map((key) => [key, part.additionalProperties])));
}

/** Of the forms that a value may take, the one that it has, else the first. @param {Json} part @param {Json} value @returns {Json} */
export function formOf(part, value) {
  if (!part.anyOf) return part;
  /** @param {Json} form */
  const fits = (form) => {
    const type = refOf(form) === "vector" || refOf(form) === "rotation" ? "array" : (form.type ?? "string");
    const has = Array.isArray(value) ? "array" : typeof value;
    return refOf(form) === "target" || [type].flat().some((one) => (one === "integer" ? "number" : one) === has);
  };
  return part.anyOf.find(fits) ?? part.anyOf[0];
}

/** Visits every field that the root and the components have set. @param {Json} rig @param {(path: Path, value: Json, part: Json) => void} visit */
export function walk(rig, visit) {
  /** @param {Path} path @param {Json} value @param {Json} given */
  const enter = (path, value, given) => {
    if (value === undefined || value === null || !given) return;
    const part = formOf(given, value);
    visit(path, value, part);
    if (refOf(part) || typeof value !== "object") return;
    for (const [key, member] of Object.entries(value)) {
      if (Array.isArray(value)) enter([...path, Number(key)], member, part.items);
      else enter([...path, key], member, membersOf(part)?.[key] ?? part.additionalProperties);
    }
  };
  enter(["root"], rig.root, schema.properties.root);
  for (const [index, component] of rig.components.entries())
    enter(["components", index], component, kind(component.type));
}
