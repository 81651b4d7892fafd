// What the pupils answered on one day, and what they said instead.

import { get } from "../api.js";
import { h } from "../dom.js";
import { grids, learners, recordingSheet } from "../parts/learning.js";
import { LOCALE, inContext, t } from "../words.js";
import { exportLinks, picker, report } from "./reports.js";

const NONE_YET = t(
  "No answers yet. Choose a maths game under Rules. A table's answers come when its game ends.",
);

export function answers() {
  let [chosen, chosenPage] = [null, 0];

  async function ask() {
    const days = await get("answers/days");
    if (!days?.length) return days && { days };
    const day = days.includes(chosen) ? chosen : days[0];
    const learning = await get("answers/page", { day, page: chosenPage });
    return learning && { ...learning, day, days };
  }

  function draw({ day, days, page, pages, ...learning }, reload) {
    if (!day) return [h(".row", recordingSheet()), h("p.quiet", NONE_YET)];
    const pick = (one) => {
      chosen = one;
      reload();
    };
    const turn = (one) => {
      chosenPage = Number(one);
      reload();
    };
    const spans = pages.map((names, one) => [one, [...new Set(names)].join(" – ")]);
    const options = days.map((one) => [one, dated(one)]);
    return [
      h(
        ".row",
        picker(inContext("before a choice of days", "Answers of"), options, day, pick),
        exportLinks(day),
        recordingSheet(),
      ),
      grids(learning),
      h(
        "section.panel.stacked",
        h("h2", t("Each pupil")),
        spans.length > 1 && h(".row", picker(t("Each pupil"), spans, page, turn)),
        learners(learning),
      ),
    ];
  }

  return report(ask, draw);
}

const dated = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(LOCALE, {
    weekday: "short",
    day: "numeric",
    month: "short",
  });
