// Which facts are known. Each standing has its own sign, so a grid can be read without colour.

import { h } from "../dom.js";
import { plural, t } from "../words.js";

/** @typedef {Api["KnownFact"]} Fact */
/** @typedef {"known" | "getting_there" | "coming_back" | "not_met"} Standing */
/** @typedef {Record<Standing, string>} Names */

/** @type {Names} */
const NAMES = {
  known: t("Known"),
  getting_there: t("Getting there"),
  coming_back: t("Coming back in warm-ups"),
  not_met: t("Not met yet"),
};
const MET = /** @type {const} */ (["known", "getting_there", "coming_back"]);

const standing = (/** @type {Fact} */ fact) => MET.find((one) => fact[one] > 0) ?? "not_met";
const sign = (/** @type {Standing} */ which) => h("i.standing", { "data-standing": which });

/** @param {Api["KnownGrid"][]} grids @param {number | null} pupils Of a class, or null for one child. */
export function knownGrids(grids, pupils) {
  const panel = (/** @type {Api["KnownGrid"]} */ grid) => {
    const show = (/** @type {Fact} */ fact) => (pupils === null ? ofChild(fact) : ofClass(fact, pupils));
    const item = (/** @type {Fact} */ fact) =>
      h("li", h("b", { "aria-hidden": "true" }, fact.fact), show(fact));
    const region = {
      tabindex: "0",
      role: "region",
      "aria-label": t("{game}, fact by fact", { game: grid.title }),
    };
    return h(
      "section.panel.stacked",
      { "data-kind": grid.kind },
      h("h2", grid.title),
      pupils === null ? key(grid) : h("p", t("How many pupils know each fact, out of {pupils}.", { pupils })),
      grid.rows.length > 0 && [h(".known-grid", region, table(grid, show)), h("small.quiet", grid.caption)],
      grid.listed.length > 0 && h("ul.fact-list.known-list", grid.listed.map(item)),
      grid.unlisted > 0 && h("p.quiet", plural("{n} more", "{n} more", { n: grid.unlisted })),
    );
  };
  return [
    h(".grids", grids.map(panel)),
    h("small.quiet", t("A fact is known once it is right first time on two different days since any miss.")),
  ];
}

/** What each sign means, and how many facts have it. @param {Api["KnownGrid"]} grid @param {Names} names */
export function key(grid, names = NAMES) {
  const entry = (/** @type {(typeof MET)[number]} */ one) =>
    h("li", sign(one), names[one], " ", h("b", { "data-figure": one }, grid[one]));
  return h("ul.known-key", MET.map(entry), grid.rows.length > 0 && h("li", sign("not_met"), names.not_met));
}

/** @param {Api["KnownGrid"]} grid @param {(fact: Fact) => Child} show */
export function table({ columns, rows }, show) {
  const top = columns.map((number) => h("th", { scope: "col" }, number));
  const row = (/** @type {Api["KnownRow"]} */ { number, cells }) =>
    h(
      "tr",
      number ? h("th", { scope: "row" }, number) : h("td"),
      cells.map((fact) => h("td", fact && show(fact))),
    );
  return h("table", h("tr", h("td"), top), rows.map(row));
}

/** @param {Fact} fact @param {Names} names */
export function ofChild(fact, names = NAMES) {
  const label = `${fact.fact}: ${names[standing(fact)]}`;
  const about = { role: "img", "aria-label": label, title: label, "data-fact": fact.fact };
  return h("i.standing", { ...about, "data-standing": standing(fact) });
}

/** It fills from the bottom, as more of the class know it. @param {Fact} fact @param {number} pupils */
function ofClass(fact, pupils) {
  const label = `${fact.fact}: ${MET.map((one) => `${NAMES[one]} ${fact[one]}`).join(", ")}`;
  const about = { role: "img", "aria-label": label, title: label, "data-fact": fact.fact };
  const met = standing(fact) !== "not_met";
  return h("b.knowers", { ...about, "--share": `${(100 * fact.known) / pupils}%` }, met && fact.known);
}
