// The standings, the wars, and every game; exporting them, and deleting them.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, link } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { live } from "../view.js";
import { sheet, signed, standings } from "./standings.js";
import { warsChart } from "./wars-chart.js";

export function results() {
  // Where one and a half is written 1,5, Excel expects semicolons.
  const separator = (1.5).toLocaleString().includes(",") ? ";" : ",";
  const tools = h(
    ".row",
    link("save", "Export for Excel", `api/results.csv?${new URLSearchParams({ separator })}`, ".gold"),
    button("bin", "Delete the class", deleteClass),
  );
  const ranked = live(
    h("section.panel.stacked"),
    (now) => now.standings,
    (rows) => [
      h("h2", "Standings"),
      rows.length ? standings(rows) : h("p.quiet", "No game has finished yet."),
    ],
  );
  const wars = live(
    h("section.panel.stacked"),
    (now) => now.wars,
    (totals) => [h("h2", "Wars per flip"), warsChart(totals)],
  );
  return [tools, h(".columns", ranked, wars), everyGame()];
}

function everyGame() {
  const list = h(".wide", { tabindex: "0", role: "region", "aria-label": "Every game" });
  const cells = ({ round, pupil, opponents, outcome, cards, margin }) => [
    round,
    pupil,
    opponents.join(" & "),
    outcome,
    cards,
    signed(margin),
  ];
  const headings = ["Round", "Pupil", "Against", "Result", "Cards", "Margin"];
  const pick = (now) => [now.resultsIn, now.standings, now.round?.phase];
  return live(h("section.panel.stacked"), pick, () => {
    get("results").then((scores) => scores && redraw(list, sheet(headings, scores.map(cells))));
    return [h("h2", "Every game"), list];
  });
}

async function deleteClass() {
  const text =
    "The names and every result are deleted here. Each table deletes the class's games and photos too, now or when it next connects.";
  if (await confirm("Delete the class?", text, "bin", "Delete for good")) await post("class/delete");
}
