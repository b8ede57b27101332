// Opening files. The work changes only once a file has proved good.
import { request, runTool, upload } from "../net/api.js";
import { loadModel, showModel } from "../net/models.js";
import { slots } from "../rig/bones.js";
import { addClips, entryName } from "../rig/clips.js";
import { handleId } from "../rig/handles.js";
import { keepOnly, names } from "../rig/paths.js";
import { addProp } from "../rig/props.js";
import { app, asWork, select } from "../state/app.js";
import { play, seek } from "../state/clock.js";
import { edit, replace } from "../state/history.js";
import { isRigUnsaved, markExported, markSaved } from "../state/saved.js";
import { setAside } from "../state/storage.js";
import { h } from "./dom.js";
import { rigFileInUse } from "./saving.js";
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
    const [{ id: groundModel, name }] = await readModels(files);
    edit((work) => Object.assign(work, { groundModel, rig: { ...work.rig, ground: { mesh: name } } }));
  });
}

export function chooseMotions() {
  ask(async (files) => addMotions(await readModels(files)));
}

/** @param {string} [target] the one to put it on */
export function chooseProp(target) {
  ask(async (files) => {
    for (const model of await readModels(files)) addProp(model, target);
  });
}

/** @param {string} name */
export function stemOf(name) {
  return name.replace(MODEL, "");
}

/** Any mix of a character, its rig file, motions and props. @param {File[]} files */
async function openFiles(files) {
  const [rigFile, ...otherRigs] = files.filter(({ name }) => RIG.test(name));
  for (const { name } of otherRigs) warn(`${name} was left out: the editor has one rig open at a time.`);
  const others = files.filter(({ name }) => !RIG.test(name));
  const models = others.length > 0 ? await readModels(others) : [];
  const isMotion = (/** @type {Model} */ model) => !model.meshes && model.clips.length > 0;
  const isProp = (/** @type {Model} */ model) =>
    !!model.meshes && !model.creature && !model.joints.some(({ skinned }) => skinned);
  const character = models.find((model) => !isMotion(model) && !isProp(model));
  /** @param {Model} first */
  const openWith = async (first) => {
    const rig = rigFile ? await readRig(rigFile, first.id) : { version: 1, components: [] };
    await openFresh({ model: first.id, rig, clip: 0 });
    await addTo(models.filter((model) => model !== first));
  };
  /** @param {Model[]} extras */
  const addTo = async (extras) => {
    for (const prop of extras.filter(isProp)) addProp(prop);
    await addMotions(extras.filter((model) => !isProp(model)));
  };
  if (models.length === 0) return openRig(rigFile);
  // An FBX take usually comes with the skin that it was captured on.
  const areTakes = models.every((model) => model.creature && model.clips.length > 0 && /\.fbx$/i.test(model.name));
  if (rigFile || (character && !areTakes)) return openWith(character ?? models[0]);
  const [first, onto] = [models[0], app.model?.name];
  const canAdd = models.every(isProp) || app.model?.creature || "hips" in slots();
  const question = models.every(isProp)
    ? `Add it to the scene of ${onto}, as a prop?`
    : canAdd
      ? `Retarget onto ${onto}, as new clips?`
      : `Motions cannot be retargeted onto ${onto}, which has no body that can be found. Open this in its place?`;
  dialog(models.map(({ name }) => name).join(", "), question, [
    { label: "Cancel", action: () => {} },
    { label: "Open it alone", action: () => openWith(first) },
    ...(canAdd ? [{ label: models.every(isProp) ? "Add as prop" : "Retarget", action: () => addTo(models) }] : []),
  ]);
}

/** @param {File} file */
async function openRig(file) {
  const rig = await readRig(file, app.work.model);
  if (isRigUnsaved()) keepAside();
  edit((work) => {
    Object.assign(work, { rig, pending: undefined });
    keepOnly(work, "props", ({ target }) => names("targets", work).includes(target));
  });
  if (!rigFileInUse()) markSaved(app.work);
  select({ kind: "scene" });
}

/** Adds every clip of these models, retargeted. One that cannot be is named, and the rest go on. @param {Model[]} models */
async function addMotions(models) {
  /** @type {AddedClip[]} */
  const clips = [];
  for (const { id: motion, name: file, clips: takes } of models) {
    tell(`Retargeting ${file}…`);
    const made = takes.map(({ name }, sourceClip) => ({
      name: (takes.length > 1 && name) || stemOf(file),
      motion,
      sourceClip,
    }));
    await attempt(async () => {
      if (made.length === 0)
        throw new Error(`${file} was left out: it has no motion, and one character is open at a time.`);
      await tryClip(made[0]);
      clips.push(...made);
    });
  }
  if (clips.length > 0) showNewClips(clips);
}

/** Has the server make a clip, which throws if it cannot. @param {AddedClip} clip */
async function tryClip(clip) {
  const trial = structuredClone(app.work);
  addClips(trial, [clip]);
  await runTool("clipLength", trial);
}

/** Adds a generated clip or, with no generator, the rest pose. @param {string} [generate] */
export async function addNewClip(generate) {
  const clip = { name: generate ?? "pose", generate };
  await tryClip(clip);
  showNewClips([clip]);
}

/** @param {AddedClip[]} clips */
function showNewClips(clips) {
  edit((work) => addClips(work, clips));
  select({ kind: "clip" });
  tell(`Added ${clips.length === 1 ? `the clip ${entryName(app.work)}` : `${clips.length} clips`}.`);
  seek(0);
  play(!!(clips[0].motion ?? clips[0].generate));
}

/** @param {File} file @param {string} model */
async function readRig(file, model) {
  return (await request(`/api/rig/read?${new URLSearchParams({ name: file.name, model })}`, file, [model])).json();
}

/** The models among some files, at least one. A bad file among good ones is named and left out. @param {File[]} files */
async function readModels(files) {
  const named = files.filter(({ name }) => MODEL.test(name));
  const hasParts = named.some(({ name }) => /\.gltf$/i.test(name));
  const chosen = hasParts ? named : files;
  /** @type {Model[]} */
  const models = [];
  for (const file of chosen) {
    const read = async () => models.push(await loadModel(await upload(await withParts(file, files))));
    await (file === chosen.at(-1) && models.length === 0 ? read() : attempt(read));
  }
  return models;
}

/** A .gltf with those of its buffers and images taken in that came with it. @param {File} file @param {File[]} files */
async function withParts(file, files) {
  // The server words what is wrong with a file that is no JSON.
  const gltf = /\.gltf$/i.test(file.name) && (await new Response(file).json().catch(() => null));
  if (!gltf) return file;
  for (const part of [...(gltf.buffers ?? []), ...(gltf.images ?? [])]) {
    if (typeof part.uri !== "string" || part.uri.startsWith("data:")) continue;
    const wanted = part.uri.split(/[/\\]/).pop();
    const beside = files.find(({ name }) => [name, encodeURIComponent(name), encodeURI(name)].includes(wanted));
    if (beside) part.uri = await dataUrl(beside);
    else if (gltf.buffers?.includes(part))
      throw new Error(`${file.name} keeps its data in ${wanted}. Drop both files together.`);
    else warn(`${file.name} has a texture in ${wanted}. Drop that with it to see it.`);
  }
  return new File([JSON.stringify(gltf)], file.name);
}

/** @param {File} file */
function dataUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result),
      onerror: () => reject(reader.error),
    });
    reader.readAsDataURL(file);
  });
}

function keepAside() {
  if (setAside()) tell("Your earlier work is under Kept work, and Undo brings it back.");
}

/** Puts other work in place of what is open. @param {Work} work */
export async function openWork(work) {
  await loadModel(work.model);
  keepAside();
  play(false);
  seek(0);
  replace(work);
  select({ kind: "scene" });
  await showModel();
}

/** Opens work that has nothing to save yet. @param {Work} work */
async function openFresh(work) {
  await openWork(work);
  if (!rigFileInUse()) markSaved(work);
  markExported(work);
}

/** @param {SceneCard} card */
export async function openScene({ id, target, playing }) {
  const work = asWork(await (await request(`/api/scenes/${id}`)).json());
  await openFresh(work);
  if (target) select({ kind: "target", id: handleId(["targets", target]) });
  else if (work.added) select({ kind: "clip" });
  play(playing);
}
