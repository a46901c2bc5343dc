// The editor's small pictures. Each stands beside words, or in a button that has a label.

import { s } from "../../play/boards/dom.js";

const PATHS = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  more: "M12 5.5v.5M12 11.75v.5M12 18v.5",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  fold: "M9 6l6 6-6 6",
  back: "M15 6l-6 6 6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  nest: "M5 12h14M13 6l6 6-6 6",
  unnest: "M19 12H5M11 6l-6 6 6 6",
  replace: "M4 8h14l-3-3M20 16H6l3 3",
  type: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  copy: "M9 9h11v11H9zM5 15V4h11",
  switch: "M12 3v9M7 6.5a8 8 0 1010 0",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  under: "M6 4v10h13M15 10l4 4-4 4",
  alert: "M12 4l9 16H3zM12 10v4M12 17v.3",
  gap: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 16.5v.3",
  idea: "M9 18h6M10 21h4M8.5 14.5a6 6 0 117 0V16h-7z",
};

export const icon = (name) =>
  s("svg.ed-icon", { viewBox: "0 0 24 24", "aria-hidden": true, class: name }, s("path", { d: PATHS[name] }));
