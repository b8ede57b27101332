// Work that the first release kept in the browser. The server brings each version of it up to date.
import { request, sendAgain } from "../net/api.js";
import { app, asWork, emit, select, start } from "./app.js";
import { history, replace, undo } from "./history.js";
import { keptRecords, setAside } from "./storage.js";

const FORMER_KEY = /^sinew:[0-9a-f]{24}$/;

/** The keys of that release's records. */
export function formerKeys() {
  return Object.keys(localStorage).filter((key) => FORMER_KEY.test(key));
}

/** The key of the record that this launch would have opened in that release, if it can be told. */
export function formerKeyOfLaunch() {
  const { formerId, formerModel, rigFile } = start.launch;
  const onThisModel = rigFile
    ? []
    : formerKeys().filter((key) => localStorage.getItem(key)?.includes(`"${formerModel}"`));
  return (
    formerKeys().find((key) => key === `sinew:${formerId}`) ?? (onThisModel.length === 1 ? onThisModel[0] : undefined)
  );
}

/**
 * Opens a record with its undo steps, after those that this tab has. A model that the server and the browser both lack
 * was one from the command line, so the launch's stands in for it. The record goes once it is kept in the new
 * form, unless that was a guess.
 *
 * @param {string} key
 */
export async function openFormerWork(key) {
  const { work, history: steps, time, selection, options } = JSON.parse(localStorage.getItem(key) ?? "");
  const [past, future] = [steps?.past ?? [], steps?.future ?? []];
  const versions = [];
  for (const version of [...past, work, ...future.toReversed()]) versions.push(await upgraded(version));
  if (history.past.length > 0) setAside();
  versions.forEach(replace);
  future.forEach(undo);
  Object.assign(app.options, options);
  app.time = time ?? 0;
  select(selection ?? { kind: "scene" });
  emit("options");
  const text = JSON.stringify(app.work);
  const isSure = work.model === app.work.model || work.model === start.launch.formerModel;
  if (isSure && keptRecords().some(({ kept }) => JSON.stringify(kept.work) === text)) localStorage.removeItem(key);
}

/** @param {Json} former @returns {Promise<Work>} */
async function upgraded({ held, ...former }) {
  const model = (await hasModel(former.model)) ? former.model : start.launch.work.model;
  const isGroundLost = former.groundModel && !(await hasModel(former.groundModel));
  const groundModel = isGroundLost ? start.launch.work.groundModel : former.groundModel;
  // The scenes of the dancer and the walker had their clips in their models.
  const isScene = start.scenes.some(({ id }) => id === model);
  const added = isScene ? (await (await request(`/api/scenes/${model}`)).json()).added : undefined;
  /** @param {Json[]} boneKeys @returns {Promise<Work>} */
  const upgrade = async (boneKeys) => {
    const body = JSON.stringify({ ...former, model, groundModel, added, boneKeys });
    return asWork(await (await request("/api/upgrade", body, [model])).json());
  };
  const work = await upgrade(former.boneKeys);
  const turns = held && Object.entries((await upgrade([held])).rig.clips ?? {}).find(([, entry]) => entry.bones);
  if (!turns) return work;
  work.pending = Object.entries(turns[1].bones).map(([bone, { keys }]) => {
    const { time, ...values } = keys[0];
    return { clip: turns[0], time, path: ["bones", bone], values, was: {} };
  });
  return work;
}

/** @param {string} id */
async function hasModel(id) {
  return (await (await request(`/api/has/${id}`)).json()) || sendAgain([id]);
}
