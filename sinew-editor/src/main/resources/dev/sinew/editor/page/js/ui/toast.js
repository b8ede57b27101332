// Passing messages.
import { byId, h } from "./dom.js";

/** @param {string} message */
export function tell(message) {
  show("div.toast", message, 4);
}

/** @param {string} message */
export function warn(message) {
  show("div.toast.bad", message, 12);
}

/** Runs an action, and shows its failure. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    warn(error instanceof Error ? error.message : String(error));
  }
}

/** @param {string} tag @param {string} message @param {number} seconds */
function show(tag, message, seconds) {
  const host = byId("toasts");
  const toast = h(tag, { onclick: () => toast.remove() }, message);
  host.replaceChildren(...[...host.children].filter((old) => old.textContent !== message).slice(-2), toast);
  setTimeout(() => toast.remove(), 1000 * seconds);
}
