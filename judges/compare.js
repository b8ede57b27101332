// Takes pairs of files, source and copy. Prints a line for each: the furthest that three.js puts a joint of the copy
// from the source's, at the key times of the source's clips, as a share of the body's size. A BVH copy holds one clip:
// the first, or clip N if its name ends in .clipN.bvh.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AnimationMixer, Box3, Group, LoopOnce, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {import("three").Object3D} Joint */
/** @typedef {import("three").AnimationClip} Clip */
/** @typedef {{scene: Joint, clips: Clip[]}} Figure */

/**
 * A copy is played as it is. A source is another program's, whose names three.js may not tell apart.
 * @param {string} file @param {boolean} isSource @returns {Figure}
 */
function readBvh(file, isSource) {
  let count = 0;
  const text = readFileSync(file, "utf8");
  const { skeleton, clip } = new BVHLoader().parse(
    isSource ? text.replace(/^(\s*(?:ROOT|JOINT))[ \t].*$/gm, (_, word) => `${word} j${count++}`) : text,
  );
  return { scene: new Group().add(skeleton.bones[0]), clips: [clip] };
}

/** Loads nodes and clips alone, so that it needs no browser. @param {string} file @returns {Promise<Figure>} */
async function readGltf(file) {
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(/** @type {any} */ ({ preload() {} }));
  loader.register((parser) => {
    for (const [index, node] of parser.json.nodes.entries()) {
      Object.assign(node, { name: `n${index}`, mesh: undefined, skin: undefined, camera: undefined });
    }
    const loadChunk = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const uri = parser.json.buffers[index].uri;
      if (uri === undefined) return loadChunk(index);
      const inline = uri.startsWith("data:");
      const data = inline
        ? Buffer.from(uri.split(",")[1], "base64")
        : readFileSync(join(dirname(file), decodeURI(uri)));
      return new Uint8Array(data).buffer;
    };
    return { name: "nodesOnly" };
  });
  const gltf = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  return { scene: gltf.scene, clips: gltf.animations };
}

/** @param {string} file @param {boolean} isSource */
async function read(file, isSource) {
  return file.endsWith(".bvh") ? readBvh(file, isSource) : readGltf(file);
}

/** Poses a scene at rising times, until it is stopped. @param {Joint} scene @param {Clip | undefined} clip */
function player(scene, clip) {
  const mixer = new AnimationMixer(scene);
  if (clip) mixer.clipAction(clip).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
  return {
    pose(/** @type {number} */ time) {
      mixer.setTime(time);
      scene.updateMatrixWorld(true);
    },
    stop: () => mixer.stopAllAction(),
  };
}

/** Joints pair by their place in the tree; the copy may add a root and End Sites. @param {Joint} a @param {Joint} b */
function pairs(a, b) {
  const found = [[a, a.children.length > b.children.length ? b.children[0] : b]];
  for (const [source, copy] of found) {
    for (const [i, child] of source.children.entries()) found.push([child, copy.children[i]]);
  }
  return found.slice(1);
}

/** @param {Joint} source @param {Clip | undefined} clip @param {Joint} copy @param {Clip | undefined} copied */
function worstShare(source, clip, copy, copied) {
  const joints = pairs(source, copy);
  const times = new Set([0, ...[...new Set(clip?.tracks.map((track) => track.times))].flatMap((t) => [...t])]);
  const players = [player(source, clip), player(copy, copied)];
  const [a, b, box] = [new Vector3(), new Vector3(), new Box3()];
  let [worst, size] = [0, 0];
  for (const time of [...times].sort((x, y) => x - y)) {
    for (const each of players) each.pose(time);
    box.makeEmpty();
    for (const [from, to] of joints) {
      box.expandByPoint(a.setFromMatrixPosition(from.matrixWorld));
      worst = Math.max(worst, a.distanceTo(b.setFromMatrixPosition(to.matrixWorld)));
    }
    size ||= Math.max(...box.getSize(a).toArray());
  }
  for (const each of players) each.stop();
  return worst / (size || 1);
}

/** @param {Figure} source @param {string} file */
async function worstOfClips(source, file) {
  const copy = await read(file, false);
  const chosen = Number(/\.clip(\d+)\.bvh$/.exec(file)?.[1] ?? 0);
  const clips = file.endsWith(".bvh") || source.clips.length === 0 ? [source.clips[chosen]] : source.clips;
  return Math.max(...clips.map((clip, i) => worstShare(source.scene, clip, copy.scene, copy.clips[i])));
}

// The loaders warn about extensions that have no bearing on joints.
console.warn = () => {};
const files = process.argv.slice(2);
/** @type {{file: string, figure: Figure} | undefined} */
let source;
for (let i = 0; i < files.length; i += 2) {
  try {
    if (source?.file !== files[i]) source = { file: files[i], figure: await read(files[i], true) };
    console.log(await worstOfClips(source.figure, files[i + 1]));
  } catch (error) {
    console.error(files[i + 1], error);
    console.log(Number.NaN);
  }
}
