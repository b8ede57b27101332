// Differences between JSON values, so that an undo step costs only what it changed.

/** What turns `from` into `to`; undefined if they are the same. @param {Json} from @param {Json} to @returns {Patch | undefined} */
export function diff(from, to) {
  if (from === to) return undefined;
  if (!isAlike(from, to)) return { value: to };
  const names = Object.keys(to);
  /** @type {[string, Patch][]} */
  const members = [];
  for (const name of names) {
    const patch = diff(Object.hasOwn(from, name) ? from[name] : undefined, to[name]);
    if (patch) members.push([name, patch]);
  }
  if (JSON.stringify(names) !== JSON.stringify(Object.keys(from))) return { names, members };
  return members.length > 0 ? { members } : undefined;
}

/** Leaves `from` as it is. @param {Json} from @param {Patch} patch @returns {Json} */
export function patched(from, patch) {
  if ("value" in patch) return patch.value;
  const changes = new Map(patch.members);
  const members = (patch.names ?? Object.keys(from)).map((name) => {
    const change = changes.get(name);
    return [name, change ? patched(from[name], change) : from[name]];
  });
  return Array.isArray(from) ? members.map(([, value]) => value) : Object.fromEntries(members);
}

/** @param {Json} a @param {Json} b */
function isAlike(a, b) {
  return a && b && typeof a === "object" && typeof b === "object" && Array.isArray(a) === Array.isArray(b);
}
