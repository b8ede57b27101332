// Takes a VRM file and a JSON file of frames at 60 Hz. Plays the avatar's springs with three-vrm, and prints a line for
// each frame: the world positions of the watched nodes.
//
// three-vrm measures a bone's length in each step, from its new head to where its child was before the parents swung, so
// the length wavers along a chain. With --keep-lengths the child is moved first, which gives the specification's length.
import { readFileSync } from "node:fs";
// @ts-expect-error Its typings import without extensions, which Node's module rules do not resolve.
import { VRMSpringBoneLoaderPlugin } from "@pixiv/three-vrm-springbone";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const [avatar, motion, option] = process.argv.slice(2);

/**
 * A frame has the scene's position and rotation, and then those of each posed node.
 * @type {{posed: string[], watched: string[], frames: number[][]}}
 */
const { posed, watched, frames } = JSON.parse(readFileSync(motion, "utf8"));

const loader = new GLTFLoader().register((parser) => {
  // Nodes alone need no browser.
  for (const node of parser.json.nodes) Object.assign(node, { mesh: undefined, skin: undefined });
  return new VRMSpringBoneLoaderPlugin(parser);
});
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(avatar)).buffer, "");
const nodes = await gltf.parser.getDependencies("node");
const named = (/** @type {string} */ name) => nodes.find((node) => node.userData.name === name);
const [moved, shown] = [[gltf.scene, ...posed.map(named)], watched.map(named)];
const springs = gltf.userData.vrmSpringBoneManager;

for (const joint of option === "--keep-lengths" ? springs.joints : []) {
  const update = joint.update.bind(joint);
  joint.update = (/** @type {number} */ dt) => {
    joint.child?.updateWorldMatrix(false, false);
    update(dt);
  };
}

for (const [index, frame] of frames.entries()) {
  for (const [i, node] of moved.entries()) {
    node.position.fromArray(frame, 7 * i);
    node.quaternion.fromArray(frame, 7 * i + 3);
  }
  gltf.scene.updateMatrixWorld(true);
  if (index === 0) springs.reset();
  springs.update(1 / 60);
  gltf.scene.updateMatrixWorld(true);
  console.log(shown.flatMap((node) => node.matrixWorld.elements.slice(12, 15)).join(" "));
}
