// The latest view from the table, and the parts of the page that follow it.

import { redraw } from "./dom.js";

const SILENCE = 7000; // the table sends a view every two seconds, even if nothing has changed

export let view = null;
const parts = new Map();

/** Fill `element` with draw(pick(view)), now and whenever what is picked changes, while it is on the page. */
export function live(element, pick, draw) {
  let drawn = null;
  const update = () => {
    const picked = pick(view);
    const key = JSON.stringify(picked);
    if (key !== drawn) redraw(element, draw(picked, element));
    drawn = key;
  };
  parts.set(element, update);
  update();
  return element;
}

export function refresh() {
  for (const [element, update] of parts) {
    if (element.isConnected) update();
    else parts.delete(element);
  }
}

/** `onView(fresh)` runs before the live parts do. The first view of each connection is fresh. */
export function connect({ onView, onLost }) {
  const stream = new EventSource("api/views");
  let fresh = true;
  let watchdog;
  const lost = () => {
    stream.close();
    clearTimeout(watchdog);
    onLost();
    setTimeout(() => connect({ onView, onLost }), 1000);
  };
  stream.onerror = lost;
  stream.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE);
    view = JSON.parse(data);
    onView(fresh);
    fresh = false;
    refresh();
  };
}
