// Progress over the weeks: of the class at #progress, and of one pupil at #progress/ID.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { button, go } from "../parts/controls.js";
import { editLevel, levelName, moveUpOffer } from "../parts/level-editor.js";
import { progressReport, takeHomeLink } from "../parts/progress.js";
import { WEEK_HEADINGS, weekCells } from "../parts/weeks.js";
import { live, view } from "../view.js";
import { inContext, t } from "../words.js";
import { exportLinks, picker, report } from "./reports.js";

const TOTALS = { known: t("Known"), coming_back: t("Coming back in warm-ups") };

const listed = (id) => view.pupils.find((pupil) => pupil.id === id);
const setLevel = (id, level) => post("class/level", { pupils: [id], ...level });

export function progress() {
  const id = listed(location.hash.split("/")[1])?.id;
  const choose = (chosen) => go(chosen ? `#progress/${chosen}` : "#progress");
  const tools = live(
    h(".row"),
    (now) => [now.pupils.map((pupil) => [pupil.id, pupil.name]), listed(id)?.level],
    ([pupils, level]) =>
      pupils.length > 0 && [
        picker(t("Whose progress"), [["", t("The whole class")], ...pupils], id ?? "", choose),
        takeHomeLink(id),
        level && button("dials", t("Level: {level}", { level: levelName(level) }), () => changeLevel(id)),
      ],
  );
  return [tools, id ? ofPupil(id) : ofClass()];
}

async function changeLevel(id) {
  const { name, level } = listed(id);
  const chosen = await editLevel(name, { level });
  if (chosen) await setLevel(id, chosen.level);
}

function ofPupil(id) {
  const offer = live(
    h("div"),
    () => listed(id),
    (pupil) => {
      if (!pupil) return go("#progress");
      return pupil.suggestion && moveUpOffer(pupil.name, pupil.suggestion, (next) => setLevel(id, next));
    },
  );
  const ask = async () => listed(id) && get("progress", { child: id });
  return [offer, report(ask, (got) => progressReport(got))];
}

function ofClass() {
  const ask = async () => {
    const got = await get("progress");
    return got && { ...got, pupils: got.pupils.map((row) => ({ level: {}, ...listed(row.id), ...row })) };
  };
  const draw = (got) => [
    progressReport(got, { ofClass: true }),
    got.tried > 0 && [eachPupil(got.pupils), h(".row", exportLinks())],
  ];
  return report(ask, draw);
}

function eachPupil(pupils) {
  const headings = [t("Who"), ...WEEK_HEADINGS, ...Object.values(TOTALS), t("Level")];
  const top = headings.map((text) => h("th", { scope: "col" }, text));
  return h(
    "section.panel.stacked",
    h("h2", t("Each pupil's latest week")),
    h("table.figures.pupil-rows", h("thead", h("tr", top)), h("tbody", pupils.map(row))),
  );
}

function row(pupil) {
  const { id, name, week, level, suggestion } = pupil;
  const total = ([key, label]) => h("td", { "data-figure": key, "data-label": label }, pupil[key]);
  const next = suggestion && [
    h("small", t("Next: {level}", { level: levelName(suggestion) })),
    button("star", inContext("to the next level", "Move up"), () => setLevel(id, suggestion)),
  ];
  return h(
    "tr",
    { "data-pupil": id },
    h("th", { scope: "row" }, h("a", { href: `#progress/${id}`, translate: "no" }, name)),
    week ? weekCells(week) : WEEK_HEADINGS.map(() => h("td")),
    Object.entries(TOTALS).map(total),
    h("td", h(".level-now", h("p", levelName(level), next?.[0]), next?.[1])),
  );
}
