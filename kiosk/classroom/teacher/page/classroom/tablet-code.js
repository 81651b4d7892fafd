// The code that a tablet scans, and the address that it may type instead.

import { get } from "../api.js";
import { h, redraw } from "../dom.js";
import { live } from "../view.js";
import { around, listed, numeral, plural, t } from "../words.js";

document.head.append(h("link", { rel: "stylesheet", href: "classroom/tablet-code.css" }));

export function tabletCode() {
  return live(
    h(".tablet-code"),
    (now) => now.waysIn.link,
    (link, element) => void (link && show(element)),
  );
}

/** For the tables whose tablets must scan the code again. */
export function unclaimedNote(numbers) {
  const text = plural(
    "Table {tables}: scan the code again, and tap your table's number.",
    "Tables {tables}: scan the code again, and tap your table's number.",
    { n: numbers.length, tables: listed(numbers.map(numeral)) },
  );
  return numbers.length > 0 && h("p", text);
}

async function show(element) {
  const offer = await get("tablets", {}, { quietly: true });
  if (!offer?.link) return;
  redraw(
    element,
    h("img", { src: offer.code, alt: t("A QR code of the address below") }),
    h(
      "p",
      around(t("On each tablet, scan this or type {address}"), {
        address: h("b", { translate: "no" }, offer.address),
      }),
    ),
  );
}
