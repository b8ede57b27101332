// Opening, saving and exporting. The work changes only once a file has proved good.
import { request, upload } from "../net/api.js";
import { loadModel } from "../net/models.js";
import { handleId } from "../rig/handles.js";
import { app, select, start } from "../state/app.js";
import { play, seek } from "../state/clock.js";
import { edit, replace } from "../state/history.js";
import { keepFor } from "../state/storage.js";
import { h } from "./dom.js";
import { attempt, tell, warn } from "./toast.js";
import { dialog } from "./widgets.js";

const MODEL = /\.(bvh|fbx|gltf|glb|vrm|vrma)$/i;
const RIG = /\.json[c5]?$/i;

export function acceptDrops() {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) attempt(() => openFiles(files));
  });
}

/** @param {(files: File[]) => Promise<void>} take */
function ask(take) {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file", multiple: true }));
  input.onchange = () => input.files?.length && attempt(() => take([...(input.files ?? [])]));
  input.click();
}

export function chooseFiles() {
  ask(openFiles);
}

export function chooseGround() {
  ask(async (files) => {
    const file = await modelAmong(files);
    const groundModel = await upload(file);
    edit((work) => Object.assign(work, { groundModel, rig: { ...work.rig, ground: { mesh: file.name } } }));
  });
}

/** A model, a rig file, or both. @param {File[]} files */
async function openFiles(files) {
  const rigFile = files.find(({ name }) => RIG.test(name));
  const others = files.filter((file) => file !== rigFile);
  if (rigFile && others.length === 0) {
    const rig = await readRig(rigFile, app.work.model);
    edit((work) => Object.assign(work, { rig }));
    select({ kind: "scene" });
    return;
  }
  const file = await modelAmong(others);
  const model = await upload(file);
  const rig = rigFile ? await readRig(rigFile, model) : { version: 1, components: [] };
  const openAlone = () => open({ model, rig, clip: 0, boneKeys: [] });
  const { meshes, clips, slots } = await loadModel(model);
  const isMotion = !meshes && clips.length > 0 && "hips" in slots;
  if (rigFile || !isMotion || !app.model || !("hips" in (app.setup?.slots ?? {}))) return openAlone();
  dialog(file.name, `Retarget this motion onto ${app.model.name}, as a new clip?`, [
    { label: "Open it alone", action: openAlone },
    { label: "Retarget", action: () => retarget(model) },
  ]);
}

/** Replaces the model by a copy that has a motion's clips too. Bone keys are written into it. @param {string} motion */
async function retarget(motion) {
  tell("Retargeting…");
  const { work, model: character } = app;
  const name = character && /\.vrm$/i.test(character.name) ? character.name : `${stem()}.glb`;
  const query = new URLSearchParams({ motion, name });
  const response = await request(`/api/retarget?${query}`, JSON.stringify(work), [work.model, motion]);
  const model = await upload(new File([await response.blob()], name));
  const { clips } = await loadModel(model);
  const clip = Number(response.headers.get("Sinew-First-Clip"));
  await open({ ...work, model, clip, duration: null, boneKeys: [], held: undefined });
  tell(`Added ${clips.length - clip === 1 ? `the clip ${clips[clip].name}` : `${clips.length - clip} clips`}.`);
  play(true);
}

/** @param {File} file @param {string} model */
async function readRig(file, model) {
  return (await request(`/api/rig/read?${new URLSearchParams({ name: file.name, model })}`, file, [model])).json();
}

/** The one model among some files. A .gltf takes in those of its buffers and images that came with it. @param {File[]} files */
async function modelAmong(files) {
  const file = files.find(({ name }) => MODEL.test(name)) ?? files[0];
  if (files.length === 1 || !/\.gltf$/i.test(file.name)) return file;
  const gltf = JSON.parse(await file.text());
  for (const part of [...(gltf.buffers ?? []), ...(gltf.images ?? [])]) {
    const beside = files.find(({ name }) => name === decodeURIComponent(part.uri?.split("/").pop() ?? ""));
    if (!beside) continue;
    part.uri = await new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), {
        onload: () => resolve(reader.result),
        onerror: () => reject(reader.error),
      });
      reader.readAsDataURL(beside);
    });
  }
  return new File([JSON.stringify(gltf)], file.name);
}

/** Undo brings back what was open before. @param {Work} work */
async function open(work) {
  await loadModel(work.model);
  play(false);
  seek(0);
  replace(work);
  select({ kind: "scene" });
}

/** @param {SceneCard} card */
export async function openScene({ id, target, playing }) {
  await open(await (await request(`/api/scenes/${id}`)).json());
  if (target) select({ kind: "target", id: handleId(["targets", target]) });
  play(playing);
}

/** The file that Save writes, if the editor was started with one and its model is still the one that is open. */
export function rigFileInUse() {
  return app.work.model === start.launch.work.model ? start.launch.rigFile : undefined;
}

export async function saveRig() {
  if (!rigFileInUse()) return downloadRig();
  keepFor(await (await request("/api/rig/save", JSON.stringify(app.work))).json());
  tell(`Saved ${rigFileInUse()}.`);
  remindOfBoneKeys();
}

export async function downloadRig() {
  await download(await request("/api/rig/text", JSON.stringify(app.work)), `${stem()}.rig.json`);
  remindOfBoneKeys();
}

function remindOfBoneKeys() {
  if (app.work.boneKeys.length > 0)
    tell("Bone keys belong to the clip, not to the rig. Export to keep them in a file.");
}

/** @param {string} extension @param {boolean} baked false leaves the rig out */
export async function exportModel(extension, baked = true) {
  const name = `${stem()}${baked ? "-baked" : ""}.${extension}`;
  const query = new URLSearchParams(baked ? { name } : { name, unbaked: "" });
  const response = await request(`/api/export?${query}`, JSON.stringify(app.work));
  await download(response, name);
  JSON.parse(decodeURIComponent(response.headers.get("Sinew-Warnings") ?? "[]")).forEach(warn);
}

function stem() {
  return app.model?.name.replace(MODEL, "") ?? "model";
}

/** @param {Response} response @param {string} name */
async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
