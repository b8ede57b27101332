// Line icons on a grid of 24.

const PATHS = {
  open: "M3 7V5h6l2 2h10v12H3z",
  save: "M5 4h11l3 3v13H5zM8 4v5h7M8 20v-6h8v6",
  export: "M12 15V4M8 8l4-4 4 4M5 14v6h14v-6",
  scenes: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  help: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.3M12 19v.1",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  right: "m9 6 6 6-6 6",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M19 5 9 12l10 7z",
  back: "m15 6-6 6 6 6",
  key: "m12 4 8 8-8 8-8-8z",
  record: "M12 6a6 6 0 1 0 .01 0zM12 10a2 2 0 1 0 .01 0z",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  turn: "M20 12a8 8 0 1 1-3-6.2M17 2v4h4",
  focus: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  pick: "M12 3v5M12 16v5M3 12h5M16 12h5M12 12v.1",
  link: "M3 17c7 0 11-10 18-10M3 17v.1M21 7v.1",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  wand: "M4 20 15 9M17 3v4M15 5h4M20 10v3M18.5 11.5h3M9 4v3M7.5 5.5h3",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9.5a2.5 2.5 0 1 0 .01 0z",
  eyeShut: "M3 10c4 6 14 6 18 0M6 14l-2 3M12 15v3M18 14l2 3",
  mesh: "m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  skeleton: "m4 20 2-8 14-8-8 14zM6 12l6 6",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  guides: "M12 4a8 8 0 1 0 .01 0zM12 12l5.5-5.5M12 12v.1",
  limits: "M20 19H4L15 5M12 19a8 8 0 0 0-3-6.3",
  shape: "M7 9a5 5 0 0 1 10 0v6a5 5 0 0 1-10 0zM7 10c3 2 7 2 10 0",
  source: "M7 4a2 2 0 1 0 .01 0zM7 10v10M17 4a2 2 0 1 0 .01 0zM17 10v10M3 12h8M13 12h8",
  film: "M4 5h16v14H4zM8 5v14M16 5v14M4 12h4M16 12h4",
  follow: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
