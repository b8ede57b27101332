// Live capture: trackers, or another program's body, move the character over VMC. A take becomes a new clip.
import { request, upload } from "../net/api.js";
import { addClips, entryName } from "../rig/clips.js";
import { kind } from "../rig/schema.js";
import { app, emit } from "../state/app.js";
import { play } from "../state/clock.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { row } from "./fields.js";
import { numberInput } from "./inputs.js";
import { live } from "./panel.js";
import { tell } from "./toast.js";
import { button, tool } from "./widgets.js";

/** The port that VMC senders use unless they are told another. */
let port = 39539;
/** How long the user has to step back into the T-pose, in seconds. */
const COUNTDOWN = 3;
const STATES = {
  LISTENING: "Nothing heard yet",
  AWAITING_T_POSE: "Hold a T-pose",
  TRACKING: "Tracking",
  RETARGETING: "Following the sender's bones",
};

/** @param {string} action */
async function command(action, body = "") {
  const response = await request(`/api/live/${action}`, body);
  emit("time");
  return response;
}

async function listen() {
  play(false);
  await command(`start?port=${port}`, JSON.stringify(app.work));
}

async function calibrate() {
  for (let left = COUNTDOWN; left > 0; left--) {
    tell(`Calibrating in ${left}…`);
    await new Promise((done) => setTimeout(done, 1000));
  }
  const calibrations = Object.entries(await (await command("calibrate")).json());
  edit((work) => {
    for (const [index, calibration] of calibrations) {
      const component = work.rig.components[Number(index)];
      if (component && "calibration" in kind(component.type).properties) component.calibration = calibration;
    }
  });
  tell("Calibrated.");
}

/** The take is added, and the editor listens on for the next. */
async function endTake() {
  const take = await upload(new File([await (await command("finish")).blob()], "take.glb"));
  edit((work) => addClips(work, [{ name: "take", take }]));
  tell(`Added the clip ${entryName(app.work)}. Stop listening to see it.`);
}

export function inspectLive() {
  const buttons = {
    listen: button("Listen", listen, { look: "primary", help: "With the rig as it is now" }),
    calibrate: tool(
      "Calibrate",
      calibrate,
      `After ${COUNTDOWN} seconds: the body from a T-pose, and bends as they stand`,
    ),
    record: tool("Record", () => command("record")),
    end: button("End the take", endTake, { look: "primary" }),
    stop: tool("Stop listening", () => command("stop")),
  };
  const [state, facts, devices] = [h("b"), h("span.facts"), h("p.about.lines")];
  live(() => {
    const now = app.frame?.live;
    const isRecording = now?.recorded !== undefined;
    buttons.listen.hidden = !!now;
    buttons.end.hidden = !isRecording;
    for (const idle of [buttons.calibrate, buttons.record, buttons.stop]) idle.hidden = !now || isRecording;
    state.textContent = now ? STATES[now.state] : "Off";
    const parts = now && [
      `port ${now.port}`,
      `${Math.round(now.rate)} poses a second`,
      isRecording && `recorded ${now.recorded?.toFixed(1)} s`,
      now.problem,
    ];
    facts.textContent = parts?.filter(Boolean).join(" · ") ?? "";
    const lines = now?.devices.map(
      ({ name, role, isHeard }) => `${name}: ${isHeard ? (role ?? "no role") : "dropped out"}`,
    );
    devices.textContent = lines?.join("\n") ?? "";
  });
  /** @param {number | undefined} typed */
  const setPort = (typed) => {
    port = typed ?? port;
  };
  return [
    h("div.title", {}, h("h2.clip", {}, "Live capture")),
    h(
      "p.about",
      {},
      "Point a VMC sender on this machine at the port. A target with no position follows the device of its name.",
    ),
    row(
      "Port",
      "The UDP port to listen on; 0 picks a free one.",
      numberInput("Port", () => port, setPort, { minimum: 0, maximum: 65535, type: "integer" }),
    ),
    h("div.status", {}, state, facts),
    h("div.buttons", {}, Object.values(buttons)),
    devices,
  ];
}
