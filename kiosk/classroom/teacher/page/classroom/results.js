// The standings, the wars, and every game, and exporting them.

import { address, get } from "../api.js";
import { h } from "../dom.js";
import { button, link } from "../parts/controls.js";
import { live, view } from "../view.js";
import { inContext, listed, plural, t } from "../words.js";
import { changeResult } from "./decide.js";
import { yetToDelete } from "./deleting.js";
import { EXCUSES } from "./excuses.js";
import { score } from "./figures.js";
import { picker, report } from "./reports.js";
import { sheet, standings } from "./standings.js";
import { soFar } from "./together.js";
import { warsChart } from "./wars-chart.js";

const CHANGE = inContext("button", "Change");

export function results() {
  const tools = h(".row", link("save", t("Export for Excel"), address("results.xlsx"), ".gold"));
  const panels = live(
    h(".columns"),
    ({ maths, together, standings }) => [maths || together.all.tried > 0, !maths || standings.length > 0],
    ([hasSums, hasWar]) => [hasSums && sums(), hasWar && ofWar()],
  );
  const toCheck = live(
    h(".row"),
    (now) => now.toCheck.length,
    (n) => n > 0 && link("eye", plural("{n} result to check", "{n} results to check", { n }), "#"),
  );
  return [tools, yetToDelete(), toCheck, panels, everyGame()];
}

function sums() {
  return h(
    "section.panel.stacked.whole",
    h("h2", t("Maths")),
    soFar(h("p")),
    h("p.quiet", t("Who wins a maths game is luck, so it counts in no standings.")),
  );
}

function ofWar() {
  const ranked = live(
    h("section.panel.stacked"),
    (now) => [now.standings, now.toCheck.length > 0],
    ([rows, waiting]) => [
      h("h2", t("Standings")),
      rows.length
        ? standings(rows)
        : h("p.quiet", waiting ? t("No game counts yet.") : t("No game has finished yet.")),
    ],
  );
  const wars = live(
    h("section.panel.stacked"),
    (now) => now.wars,
    (totals) => [h("h2", t("Wars per flip")), warsChart(totals)],
  );
  return [ranked, wars];
}

function everyGame() {
  const cells = (game) => {
    const { round, table, names, rules, counts, winner, excuse, corrected, changes } = game;
    const outcome = excuse
      ? EXCUSES[excuse]
      : winner
        ? t("{who} won", { who: names[winner - 1] })
        : t("A draw");
    const label = [
      h("span", { "aria-hidden": "true" }, CHANGE),
      h("span.unseen", t("Change round {round}, table {table}", { round, table })),
    ];
    return [
      table,
      counts.length > 0 ? score(names, counts) : listed(names, "unit"),
      [outcome, corrected && !excuse && h("span.quiet", " ", inContext("result", "(corrected)"))],
      changes.length || "",
      rules,
      button("dials", label, () => changeResult(game), ".plain"),
    ];
  };
  const headings = [
    t("Table"),
    t("Pupils"),
    t("Result"),
    inContext("made to a game", "Changes"),
    t("Rules"),
    h("span.unseen", CHANGE),
  ];
  let chosen = null;
  const ask = async () => {
    const latest = view.round ? view.round.number - (view.round.phase === "ready" ? 1 : 0) : 0;
    const round = chosen ?? latest;
    const games = await get("results/games", { round });
    return games && { latest, round, games };
  };
  const draw = ({ latest, round, games }, reload) => {
    const pick = (one) => {
      chosen = Number(one);
      reload();
    };
    const rounds = Array.from({ length: latest }, (_, back) => latest - back);
    const options = rounds.map((number) => [number, t("Round {number}", { number })]);
    const region = { tabindex: "0", role: "region", "aria-label": t("Every game") };
    return [
      h(
        ".top",
        h("h2", t("Every game")),
        latest > 0 && picker(inContext("of play", "Round"), options, round, pick),
      ),
      h(".wide", region, sheet(headings, games.map(cells), ".every-game")),
    ];
  };
  return h("section.panel", report(ask, draw));
}
