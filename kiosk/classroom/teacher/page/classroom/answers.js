// What the pupils' answers in maths games come to, for one day or for all.

import { address, get } from "../api.js";
import { h, redraw } from "../dom.js";
import { choice, link } from "../parts/controls.js";
import { grids, learners, recordingSheet } from "../parts/learning.js";
import { live } from "../view.js";
import { LOCALE, inContext, t } from "../words.js";

const NONE_YET = t(
  "No answers yet. Choose a maths game under Rules. A table's answers come when its game ends.",
);

export function answers() {
  const report = h(".stacked");
  let [day, asked, drawn] = [null, 0, ""];

  async function load() {
    const mine = (asked += 1);
    const learning = await get("answers", day && { day });
    if (!learning || mine !== asked) return;
    if (day && !learning.days.includes(day)) return pick(null);
    const key = JSON.stringify([day, learning]);
    if (key !== drawn) redraw(report, draw(learning));
    drawn = key;
  }

  function pick(chosen) {
    day = chosen;
    void load();
  }

  function draw(learning) {
    if (learning.learners.length === 0) return [h(".row", recordingSheet()), h("p.quiet", NONE_YET)];
    const sheet = (name) => address(`answers/${name}.xlsx`, day ? { day } : {});
    const days = [
      [null, inContext("answers of all days together", "Every day")],
      ...learning.days.map((one) => [one, dated(one)]),
    ];
    return [
      h(
        ".row",
        link("save", t("Export each pupil"), sheet("pupils"), ".gold"),
        link("save", t("Export each fact"), sheet("facts")),
        recordingSheet(),
      ),
      learning.days.length > 1 && choice(inContext("before a choice of days", "Answers of"), days, day, pick),
      grids(learning),
      h("section.panel.stacked", h("h2", t("Each pupil")), learners(learning)),
    ];
  }

  const follow = live(
    h("span", { hidden: true }),
    (now) => now.revision,
    () => void load(),
  );
  return [report, follow];
}

const dated = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(LOCALE, {
    weekday: "short",
    day: "numeric",
    month: "short",
  });
