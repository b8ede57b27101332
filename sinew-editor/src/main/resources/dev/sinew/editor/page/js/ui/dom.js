// Makes elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** How far the pointer must travel, in pixels, for a press to become a drag. */
const SLACK = 3;

/**
 * @param {string} tag with any classes, as in "div.field"
 * @param {Record<string, unknown>} properties
 * @param {(Child | Child[])[]} children
 */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  for (const [key, value] of Object.entries(properties)) if (value !== undefined) Reflect.set(element, key, value);
  return element;
}

/** @param {(Child | Child[])[]} children */
export function present(children) {
  return /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Follows the pointer from a press to its release.
 *
 * @param {PointerEvent} press
 * @param {{ begin?: () => void, move: (event: PointerEvent) => void, end?: () => void }} steps
 */
export function drag(press, { begin, move, end }) {
  const over = new AbortController();
  let moving = false;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!moving && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
    if (!moving) begin?.();
    moving = true;
    move(event);
  };
  const release = () => {
    over.abort();
    end?.();
  };
  addEventListener("pointermove", follow, { signal: over.signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: over.signal });
}
