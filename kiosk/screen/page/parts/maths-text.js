// Sums as they are written at school.

import { h } from "../dom.js";
import { inContext } from "../words.js";

/** Each fraction stands over its bar, even one that is half typed. @param {string} text @returns {Child} */
export function maths(text) {
  return text.split(/(\S+\/\S*)/).map((part) => {
    const [over, under] = part.split("/");
    if (under === undefined) return part;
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
