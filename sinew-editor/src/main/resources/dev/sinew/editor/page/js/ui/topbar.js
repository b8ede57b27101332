// The bar across the top: files, scenes, undo and redo.
import { app, start } from "../state/app.js";
import { history, redo, undo } from "../state/history.js";
import { areClipsUnexported, isRigUnsaved } from "../state/saved.js";
import { byId, h } from "./dom.js";
import { addNewClip, chooseFiles, chooseMotions, chooseProp, openScene } from "./files.js";
import { keptWorkCount, showKeptWork } from "./keptWork.js";
import { panel } from "./panel.js";
import { downloadRig, exportModel, rigFileInUse, saveRig } from "./saving.js";
import { showShortcuts } from "./shortcuts.js";
import { button, iconButton, menu } from "./widgets.js";

const ADDITIONS = [
  { label: "Motions…", note: "Retargets the clips of any files onto the character", action: chooseMotions },
  { label: "A dance", note: "A generated clip, with sliders", action: () => addNewClip("dance") },
  { label: "A walk", note: "A generated clip, for any number of legs", action: () => addNewClip("walk") },
  { label: "An empty clip", note: "The rest pose, to key on", action: () => addNewClip() },
  { label: "A prop…", note: "A second model, for the hands to hold", action: () => chooseProp() },
];

export function showTopbar() {
  const scenes = start.scenes.map((card) => ({ label: card.title, note: card.summary, action: () => openScene(card) }));
  // Another tab's edits change what is kept.
  addEventListener("storage", () => rebuild());
  const rebuild = panel(byId("top"), ["work", "model", "saved"], () => {
    const open = [app.model?.name, rigFileInUse()].filter(Boolean).join(" · ");
    const lacks = [isRigUnsaved() && "not saved", areClipsUnexported() && "clips not exported"]
      .filter(Boolean)
      .join(", ");
    document.title = `${lacks && "● "}${open && `${open} – `}Sinew`;
    return [
      h("span.brand", {}, h("img", { src: "/icon.svg", alt: "", width: 20, height: 20 }), "Sinew"),
      button("Open", chooseFiles, { icon: "open", help: "A character, motions, a prop or a rig file (Ctrl+O)" }),
      button("Add", (anchor) => menu(anchor, ADDITIONS), { icon: "add" }),
      button("Scenes", (anchor) => menu(anchor, scenes), { icon: "scenes" }),
      keptWorkCount() > 0 &&
        button("Kept work", showKeptWork, { icon: "undo", help: "Work from other tabs and files" }),
      h("span.rule"),
      iconButton("undo", "Undo", undo, { disabled: history.past.length === 0 }),
      iconButton("redo", "Redo", redo, { disabled: history.future.length === 0 }),
      h("span.file", {}, open, lacks && h("span.unsaved", {}, ` ● ${lacks}`)),
      iconButton("help", "Shortcuts", showShortcuts),
      button("Save rig", saveRig, { icon: "save", look: "solid", help: "The settings and all keys (Ctrl+S)" }),
      button("Export", (anchor) => menu(anchor, exports()), { icon: "export", look: "primary" }),
    ];
  });
}

function exports() {
  const avatar = app.model?.name.match(/\.(vrma?)$/i)?.[1].toLowerCase();
  return [
    {
      label: "Bake to .glb",
      note: "The whole model, with this clip and every edited one baked",
      action: () => exportModel("glb"),
    },
    { label: "Bake to .gltf", note: "The same as text", action: () => exportModel("gltf") },
    ...(avatar
      ? [{ label: `Bake to .${avatar}`, note: "The same, still a VRM file", action: () => exportModel(avatar) }]
      : []),
    { label: "Bake to .fbx", note: "The whole model, for Maya, Unity or Unreal", action: () => exportModel("fbx") },
    { label: "Bake to .bvh", note: "This clip's motion alone", action: () => exportModel("bvh") },
    { label: "This clip alone", note: "A .glb without the other clips", action: () => exportModel("glb", "only") },
    {
      label: "Model without IK",
      note: "A .glb with only the bone keys baked",
      action: () => exportModel("glb", "unbaked"),
    },
    { label: "Copy of the rig", note: "Downloads the rig file", action: downloadRig },
  ];
}
