// For the wall: the clock, and beside it the seats or the standings. It never shows the code or a photo.

import { h } from "../dom.js";
import { heading } from "../parts/controls.js";
import { live } from "../view.js";
import { clock, roundName } from "./round.js";
import { signed } from "./standings.js";
import { warsChart } from "./wars-chart.js";

export function projector() {
  const wars = live(
    h(".stacked"),
    ({ round, wars }) => round?.phase === "over" && wars.totals.length > 0 && wars,
    (totals) => totals && warsChart(totals),
  );
  const pick = ({ round, tables, standings }) =>
    round && (round.phase === "ready" || standings.length === 0)
      ? {
          seats: tables.filter(({ names }) => names.length).map(({ number, names }) => [number, names]),
          waiting: round.waiting,
        }
      : { standings };
  const board = live(
    h("section.board.scroll", { tabindex: "0", "aria-label": "Seats and standings" }),
    pick,
    (shown) => (shown.seats ? seats(shown) : standings(shown.standings)),
  );
  return h(".wall", h(".time", roundName(heading("")), clock(), wars), board);
}

function seats({ seats, waiting }) {
  const row = ([number, names]) => h("li", h("b", number), h("span", names.join(" v ")));
  return [
    h("h2", "Tables"),
    rows(seats.map(row)),
    waiting.length > 0 && h("p", `Next round: ${waiting.join(", ")}`),
  ];
}

function standings(ranked) {
  const row = ({ place, pupil, won, margin }) =>
    h(
      "li",
      h("b", place),
      h("span.name", pupil),
      h("span.quiet", `${won} won`),
      h("span.margin", signed(margin)),
    );
  return ranked.length > 0 && [h("h2", "Standings"), rows(ranked.map(row))];
}

/** Nobody can scroll a wall, so a long list is set smaller, and then in two columns. */
function rows(items) {
  const columns = items.length > 18 ? 2 : 1;
  return h("ol", { "--columns": columns, "--rows": Math.ceil(items.length / columns) }, items);
}
