// A part of the page that is built again from the state whenever that changes.
import { app, on } from "../state/app.js";
import { present } from "./dom.js";

/** @type {(() => void)[]} */
let collecting = [];
/** The panels that are out of date. @type {Set<() => void>} */
const stale = new Set();
// Building a panel again under a held button would swallow its click, or end its drag.
let pressed = false;

addEventListener(
  "pointerdown",
  (event) => {
    pressed = !(event.target instanceof Element && event.target.closest("select, canvas, .marker"));
  },
  true,
);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(
    type,
    () => {
      pressed = false;
      setTimeout(refresh);
    },
    true,
  );
}

function refresh() {
  if (pressed || (app.gesture && app.gesture.work !== app.work)) return;
  for (const build of stale) build();
  stale.clear();
}

/** Runs `update` now and at every frame, for as long as the panel that is being built stands. @param {() => void} update */
export function live(update) {
  collecting.push(update);
  update();
}

/**
 * Returns a function that has the panel built again. The focus and any scrolling are kept.
 *
 * @param {HTMLElement} host
 * @param {import("../state/app.js").Topic[]} topics
 * @param {() => (import("./dom.js").Child | import("./dom.js").Child[])[]} content
 */
export function panel(host, topics, content) {
  /** @type {(() => void)[]} */
  let updates = [];
  const build = () => {
    const focused = /** @type {HTMLInputElement | null} */ (host.querySelector("input:focus, select:focus"));
    const typed = focused?.dataset.typing ? focused.value : null;
    const scrolled = host.querySelector(".scroll, .sheet")?.scrollTop ?? 0;
    collecting = updates = [];
    const children = present(content());
    // An input that is taken out while it is being typed in would report a change.
    if (focused) focused.onchange = null;
    host.replaceChildren(...children);
    host.querySelector(".scroll, .sheet")?.scrollTo(0, scrolled);
    if (focused) refocus(host, focused, typed);
  };
  const invalidate = () => {
    stale.add(build);
    setTimeout(refresh);
  };
  on(topics, invalidate);
  on(["frame", "time"], () => {
    if (!stale.has(build) || pressed || app.gesture) for (const update of updates) update();
  });
  build();
  return invalidate;
}

/** @param {HTMLElement} host @param {HTMLInputElement} old @param {string | null} typed */
function refocus(host, old, typed) {
  const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (host.querySelectorAll("input, select"));
  const twin = [...inputs].find((input) => input.ariaLabel === old.ariaLabel && input.name === old.name);
  twin?.focus({ preventScroll: true });
  if (twin && typed !== null) {
    twin.value = typed;
    twin.dataset.typing = "yes";
  } else if (twin?.type === "number") {
    twin.select();
  }
}
