// The inspector of a component: its status, the tools of its kind, and its fields.
import { componentLabel } from "../rig/handles.js";
import { put, set, words } from "../rig/paths.js";
import { fadeTo } from "../rig/posing.js";
import { kind } from "../rig/schema.js";
import { wake } from "../rig/sleep.js";
import { removeSelected, reorder } from "../rig/structure.js";
import { CURLS, findFeetAndHips, makeTargetAndPole, takeFields } from "../rig/tools.js";
import { app, isSelected, select, setOption } from "../state/app.js";
import { edit } from "../state/history.js";
import { h } from "./dom.js";
import { fields, group } from "./fields.js";
import { groundRows } from "./inspectScene.js";
import { statusCard } from "./status.js";
import { twoLinkSteps } from "./twoLinkSteps.js";
import { button, iconButton, tool } from "./widgets.js";

const COMMON = ["name", "enabled", "order"];

/** @type {Record<string, (index: number, component: Json) => (HTMLElement | false)[]>} */
const TOOLS = {
  limb: (index, { target }) => [
    !target &&
      tool("Make target and pole", () => makeTargetAndPole(index), "Makes both, where the hand and the elbow are now"),
    target &&
      tool(
        "Keep hand's rotation",
        () => takeFields("keepTipRotation", index, ["rotationOffset", "rotationWeight"]),
        "Sets the rotation offset so that the hand stays turned as it is without this limb",
      ),
    target &&
      button("Two-link steps", () => setOption("steps"), {
        pressed: app.options.steps,
        look: "solid",
        help: "Shows how the classroom's two-link method would reach this target",
      }),
  ],
  footPlacement: (index) => [tool("Find feet and hips", () => findFeetAndHips(index))],
  handPose: (index, { shape }) => [
    ...kind("handPose").properties.shape.enum.map((/** @type {string} */ one) =>
      button(words(one), () => setShape(index, one), { pressed: one === (shape ?? "open"), look: "solid" }),
    ),
    tool(
      "Use current pose as straight",
      () => takeFields("useAsStraight", index, ["straight"]),
      "Curls start from the fingers as they are without this component",
    ),
  ],
  aim: (index) => [
    tool("Use bone's length as distance", () =>
      set(["components", index, "optimalDistance"], app.frame?.statuses[index]?.boneLength),
    ),
  ],
  bend: (index) => {
    const pressed = isSelected({ kind: "axes", index });
    return [
      button("Turn the axes", () => select({ kind: pressed ? "component" : "axes", index }), {
        pressed,
        look: "solid",
        help: "Blue (Z) should run along the chain",
      }),
    ];
  },
};

/** @param {number} index @param {string} shape */
function setShape(index, shape) {
  edit((work) => {
    const hand = work.rig.components[index];
    for (const curl of CURLS) delete hand[curl];
    wake(work, index);
    put(work, ["components", index, "shape"], shape);
  });
}

/** @param {number} index */
export function inspectComponent(index) {
  const component = app.work.rig.components[index];
  if (!component) return undefined;
  const [path, part] = [["components", index], kind(component.type)];
  const others = Object.keys(part.properties).filter((key) => !COMMON.includes(key));
  const remove = () => {
    select({ kind: "component", index });
    removeSelected();
  };
  return [
    h(
      "div.title",
      {},
      h("h2.clip", {}, componentLabel(component)),
      h("span.dim.spring.clip", {}, component.name && words(component.type)),
      iconButton("up", "Run earlier", () => reorder(index, -1)),
      iconButton("down", "Run later", () => reorder(index, 1)),
      iconButton("trash", "Remove component", remove),
    ),
    h("p.about", {}, part.description),
    statusCard(index),
    h(
      "div.buttons",
      {},
      TOOLS[component.type]?.(index, component),
      tool("Let go", () => fadeTo(index, 0), "Keys the weight to fade out from the playhead"),
      tool("Grab", () => fadeTo(index, 1), "Keys the weight to fade in from the playhead"),
    ),
    ...(component.type === "limb" && app.options.steps ? twoLinkSteps() : []),
    ...(component.type === "footPlacement" && app.model ? groundRows(app.model) : []),
    ...fields(path, part, ["type", ...COMMON]),
    group("common", "Name and order", false, fields(path, part, others)),
  ];
}
