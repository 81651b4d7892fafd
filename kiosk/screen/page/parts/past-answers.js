// One game's answers, for a parent.

import { address, get } from "../api.js";
import { h, redraw } from "../dom.js";
import { t } from "../words.js";
import { button, link } from "./controls.js";
import { dialog } from "./dialog.js";
import { grids, learners, recordingSheet } from "./learning.js";

/** @param {Api["Past"]} past */
export function pastAnswers({ number, learning }) {
  const sheet = address("games/{number}/answers.xlsx", { number });
  return h(
    ".stacked",
    learners(learning),
    grids(learning),
    h(".row", link("save", t("Export for Excel"), sheet), recordingSheet()),
  );
}

/** It stays empty for a game with no answers. @param {number} number */
export function answersButton(number) {
  const place = h("span");
  get("games/{number}", { number }, { quietly: true }).then((past) => {
    if (!past?.learning.learners.length) return;
    const show = () => dialog(t("Our answers"), () => pastAnswers(past));
    redraw(place, button("tick", t("Our answers"), show));
  });
  return place;
}
