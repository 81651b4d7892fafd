import { h } from "../dom.js";
import { inContext, t } from "../words.js";
import { signed } from "./figures.js";

export function sheet(headings, rows, look) {
  const row = (cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", cell)),
    );
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return h(`table.sheet${look}`, h("thead", head), h("tbody", rows.map(row)));
}

export function standings(rows) {
  return sheet(
    [
      inContext("in the standings", "Place"),
      t("Pupil"),
      inContext("games, over a column", "Won"),
      inContext("games, over a column", "Drew"),
      inContext("games, over a column", "Lost"),
      inContext("of cards, over a column", "Margin"),
    ],
    rows.map(({ place, pupil, won, drew, lost, margin }) => [place, pupil, won, drew, lost, signed(margin)]),
    ".standings",
  );
}
