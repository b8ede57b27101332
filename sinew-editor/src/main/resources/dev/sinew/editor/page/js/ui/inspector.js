// The right-hand panel, and the line of help under it.
import { selectedHandle } from "../rig/handles.js";
import { app, on } from "../state/app.js";
import { byId } from "./dom.js";
import { inspectBone } from "./inspectBone.js";
import { inspectClip } from "./inspectClip.js";
import { inspectComponent } from "./inspectComponent.js";
import { inspectLive } from "./inspectLive.js";
import { inspectScene } from "./inspectScene.js";
import { inspectShape } from "./inspectShape.js";
import { inspectParameter, inspectTarget } from "./inspectTarget.js";
import { panel } from "./panel.js";

const NO_HELP = "Point at a field for its meaning and its range.";

export function showInspector() {
  const [host, help] = [byId("inspector"), byId("help")];
  panel(host, ["work", "model", "setup", "selection", "options"], () => inspectSelection() ?? inspectScene());
  let shown = app.selection;
  on(["selection"], () => {
    if (shown !== app.selection) host.scrollTo(0, 0);
    shown = app.selection;
  });
  help.textContent = NO_HELP;
  for (const type of ["pointerover", "focusin"]) {
    host.addEventListener(type, ({ target }) => {
      const owner = target instanceof Element ? target.closest("[data-help]") : null;
      help.textContent = owner?.getAttribute("data-help") ?? NO_HELP;
    });
  }
}

/** Undefined if nothing is selected, or it is gone. */
function inspectSelection() {
  const [chosen, handle] = [app.selection, selectedHandle()];
  if ("index" in chosen) return inspectComponent(chosen.index);
  if (chosen.kind === "parameter") return inspectParameter(chosen.name);
  if (chosen.kind === "clip") return inspectClip();
  if (chosen.kind === "live") return inspectLive();
  if (chosen.kind === "shape") return inspectShape();
  if (chosen.kind === "bone") return inspectBone(chosen.joint);
  return handle && inspectTarget(handle);
}
