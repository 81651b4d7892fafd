// Icons, animals and cards, all from art.svg.

import { h, svg } from "../dom.js";
import { view } from "../view.js";
import { listed, nameOfCard, t, TOP_IT } from "../words.js";

const SUITS = [..."SHDC"];
/** @type {Record<string, string>} */
const COLOURS = { R: "red", B: "black" };
const LETTERED = [..."JQKA"];
/** How each kind of deck prints them, as the reader expects. @type {Record<Api["Language"], string>} */
export const DECK_LETTERS = { en: "JQKA", fr: "VDR1", de: "BDKA", nl: "BVHA", ru: "ВДКТ" };
// Pips in rows, as on dice, for a child who counts before reading numbers.
/** @type {Record<string, number[]>} */
const ROWS = {
  2: [2],
  3: [1, 2],
  4: [2, 2],
  5: [2, 1, 2],
  6: [3, 3],
  7: [2, 3, 2],
  8: [3, 2, 3],
  9: [3, 3, 3],
  10: [3, 4, 3],
};

/** Top It has no swords. @param {string} name */
export const icon = (name) =>
  svg("svg.icon", { "aria-hidden": "true" }, use(TOP_IT && name === "swords" ? "higher" : name));
/** @param {Seat} seat */
export const mascot = (seat) => svg("svg.mascot", { "aria-hidden": "true" }, use(seat.mascot));
export const crown = () => svg("svg.crown", { "aria-hidden": "true" }, use("crown"));
/** @param {Seat} seat */
export const crowned = (seat) => h("span.crowned", crown(), mascot(seat));

/** A card whose suit was not read is a rank alone, or has only a colour. @param {string} code */
function rankAndSuit(code) {
  return /[SHDCRB]$/.test(code) ? [code.slice(0, -1), code.slice(-1)] : [code, ""];
}

/** What the table's own deck has in the corner, whatever the reader's language. @param {string} rank */
export function rankLetter(rank) {
  // Not every page has a view, nor every view a table.
  return DECK_LETTERS[view?.table?.language ?? "en"][LETTERED.indexOf(rank)] ?? rank;
}

/** @param {string} code */
export function cardName(code) {
  return listed(code.split("+").map((one) => nameOfCard(one) ?? t("an unknown card")));
}

/**
 * A face such as "10H", "10R" or "10", or a question mark for null. One seat's several are "3H+4S".
 * @param {string | null} code @returns {HTMLElement | SVGElement}
 */
export function card(code) {
  const several = code?.split("+") ?? [];
  if (several.length > 1) return h("span.hand", several.map(card));
  if (!code || code === "?") return blank(cardName("?"), "plain", svg("text.unknown", { x: 50, y: 96 }, "?"));
  if (code === "JOKER") {
    return blank(
      cardName(code),
      "red",
      svg("text.word", { x: 50, y: 32, translate: "no" }, "JOKER"),
      use("star", 50, 86, 70),
    );
  }
  const [rank, suit] = rankAndSuit(code);
  if (!SUITS.includes(suit))
    return blank(
      cardName(code),
      COLOURS[suit] ?? "plain",
      svg("text.unknown", { x: 50, y: 96 }, rankLetter(rank)),
    );
  const index = [svg("text.rank", { x: 9, y: 38 }, rankLetter(rank)), use(suit, 79, 24, 25)];
  return blank(cardName(code), "HD".includes(suit) ? "red" : "black", index, middle(rank, suit));
}

export function cardBack(letter = "") {
  return blank(
    t("a card face down"),
    "back",
    svg("rect.pattern", { x: 8, y: 8, width: 84, height: 124, rx: 6 }),
    letter ? svg("text.unknown", { x: 50, y: 96 }, letter) : use("star", 50, 70, 46),
  );
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return use(suit, 50, 88, 66);
  if (LETTERED.includes(rank)) return use(rank, 50, 89, 86);
  const rows = ROWS[rank];
  const size = Number(rank) <= 4 ? 32 : rank === "10" ? 20 : 24;
  /** @type {(index: number, count: number, step: number) => number} */
  const place = (index, count, step) => (index - (count - 1) / 2) * step;
  return rows.map((pips, row) =>
    Array.from({ length: pips }, (_, pip) =>
      use(
        suit,
        50 + place(pip, pips, size * (rank === "5" ? 2 : 1.1)),
        89 + place(row, rows.length, Math.max(26, size * 1.15)),
        size,
      ),
    ),
  );
}

/** @param {string} label @param {string} ink @param {Child[]} content */
function blank(label, ink, ...content) {
  const paper = svg("rect.paper", { width: 100, height: 140, rx: 10 });
  return svg(`svg.card.${ink}`, { viewBox: "0 0 100 140", role: "img", "aria-label": label }, paper, content);
}

/** @param {string} name */
export function use(name, x = 0, y = 0, size = 0) {
  const place = size ? { x: x - size / 2, y: y - size / 2, width: size, height: size } : {};
  return svg("use", { href: `art.svg#${name}`, ...place });
}
