// Starts the page. Modules import one another freely, but only state/history.js changes the work.
import { keepChecking } from "./net/check.js";
import { connect } from "./net/link.js";
import { followWork } from "./net/models.js";
import { byId } from "./ui/dom.js";
import { acceptDrops } from "./ui/files.js";
import { showHud } from "./ui/hud.js";
import { showInspector } from "./ui/inspector.js";
import { resumeWork } from "./ui/keptWork.js";
import { showOutliner } from "./ui/outliner.js";
import { listenToKeys } from "./ui/shortcuts.js";
import { showTimeline } from "./ui/timeline.js";
import { warn } from "./ui/toast.js";
import { showTopbar } from "./ui/topbar.js";
import { Viewport } from "./view/viewport.js";

addEventListener("error", ({ message }) => warn(message));
await resumeWork();

export const viewport = new Viewport(byId("view"));

showTopbar();
showOutliner();
showInspector();
showTimeline();
showHud(viewport);
listenToKeys(viewport);
acceptDrops();
connect();
followWork();
keepChecking();
