// Pictures of play, for the lesson and for the little ones' rules.

import { h } from "../dom.js";
import { inContext, TOP_IT } from "../words.js";
import { card, cardBack, crown, icon, mascot } from "./art.js";
import { ANIMALS } from "./seats.js";

const letters = () => [
  ...(TOP_IT ? "123" : inContext("three letters or digits, one for each card laid face down", "WAR")),
];

/** @param {(string | null)[]} cards @param {number | null} [taker] */
export function flipSketch([first, second], taker) {
  /** @param {string | null} code @param {number} seat */
  const played = (code, seat) =>
    h(`.dealt${taker === seat ? ".takes" : taker ? ".loses" : ""}`, card(code), taker === seat && crown());
  return [
    mascot(ANIMALS[0]),
    played(first, 1),
    taker ? icon(taker === 1 ? "back" : "next") : h("b", "="),
    played(second, 2),
    mascot(ANIMALS[1]),
  ];
}

/** Three are counted down with their letters. @param {number} many */
export function faceDown(many, spelled = many === 3) {
  return Array.from({ length: many }, (_, index) => cardBack(spelled ? letters()[index] : ""));
}

/** @param {Child[]} under */
export const stackSketch = (...under) => h(".pile", under, cardBack(), cardBack(), cardBack());
