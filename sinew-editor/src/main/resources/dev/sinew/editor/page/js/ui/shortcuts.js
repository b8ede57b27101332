// The keyboard.
import { keyIk, keySelected } from "../rig/posing.js";
import { deleteSelection } from "../rig/structure.js";
import { app, pickBone, select, setOption } from "../state/app.js";
import { play, seek, step } from "../state/clock.js";
import { redo, undo } from "../state/history.js";
import { h } from "./dom.js";
import { chooseFiles } from "./files.js";
import { saveRig } from "./saving.js";
import { attempt } from "./toast.js";
import { goToKey } from "./tracks.js";
import { dialog } from "./widgets.js";

/** @typedef {import("../view/viewport.js").Viewport} Viewport */

/** @type {[keys: string[], meaning: string, action: (viewport: Viewport) => unknown][]} */
const SHORTCUTS = [
  [["Space"], "Play or pause", () => play()],
  [["Left"], "Previous frame", () => step(-1)],
  [["Right"], "Next frame", () => step(1)],
  [["Down"], "Previous key", () => goToKey(-1)],
  [["Up"], "Next key", () => goToKey(1)],
  [["Home"], "Go to the start", () => seek(0)],
  [["F"], "Focus on the selection; again, on everything", (viewport) => viewport.focus()],
  [["W"], "Move", () => setOption("turning", false)],
  [["E"], "Turn", () => setOption("turning", true)],
  [["Q"], "IK or FK mode", () => setOption("fk")],
  [["B"], "Skeleton", () => setOption("skeleton")],
  [["G"], "Ghost of the pose before IK", () => setOption("ghost")],
  [["L"], "All joint limits", () => setOption("limits")],
  [["A"], "Auto key", () => setOption("autoKey")],
  [["K"], "Key the selection, and whatever is not keyed here", keySelected],
  [["Shift+K"], "Key IK", keyIk],
  [["Delete", "Backspace"], "Remove what is selected", deleteSelection],
  [["Escape"], "Select nothing", () => (app.picking ? pickBone(null) : select({ kind: "scene" }))],
  [["Ctrl+Z"], "Undo", undo],
  [["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", redo],
  [["Ctrl+O"], "Open", chooseFiles],
  [["Ctrl+S"], "Save the rig", saveRig],
];

/** @param {Viewport} viewport */
export function listenToKeys(viewport) {
  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const action = SHORTCUTS.find(([keys]) => keys.includes(name))?.[2];
    const focused = /** @type {HTMLElement} */ (event.target);
    const isTyping = focused.matches("select, input:not([type=range], [type=checkbox])");
    const isBusy = app.gesture || document.querySelector("dialog, .menu");
    if (!action || isBusy || (isTyping && name !== "Ctrl+S")) return;
    event.preventDefault();
    // Commits what was being typed, and keeps Space from pressing the last button too.
    focused.blur();
    attempt(() => action(viewport));
  });
}

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const plain = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key.replace("Arrow", "");
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", plain].filter(Boolean).join("+");
}

export function showShortcuts() {
  const rows = SHORTCUTS.flatMap(([keys, meaning]) => [h("dt", {}, keys.join(", ")), h("dd", {}, meaning)]);
  dialog("Shortcuts", h("dl", {}, rows), [{ label: "Close", action: () => {} }]);
}
