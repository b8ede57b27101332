// Keeps the work in the browser, so that a reload or a restarted server loses nothing.
import { warn } from "../ui/toast.js";
import { app, on, start } from "./app.js";
import { history } from "./history.js";

const KEPT_STEPS = 20;
const KEPT_FILES = 12;

function key() {
  return `sinew:${start.launch.id}`;
}

/** Moves what is kept to where the next start will look for it, once the rig file has changed. @param {Start["launch"]} launch */
export function keepFor(launch) {
  localStorage.removeItem(key());
  start.launch = launch;
  keepWork();
}

export function restoreWork() {
  try {
    const kept = JSON.parse(localStorage.getItem(key()) ?? "null");
    if (kept) {
      Object.assign(app, { work: kept.work, time: kept.time, selection: kept.selection });
      Object.assign(app.options, kept.options);
      Object.assign(history, kept.history);
    }
  } catch {
    warn("The edits that this browser kept could not be read.");
  }
  on(["work"], () => app.gesture || keepWork());
  addEventListener("pagehide", keepWork);
}

function keepWork() {
  const { work, time, selection, options } = app;
  const steps = { past: history.past.slice(-KEPT_STEPS), future: history.future.slice(-KEPT_STEPS) };
  for (const kept of [steps, {}]) {
    try {
      localStorage.setItem(key(), JSON.stringify({ work, time, selection, options, history: kept }));
      return;
    } catch {
      // Full: try again without the undo steps.
    }
  }
  warn("This browser has no room to keep your edits over a reload. Save the rig.");
}

/** Keeps a file that was uploaded, to send again if the server forgets it. @param {string} id @param {File} file */
export async function keepFile(id, file) {
  const cache = await caches.open("sinew");
  await cache.put(`/kept/${id}`, new Response(file, { headers: { name: encodeURIComponent(file.name) } }));
  for (const old of (await cache.keys()).slice(0, -KEPT_FILES)) await cache.delete(old);
}

/** @param {string} id */
export async function keptFile(id) {
  const kept = await (await caches.open("sinew")).match(`/kept/${id}`);
  return kept && new File([await kept.blob()], decodeURIComponent(kept.headers.get("name") ?? ""));
}
