// The socket that brings poses. One request is out at a time, and the next asks for whatever is newest.
import { handles, selectedComponent, targetAt } from "../rig/handles.js";
import { shownWork } from "../rig/keys.js";
import { decodePose } from "../rig/poses.js";
import { app, emit, on } from "../state/app.js";
import { attempt, warn } from "../ui/toast.js";
import { modelsOf, sendAgain } from "./api.js";

const RETRY_MS = 1000;
const SETTLE_MS = 5;
/** Asks where the character's own spaces are. */
const SPACES = ["character", "travel"].map((space) => ({ id: space, target: { space } }));

/** @type {WebSocket} */
let socket;
/** The model of the request that is out. @type {Model | null} */
let waiting = null;
let stale = true;
/** What the server's rig was built from, and whether as a draft. */
let sent = "";
let sentAgainFor = "";
let askedClip = 0;
let nextDraw = 0;

export function connect() {
  on(["work", "model", "time", "selection", "options"], () => {
    stale = true;
    ask();
  });
  open();
}

/** Whether the frame on show is the newest that there can be. */
export function isSettled() {
  return app.frame !== null && !stale && !waiting;
}

/** Waits for the newest frame, unless the server is gone. */
export async function settled() {
  while (app.connected && (stale || waiting)) await new Promise((done) => setTimeout(done, SETTLE_MS));
}

function open() {
  socket = new WebSocket(`ws://${location.host}/poses`);
  socket.onopen = () => {
    setConnected(true);
    sentAgainFor = "";
    startOver();
  };
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = () => {
    setConnected(false);
    setTimeout(open, RETRY_MS);
  };
}

/** @param {boolean} connected */
function setConnected(connected) {
  app.connected = connected;
  emit("link");
}

function startOver() {
  [waiting, stale, sent] = [null, true, ""];
  ask();
}

/** A live pose changes by itself. */
function askAtNextDraw() {
  cancelAnimationFrame(nextDraw);
  nextDraw = requestAnimationFrame(() => emit("time"));
}

function ask() {
  if (!stale || waiting || socket.readyState !== WebSocket.OPEN || app.model?.id !== app.work.model) return;
  const work = shownWork();
  const draft = app.gesture !== null && app.gesture.work !== app.work;
  const version = draft + JSON.stringify(work);
  const news = version !== sent && {
    work,
    handles: [...SPACES, ...handles().map(({ id, name, path }) => ({ id, name, target: targetAt(work, path) }))],
  };
  const joint = app.selection.kind === "bone" ? app.selection.joint : null;
  const { limits, fk } = app.options;
  const shape = app.options.shape || app.selection.kind === "shape";
  const steps = app.options.steps ? selectedComponent() : undefined;
  socket.send(JSON.stringify({ ...news, time: app.time, draft, joint, limits, fk, shape, steps }));
  [waiting, stale, sent, askedClip] = [app.model, false, version, work.clip];
}

/** @param {Json} answer */
function receive(answer) {
  const model = waiting;
  if (answer.missing && model && sentAgainFor !== model.id) {
    sentAgainFor = model.id;
    attempt(() => sendAgain(modelsOf(app.work)).finally(startOver));
    return;
  }
  waiting = null;
  if (answer.error) {
    [sent, app.playing] = ["", false];
    warn(answer.error);
  } else if (model && model === app.model) {
    const { frame, setup } = answer;
    sentAgainFor = "";
    app.frame = { ...frame, before: decodePose(model, frame.before), after: decodePose(model, frame.after) };
    // One that a newer work has overtaken would set the timeline to another clip's.
    if (setup && app.work.clip === askedClip) {
      app.setup = setup;
      emit("setup");
    }
    emit("frame");
    if (frame.live) askAtNextDraw();
  }
  ask();
}
