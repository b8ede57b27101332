// Prints a line for each case: a meshopt extension object, with the reference library's encoding and decoding of it.
import { MeshoptEncoder as encoder, MeshoptDecoder } from "meshoptimizer";

await Promise.all([encoder.ready, MeshoptDecoder.ready]);

/** @param {string} mode @param {string} filter @param {number} count @param {number} byteStride @param {Uint8Array} data */
function print(mode, filter, count, byteStride, data) {
  const plain = new Uint8Array(count * byteStride);
  MeshoptDecoder.decodeGltfBuffer(plain, count, byteStride, data, mode, filter);
  const [encoded, decoded] = [data, plain].map((bytes) => Buffer.from(bytes).toString("base64"));
  console.log(JSON.stringify({ mode, filter, count, byteStride, encoded, decoded }));
}

const count = 900;
const turns = Float32Array.from({ length: 4 * count }, (_, i) => {
  const [a, b] = [(i >> 2) / 50, (i >> 2) / 170];
  return [Math.sin(a) * Math.cos(b), Math.sin(a) * Math.sin(b), 0, Math.cos(a)][i % 4];
});
/** @type {[string, number, Uint8Array][]} */
const filtered = [
  ["NONE", 16, new Uint8Array(turns.buffer)],
  ["QUATERNION", 8, encoder.encodeFilterQuat(turns, count, 8, 12)],
  ["OCTAHEDRAL", 8, encoder.encodeFilterOct(turns, count, 8, 12)],
  ["EXPONENTIAL", 16, encoder.encodeFilterExp(turns, count, 16, 15)],
];
for (const [filter, stride, data] of filtered) {
  for (const version of [0, 1]) {
    print("ATTRIBUTES", filter, count, stride, encoder.encodeVertexBufferLevel(data, count, stride, 3, version));
  }
}
const strip = Uint32Array.from({ length: count }, (_, i) =>
  i % 41 === 0 ? (i * 7919) % 500 : Math.floor(i / 3) + (i % 3),
);
for (const mode of ["TRIANGLES", "INDICES"]) {
  print(mode, "NONE", count, 4, encoder.encodeGltfBuffer(new Uint8Array(strip.buffer), count, 4, mode));
}
