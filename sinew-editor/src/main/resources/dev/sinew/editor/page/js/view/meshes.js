// Reads a model's meshes, and finds the node of each joint.
import { Group, Mesh, MeshStandardMaterial } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** With nothing to mirror, more metal than this would look black. */
const MOST_METAL = 0.3;

const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath("/three/examples/jsm/libs/draco/gltf/"));

/** Null for a model with no mesh. @param {ArrayBuffer} glb @param {number} jointCount @returns {Promise<Meshes | null>} */
export async function readMeshes(glb, jointCount) {
  const { parser } = await loader.parseAsync(glb, "");
  // A skeleton with no mesh is written with a stick figure, for other programs' sake.
  const hasMesh = parser.json.nodes?.some((/** @type {Json} */ node) => "mesh" in node && !node.extras?.sinewStandIn);
  if (!hasMesh) return null;
  const { roots, order } = jointOrder(parser.json);
  const all = await parser.getDependencies("node");
  const root = new Group().add(...roots.map((node) => all[node]));
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    // The bounds are those of the rest pose, which a clip may leave far behind.
    Object.assign(object, { castShadow: true, receiveShadow: true, frustumCulled: false });
    if (object.material instanceof MeshStandardMaterial) {
      object.material.metalness = Math.min(object.material.metalness, MOST_METAL);
    }
  });
  // A model that was converted to glTF may have gained nodes, such as a common root. They come after its joints.
  const joints = order.length > jointCount ? order.filter((node) => node < jointCount) : order;
  return { root, nodes: joints.map((node) => all[node]) };
}

/** Numbers nodes as the server does: the scene depth first, then the trees that its skins reach into. @param {Json} gltf */
function jointOrder({ nodes, scenes, scene = 0, skins }) {
  const parents = new Map();
  for (const [index, node] of nodes.entries()) for (const child of node.children ?? []) parents.set(child, index);
  /** @type {number[]} */
  const roots = [];
  /** @type {number[]} */
  const order = [];
  /** @param {number} node */
  const addTree = (node) => {
    let root = node;
    while (parents.has(root)) root = parents.get(root);
    if (roots.includes(root)) return;
    roots.push(root);
    for (const stack = [root]; stack.length > 0; ) {
      order.push(...stack.splice(-1));
      stack.push(...(nodes[order[order.length - 1]].children ?? []).toReversed());
    }
  };
  const listed = scenes?.[scene]?.nodes;
  (listed?.length ? listed : [...nodes.keys()].filter((node) => !parents.has(node))).forEach(addTree);
  for (const skin of new Set(order.map((node) => nodes[node].skin))) skins?.[skin]?.joints.forEach(addTree);
  return { roots, order };
}

/** Frees what the graphics card holds of an object. It is sent again if the object is drawn again. @param {import("three").Object3D} root */
export function discard(root) {
  root.removeFromParent();
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    object.geometry.dispose();
    for (const value of Object.values(object.material)) if (value?.isTexture) value.dispose();
  });
}
