// A maths flip, worked out: each seat's sum and its picture, with the signs that compare them.

import { h } from "../dom.js";
import { inLanguage, language, t, tagOf } from "../words.js";
import { card, crown, icon, mascot } from "./art.js";
import { maths } from "./maths-text.js";
import { pictures } from "./sum-pictures.js";

/** @type {Record<string, (sides: { left: string, right: string }) => string>} */
const SIGNS = {
  "<": (sides) => t("{left} is less than {right}", sides),
  "=": (sides) => t("{left} equals {right}", sides),
  ">": (sides) => t("{left} is more than {right}", sides),
};
const MARKS = { right: "tick", "second-try": "tick", missed: "eye", passed: "eye", unmarked: "what" };

/** @param {Seat} seat */
const named = (seat) => h(".score", h(".who", mascot(seat), h("b", seat.name)));

/**
 * @param {Api["FlipView"]} flip @param {Seat[]} seats
 * @param {(seat: Seat, index: number) => Child} foot Says whose each sum is.
 */
export function working({ working, cards, taker, gain, seats: showing }, seats, foot = named) {
  if (!working) return null;
  const drawn = pictures(working.sums);
  const panels = seats.map((seat, index) => {
    const place = working.sums.findIndex((one) => one.seat === index + 1);
    const [sum, takes] = [working.sums[place], taker === index + 1];
    return [
      sum?.sign && comparison(working.sums[place - 1], sum.sign, sum),
      h(
        `.worked.seat-${index + 1}${takes ? ".takes" : ""}`,
        h(
          "div",
          foot(seat, index),
          h(".own", cards[index] && card(cards[index]), sum?.ofTheCards && h("small", maths(sum.ofTheCards))),
          sum && h("p.sum", { "--length": sum.text.length, lang: langOf(sum) }, equation(sum)),
          sum && h(".explained", { lang: langOf(sum) }, drawn[place]),
          sum && markOf(sum),
          !sum && showing.includes(index + 1) && h("p.mark", icon("what"), t("I can't work these out")),
        ),
        takes && h(".taken", crown(), h("b", `+${gain}`)),
      ),
    ];
  });
  return h(`.working.for-${seats.length}${working.sums.every(endsInItsWorth) ? "" : ".in-full"}`, panels);
}

/** @param {Api["Sum"]} sum */
const langOf = ({ locale }) => locale && tagOf(locale);

/** @param {Api["Sum"]} sum */
export function markOf(sum) {
  const { mark } = sum;
  return mark && h(`p.mark.${mark.verdict}`, { lang: langOf(sum) }, icon(MARKS[mark.verdict]), mark.text);
}

/** The answer stands out from the rest. @param {Api["Sum"]} sum */
export function equation({ text, value, picture, gap, locale }) {
  const words = text.split(" ");
  const at = gap !== null ? 2 * gap : picture === "bond" ? 2 : words.lastIndexOf(value);
  const [before, after] = [
    [...words.slice(0, at), ""],
    ["", ...words.slice(at + 1)],
  ].map((some) => some.join(" "));
  return inLanguage(locale ?? language(), () =>
    at < 0 ? maths(text) : [maths(before), h("b", maths(words[at])), maths(after)],
  );
}

/** Otherwise a bare sign would seem to compare the wrong numbers. @param {Api["Sum"]} sum */
const endsInItsWorth = ({ text, worth, picture, ofTheCards }) =>
  !ofTheCards && picture !== "bond" && text.split(" ").at(-1) === worth;

/** @param {Api["Sum"]} left @param {string} sign @param {Api["Sum"]} right */
function comparison(left, sign, right) {
  const side = (/** @type {Api["Sum"]} */ { worth }) => h("span", maths(worth));
  const label = SIGNS[sign]({ left: left.worth, right: right.worth });
  return h(".compares", h("p", { role: "img", "aria-label": label }, side(left), h("b", sign), side(right)));
}
