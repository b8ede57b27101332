// Buttons, menus and dialogs.
import { app, setOption } from "../state/app.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { attempt } from "./toast.js";

/** @typedef {{ icon?: import("./icons.js").IconName, help?: string, pressed?: boolean, disabled?: boolean, look?: string }} Looks */
/** @typedef {(button: HTMLElement) => unknown} Action */
/** @typedef {{ label: string, note?: string, action: () => unknown }} Choice */

/** @param {string} label @param {Action} action @param {Looks} looks */
export function button(label, action, { icon: name, help, pressed, disabled, look = "" } = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.stopPropagation();
    attempt(() => action(element));
  };
  const properties = { onclick, ariaLabel: label, title: help, ariaPressed: pressed?.toString(), disabled };
  const element = h(
    `button.${look}`,
    properties,
    name && icon(name),
    !look.includes("icon") && h("span.clip", {}, label),
  );
  return element;
}

/** @param {import("./icons.js").IconName} name @param {string} label @param {Action} action @param {Looks} looks */
export function iconButton(name, label, action, looks = {}) {
  return button(label, action, { help: label, ...looks, icon: name, look: `icon.${looks.look ?? ""}` });
}

/** @param {string} label @param {Action} action @param {string} [help] */
export function tool(label, action, help) {
  return button(label, action, { help, look: "solid" });
}

/** An icon that turns an option on and off. @param {import("../state/app.js").OptionName & import("./icons.js").IconName} option @param {string} label */
export function toggle(option, label) {
  return iconButton(option, label, () => setOption(option), { pressed: app.options[option] });
}

/** Drops a menu from an element. @param {HTMLElement} anchor @param {Choice[]} choices */
export function menu(anchor, choices) {
  const items = choices.map(({ label, note, action }) => {
    const onclick = () => {
      list.remove();
      attempt(action);
    };
    return h("button", { role: "menuitem", ariaLabel: label, onclick }, label, note && h("small", {}, note));
  });
  const list = h("div.menu", { popover: "auto", role: "menu" }, items);
  list.addEventListener("toggle", () => list.matches(":popover-open") || list.remove());
  document.body.appendChild(list).showPopover();
  const { left, bottom } = anchor.getBoundingClientRect();
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 8)}px`;
  list.style.top = `${Math.min(bottom + 4, innerHeight - list.offsetHeight - 8)}px`;
}

/** Asks a question. The last choice is the usual one. @param {string} title @param {Node | string} body @param {Choice[]} choices */
export function dialog(title, body, choices) {
  const buttons = choices.map(({ label, action }, i) => {
    const choose = () => {
      box.remove();
      return action();
    };
    return button(label, choose, { look: i === choices.length - 1 ? "primary" : "solid" });
  });
  const box = h("dialog", { onclose: () => box.remove() }, h("h2", {}, title), body, h("div.buttons", {}, buttons));
  /** @type {HTMLDialogElement} */ (document.body.appendChild(box)).showModal();
  buttons.at(-1)?.focus();
}
