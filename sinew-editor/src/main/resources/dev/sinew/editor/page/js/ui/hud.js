// What floats over the view: modes, what to show, camera buttons and banners.
import { hasUnkeyedTurns } from "../rig/boneKeys.js";
import { resetPose } from "../rig/tools.js";
import { app, setOption } from "../state/app.js";
import { byId, h } from "./dom.js";
import { live, panel } from "./panel.js";
import { button, iconButton, toggle } from "./widgets.js";

/** @param {import("../view/viewport.js").Viewport} viewport */
export function showHud(viewport) {
  panel(byId("hud"), ["options", "setup", "selection", "link"], () => {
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
        button("Reset pose", resetPose, { help: "Puts unkeyed targets back on their joints, and drops unkeyed turns" }),
      ),
      h(
        "div.bar.show",
        {},
        toggle("mesh", "Mesh"),
        toggle("skeleton", "Skeleton (B)"),
        toggle("ghost", "Ghost of the pose before IK (G)"),
        toggle("guides", "Guides"),
        toggle("limits", "All joint limits (L)"),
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
  const unkeyed = h("div.banner", {}, "Turned by hand, not keyed. Press K to keep it in the clip.");
  live(() => {
    unkeyed.hidden = !hasUnkeyedTurns();
  });
  const problem = app.setup?.problem;
  return [
    !app.connected &&
      h("div.banner.bad", { role: "alert" }, "The server is gone. Your edits are kept, and the page is trying again."),
    problem &&
      h("div.banner.bad", { role: "alert" }, problem, h("div.dim", {}, "IK is off until this is mended or undone.")),
    app.picking && h("div.banner", {}, `Click a bone for ${app.picking.what}, in the view or the tree. Esc cancels.`),
    unkeyed,
  ];
}
