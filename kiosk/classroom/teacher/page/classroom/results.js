// The standings, the wars, and every game; exporting them, and deleting them.

import { address, get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, link } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { SEPARATOR } from "../parts/learning.js";
import { live } from "../view.js";
import { changeResult } from "./decide.js";
import { yetToDelete } from "./deleting.js";
import { sheet, standings } from "./standings.js";
import { warsChart } from "./wars-chart.js";
import { capital, many, score } from "./words.js";

export function results() {
  const tools = h(
    ".row",
    link("save", "Export for Excel", address("results.csv", { separator: SEPARATOR }), ".gold"),
    button("bin", "Delete the class", deleteClass),
  );
  const ranked = live(
    h("section.panel.stacked"),
    (now) => [now.standings, now.toCheck.length],
    ([rows, waiting]) => [
      h("h2", "Standings"),
      rows.length
        ? standings(rows)
        : h("p.quiet", waiting ? "No game counts yet." : "No game has finished yet."),
      waiting > 0 && link("eye", `${many(waiting, "result")} to check`, "#"),
    ],
  );
  const wars = live(
    h("section.panel.stacked"),
    (now) => now.wars,
    (totals) => [h("h2", "Wars per flip"), warsChart(totals)],
  );
  return [tools, yetToDelete(), h(".columns", ranked, wars), everyGame()];
}

function everyGame() {
  const list = h(".wide", { tabindex: "0", role: "region", "aria-label": "Every game" });
  const cells = (game) => {
    const { round, table, names, rules, counts, winner, excuse, corrected, changes } = game;
    const outcome = excuse ? capital(excuse) : winner ? `${names[winner - 1]} won` : "A draw";
    const label = ["Change", h("span.unseen", ` round ${round}, table ${table}`)];
    return [
      round,
      table,
      counts.length > 0 ? score(names, counts) : names.join(", "),
      [outcome, corrected && !excuse && h("span.quiet", " (corrected)")],
      changes.length || "",
      rules,
      button("dials", label, () => changeResult(game), ".plain"),
    ];
  };
  const headings = ["Round", "Table", "Pupils", "Result", "Changes", "Rules", h("span.unseen", "Change")];
  let asked = 0;
  const load = async () => {
    const mine = (asked += 1);
    const games = await get("results/games");
    const newestFirst = games?.sort((one, other) => other.round - one.round);
    if (games && mine === asked) redraw(list, sheet(headings, newestFirst.map(cells), ".every-game"));
  };
  const follow = live(
    h("span", { hidden: true }),
    (now) => now.revision,
    () => void load(),
  );
  return h("section.panel.stacked", h("h2", "Every game"), list, follow);
}

async function deleteClass() {
  const text =
    "The names, results and answers are deleted here. Each table deletes the class's games and photos too, now or when it next connects.";
  if (await confirm("Delete the class?", text, "bin", "Delete for good")) await post("class/delete");
}
