// The shapes that the page's modules share. Lengths are in the scene's units and times in seconds.

/** A part of a rig file. Its shape is the schema's, which the page learns only when it runs. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type Json = any;
type Path = (string | number)[];

/** The one document that the page edits. */
interface Work {
  model: string;
  rig: Json;
  groundModel?: string | null;
  clip: number;
  fps?: number | null;
  duration?: number | null;
  boneKeys: BoneKey[];
  /** Bones that were turned by hand but not keyed. They show at their own time only, and are not exported. */
  held?: BoneKey;
}

interface BoneKey {
  clip: number;
  time: number;
  joints: Record<number, number[]>;
}

interface Joint {
  name: string;
  parent: number;
  skinned: boolean;
}

interface Model {
  id: string;
  name: string;
  joints: Joint[];
  clips: { name: string; duration: number }[];
  up: number[];
  forward: number[];
  /** As detected, with no corrections. */
  slots: Record<string, number>;
  warnings: string[];
  /** Each joint's matrix in the rest pose. */
  rest: import("three").Matrix4[];
  /** The joints that make up the character, as against props, cameras and a root on the floor. */
  body: number[];
  /** About its height. */
  size: number;
  meshes: Meshes | null;
}

interface Meshes {
  root: import("three").Object3D;
  /** By joint. */
  nodes: import("three").Object3D[];
}

/** What the server says of a rig that does not change with time. */
interface Setup {
  problem?: string;
  times: number[];
  clipLength: number;
  slots: Record<string, number>;
  runOrder: number[];
  limited: number[];
  warnings: string[];
}

interface Posed {
  locals: Float32Array;
  world: import("three").Matrix4[];
}

interface Frame {
  time: number;
  before: Posed;
  after: Posed;
  statuses: Status[];
  handles: Record<string, Placed>;
  parameters: Record<string, number>;
  guides: { role: string; points: number[] }[];
  bone?: { joint: number; rotation: number[]; keys: number[] };
}

interface Status {
  state: "off" | "waiting" | "skipped" | "active";
  reason: string;
  error: number;
  reached: boolean;
  iterations: number;
  weight: number;
  joints: number[];
  reach?: number;
  fingers?: string[];
  /** The length of the bone that an aim turns. */
  boneLength?: number;
  /** A bend's frame, in the character's space at rest. */
  axes?: number[];
}

/** A target's own position and rotation now, and the origin, rotation and axes of the space that they are in. */
interface Placed {
  position: number[];
  rotation: number[];
  origin: number[];
  turn: number[];
  axes: number[][];
}

/** A target of the document, named or inline. */
interface Handle {
  id: string;
  path: Path;
  name: string | null;
  label: string;
  /** Where components use it, itself or through a target under it. */
  uses: Path[];
  isPole: boolean;
  /** An offset from a named target, which is the one to drag. */
  isOffset: boolean;
}

type Chosen =
  | { kind: "scene" }
  | { kind: "component" | "axes"; index: number }
  | { kind: "target"; id: string }
  | { kind: "parameter"; name: string }
  | { kind: "bone"; joint: number };

interface SceneCard {
  id: string;
  title: string;
  summary: string;
  target: string;
  playing: boolean;
}

interface Start {
  launch: { id: string; work: Work; rigFile?: string };
  schema: Json;
  scenes: SceneCard[];
  largestModel: number;
}
