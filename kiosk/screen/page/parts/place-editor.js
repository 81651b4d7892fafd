// Zones and stacks that are dragged over the picture, by finger, mouse or arrow keys.

import { h, redraw } from "../dom.js";
import { t } from "../words.js";
import { cardBack, mascot } from "./art.js";
import { zoneStyle } from "./camera.js";

/** @typedef {(start: number[], across: number, down: number) => void} Move */

const SMALLEST = 0.08;
const STEP = 0.01;
/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };
/** @type {(value: number, low: number, high: number) => number} */
const within = (value, low, high) => Math.round(1000 * Math.min(Math.max(value, low), high)) / 1000;

/**
 * `show(places, seats)` draws places, which dragging then changes where they are.
 * @param {() => void} onTouch
 */
export function placeEditor(onTouch) {
  const element = h(".overlay.editor");

  /** @param {HTMLElement} handle @param {() => number[]} read @param {Move} move */
  function draggable(handle, read, move) {
    handle.classList.add("repeats");
    handle.addEventListener("pointerdown", (down) => {
      down.stopPropagation();
      onTouch();
      const [start, frame] = [[...read()], element.getBoundingClientRect()];
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (now) =>
        move(start, (now.clientX - down.clientX) / frame.width, (now.clientY - down.clientY) / frame.height);
      handle.onlostpointercapture = () => (handle.onpointermove = null);
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.target !== handle) return;
      event.preventDefault();
      onTouch();
      move([...read()], ...ARROWS[event.key]);
    });
    return handle;
  }

  /** @param {Api["Zone"]} edges @param {Seat} seat @param {number} index */
  function zone(edges, seat, index) {
    const box = h(`.zone.seat-${index + 1}`, zoneStyle(edges));
    /** @param {number[]} moved */
    const set = (...moved) => {
      edges.splice(0, 4, ...moved.map((edge) => within(edge, 0, 1)));
      for (const [name, value] of Object.entries(zoneStyle(edges))) box.style.setProperty(name, `${value}`);
    };
    /** @param {string} look @param {string} label @param {Move} move @param {Child[]} content */
    const handle = (look, label, move, ...content) =>
      draggable(h(`button${look}`, { type: "button", "aria-label": label }, content), () => edges, move);
    /** @type {Move} */
    const slide = ([left, top, right, bottom], across, down) => {
      const [x, y] = [within(across, -left, 1 - right), within(down, -top, 1 - bottom)];
      set(left + x, top + y, right + x, bottom + y);
    };
    /** @type {Move} */
    const pullStart = ([left, top, right, bottom], x, y) =>
      set(Math.min(left + x, right - SMALLEST), Math.min(top + y, bottom - SMALLEST), right, bottom);
    /** @type {Move} */
    const pullEnd = ([left, top, right, bottom], x, y) =>
      set(left, top, Math.max(right + x, left + SMALLEST), Math.max(bottom + y, top + SMALLEST));
    const who = seat.name;
    box.append(
      handle(".whole", t("{who}'s zone. Move it with the arrow keys.", { who }), slide, mascot(seat)),
      handle(".corner.start", t("{who}'s top left corner. Move it with the arrow keys.", { who }), pullStart),
      handle(".corner.end", t("{who}'s bottom right corner. Move it with the arrow keys.", { who }), pullEnd),
    );
    return box;
  }

  /** @param {number[]} point @param {Seat} seat @param {number} index */
  function stack(point, seat, index) {
    const label = t("{who}'s stack. Move it with the arrow keys.", { who: seat.name });
    const token = h(
      `button.stack.seat-${index + 1}`,
      { type: "button", "aria-label": label, "--x": point[0], "--y": point[1] },
      cardBack(),
      mascot(seat),
    );
    return draggable(
      token,
      () => point,
      ([x, y], across, down) => {
        point.splice(0, 2, within(x + across, 0, 1), within(y + down, 0, 1));
        token.style.setProperty("--x", `${point[0]}`);
        token.style.setProperty("--y", `${point[1]}`);
      },
    );
  }

  /** @param {Api["Places"]} places @param {Seat[]} seats */
  const show = ({ zones, stacks }, seats) =>
    redraw(
      element,
      zones.map((edges, index) => [
        zone(edges, seats[index], index),
        stack(stacks[index], seats[index], index),
      ]),
    );
  return { element, show };
}
