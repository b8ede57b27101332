// What the page knows, and the news of its changes. Only `work` is undone; history.js changes it.

/** @typedef {"work" | "model" | "setup" | "frame" | "time" | "selection" | "options" | "link" | "saved" | "findings"} Topic */

/** @type {Start} */
export const start = await (await fetch("/api/start")).json();

start.launch.work = asWork(start.launch.work);

/** A work as the server writes it, without the members that are empty. @param {Json} written @returns {Work} */
export function asWork(written) {
  /** @param {[string, Json]} member */
  const isGiven = ([, value]) => value !== null && (typeof value !== "object" || Object.keys(value).length > 0);
  return /** @type {Json} */ (Object.fromEntries(Object.entries(written).filter(isGiven)));
}

export const app = {
  work: start.launch.work,
  /** @type {Model | null} */
  model: null,
  /** @type {Setup | null} */
  setup: null,
  /** @type {Frame | null} */
  frame: null,
  time: 0,
  playing: false,
  /** @type {Chosen} */
  selection: { kind: "scene" },
  /** The selected keys. While this is not null, Delete is for keys alone. @type {KeyRef[] | null} */
  keys: null,
  /** @type {Findings | null} */
  findings: null,
  /** What waits for a bone to be clicked. @type {{ what: string, take: (joint: number) => void } | null} */
  picking: null,
  /** The work and the frame from which the drag under way began. @type {{ work: Work, frame: Frame | null } | null} */
  gesture: null,
  connected: true,
  options: {
    mesh: true,
    skeleton: false,
    ghost: false,
    guides: true,
    limits: false,
    follow: true,
    fk: false,
    turning: false,
    autoKey: false,
    source: true,
    shape: false,
    steps: false,
    check: false,
  },
};

/** @typedef {keyof typeof app.options} OptionName */

const news = new EventTarget();

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  for (const topic of topics) news.addEventListener(topic, listener);
}

/** @param {Topic} topic */
export function emit(topic) {
  news.dispatchEvent(new Event(topic));
}

/** @param {Chosen} selection @param {KeyRef[] | null} keys */
export function select(selection, keys = null) {
  app.selection = selection;
  app.keys = keys;
  app.picking = null;
  emit("selection");
}

/** @param {Chosen} selection */
export function isSelected(selection) {
  return JSON.stringify(selection) === JSON.stringify(app.selection);
}

/** Has the next bone that is clicked, in the view or the tree, go to `take`. @param {typeof app.picking} picking */
export function pickBone(picking) {
  app.picking = picking;
  emit("selection");
}

/** @param {number} joint */
export function clickBone(joint) {
  const picking = app.picking;
  if (picking) {
    pickBone(null);
    picking.take(joint);
  } else {
    select({ kind: "bone", joint });
  }
}

/** @param {OptionName} name */
export function setOption(name, value = !app.options[name]) {
  app.options[name] = value;
  emit("options");
}

/** The pose on show: in FK mode, the one before IK. */
export function shownPose() {
  return app.options.fk ? app.frame?.before : app.frame?.after;
}

// What a pick was for may be gone, as after an undo.
on(["work"], () => app.picking && pickBone(null));
