// Container queries, which Safari 15 lacks. A room takes its size from outside, and what is in it is sized to fit:
// the style sheets are told its --room-width and --room-height, and its shape as a class.

import { fitNames } from "./names.js";

/** Each room, and its shapes. @type {Record<string, (width: number, height: number) => Record<string, boolean>>} */
const SHAPES = {
  ".picker": (width, height) => ({
    "is-tall": height >= 215 && width < 2.1 * height,
    "is-low": height < 128,
  }),
  ".sum-desk": (_, height) => ({ "is-tall": height >= 215 }),
  ".worked": (width, height) => ({ "is-tall": width < 1.05 * height, "is-low": width > 2.2 * height }),
  ".camera, .target, .played, .button.picked, .button.colour, .wall .time, .tablet-code": () => ({}),
};
const ROOMS = Object.keys(SHAPES).join();

/** @type {Set<Element>} */
const watched = new Set();
// A change of size inside this callback would be reported as the page's error, so it waits a frame.
const watcher = new ResizeObserver(() => requestAnimationFrame(measureAll));

/** @param {HTMLElement} room */
function measure(room) {
  const style = getComputedStyle(room);
  const [width, height] = [
    [style.width, style.paddingLeft, style.paddingRight],
    [style.height, style.paddingTop, style.paddingBottom],
  ].map(([whole, before, after]) => parseFloat(whole) - parseFloat(before) - parseFloat(after) || 0);
  room.style.setProperty("--room-width", `${width}px`);
  room.style.setProperty("--room-height", `${height}px`);
  for (const [selector, shapes] of Object.entries(SHAPES))
    if (room.matches(selector))
      for (const [shape, isSo] of Object.entries(shapes(width, height))) room.classList.toggle(shape, isSo);
}

/** Outer rooms come first, since they size the inner. */
function measureAll() {
  for (const room of watched) if (!room.isConnected && watched.delete(room)) watcher.unobserve(room);
  for (const room of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(ROOMS))) {
    measure(room);
    if (!watched.has(room)) watcher.observe(room);
    watched.add(room);
  }
  fitNames();
}

new MutationObserver(measureAll).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", measureAll);
document.fonts.ready.then(measureAll);
measureAll();
