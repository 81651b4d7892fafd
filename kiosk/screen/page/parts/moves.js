// Pictures of cards that must change hands: from whom, which, and to whom.

import { h } from "../dom.js";
import { view } from "../view.js";
import { card, cardBack, icon, mascot } from "./art.js";
import { stackSketch } from "./sketches.js";

const MOST_DRAWN = 4;

/** @param {number} number */
const who = (number) => mascot(view.seats[number - 1]);
const table = () => h("i.table-top");

/** @param {Child[]} parts */
const scene = (...parts) => h(".move", { "aria-hidden": "true" }, parts);

/** Those whose faces are not known are drawn face down. @param {{ many: number, cards: (string | null)[] }} some */
function drawn({ many, cards }) {
  const faces = cards.slice(0, many);
  if (many > MOST_DRAWN) return h("span.some", h("b", `${many}×`), cardBack());
  const backs = Array.from({ length: many - faces.length }, () => cardBack());
  return h("span.some", faces.map(card), backs);
}

/** @param {{ giver: number | null, taker: number | null, many: number, cards: (string | null)[] }} move */
export function handing(move, nobody = table) {
  const end = (/** @type {number | null} */ seat) => (seat ? who(seat) : nobody());
  return scene(end(move.giver), icon("next"), drawn(move), icon("next"), end(move.taker));
}

/** @param {Api["StepView"]} step */
export function stepPicture(step) {
  switch (step.kind) {
    case "level":
      return scene(step.counts.map((count, index) => h("span.some", who(index + 1), h("b", count))));
    case "stay":
    case "leave":
      return scene(drawn(step), icon("next"), table());
    case "lift-backs":
      return scene(cardBack(), icon("next"), stackSketch());
    case "clear":
    case "lift":
      return scene(table(), icon("next"), icon("hand"));
    case "shuffle":
      return scene(stackSketch(), icon("swap"), stackSketch());
    case "war":
      return scene(icon("swords"));
    case "no-move":
    case "points":
      return scene(icon("tick"));
    case "hand-any":
      return handing(step, () => h("b", "?"));
    case "lay-out-any":
      return scene(h("b", "?"), icon("next"), drawn(step), icon("next"), table());
    default:
      return handing(step);
  }
}
