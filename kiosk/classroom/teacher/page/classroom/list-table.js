// A class list as a table, on which the teacher ticks the columns and rows that hold names.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, choice } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { complain } from "../parts/messages.js";
import { many } from "./words.js";

/** @type {[boolean, string][]} */
const LAYOUTS = [
  [false, "One pupil a row"],
  [true, "Each ticked cell is a pupil"],
];

/** @param {string} file In base64. @returns {Promise<string[] | null>} Null if refused, or given up. */
export async function tickNames(file) {
  let list = await post("class/table", { file });
  if (!list) return null;
  const body = h(".stacked.ticking");
  let asked = Promise.resolve();
  // One change at a time, each made to the answer to the last, so that quick ticks are all kept.
  const change = (ticks) =>
    (asked = asked.then(async () => {
      const answer = await post("class/table", { file, reading: list.reading, ...ticks(list) });
      list = answer ?? list;
      draw();
    }));
  const draw = () => {
    const scrolled = body.querySelector(".wide")?.scrollLeft ?? 0;
    redraw(body, content(list, change));
    body.querySelector(".wide").scrollLeft = scrolled;
  };
  draw();
  return dialog("Tick the names", (close) => {
    const keep = () =>
      asked.then(() =>
        list.names.flat().length > 0 ? close(list.names.flat()) : complain("No name is ticked."),
      );
    return [body, h(".bottom.stuck", button("tick", "Keep these names", keep, ".gold"))];
  });
}

function content(list, change) {
  const found = list.names.flat().length;
  const leftOut = list.names.filter((names) => names.length === 0).length;
  const legend = list.sheets ? "Sheet" : "If accents look wrong, try";
  const readings = list.readings.map((title) =>
    h("option", { value: title, selected: title === list.reading }, title),
  );
  const onchange = ({ target }) => change(() => ({ reading: target.value }));
  return [
    readings.length > 1 && h("label.row", legend, h("select.field", { onchange }, readings)),
    h(
      "p",
      { role: "status" },
      h("b", `I found ${many(found, "name")}. `),
      leftOut > 0 && `${many(leftOut, "row")} ${leftOut === 1 ? "is" : "are"} left out. `,
      list.cells[0].length > 1 && !list.each && "Columns are joined in the order that you tick them.",
    ),
    list.doubt && h(".message", icon("what"), h("p", `${list.doubt} Check the ticks.`)),
    list.cells[0].length > 1 &&
      choice("The list has", LAYOUTS, list.each, (each) => change(() => ({ each })), ".inline"),
    h(".wide", { tabindex: "0", role: "region", "aria-label": "The list" }, table(list, change)),
  ];
}

function table({ cells, columns, rows, names }, change) {
  const tick = (kind, at, label, checked) => {
    const onchange = ({ target }) =>
      change((list) => {
        const ticked = [...list[kind].filter((other) => other !== at), ...(target.checked ? [at] : [])];
        return { each: list.each, columns: list.columns, rows: list.rows, [kind]: ticked };
      });
    return h("input", { type: "checkbox", "aria-label": label, checked, onchange });
  };
  const heading = (_, at) => {
    const box = tick("columns", at, `Column ${at + 1}`, columns.includes(at));
    return h("th", { scope: "col" }, h("label", box, `Column ${at + 1}`));
  };
  const row = (texts, at) =>
    h(
      "tr",
      h("td", h("label", tick("rows", at, `Row ${at + 1}`, rows.includes(at)))),
      h("td", names[at].length > 0 ? names[at].map((name) => h("b", name)) : h("span.quiet", "Left out")),
      texts.map((text, column) =>
        h(rows.includes(at) && columns.includes(column) ? "td.ticked" : "td", text),
      ),
    );
  const fixed = ["Row", "Pupil"].map((text) => h("th", { scope: "col" }, text));
  return h("table.sheet", h("thead", h("tr", fixed, cells[0].map(heading))), h("tbody", cells.map(row)));
}
