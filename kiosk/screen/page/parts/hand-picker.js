// The keys that name one seat's cards: a rank for each, and then its colour if colours count.

import { h, redraw } from "../dom.js";
import { t } from "../words.js";
import { card, cardName, icon, rankLetter } from "./art.js";
import { button } from "./controls.js";

/** @param {string} rank @param {() => unknown} onclick */
export function rankKey(rank, onclick) {
  const attributes = { type: "button", "aria-label": cardName(rank), onclick };
  return h("button.button.rank", attributes, rank === "JOKER" ? icon("star") : rankLetter(rank));
}

/**
 * Fills `element`. `onPick` is given the seat's code, such as "3+4", or null while a card is missing.
 * @param {HTMLElement} element @param {Api["Taps"]} taps @param {(code: string | null) => unknown} onPick
 */
export function handPicker(element, { ranks, each, colours }, onPick) {
  const several = each > 1;
  /** @type {string[]} */
  let picked = [];
  /** Its colour is still to be picked. @type {string | null} */
  let rank = null;

  /** @param {string[]} cards */
  function hold(cards) {
    [picked, rank] = [cards, null];
    draw();
    onPick(picked.length === each ? picked.join("+") : null);
  }

  /** A card too many takes the last one's place. @param {string} code */
  const pick = (code) => hold([...picked.slice(0, each - 1), code]);

  /** @param {string} code */
  function ofRank(code) {
    const askColour = () => ((rank = code), draw());
    const key = rankKey(code, colours && code !== "JOKER" ? askColour : () => pick(code));
    key.classList.add("repeats");
    if (!several) key.setAttribute("aria-pressed", String(picked[0] === code));
    return key;
  }

  function draw() {
    const inColour = (/** @type {string} */ code) =>
      button(
        h("span", { "aria-hidden": "true" }, card(code)),
        cardName(code),
        () => pick(code),
        ".colour.bare.repeats",
      );
    const cards = Array.from({ length: each }, (_, index) => card(picked[index] ?? null));
    const rubOut = () => hold(rank ? picked : picked.slice(0, -1));
    redraw(
      element,
      rank ? [`${rank}R`, `${rank}B`].map(inColour) : ranks.map(ofRank),
      several && button(cards, t("Rub out"), rubOut, ".picked.bare.repeats"),
    );
  }

  element.classList.toggle("several", several);
  element.style.setProperty("--across", `${Math.max(4, Math.ceil(ranks.length / 2))}`);
  element.style.setProperty("--each", `${each}`);
  draw();
  return { clear: () => hold([]) };
}
