// In a match the table deals again by itself, seconds after it is cleared. The result outlasts that deal.

import { view } from "./view.js";

let kept = null;
let dismissed = false;

/** The game whose result is to be shown, if any. */
export function finishedGame() {
  return view.game?.end ? view.game : kept?.game;
}

/** Call with each view. */
export function keepResult() {
  const { game, sitting } = view;
  if (game?.end) {
    kept = dismissed ? null : { game, sitting };
    return;
  }
  dismissed = false;
  if (kept && !nothingNew()) kept = null;
}

export function dismissResult() {
  kept = null;
  dismissed = Boolean(view.game?.end); // the deal may not have reached this page yet
  dispatchEvent(new Event("result-dismissed"));
}

/** The next game is dealt, and has neither begun nor anything to tell the players. */
function nothingNew() {
  const { game, sitting, table } = view;
  if (sitting !== kept.sitting || game?.match.deal !== kept.game.match.deal + 1) return false;
  return !(game.flips || game.flip?.riddle || game.question || game.paused || game.blind || table.moved);
}
