// Takes a job file: a source skeleton with a clip, and characters with their bone maps. Prints a line for each
// character: the tracks that three.js's SkeletonUtils.retargetClip makes for it, as JSON.
import { readFileSync } from "node:fs";
import {
  AnimationClip,
  Bone,
  Matrix4,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  VectorKeyframeTrack,
} from "three";
import { retargetClip } from "three/addons/utils/SkeletonUtils.js";

/** @typedef {{parents: number[], locals: number[]}} Joints Ten numbers a joint: translation, rotation and scale. */
/** @typedef {{joint: number, times: number[], values: number[]}} Track */
/** @typedef {{joints: Joints, leaders: number[], hips: number, scale: number, axes: number[], offsets: number[][] | null}} Character */

/** A figure whose bones are named by their indices. @param {Joints} joints @param {number[]} turn */
function figure({ parents, locals }, turn) {
  const [mesh, top] = [new SkinnedMesh(), new Bone()];
  top.quaternion.fromArray(turn);
  const bones = parents.map((_, i) => Object.assign(new Bone(), { name: `j${i}` }));
  for (const [i, bone] of bones.entries()) {
    bone.position.fromArray(locals, 10 * i);
    bone.quaternion.fromArray(locals, 10 * i + 3);
    bone.scale.fromArray(locals, 10 * i + 7);
    (bones[parents[i]] ?? top).add(bone);
  }
  mesh.add(top).updateMatrixWorld(true);
  mesh.skeleton = new Skeleton(bones);
  return mesh;
}

/** @type {{joints: Joints, tracks: Track[], duration: number, characters: Character[]}} */
const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const clip = new AnimationClip(
  "motion",
  job.duration,
  job.tracks.map(({ joint, times, values }) =>
    values.length === 4 * times.length
      ? new QuaternionKeyframeTrack(`.bones[j${joint}].quaternion`, times, values)
      : new VectorKeyframeTrack(`.bones[j${joint}].position`, times, values),
  ),
);
for (const { joints, leaders, hips, scale, axes, offsets } of job.characters) {
  const names = Object.fromEntries(leaders.map((leader, i) => [`j${i}`, leader < 0 ? "none" : `j${leader}`]));
  const localOffsets = Object.fromEntries(
    (offsets ?? []).map((turn, i) => [`j${i}`, new Matrix4().makeRotationFromQuaternion(new Quaternion(...turn))]),
  );
  const options = { names, localOffsets, scale, hip: `j${hips}` };
  const { tracks } = retargetClip(figure(joints, [0, 0, 0, 1]), figure(job.joints, axes), clip, options);
  const plain = tracks.map(({ name, times, values }) => ({
    joint: Number(name.replace(/\D/g, "")),
    times: [...times],
    values: [...values],
  }));
  console.log(JSON.stringify(plain));
}
