// The latest view from the table, and the parts of the page that follow it.

import { redraw } from "./dom.js";
import { follow } from "./stream.js";
import { fetchLanguages, TOP_IT } from "./words.js";

const RELOADED = "reloaded-for-top-it";

/** Nothing is drawn before there is one. @type {View} */
export let view;
/** @type {Map<Element, () => void>} */
const parts = new Map();

/** For a screen that the table shows only in a game or a lesson. */
export function game() {
  if (!view.game) throw new Error("This screen needs a game.");
  return view.game;
}

/**
 * Fill `element` with draw(pick(view)), now and whenever what is picked changes, while it is on the page.
 * @template {HTMLElement} Part
 * @template const Picked
 * @param {Part} element
 * @param {(view: View) => Picked} pick
 * @param {(picked: Picked, element: Part) => Child | void} draw
 */
export function live(element, pick, draw) {
  let drawn = "";
  const update = () => {
    const picked = pick(view);
    const key = JSON.stringify([picked]);
    if (key !== drawn) redraw(element, draw(picked, element) ?? null);
    drawn = key;
  };
  parts.set(element, update);
  update();
  return element;
}

/**
 * `live`, for a part of the game.
 * @template {HTMLElement} Part
 * @template const Picked
 * @param {Part} element
 * @param {(game: Game) => Picked} pick
 * @param {(picked: Picked, element: Part) => Child | void} draw
 */
export function ofGame(element, pick, draw) {
  return live(element, () => pick(game()), draw);
}

export function refresh() {
  for (const [element, update] of parts) {
    if (element.isConnected) update();
    else parts.delete(element);
  }
}

/**
 * `onView` runs before the live parts do. A view is `fresh` if the page may have missed some before it.
 * @param {{ onView: (fresh: boolean) => void, onLost: () => void }} handlers
 */
export function connect({ onView, onLost }) {
  let following = false;
  let heard = 0;
  const hear = async (/** @type {string | null} */ text) => {
    const number = (heard += 1);
    if (text === null) return ((following = false), onLost());
    const latest = /** @type {View} */ (JSON.parse(text));
    // Only a table's view names any languages.
    const fetching = latest.locales && fetchLanguages([latest.locale, ...Object.values(latest.locales)]);
    if (fetching) await fetching;
    if (number !== heard) return;
    const fresh = !following;
    [following, view] = [true, latest];
    if (needsOtherWords()) return location.reload();
    onView(fresh);
    refresh();
  };
  follow(hear, () => (following = false));
}

/** The teacher has renamed the game. If a reload does not bring the other words, the page does not try again. */
function needsOtherWords() {
  const [differs, tried] = [view.topIt === !TOP_IT, sessionStorage.getItem(RELOADED)];
  sessionStorage.setItem(RELOADED, differs ? `${view.topIt}` : "");
  return differs && tried !== `${view.topIt}`;
}
