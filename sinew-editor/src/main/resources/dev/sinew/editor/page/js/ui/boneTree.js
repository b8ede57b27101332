// The skeleton as a tree that folds and can be searched.
import { jointName, slotOf } from "../rig/bones.js";
import { app, clickBone, isSelected, on } from "../state/app.js";
import { h } from "./dom.js";
import { iconButton } from "./widgets.js";

/** In pixels. The indent stops growing, so that a long tail stays in view. */
const INDENT = 7;
const DEEPEST = 12;

/** @type {Set<number>} */
let folded = new Set();
let search = "";

on(["model"], () => {
  const { leftHand, rightHand } = app.model?.slots ?? {};
  [folded, search] = [new Set([leftHand, rightHand]), ""];
});

export function boneTree() {
  const list = h("div.scroll.tree", { role: "tree", ariaLabel: "Bones" });
  const fill = () => list.replaceChildren(...rows(fill));
  const input = /** @type {HTMLInputElement} */ (
    h("input.search", { type: "search", placeholder: "Find a bone", ariaLabel: "Find a bone", value: search })
  );
  input.oninput = () => {
    search = input.value;
    fill();
  };
  fill();
  return [input, list];
}

/** @param {() => void} refill */
function rows(refill) {
  const joints = app.model?.joints ?? [];
  const parents = new Set(joints.map(({ parent }) => parent));
  /** @type {{ depth: number, hidden: boolean }[]} */
  const places = [];
  return joints.flatMap(({ parent }, joint) => {
    const above = places[parent];
    const { depth, hidden } = above
      ? { depth: above.depth + 1, hidden: above.hidden || folded.has(parent) }
      : { depth: 0, hidden: false };
    places.push({ depth, hidden });
    const [name, slot] = [jointName(joint), slotOf(joint) ?? ""];
    if (search ? !`${name} ${slot}`.toLowerCase().includes(search.toLowerCase()) : hidden) return [];
    const fold = () => {
      if (!folded.delete(joint)) folded.add(joint);
      refill();
    };
    const arrow = iconButton(folded.has(joint) ? "right" : "down", "Fold", fold);
    arrow.style.visibility = parents.has(joint) && !search ? "visible" : "hidden";
    const row = h(
      "div.item",
      {
        role: "treeitem",
        ariaLabel: name,
        ariaSelected: String(isSelected({ kind: "bone", joint })),
        onclick: () => clickBone(joint),
      },
      arrow,
      h("span.name.clip.byEnd", { title: name }, name),
      h("span.note.clip", {}, slot !== name && slot),
    );
    row.style.paddingLeft = `${search ? 0 : INDENT * Math.min(depth, DEEPEST)}px`;
    return [row];
  });
}
