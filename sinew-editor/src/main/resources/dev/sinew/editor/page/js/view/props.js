// The props, each where its target stands.
import { Group } from "three";
import { fetchModel } from "../net/models.js";
import { handleId, scenePosition, sceneRotation } from "../rig/handles.js";
import { app } from "../state/app.js";
import { attempt } from "../ui/toast.js";
import { discard } from "./meshes.js";

export class Props extends Group {
  /** By target and model. A holder is empty until its model has come. @type {Map<string, Group>} */
  holders = new Map();

  /** @param {() => void} redraw */
  constructor(redraw) {
    super();
    this.redraw = redraw;
  }

  update() {
    const unused = new Map(this.holders);
    for (const { model, target, scale } of app.work.props ?? []) {
      const key = JSON.stringify([target, model]);
      unused.delete(key);
      const [holder, placed] = [
        this.holders.get(key) ?? this.load(key, model),
        app.frame?.handles[handleId(["targets", target])],
      ];
      holder.visible = !!placed;
      if (!placed) continue;
      holder.position.copy(scenePosition(placed));
      holder.quaternion.copy(sceneRotation(placed));
      holder.scale.setScalar(scale);
    }
    for (const [key, holder] of unused) {
      discard(holder);
      this.holders.delete(key);
    }
  }

  /** @param {string} key @param {string} id */
  load(key, id) {
    const holder = new Group();
    this.holders.set(key, holder);
    this.add(holder);
    attempt(async () => {
      const { meshes } = await fetchModel(id);
      if (meshes) holder.add(meshes.root);
      this.redraw();
    });
    return holder;
  }
}
