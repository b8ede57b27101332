// Poses as the server sends them: ten floats a joint, for its local translation, rotation and scale.
import { Matrix4, Quaternion, Vector3 } from "three";

export const STRIDE = 10;

/** @param {{ joints: Joint[] }} model @param {string} base64 @returns {Posed} */
export function decodePose({ joints }, base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const locals = new Float32Array(bytes.buffer);
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  /** @type {Matrix4[]} */
  const world = [];
  joints.forEach(({ parent }, joint) => {
    readLocal(locals, joint, { position, quaternion, scale });
    const matrix = new Matrix4().compose(position, quaternion, scale);
    world.push(parent < 0 ? matrix : matrix.premultiply(world[parent]));
  });
  return { locals, world };
}

/** @param {Float32Array} locals @param {number} joint @param {{ position: Vector3, quaternion: Quaternion, scale: Vector3 }} dest */
export function readLocal(locals, joint, dest) {
  dest.position.fromArray(locals, joint * STRIDE);
  dest.quaternion.fromArray(locals, joint * STRIDE + 3);
  dest.scale.fromArray(locals, joint * STRIDE + 7);
}

/** @param {Matrix4} matrix */
export function positionOf(matrix) {
  return new Vector3().setFromMatrixPosition(matrix);
}

/** @param {Matrix4} matrix */
export function rotationOf(matrix) {
  const rotation = new Quaternion();
  matrix.decompose(new Vector3(), rotation, new Vector3());
  return rotation.normalize();
}

/** @param {number[]} numbers */
export function vector(numbers) {
  return new Vector3().fromArray(numbers);
}

/** @param {number[]} numbers */
export function quaternion(numbers) {
  return new Quaternion().fromArray(numbers).normalize();
}

/** A turn in the scene, as seen from a space that may be mirrored. @param {Quaternion} turn @param {Matrix4} space */
export function turnIn(turn, space) {
  const back = new Matrix4().extractRotation(space).transpose();
  const axis = new Vector3(turn.x, turn.y, turn.z).applyMatrix4(back).multiplyScalar(Math.sign(back.determinant()));
  return new Quaternion(axis.x, axis.y, axis.z, turn.w).normalize();
}

/** Numbers for a file that people read. @param {Iterable<number>} numbers */
export function rounded(numbers) {
  return Array.from(numbers, (number) => Number(number.toFixed(5)) + 0);
}
