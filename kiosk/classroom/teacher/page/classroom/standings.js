import { h } from "../dom.js";
import { signed } from "./words.js";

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
    ["Place", "Pupil", "Won", "Drew", "Lost", "Margin"],
    rows.map(({ place, pupil, won, drew, lost, margin }) => [place, pupil, won, drew, lost, signed(margin)]),
    ".standings",
  );
}
