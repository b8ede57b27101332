// The two-link method's arithmetic for the selected limb. Each step has the colour of its line in the view.
import { app } from "../state/app.js";
import { PENS } from "../view/overlay.js";
import { h } from "./dom.js";
import { short } from "./inputs.js";
import { live } from "./panel.js";

/** @param {number} angle */
const degrees = (angle) => `${angle.toFixed(1)}°`;
/** @param {number[]} point */
const triple = (point) => `(${point.map((part) => short(Number(part.toFixed(3)))).join(", ")})`;

/** @type {[role: string, title: string, working: (n: Json) => string][]} */
const STEPS = [
  ["distance", "Measure", (n) => `r = ${short(n.distance)}, L₁ = ${short(n.upper)}, L₂ = ${short(n.lower)}`],
  [
    "bentLimb",
    "Bend the elbow until the limb is r long",
    (n) => `θ₂ = 180° − acos((L₁² + L₂² − r²) / 2L₁L₂) = ${degrees(n.elbow)}. The tip is then at ${triple(n.bentTip)}.`,
  ],
  [
    "errorVector",
    "Find the root's turn",
    (n) =>
      `φ = ${degrees(n.angle)} about ${triple(n.axis)}. From +X, that goal has a heading of ${degrees(n.heading)} and an elevation of ${degrees(n.elevation)}.`,
  ],
  [
    "turnedLimb",
    "Turn the root",
    (n) => `The tip ends ${short(n.error)} from the goal. The limb component then rolls toward its pole.`,
  ],
];

export function twoLinkSteps() {
  const items = STEPS.map(([role, title, working]) => {
    const [heading, text] = [h("b", {}, title), h("div.dim")];
    heading.style.color = PENS[role][0];
    live(() => text.replaceChildren(app.frame?.steps ? working(app.frame.steps) : ""));
    return h("li", {}, heading, text);
  });
  return [h("ol.steps", { ariaLabel: "Steps of the two-link method" }, items)];
}
