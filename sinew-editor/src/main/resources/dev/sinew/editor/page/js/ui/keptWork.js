// Where kept work meets the user: a rig file that changed under it, and the list of other tabs' and days' work.
import { app, emit, start } from "../state/app.js";
import { formerKeyOfLaunch, formerKeys, openFormerWork } from "../state/formerWork.js";
import { replace } from "../state/history.js";
import { isRigUnsaved, markSaved, saved } from "../state/saved.js";
import { dropUnusedFiles, onLaunchModel, otherWork, restoreWork, setAside } from "../state/storage.js";
import { h } from "./dom.js";
import { openWork } from "./files.js";
import { attempt, tell, warn } from "./toast.js";
import { dialog, iconButton, tool } from "./widgets.js";

/** Takes up what the browser kept for this launch, and asks if the rig file has changed since. */
export async function resumeWork() {
  const isKnown = await restoreWork();
  const former = isKnown ? undefined : formerKeyOfLaunch();
  if (former) await attempt(() => openFormerWork(former));
  else if (!isKnown && formerKeys().length > 0) showKeptWork();
  attempt(dropUnusedFiles);
  const { problem, version, rigFile } = start.launch;
  if (problem) warn(`The rig file no longer opens: ${problem}`);
  if (saved.version === version) return;
  const isOpen = app.work.model === start.launch.work.model;
  if (isOpen && !isRigUnsaved()) takeRigFile();
  else if (isOpen) {
    dialog(`${rigFile} has changed`, "The file is no longer the one that your unsaved edits started from.", [
      { label: "Open the file's version", action: takeRigFile },
      { label: "Keep my edits", action: () => {} },
    ]);
  }
}

/** Puts the rig file as the launch has it in place of the work's rig. */
export function takeRigFile() {
  const { work, version } = start.launch;
  if (isRigUnsaved() && setAside()) tell("Your edits are under Kept work, and Undo brings them back.");
  replace({ ...app.work, rig: work.rig, groundModel: work.groundModel, pending: undefined });
  saved.version = version;
  markSaved(app.work);
}

export function keptWorkCount() {
  return otherWork().length + formerKeys().length;
}

export function showKeptWork() {
  /** @param {string} key @param {string} label @param {() => unknown} openIt */
  const entry = (key, label, openIt) => {
    const line = h(
      "div.control.kept",
      {},
      h("span.spring.clip", {}, label),
      tool("Open this", () => {
        line.closest("dialog")?.remove();
        return openIt();
      }),
      iconButton("trash", "Forget this", () => {
        localStorage.removeItem(key);
        line.remove();
        emit("saved");
      }),
    );
    return line;
  };
  const entries = [
    ...otherWork().map(({ key, kept }) =>
      entry(key, `${kept.title}, ${new Date(kept.date).toLocaleString()}`, () => openKept(kept)),
    ),
    ...formerKeys().map((key) => entry(key, "From an earlier version of Sinew", () => openFormerWork(key))),
  ];
  const about = h(
    "p.dim",
    {},
    "Work that no file holds whole, from other tabs and from before other files were opened. Work of an earlier version opens on this character if its own is not at hand.",
  );
  dialog("Kept work", h("div", {}, about, entries), [{ label: "Close", action: () => {} }]);
}

/** @param {Kept} kept */
async function openKept(kept) {
  await openWork(onLaunchModel(kept).work);
}
