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
  /** Clips that the model's file lacks. They come after its own. */
  added?: AddedClip[];
  /** The animator's controls for retargeted clips, as in a bone map. */
  controls?: Json;
  /** The options of `sinew edit`, by a clip's name in the rig's "clips". */
  edits?: Record<string, Json>;
  props?: Prop[];
  pending?: Pending[];
}

/** Retargeted from a motion, recorded, generated, or else the rest pose. */
interface AddedClip {
  name: string;
  motion?: string;
  sourceClip?: number;
  /** The id of a model that holds a recorded clip. */
  take?: string;
  generate?: string;
  settings?: Record<string, number>;
}

/** A second model, drawn where a named target stands. */
interface Prop {
  model: string;
  file: string;
  target: string;
  scale: number;
}

/** A change that is not keyed yet. It shows at its own time only, and stays until it is keyed or discarded. */
interface Pending {
  clip: string;
  time: number;
  path: Path;
  values: Json;
  was: Json;
}

/** One key of the clip on show, on the target, parameter or bone at a path. */
interface KeyRef {
  path: Path;
  time: number;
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
  /** `entry` is a clip's name in the rig's "clips". */
  clips: { name: string; entry: string; duration: number }[];
  /** Whether motions can be retargeted onto it. */
  creature: boolean;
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
  /** What is wrong with each component that was left out. */
  faults: Record<number, string>;
  /** The clip's length before its edits, and where in that it now starts. */
  sourceLength: number;
  sourceStart: number;
  /** For a retargeted clip, the character's units for each of its source's. */
  sourceScale?: number;
  /** The height of that source's floor, in its own units. */
  sourceFloor?: number;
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
  /** The selected bone: its rotation in the clip and with its keys, its offset as a key, and the clip's own key times. */
  bone?: { joint: number; played: number[]; rotation: number[]; offset: Json; keys: number[] };
  /** The pose of a retargeted clip's source, not yet decoded. */
  source?: string;
  /** The numbers of the two-link method. */
  steps?: Json;
  /** Present while the editor listens for trackers. The poses are then the live one. */
  live?: Live;
}

interface Live {
  port: number;
  state: "LISTENING" | "AWAITING_T_POSE" | "TRACKING" | "RETARGETING";
  rate: number;
  /** The seconds of the take that is being recorded. */
  recorded?: number;
  problem?: string;
  devices: { name: string; role?: string; isHeard: boolean; position?: number[]; rotation?: number[] }[];
}

interface Status {
  state: "off" | "waiting" | "skipped" | "active" | "broken";
  reason: string;
  error: number;
  reached: boolean;
  iterations: number;
  weight: number;
  joints: number[];
  reach?: number;
  fingers?: string[];
  /** A pole that would leave a limb as the clip has it. */
  pole?: number[];
  /** The values of fields that have no fixed default. */
  auto?: Record<string, number>;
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
  /** Where components name it. */
  ownUses: Path[];
  /** Those, and then where they use it through a target under it. */
  uses: Path[];
  isPole: boolean;
  /** It serves only as the parent of a pole that is written inline, which is the one to show. */
  isHidden: boolean;
}

type Chosen =
  | { kind: "scene" | "clip" | "shape" | "live" }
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
  /** `version` names the rig file's bytes, and the former ids are the first release's for this launch and its model. */
  launch: {
    id: string;
    formerId: string;
    formerModel: string;
    work: Work;
    rigFile?: string;
    version: string;
    problem?: string;
  };
  generators: Record<string, { name: string; minimum: number; maximum: number; usual?: number; description: string }[]>;
  schema: Json;
  scenes: SceneCard[];
  largestModel: number;
}

/** The foot contacts and faults that a check found. */
interface Findings {
  contacts: { joint: number; start: number; end: number }[];
  faults: { kind: string; time: number; joint: number; value: number; unit: string }[];
}

/** What turns one JSON value into another: the value itself, or changes to its members and perhaps their new names. */
type Patch = { value: Json } | { names?: string[]; members: [string, Patch][] };

/** Fingerprints, by model, of the rig as it was last saved and of the clips as they were last exported. */
interface Saved {
  /** Of the rig file that the work started from. */
  version: string;
  rigs: Record<string, string>;
  clips: Record<string, string>;
}

/** One tab's work, as the browser keeps it. */
interface Kept {
  launch: string;
  /** The id that the launch's model had. It changes with the file. */
  launchModel: string;
  title: string;
  date: number;
  /** Whether files alone could not bring the work back. */
  unsaved: boolean;
  saved: Saved;
  work: Work;
  history: { past: Patch[]; future: Patch[] };
  view?: { time: number; selection: Chosen; options: Json };
}
