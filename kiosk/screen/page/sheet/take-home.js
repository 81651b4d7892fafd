// Each child's page to take home, on a sheet of its own. Its words come from the server, in their language.

import { find, h } from "../dom.js";
import { key, ofChild, table } from "../parts/known-grid.js";
import { t } from "../words.js";
import { backButton, printButton } from "./buttons.js";

/** @param {Api["TakeHome"]} page */
function sheet({ language, name, title, praise, know, grid, signs, practise, game }) {
  const facts = (/** @type {string[]} */ some) =>
    some.length > 0 &&
    h(
      "ul.facts",
      some.map((fact) => h("li", fact)),
    );
  const known = grid && [
    h("b", grid.title),
    h(
      ".known-grid",
      { "--cells": grid.columns.length },
      table(grid, (fact) => ofChild(fact, signs)),
    ),
    key(grid, signs),
    h("small", grid.caption, " ", know.text),
  ];
  const steps = game.items.map((step) => h("li", step));
  return h(
    "article.paper.take-home",
    { lang: language, "--letters": name.length },
    h("header", h("h2", h("small", title), h("span", { translate: "no" }, name)), h("p", praise)),
    h(
      ".halves",
      (grid || know.items.length > 0) && h("section.know", h("h3", know.heading), known, facts(know.items)),
      h("section.practise", h("h3", practise.heading), facts(practise.items), h("p", practise.text)),
    ),
    h("section.game", h("h3", game.heading), h("p", game.text), h("ol", steps)),
  );
}

find("nav").append(backButton());
const response = await fetch(`../api/take-home${location.search}`).catch(() => null);
const body = await response?.json().catch(() => null);
if (response?.ok) {
  find("main").append(...body.map(sheet));
  find("nav").append(printButton());
} else {
  const trouble = body?.error ?? t("The table did not answer. Check that wartable is still running.");
  find("main").append(h("p.empty", { role: "alert" }, trouble));
}
