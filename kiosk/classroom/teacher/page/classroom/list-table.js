// A class list before it is kept: its doubts, a table to tick, and then the names and the rows left out.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, choice } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { complain } from "../parts/messages.js";
import { inContext, plural, t } from "../words.js";

document.head.append(h("link", { rel: "stylesheet", href: "classroom/list-table.css" }));

/** @type {[boolean, string][]} */
const LAYOUTS = [
  [false, t("One pupil a row")],
  [true, t("Each ticked cell is a pupil")],
];

/**
 * @param {object} request What was sent to `class/table`. @param list What it answered.
 * @returns {Promise<string[] | null>} Null if given up.
 */
export function checkNames(request, list) {
  const [top, ticks, outcome] = [h(".stacked"), h(".stacked"), h(".stacked")];
  const table = h(
    "details",
    { open: Boolean(list.doubt) },
    h("summary", t("Choose rows and columns")),
    ticks,
  );
  /** What the teacher has chosen. The rest is guessed afresh to suit it. */
  let chosen = {};
  let asked = Promise.resolve();
  // One change at a time, each made to the answer to the last, so that quick ticks are all kept.
  const change = (choose) =>
    (asked = asked.then(async () => {
      const next = choose(chosen, list);
      const answer = await post("class/table", { ...request, ...next });
      if (answer) [chosen, list] = [next, answer];
      if (list.doubt) table.open = true;
      draw();
    }));
  const draw = () => {
    const { scrollLeft = 0, scrollTop = 0 } = ticks.querySelector(".wide") ?? {};
    redraw(top, doubts(list), readings(list, change));
    redraw(ticks, layout(list, change), sheet(list, change));
    ticks.querySelector(".wide").scrollTo(scrollLeft, scrollTop);
    redraw(outcome, names(list), leftOut(list, change));
  };
  draw();
  return dialog(t("Check the names"), (close) => {
    const keep = () =>
      asked.then(() =>
        list.pupils.length > 0 ? close(list.names.flat()) : complain(t("No name is ticked.")),
      );
    // Keep comes last, so that nobody reaches it without passing what it keeps.
    return [
      h(".stacked.list-check", top, table, outcome),
      h(".bottom", button("tick", t("Keep these names"), keep, ".gold")),
    ];
  });
}

function doubts(list) {
  const each = list.doubts.map((doubt) => h("p", doubt));
  return each.length > 0 && h(".message", { role: "status" }, icon("what"), h("div", each));
}

/** The sheet or the encoding. An encoding matters only to the names that have accents. */
function readings(list, change) {
  if (list.readings.length < 2 || !(list.sheets || list.accented.length > 0 || list.doubt)) return null;
  const option = (value, at) =>
    h("option", { value, selected: value === list.reading }, list.readingLabels[at]);
  const onchange = ({ target }) =>
    change((chosen) => ({ ...(list.sheets ? {} : chosen), reading: target.value }));
  const legend = list.sheets ? inContext("of a workbook", "Sheet") : t("If these look wrong, try");
  return [
    list.accented.length > 0 && nameList(t("Names with accents"), list.accented),
    h("label.row", legend, h("select.field", { onchange }, list.readings.map(option))),
  ];
}

function layout(list, change) {
  const onChoose = (each) => change(({ reading }) => ({ reading, each }));
  return (
    list.cells[0].length > 1 && [
      choice(
        inContext("before a choice of layouts", "The list has"),
        LAYOUTS,
        list.each,
        onChoose,
        ".inline",
      ),
      !list.each && h("p.quiet", t("Columns are joined in the order that you tick them.")),
    ]
  );
}

function sheet({ cells, columns, rows, names }, change) {
  const tick = (kind, at, label, checked) => {
    const onchange = ({ target }) =>
      change((chosen, list) => {
        const ticked = [...list[kind].filter((other) => other !== at), ...(target.checked ? [at] : [])];
        return { ...chosen, [kind]: ticked };
      });
    return h("input", { type: "checkbox", "aria-label": label, checked, onchange });
  };
  const heading = (_, at) => {
    const label = t("Column {number}", { number: at + 1 });
    const box = tick("columns", at, label, columns.includes(at));
    return h("th", { scope: "col" }, h("label", box, label));
  };
  const row = (texts, at) =>
    h(
      "tr",
      h("td", h("label", tick("rows", at, t("Row {number}", { number: at + 1 }), rows.includes(at)))),
      h(
        "td",
        names[at].length > 0
          ? names[at].map((name) => h("b", name))
          : h("span.quiet", inContext("a row of a list", "Left out")),
      ),
      texts.map((text, column) =>
        h(rows.includes(at) && columns.includes(column) ? "td.ticked" : "td", { translate: "no" }, text),
      ),
    );
  const fixed = [inContext("of a list", "Row"), t("Pupil")].map((text) => h("th", { scope: "col" }, text));
  return h(
    ".wide",
    { tabindex: "0", role: "region", "aria-label": t("The list") },
    h("table.sheet", h("thead", h("tr", fixed, cells[0].map(heading))), h("tbody", cells.map(row))),
  );
}

function names({ pupils }) {
  const shown = pupils.length > 0 && t("The projector will show:");
  return [
    h(
      "p",
      { role: "status" },
      h("b", plural("I found {n} name.", "I found {n} names.", { n: pupils.length })),
      " ",
      shown,
    ),
    shown && nameList(t("Names on the projector"), pupils),
  ];
}

function leftOut({ leftOut: rows, cells, columns, doubt }, change) {
  const putIn = (at) => change((chosen, list) => ({ ...chosen, rows: [...list.rows, at] }));
  const row = ({ row: at, reason }) =>
    h(
      "li",
      h("span", reason),
      doubt &&
        columns.some((column) => cells[at][column]) &&
        button("plus", t("This is a pupil"), () => putIn(at)),
    );
  return (
    rows.length > 0 && [
      h("p", h("b", plural("{n} row is left out:", "{n} rows are left out:", { n: rows.length }))),
      h("ul.left-out", { "aria-label": t("Rows left out") }, rows.map(row)),
    ]
  );
}

function nameList(label, names) {
  return h(
    "ul.name-list",
    { "aria-label": label },
    names.map((name) => h("li", { dir: "auto" }, name)),
  );
}
