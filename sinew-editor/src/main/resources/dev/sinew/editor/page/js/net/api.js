// Requests to the server. A failure throws an Error whose message is for the user, and whose cause is the status.
import { app, start } from "../state/app.js";
import { keepFile, keptFile } from "../state/storage.js";
import { warn } from "../ui/toast.js";

const GONE = 410;

/**
 * @param {string} url
 * @param {BodyInit} [body] makes it a POST
 * @param {(string | null | undefined)[]} models the ids that it needs, which are sent again if the server lacks one
 * @returns {Promise<Response>}
 */
export async function request(url, body, models = modelsOf(app.work)) {
  const response = await fetch(url, body === undefined ? {} : { method: "POST", body }).catch(() => {
    throw new Error("The editor's server does not answer. Start it again; your edits are kept.");
  });
  if (response.status === GONE && (await sendAgain(models))) return request(url, body, []);
  if (!response.ok) throw new Error(await response.text(), { cause: response.status });
  return response;
}

/** The ids of the models that the server needs for a work. @param {Work} work */
export function modelsOf({ model, groundModel, added = [] }) {
  return [...new Set([model, groundModel, ...added.map(({ motion, take }) => motion ?? take)])];
}

/** Gives the server a model file, and returns its id. @param {File} file @returns {Promise<string>} */
export async function upload(file) {
  if (file.size > start.largestModel) {
    throw new Error(`${file.name}: the editor takes ${start.largestModel >> 20} MB at most`);
  }
  const { id } = await (await request(`/api/models?name=${encodeURIComponent(file.name)}`, file, [])).json();
  await keepFile(id, file).catch(() => warn(`This browser could not keep a copy of ${file.name}.`));
  return id;
}

/** Uploads again those of the models that the browser kept. @param {(string | null | undefined)[]} ids */
export async function sendAgain(ids) {
  const files = (await Promise.all(ids.map((id) => (id ? keptFile(id) : undefined)))).filter((file) => !!file);
  for (const file of files) await upload(file);
  return files.length > 0;
}

/** Runs a one-press tool at the playhead. @param {string} name @param {Work} work @returns {Promise<Json>} */
export async function runTool(name, work, index = 0) {
  return (await request(`/api/tools/${name}`, JSON.stringify({ work, time: app.time, index }), modelsOf(work))).json();
}
