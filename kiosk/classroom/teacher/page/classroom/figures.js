// Scores and margins, as several screens write them.

import { LOCALE, inContext, listed } from "../words.js";

const withSign = new Intl.NumberFormat(LOCALE, { signDisplay: "exceptZero", useGrouping: false });

export const signed = (number) => withSign.format(number).replace("-", "−");

/** "Ada 27, Ben 25". */
export function score(names, counts) {
  const each = names.map((who, seat) => inContext("score", "{who} {count}", { who, count: counts[seat] }));
  return listed(each, "unit");
}
