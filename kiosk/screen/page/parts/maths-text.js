// Sums as they are written at school.

import { h } from "../dom.js";
import { inContext, language, tagOf } from "../words.js";

/** By language and not by region, as in the sums that the table sends. */
export const decimalSign = () => (0.5).toLocaleString(tagOf(language()))[1];

/** Each fraction stands over its bar, even one that is half typed. A decimal gets the reader's sign. @param {string} text @returns {Child} */
export function maths(text) {
  return text.split(/(\S+\/\S*)/).map((part) => {
    const [over, under] = part.split("/");
    if (under === undefined) return part.replace(/(\d)\.(?=\d|$)/g, (_, digit) => digit + decimalSign());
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
