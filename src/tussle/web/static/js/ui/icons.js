// Line icons on a 24-unit square.

import { svg } from "./dom.js";

const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  menu: "M4 7h16M4 12h16M4 17h16",
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7z",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  hold: "M10 8H7a4 4 0 0 0 0 8h3M14 8h3a4 4 0 0 1 0 8h-3M8 12h8",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
};

export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": true, is: { [`icon-${name}`]: true } };
  return svg("svg.icon", attributes, svg("path", { d: PATHS[name] }));
}
