// Takes pairs of files: an FBX file with Y up, and JSON that lists samples, each with a clip, a time and the positions of
// named joints in metres. Prints a line for each: the furthest that three.js puts a joint from its sample, as a share of
// the body's size.
import { readFileSync } from "node:fs";
import { AnimationMixer, Box3, LoopOnce, Texture, TextureLoader, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";

/** @typedef {{clip: string | null, time: number, nodes: Record<string, number[]>}} Sample */

/** @param {import("three").Group} scene @param {Sample} sample */
function share(scene, { clip, time, nodes }) {
  const mixer = new AnimationMixer(scene);
  if (clip !== null) {
    const found = scene.animations.find((each) => each.name === clip);
    if (!found) throw new Error(`no clip "${clip}"`);
    mixer.clipAction(found).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
  }
  mixer.setTime(time);
  scene.updateMatrixWorld(true);
  const joints = new Map();
  scene.traverse((joint) => joints.has(joint.userData.originalName) || joints.set(joint.userData.originalName, joint));
  // Where a file has one empty root, the loader returns that and not the scene.
  const metres = (scene.parent ?? scene).userData.unitScaleFactor / 100;
  const box = new Box3();
  let worst = 0;
  for (const [name, position] of Object.entries(nodes)) {
    const expected = new Vector3().fromArray(position);
    const found = new Vector3().setFromMatrixPosition(joints.get(name).matrixWorld).multiplyScalar(metres);
    box.expandByPoint(expected);
    worst = Math.max(worst, found.distanceTo(expected));
  }
  mixer.stopAllAction();
  return worst / (Math.max(...box.getSize(new Vector3()).toArray()) || 1);
}

// Pictures need a browser, and the loader warns of things that have no bearing on joints.
Object.assign(globalThis, { window: { URL, innerWidth: 1, innerHeight: 1 } });
TextureLoader.prototype.load = () => new Texture();
console.warn = () => {};
const files = process.argv.slice(2);
for (let i = 0; i < files.length; i += 2) {
  try {
    const scene = new FBXLoader().parse(new Uint8Array(readFileSync(files[i])).buffer, "");
    /** @type {Sample[]} */
    const samples = JSON.parse(readFileSync(files[i + 1], "utf8")).samples;
    console.log(Math.max(...samples.map((sample) => share(scene, sample))));
  } catch (error) {
    console.error(files[i], error);
    console.log(Number.NaN);
  }
}
