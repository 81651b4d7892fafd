import { h } from "../dom.js";

export const signed = (number) => (number > 0 ? `+${number}` : String(number ?? "").replace("-", "−"));

/** The second cell of each row is a name. */
export function sheet(headings, rows) {
  const row = (cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", cell)),
    );
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table.sheet", h("thead", head), h("tbody", rows.map(row)));
}

export function standings(rows) {
  return sheet(
    ["Place", "Pupil", "Won", "Drew", "Lost", "Margin"],
    rows.map(({ place, pupil, won, drew, lost, margin }) => [place, pupil, won, drew, lost, signed(margin)]),
  );
}
