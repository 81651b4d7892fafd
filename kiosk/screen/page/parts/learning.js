// What the children's answers come to. A parent's page and the teacher's draw the same report.

import { h } from "../dom.js";
import { inContext, plural, t } from "../words.js";
import { link } from "./controls.js";

const FIGURES = /** @type {const} */ ([
  ["tried", t("Tried")],
  ["right", t("Right first time")],
  ["second_try", t("Second try")],
  ["missed", t("Missed")],
]);
const SHOWN_AT_FIRST = 6;

export const recordingSheet = () => link("book", t("Recording sheet"), "sheet/index.html");

/** @param {Api["Learning"]} learning */
export function learners({ learners, unmarked }) {
  const heading = (/** @type {string} */ text) => h("th", { scope: "col" }, text);
  const row = (/** @type {Api["Learner"]} */ { name, tally, facts }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      FIGURES.map(([key, label]) => h("td.figure", { "data-label": label }, tally[key])),
      h("td", toPractise(facts.filter(({ said }) => said.length > 0))),
    );
  return [
    h(
      "table.learners",
      h("thead", h("tr", [t("Who"), ...FIGURES.map(([, label]) => label), t("To practise")].map(heading))),
      h("tbody", learners.map(row)),
    ),
    unmarked > 0 &&
      h(
        "p.quiet",
        t("Not counted, because the camera was not sure of the cards: {count}.", { count: unmarked }),
      ),
  ];
}

/** @param {Api["FactTally"][]} facts */
function toPractise(facts) {
  const list = (/** @type {Api["FactTally"][]} */ some) =>
    h(
      "ul.fact-list",
      some.map(({ fact, said }) =>
        h("li", h("b", fact), " ", h("small", t("said {answers}", { answers: said.join("; ") }))),
      ),
    );
  const more = facts.slice(SHOWN_AT_FIRST);
  return [
    facts.length > 0 && list(facts.slice(0, SHOWN_AT_FIRST)),
    more.length > 0 &&
      h("details", h("summary", plural("{n} more", "{n} more", { n: more.length })), list(more)),
  ];
}

/** @param {Api["Learning"]} learning */
export function grids({ grids }) {
  return h(".grids", grids.map(grid));
}

/** @param {Api["Grid"]} grid */
function grid({ title, caption, columns, rows, hardest }) {
  const row = (/** @type {Api["Row"]} */ { number, cells }) =>
    h("tr", number ? h("th", { scope: "row" }, number) : h("td.corner-cell"), cells.map(cell));
  const top = columns.map((number) => h("th", { scope: "col" }, number));
  const fact = (/** @type {Api["FactTally"]} */ { fact, tally }) =>
    h(
      "li",
      h("b", fact),
      " ",
      h(
        "small",
        plural("({n} of {tried} got it wrong)", "({n} of {tried} got it wrong)", {
          n: tally.slips,
          tried: tally.tried,
        }),
      ),
    );
  return h(
    "section.panel.stacked",
    h("h2", title),
    hardest.length > 0
      ? h("ul.fact-list", { "aria-label": t("The hardest facts") }, hardest.map(fact))
      : h("p", t("Every answer was right first time.")),
    h(
      ".fact-grid",
      { tabindex: "0", role: "region", "aria-label": t("{game}, fact by fact", { game: title }) },
      h("table", h("tr", h("td.corner-cell"), top), rows.map(row)),
    ),
    h("small.quiet", caption, " ", t("“1 of 3” means that one answer in three was not right first time.")),
  );
}

/** @param {Api["Tally"] | null} tally */
function cell(tally) {
  if (!tally) return h("td");
  if (tally.slips === 0)
    return h(
      "td.known",
      { title: plural("All {n} right first time", "All {n} right first time", { n: tally.tried }) },
      "✓",
    );
  const look = 2 * tally.slips > tally.tried ? "hard" : "shaky";
  return h(
    `td.${look}`,
    h("b", tally.slips),
    " ",
    h("small", inContext("the second line of: 1 of 3", "of {tried}", { tried: tally.tried })),
  );
}
