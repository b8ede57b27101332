// Fetches models, and keeps the one on show the same as the work's.
import { Box3 } from "three";
import { decodePose, positionOf } from "../rig/poses.js";
import { app, emit, on } from "../state/app.js";
import { attempt, warn } from "../ui/toast.js";
import { readMeshes } from "../view/meshes.js";
import { request } from "./api.js";

/** @type {{ id: string, model: Promise<Model> } | null} */
let latest = null;

export function followWork() {
  on(["work", "link"], () => app.connected && attempt(showModel));
  return attempt(showModel);
}

/** Puts the work's model on show. */
export async function showModel() {
  if (app.model?.id === app.work.model) return;
  const model = await loadModel(app.work.model);
  if (model.id === app.work.model && model.id !== app.model?.id) {
    Object.assign(app, { model, frame: null, setup: null, picking: null });
    emit("model");
  }
}

/** @param {string} id */
export function loadModel(id) {
  if (latest?.id !== id) {
    latest = { id, model: fetchModel(id) };
    latest.model.catch(() => {
      latest = null;
    });
  }
  return latest.model;
}

/** @param {string} id @returns {Promise<Model>} */
export async function fetchModel(id) {
  const info = await (await request(`/api/models/${id}`, undefined, [id])).json();
  const meshes = await request(`/api/models/${id}/glb`, undefined, [id])
    .then(async (response) => readMeshes(await response.arrayBuffer(), info.joints.length))
    .catch((error) => {
      warn(`${info.name}: its meshes cannot be shown (${error.message}), so it is drawn as a figure.`);
      return null;
    });
  const rest = decodePose(info, info.rest).world;
  const body = bodyJoints(info);
  const box = new Box3().setFromPoints(body.map((joint) => positionOf(rest[joint])));
  const size = Math.max(...box.max.sub(box.min).toArray()) || 1;
  return { ...info, id, rest, body, size, meshes };
}

/** @param {Pick<Model, "joints" | "slots">} model */
function bodyJoints({ joints, slots }) {
  const all = joints.map((_, joint) => joint);
  const above = new Set();
  for (let joint = joints[slots.hips]?.parent ?? -1; joint >= 0; joint = joints[joint].parent) above.add(joint);
  const hasSkin = joints.some((joint) => joint.skinned);
  const mapped = new Set(Object.values(slots));
  return all.filter((joint) => !above.has(joint) && (!hasSkin || joints[joint].skinned || mapped.has(joint)));
}
