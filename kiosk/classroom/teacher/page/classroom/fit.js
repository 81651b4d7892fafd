// Nobody can scroll a wall, so a list is set in whichever columns let its letters be largest.

import { h, redraw } from "../dom.js";

const MOST_COLUMNS = 6;
const NAME_WIDTHS = [30, 13]; // in ems. A longer name takes two lines
const LAYOUTS = NAME_WIDTHS.flatMap((ems) =>
  Array.from({ length: MOST_COLUMNS }, (_, at) => ({ columns: at + 1, ems })),
);
const LARGEST = 1.5; // times the page's own letters

/** `column(items)` draws some of the items. All are shown whole, in whatever room the page gives. */
export function fitted(items, column) {
  const sheet = h(".columns-of");
  const room = h(".fitted", sheet);
  const lay = ({ columns, ems }) => {
    sheet.style.setProperty("--longest", `${ems}em`);
    const each = Math.ceil(items.length / columns);
    const parts = Array.from({ length: columns }, (_, at) => items.slice(at * each, (at + 1) * each));
    redraw(sheet, parts.filter((part) => part.length > 0).map(column));
    return Math.min(room.clientWidth / sheet.offsetWidth, room.clientHeight / sheet.offsetHeight, LARGEST);
  };
  const fit = () => {
    if (!room.isConnected) return watcher.disconnect();
    sheet.style.width = "";
    const scales = LAYOUTS.map(lay);
    const scale = lay(LAYOUTS[scales.indexOf(Math.max(...scales))]);
    sheet.style.scale = `${scale}`;
    sheet.style.width = `${room.clientWidth / scale}px`;
  };
  const watcher = new ResizeObserver(fit);
  watcher.observe(room);
  document.fonts.ready.then(() => room.isConnected && fit());
  return room;
}
