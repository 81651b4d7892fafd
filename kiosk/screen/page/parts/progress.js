// Progress over the weeks, of one child or of a class. A parent's page and the teacher's draw the same report.

import { h } from "../dom.js";
import { t } from "../words.js";
import { link } from "./controls.js";
import { knownGrids } from "./known-grid.js";
import { weekByWeek } from "./weeks.js";

/** `ofClass` shows how many pupils know each fact. @param {Api["Progress"]} progress */
export function progressReport({ children, tried, right, weeks, grids }, { ofClass = false } = {}) {
  if (tried === 0) return h("p.quiet", t("No answers yet. They come from the maths games."));
  const known = grids.reduce((sum, grid) => sum + grid.known, 0);
  const comingBack = grids.reduce((sum, grid) => sum + grid.coming_back, 0);
  const figure = (/** @type {string} */ key, /** @type {string} */ label, /** @type {number} */ value) =>
    h(".panel", h("dt", label), h("dd", { "data-figure": key }, value));
  return h(
    ".stacked.progress",
    h(
      "dl.totals",
      figure("tried", t("Tried"), tried),
      figure("right", t("Right first time"), right),
      !ofClass && figure("known", t("Known"), known),
      !ofClass && figure("coming_back", t("Coming back in warm-ups"), comingBack),
    ),
    weekByWeek(weeks),
    knownGrids(grids, ofClass ? children : null),
  );
}

/** With no id, it is for the whole class. @param {string} [id] */
export function takeHomeLink(id) {
  const label = id ? t("Page to take home") : t("Pages to take home");
  return link("book", label, `sheet/take-home.html${id ? `?child=${id}` : ""}`);
}
