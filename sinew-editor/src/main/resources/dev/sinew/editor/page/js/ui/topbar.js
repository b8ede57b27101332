// The bar across the top: files, scenes, undo and redo.
import { app, start } from "../state/app.js";
import { history, redo, undo } from "../state/history.js";
import { byId, h } from "./dom.js";
import { chooseFiles, downloadRig, exportModel, openScene, rigFileInUse, saveRig } from "./files.js";
import { panel } from "./panel.js";
import { showShortcuts } from "./shortcuts.js";
import { button, iconButton, menu } from "./widgets.js";

export function showTopbar() {
  const scenes = start.scenes.map((card) => ({ label: card.title, note: card.summary, action: () => openScene(card) }));
  panel(byId("top"), ["work", "model"], () => {
    const open = [app.model?.name, rigFileInUse()].filter(Boolean).join(" · ");
    document.title = open ? `${open} – Sinew` : "Sinew";
    return [
      h("span.brand", {}, h("img", { src: "/icon.svg", alt: "", width: 20, height: 20 }), "Sinew"),
      button("Open", chooseFiles, { icon: "open", help: "A character, a motion or a rig file (Ctrl+O)" }),
      button("Scenes", (anchor) => menu(anchor, scenes), { icon: "scenes" }),
      h("span.rule"),
      iconButton("undo", "Undo", undo, { disabled: history.past.length === 0 }),
      iconButton("redo", "Redo", redo, { disabled: history.future.length === 0 }),
      h("span.file", {}, open),
      iconButton("help", "Shortcuts", showShortcuts),
      button("Save rig", saveRig, { icon: "save", look: "solid", help: "The settings, never a solved pose (Ctrl+S)" }),
      button("Export", (anchor) => menu(anchor, exports()), { icon: "export", look: "primary" }),
    ];
  });
}

function exports() {
  const avatar = app.model?.name.match(/\.(vrma?)$/i)?.[1].toLowerCase();
  return [
    { label: "Bake to .glb", note: "The whole model, with IK baked into this clip", action: () => exportModel("glb") },
    { label: "Bake to .gltf", note: "The same as text", action: () => exportModel("gltf") },
    ...(avatar
      ? [{ label: `Bake to .${avatar}`, note: "The same, still a VRM file", action: () => exportModel(avatar) }]
      : []),
    { label: "Bake to .fbx", note: "The whole model, for Maya, Unity or Unreal", action: () => exportModel("fbx") },
    { label: "Bake to .bvh", note: "This clip's motion alone", action: () => exportModel("bvh") },
    {
      label: "Model without IK",
      note: "A .glb with your bone keys, to use with the rig file",
      action: () => exportModel("glb", false),
    },
    { label: "Copy of the rig", note: "Downloads the rig file", action: downloadRig },
  ];
}
