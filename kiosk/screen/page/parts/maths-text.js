// Sums as they are written at school.

import { h } from "../dom.js";
import { inContext, LANGUAGE } from "../words.js";

/** By language and not by region, as in the sums that the table sends. */
export const DECIMAL_SIGN = new Intl.NumberFormat(LANGUAGE).format(0.5)[1];

/** Each fraction stands over its bar, even one that is half typed. A decimal gets the reader's sign. @param {string} text @returns {Child} */
export function maths(text) {
  return text.split(/(\S+\/\S*)/).map((part) => {
    const [over, under] = part.split("/");
    if (under === undefined) return part.replace(/(\d)\.(?=\d|$)/g, `$1${DECIMAL_SIGN}`);
    return h(
      "span.fraction",
      {
        role: "img",
        "aria-label": inContext("a fraction", "{top} over {bottom}", { top: over, bottom: under }),
      },
      h("span", over),
      h("span", under),
    );
  });
}
