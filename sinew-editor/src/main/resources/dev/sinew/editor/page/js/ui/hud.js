// What floats over the view: modes, what to show, camera buttons and banners.
import { settled } from "../net/link.js";
import { slots } from "../rig/bones.js";
import { addedClip, clipList, showClip } from "../rig/clips.js";
import { componentLabel } from "../rig/handles.js";
import { keyPending, pendingHere, pendingInClip, shiftByPending } from "../rig/keys.js";
import { keepOnly } from "../rig/paths.js";
import { resetPose } from "../rig/posing.js";
import { app, select, setOption } from "../state/app.js";
import { play, seek } from "../state/clock.js";
import { edit } from "../state/history.js";
import { byId, h } from "./dom.js";
import { live, panel } from "./panel.js";
import { button, iconButton, toggle, tool } from "./widgets.js";

/** @param {import("../view/viewport.js").Viewport} viewport */
export function showHud(viewport) {
  panel(byId("hud"), ["options", "setup", "selection", "link", "work"], () => {
    const { fk, turning } = app.options;
    return [
      h(
        "div.bar.tools",
        {},
        button("IK", () => setOption("fk", false), { pressed: !fk, help: "Drag targets, and see the solved pose (Q)" }),
        button("FK", () => setOption("fk", true), {
          pressed: fk,
          help: "Turn bones by hand, and see the pose without IK (Q)",
        }),
        h("span.rule"),
        iconButton("move", "Move (W)", () => setOption("turning", false), { pressed: !turning && !fk, disabled: fk }),
        iconButton("turn", "Turn (E)", () => setOption("turning", true), { pressed: turning || fk }),
        h("span.rule"),
        button("Reset pose", resetPose, { help: "Puts targets with no keys back, and drops what is not keyed here" }),
      ),
      h(
        "div.bar.show",
        {},
        toggle("mesh", "Mesh"),
        toggle("skeleton", "Skeleton (B)"),
        toggle("ghost", "Ghost of the pose before IK (G)"),
        toggle("guides", "Guides"),
        toggle("limits", "All joint limits (L)"),
        "hips" in slots() && toggle("shape", "The body's shape"),
        addedClip()?.motion && toggle("source", "The motion's source"),
      ),
      h(
        "div.bar.cameras",
        {},
        button("Front", () => viewport.lookFrom([0, 0.05, 1])),
        button("Side", () => viewport.lookFrom([1, 0.05, 0])),
        button("Top", () => viewport.lookFrom([0, 1, 0.01])),
        iconButton("focus", "Focus (F)", () => viewport.focus()),
        toggle("follow", "Follow the character"),
      ),
      h("div.banners", {}, banners()),
      h(
        "div.hint.clip",
        {},
        fk ? "Click a bone, then turn its rings" : "Drag a handle to pose · drag to orbit · right-drag to pan",
      ),
    ];
  });
}

function banners() {
  const problem = app.setup?.problem;
  return [
    !app.connected &&
      h("div.banner.bad", { role: "alert" }, "The server is gone. Your edits are kept, and the page is trying again."),
    problem &&
      h(
        "div.banner.bad",
        { role: "alert" },
        problem,
        h("div.dim", {}, "That part is left out until it is mended or undone."),
      ),
    ...Object.entries(app.setup?.faults ?? {}).map(([index, fault]) => faultBanner(Number(index), fault)),
    app.picking && h("div.banner", {}, `Click a bone for ${app.picking.what}, in the view or the tree. Esc cancels.`),
    pendingBanner(),
    liveBanner(),
  ];
}

/** @param {number} index @param {string} fault */
function faultBanner(index, fault) {
  const component = app.work.rig.components[index];
  const properties = { role: "alert", onclick: () => select({ kind: "component", index }) };
  return component && h("div.banner.bad", properties, h("b", {}, `${componentLabel(component)} is left out. `), fault);
}

/** Stays for as long as any change is not keyed, wherever the playhead goes. */
function pendingBanner() {
  const all = app.work.pending;
  if (!all) return undefined;
  const goThere = () => {
    const { clip, time } = pendingInClip()[0] ?? all[0];
    play(false);
    showClip(
      Math.max(
        0,
        clipList().findIndex(({ entry }) => entry === clip),
      ),
    );
    return settled().then(() => seek(time));
  };
  const discard = () =>
    edit((work) => {
      const gone = pendingHere(work);
      keepOnly(work, "pending", (pending) => gone.length > 0 && !gone.includes(pending));
    });
  const [text, key, shift, go] = [
    h("span"),
    tool("Key it", () => edit((work) => keyPending(work, pendingHere(work)))),
    tool("Shift all keys", shiftByPending, "Moves every key by as much"),
    tool("Go there", goThere),
  ];
  live(() => {
    const here = pendingHere();
    const { clip, time } = pendingInClip()[0] ?? all[0];
    const more = all.length > 1 ? `, and ${all.length - 1} more` : "";
    text.textContent =
      here.length > 0 ? "Changed, but not keyed." : `A change at ${time.toFixed(2)} s of ${clip} is not keyed${more}.`;
    [key.hidden, go.hidden] = [here.length === 0, here.length > 0];
    shift.hidden = here.every(({ path }) => path[0] === "bones");
  });
  return h("div.banner.control", {}, text, key, shift, go, tool("Discard", discard));
}

/** Says why the clip does not play, wherever the inspector has gone. */
function liveBanner() {
  const banner = h(
    "div.banner",
    { onclick: () => select({ kind: "live" }) },
    "The view shows live capture. Click to manage it.",
  );
  live(() => {
    banner.hidden = !app.frame?.live || app.selection.kind === "live";
  });
  return banner;
}
