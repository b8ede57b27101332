// Keeps the work in the browser, so that a reload or a restarted server loses nothing.
// Each tab writes a record of its own and holds a lock of that name, so no tab overwrites another's.
import { warn } from "../ui/toast.js";
import { app, on, start } from "./app.js";
import { history } from "./history.js";
import { fingerprint, isOnlyInBrowser, saved } from "./saved.js";

const PREFIX = "sinew:kept:";
/** How long a reloaded page waits for its former self to let go of the record. */
const HANDOVER_MS = 1000;

let ownKey = "";

/** Every record, the newest first. @returns {{ key: string, kept: Kept }[]} */
export function keptRecords() {
  const records = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      try {
        const kept = JSON.parse(localStorage.getItem(key) ?? "");
        return kept.work.rig && kept.saved.rigs ? [{ key, kept }] : [];
      } catch {
        warn("Some edits that this browser kept could not be read.");
        return [];
      }
    });
  return records.sort((a, b) => b.kept.date - a.kept.date);
}

/** The work of other tabs and days that is only in the browser. */
export function otherWork() {
  return keptRecords().filter(({ key, kept }) => key !== ownKey && kept.unsaved);
}

/** Takes up this tab's record, or else the launch's latest that no tab has. Returns whether the launch has any. */
export async function restoreWork() {
  const records = keptRecords().filter(({ kept }) => kept.launch === start.launch.id);
  const former = sessionStorage.getItem(PREFIX);
  /** @param {(typeof records)[0]} record */
  const rank = ({ key, kept }) => (key === former ? 2 : kept.unsaved && kept.history.past.length > 0 ? 1 : 0);
  for (const { key, kept } of records.toSorted((a, b) => rank(b) - rank(a))) {
    if (!ownKey && (await claim(key, key === former))) takeUp(kept);
  }
  if (!ownKey) await claim(PREFIX + crypto.randomUUID(), false);
  await dropSpareRecords();
  on(["work", "saved", "model"], () => app.gesture || keepWork());
  addEventListener("pagehide", keepWork);
  return records.length > 0;
}

/** @param {string} key @param {boolean} waits @returns {Promise<boolean>} */
function claim(key, waits) {
  return new Promise((resolve) => {
    const options = waits ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true };
    navigator.locks
      .request(key, options, (lock) => {
        if (lock) {
          ownKey = key;
          sessionStorage.setItem(PREFIX, key);
        }
        resolve(!!lock);
        return lock && new Promise(() => {});
      })
      .catch(() => resolve(false));
  });
}

/** Records that files could bring back are only worth their undo steps, so a launch keeps one. */
async function dropSpareRecords() {
  const held = (await navigator.locks.query()).held?.map(({ name }) => name) ?? [];
  const seen = new Set([start.launch.id]);
  for (const { key, kept } of keptRecords()) {
    if (seen.has(kept.launch) && !kept.unsaved && !held.includes(key)) localStorage.removeItem(key);
    seen.add(kept.launch);
  }
}

/** A record of this launch, for the character's file as it is now. @param {Kept} kept @returns {Kept} */
export function onLaunchModel(kept) {
  if (kept.launch !== start.launch.id) return kept;
  return JSON.parse(JSON.stringify(kept).replaceAll(`"${kept.launchModel}"`, `"${start.launch.work.model}"`));
}

/** @param {Kept} record */
function takeUp(record) {
  const { work, view, history: steps, saved: marks } = onLaunchModel(record);
  Object.assign(app, { work }, view && { time: view.time, selection: view.selection });
  Object.assign(app.options, view?.options);
  Object.assign(history, steps);
  Object.assign(saved, marks);
}

/** @param {Kept["history"]} steps @returns {Kept} */
function record(steps) {
  const { work, time, selection, options } = app;
  return {
    launch: start.launch.id,
    launchModel: start.launch.work.model,
    title: app.model?.name ?? "",
    date: Date.now(),
    unsaved: isOnlyInBrowser(),
    saved,
    work,
    history: steps,
    view: { time, selection, options },
  };
}

function keepWork() {
  // When the browser's store is full, the oldest undo steps go first.
  for (
    let most = Math.max(history.past.length, history.future.length, 1);
    most >= 0;
    most = most > 0 ? most >> 2 : -1
  ) {
    const [past, future] = [history.past, history.future].map((steps) => steps.slice(Math.max(0, steps.length - most)));
    if (write(ownKey, record({ past, future }))) return;
  }
  warn("This browser has no room to keep your edits over a reload. Save the rig, or forget some kept work.");
}

/** Keeps work that is only in the browser in a record of its own, before something takes its place. Returns whether it did. */
export function setAside() {
  return isOnlyInBrowser() && write(PREFIX + fingerprint(app.work), record({ past: [], future: [] }));
}

/** @param {string} key @param {Kept} kept */
function write(key, kept) {
  try {
    localStorage.setItem(key, JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

/** Keeps a file that was uploaded, to send again if the server forgets it. @param {string} id @param {File} file */
export async function keepFile(id, file) {
  const cache = await caches.open("sinew");
  await cache.put(`/kept/${id}`, new Response(file, { headers: { name: encodeURIComponent(file.name) } }));
}

/** @param {string} id */
export async function keptFile(id) {
  const kept = await (await caches.open("sinew")).match(`/kept/${id}`);
  return kept && new File([await kept.blob()], decodeURIComponent(kept.headers.get("name") ?? ""));
}

/** Drops the files that no kept work or undo step names. With another tab open, whose steps may not all be kept, none. */
export async function dropUnusedFiles() {
  if (((await navigator.locks.query()).held?.length ?? 0) > 1) return;
  const cache = await caches.open("sinew");
  const named = [...Object.values(localStorage), JSON.stringify([app.work, history])].join();
  for (const file of await cache.keys()) {
    if (!named.includes(file.url.split("/").pop() ?? "")) await cache.delete(file);
  }
}
