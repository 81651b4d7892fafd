// Nobody can scroll a wall, so a list is set in whichever columns let its letters be largest.

import { whileShown } from "../api.js";
import { h, redraw } from "../dom.js";

const MOST_COLUMNS = 6;
const MOST_PAGES = 6;
const NAME_WIDTHS = [30, 13]; // in ems. A longer name takes two lines
const LAYOUTS = NAME_WIDTHS.flatMap((ems) =>
  Array.from({ length: MOST_COLUMNS }, (_, at) => ({ columns: at + 1, ems })),
);
const LARGEST = 1.8; // times the page's own letters
const A_PAGE_LASTS = 8000; // milliseconds

/** Kept when a list is drawn afresh, so that results coming in never hold it to its first page. */
let turns = 0;

/**
 * `column(items)` draws some of the items. All are shown whole, in whatever room the page gives.
 * If the letters would be under `least` times the page's own, the list is shown a page at a time.
 */
export function fitted(items, column, least = 0) {
  const [sheet, dots] = [h(".columns-of"), h(".page-dots", { "aria-hidden": "true" })];
  const room = h(".fitted", sheet);
  const lay = (page, { columns, ems }) => {
    sheet.style.setProperty("--longest", `${ems}em`);
    sheet.style.width = "";
    redraw(sheet, shared(page, columns).map(column));
    return Math.min(room.clientWidth / sheet.offsetWidth, room.clientHeight / sheet.offsetHeight, LARGEST);
  };
  const bestFor = (pages) => {
    const scales = LAYOUTS.map((layout) => Math.min(...pages.map((page) => lay(page, layout))));
    const scale = Math.max(...scales);
    return { pages, scale, layout: LAYOUTS[scales.indexOf(scale)] };
  };
  let best = null;
  const show = () => {
    const { pages, scale, layout } = best;
    const shown = pages[turns % pages.length];
    lay(shown, layout);
    sheet.style.scale = `${scale}`;
    sheet.style.width = `${room.clientWidth / scale}px`;
    redraw(dots, pages.length > 1 && pages.map((page) => h(page === shown ? "i.shown" : "i")));
  };
  const fit = () => {
    if (!room.isConnected) return watcher.disconnect();
    best = bestFor([items]);
    for (let many = 2; many <= MOST_PAGES && best.scale < least; many += 1) {
      const paged = bestFor(shared(items, many));
      if (paged.scale > 1.05 * best.scale) best = paged;
    }
    show();
  };
  const watcher = new ResizeObserver(fit);
  watcher.observe(room);
  document.fonts.ready.then(() => room.isConnected && fit());
  let isFirst = true;
  whileShown(room, A_PAGE_LASTS, () => {
    if (!isFirst && best?.pages.length > 1) {
      turns += 1;
      show();
    }
    isFirst = false;
  });
  return [room, least > 0 && dots];
}

/** In at most so many parts, of about one length. */
function shared(items, many) {
  const each = Math.ceil(items.length / many);
  return Array.from({ length: Math.ceil(items.length / each) }, (_, at) =>
    items.slice(at * each, (at + 1) * each),
  );
}
