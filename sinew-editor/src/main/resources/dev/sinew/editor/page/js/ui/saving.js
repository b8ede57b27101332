// Saving the rig, and exporting.
import { request } from "../net/api.js";
import { clipList } from "../rig/clips.js";
import { keyPending } from "../rig/keys.js";
import { app, asWork, start } from "../state/app.js";
import { edit } from "../state/history.js";
import { areClipsUnexported, markExported, markSaved, saved } from "../state/saved.js";
import { h } from "./dom.js";
import { stemOf } from "./files.js";
import { takeRigFile } from "./keptWork.js";
import { tell, warn } from "./toast.js";
import { dialog } from "./widgets.js";

const CONFLICT = 409;

/** The file that Save writes, if the editor was started with one and its model is still the one that is open. */
export function rigFileInUse() {
  return app.work.model === start.launch.work.model ? start.launch.rigFile : undefined;
}

/** Runs an action once the user has said what becomes of changes that are not keyed. @param {string} verb @param {() => Promise<void>} action */
async function afterPending(verb, action) {
  const count = app.work.pending?.length;
  if (!count) return action();
  const keyAll = () => {
    edit((work) => keyPending(work, work.pending ?? []));
    return action();
  };
  dialog(
    "Not keyed",
    `${count === 1 ? "One change is" : `${count} changes are`} not keyed, and only keys go into a file.`,
    [
      { label: "Cancel", action: () => {} },
      { label: `${verb} without`, action },
      { label: `Key and ${verb.toLowerCase()}`, action: keyAll },
    ],
  );
}

export function saveRig() {
  return afterPending("Save", rigFileInUse() ? writeRig : downloadRig);
}

/** @returns {Promise<void>} */
async function writeRig(force = false) {
  const [work, query] = [app.work, new URLSearchParams({ version: saved.version, ...(force && { force: "" }) })];
  try {
    takeLaunch(await (await request(`/api/rig/save?${query}`, JSON.stringify(work))).json());
  } catch (error) {
    if (!(error instanceof Error) || error.cause !== CONFLICT) throw error;
    return dialog(error.message, `Overwriting keeps the other version as ${rigFileInUse()}.bak.`, [
      { label: "Overwrite", action: () => writeRig(true) },
      { label: "Open the file's version", action: reopenRig },
      { label: "Cancel", action: () => {} },
    ]);
  }
  saved.version = start.launch.version;
  markSaved(work);
  tell(`Saved ${rigFileInUse()}.`);
  remindOfClips();
}

/** @param {Start["launch"]} launch */
function takeLaunch(launch) {
  start.launch = { ...launch, work: asWork(launch.work) };
}

async function reopenRig() {
  takeLaunch((await (await request("/api/start")).json()).launch);
  if (start.launch.problem) throw new Error(start.launch.problem);
  takeRigFile();
}

export async function downloadRig() {
  const work = app.work;
  await download(await request("/api/rig/text", JSON.stringify(work)), `${stem()}.rig.json`);
  if (!rigFileInUse()) markSaved(work);
  remindOfClips();
}

function remindOfClips() {
  if (areClipsUnexported()) tell("Added and edited clips are not in the rig file. Export to keep them in a file.");
}

/** @param {string} extension @param {"unbaked" | "only"} [option] leaves out the IK, or the other clips */
export function exportModel(extension, option) {
  return afterPending("Export", async () => {
    const [work, name] = [app.work, `${stem()}${option === "unbaked" ? "" : "-baked"}.${extension}`];
    const query = new URLSearchParams({ name, ...(option && { [option]: "" }) });
    const response = await request(`/api/export?${query}`, JSON.stringify(work));
    await download(response, name);
    if (option !== "only" && (extension !== "bvh" || clipList(work).length === 1)) markExported(work);
    JSON.parse(decodeURIComponent(response.headers.get("Sinew-Warnings") ?? "[]")).forEach(warn);
  });
}

function stem() {
  return stemOf(app.model?.name ?? "model");
}

/** @param {Response} response @param {string} name */
async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
