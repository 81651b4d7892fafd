// With no camera: which of the two ways to give a flip this device shows.

import { h } from "../dom.js";
import { game, live, refresh, view } from "../view.js";
import { inContext, t } from "../words.js";
import { card, crown } from "./art.js";
import { button, choice } from "./controls.js";
import { lanes, played, score } from "./lanes.js";
import { rankPickers } from "./rank-picker.js";
import { winnerButtons } from "./winner-buttons.js";
import { working } from "./working.js";

const KEY = "taps";
let way = localStorage.getItem(KEY) === "cards" ? "cards" : "winner";

/** The flip whose working has been read, so that the next may be tapped. */
let read = "";

const thisFlip = () => [view.about.sitting, view.about.deal, view.about.flip, game().flip?.cards].join();
const isReading = () => Boolean(game().flip?.working) && !(game().taps && read === thisFlip());

/** The scores, with what may be tapped. While nothing may be, they are drawn as with a camera. */
export function scoreboard() {
  return live(
    h(".scoreboard"),
    () => {
      const { taps, flip } = game();
      return isReading() ? flip : taps && (taps.cardsOnly ? "cards" : way);
    },
    (shown) => {
      if (shown === "cards")
        return rankPickers((seat, index) =>
          h(".seat", score(seat, index), !game().maths && played(seat, index)),
        );
      return !shown
        ? lanes()
        : typeof shown === "string"
          ? winnerButtons()
          : working(shown, view.seats, score);
    },
  );
}

/** The way on from a flip's working, or else the choice of what to tap. */
export function wayToTap() {
  const onwards = () => {
    read = thisFlip();
    refresh();
  };
  return live(
    h(".looking"),
    () => [Boolean(game().taps), isReading(), game().taps?.cardsOnly ?? (game().maths || game().owl)],
    ([due, reading, cardsOnly]) => {
      if (due && reading) return button("next", t("Next flip"), onwards, ".gold");
      return cardsOnly ? h("p.quiet.tap-ways", due && t("Tap your cards.")) : tapWays();
    },
  );
}

function tapWays() {
  const choose = (/** @type {string} */ chosen) => {
    localStorage.setItem(KEY, (way = chosen));
    refresh();
  };
  /** @type {[string, Child][]} */
  const ways = [
    ["winner", [h("i", { "aria-hidden": "true" }, crown()), inContext("we tap the", "Winner")]],
    ["cards", [h("i", { "aria-hidden": "true" }, card("9"), card("4")), inContext("we tap the", "Cards")]],
  ];
  return choice(t("We tap the"), ways, way, choose, ".tap-ways");
}
