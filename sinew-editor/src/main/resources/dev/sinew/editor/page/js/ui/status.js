// How a component fared.
import { app } from "../state/app.js";
import { h } from "./dom.js";
import { short } from "./inputs.js";
import { live } from "./panel.js";

/** The kinds whose error is an angle. */
const ANGULAR = ["lookAt", "aim", "bend", "handPose", "twistSpread"];
/** @type {Record<string, string>} */
const HEADLINES = {
  off: "Off",
  waiting: "Waiting",
  skipped: "Skipped",
  reached: "Reached",
  short: "Not reached",
  broken: "Left out",
};

/** @param {Status | undefined} status */
function verdict(status) {
  return status?.state === "active" ? (status.reached ? "reached" : "short") : (status?.state ?? "off");
}

/** @param {number} index */
export function lamp(index) {
  const element = h("span.lamp");
  live(() => {
    const state = verdict(app.frame?.statuses[index]);
    Object.assign(element, { className: `lamp ${state}`, title: HEADLINES[state] });
  });
  return element;
}

/** @param {number} index */
export function statusCard(index) {
  const component = app.work.rig.components[index];
  const [headline, reason, facts] = [h("b"), h("span.dim"), h("span.facts")];
  live(() => {
    const status = app.frame?.statuses[index];
    headline.textContent = HEADLINES[verdict(status)];
    reason.textContent = status?.fingers && status.state === "active" ? "" : (status?.reason ?? "");
    facts.textContent = status ? factsOf(status, ANGULAR.includes(component.type) && !component.wrap).join(" · ") : "";
  });
  return h("div.status", {}, lamp(index), headline, reason, facts);
}

/** @param {Status} status @param {boolean} isAngle */
function factsOf({ state, error, reach, iterations, fingers }, isAngle) {
  const measured = [
    `error ${isAngle ? `${((error * 180) / Math.PI).toFixed(1)}°` : short(Number(error))}`,
    reach !== undefined && `reach ${Math.round(100 * reach)}%`,
    `${iterations} ${iterations === 1 ? "iteration" : "iterations"}`,
  ];
  return [...(state === "active" ? measured : []), fingers && `found ${fingers.join(", ") || "no fingers"}`].filter(
    Boolean,
  );
}
