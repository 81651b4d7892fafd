// For the wall: the clock, and beside it the seats, the standings of War, or the sums done together.
// It never shows a photo, a level, or who is kept apart.

import { h } from "../dom.js";
import { heading } from "../parts/controls.js";
import { live } from "../view.js";
import { inContext, plural, t } from "../words.js";
import { currentClass } from "./classes.js";
import { signed } from "./figures.js";
import { fitted } from "./fit.js";
import { clock, roundName } from "./round.js";
import { tabletCode, unclaimedNote } from "./tablet-code.js";
import { together } from "./together.js";
import { warsChart } from "./wars-chart.js";

const LONG_LIST = 16; // lines, beyond which it takes room from the clock
const CHART_WIDTH = 400;
const READABLE = 1.5; // times the page's own letters, from the back of a room

export function projector() {
  const wars = live(
    h(".stacked"),
    ({ round, wars, maths }) => round?.phase === "over" && !maths && wars.totals.length > 0 && wars,
    (totals) => totals && warsChart(totals, CHART_WIDTH),
  );
  const board = live(
    h(".board"),
    (now) =>
      showsSeats(now) ? { seats: seatsOf(now, () => true) } : now.maths ? null : { standings: now.standings },
    (shown, element) => {
      const isWide = !shown || (shown.standings?.length ?? 2 * shown.seats.length) > LONG_LIST;
      element.style.setProperty("--share", isWide ? "1.7" : "1.1");
      if (!shown) return together();
      return shown.seats ? seats(t("Tables"), shown.seats) : standings(shown.standings);
    },
  );
  const late = live(
    h("section.board.late", { "aria-label": t("Latecomers") }),
    (now) => (showsSeats(now) || now.round?.phase === "over" ? [] : seatsOf(now, (table) => table.late)),
    (rows) => seats(t("Just arrived?"), rows),
  );
  const joining = live(
    h(".stacked"),
    (now) => [Boolean(now.invitation) && isBeforePlay(now), awaited(now)],
    ([open, numbers]) => (open || numbers.length > 0) && [tabletCode(), unclaimedNote(numbers) || joined()],
  );
  const toCome = live(
    h("p.quiet"),
    ({ toCheck, maths }) =>
      maths ? 0 : toCheck.filter(({ excuse }) => excuse && excuse !== "unfinished").length,
    (n) => n > 0 && plural("{n} result still to come", "{n} results still to come", { n }),
  );
  const whose = live(
    h("b.whose"),
    (now) => now.classes.length > 1 && currentClass(now).name,
    (name) => name,
  );
  return h(".wall", h(".time", whose, roundName(heading("")), clock(), toCome, joining, wars, late), board);
}

const isBeforePlay = ({ round }) => !round || round.phase === "ready";

/** Once play has begun, the code takes room on the wall only for a table that has pupils. */
function awaited(now) {
  const isSeated = (number) => now.tables.some((table) => table.number === number && table.names.length > 0);
  return now.waysIn.unclaimed.filter((number) => isBeforePlay(now) || isSeated(number));
}

function joined() {
  return live(
    h("p.quiet"),
    ({ tables }) => tables.filter((table) => table.connected).length,
    (n) => plural("{n} table is connected", "{n} tables are connected", { n }),
  );
}

const showsSeats = ({ round, standings, maths }) =>
  round && (round.phase === "ready" || (standings.length === 0 && !maths));

/** Whoever waits is listed too, with no table. In maths a table's own rules would show its pupils' level. */
function seatsOf({ round, tables, maths }, isWanted) {
  const seated = tables.filter((table) => table.names.length > 0 && isWanted(table));
  return [
    ...seated.map(({ number, names, playing }) => [number, names, !maths && playing]),
    ...(round?.waiting ?? []).map((name) => ["–", [name], t("Next round")]),
  ];
}

function seats(title, rows) {
  const name = (text) => h("span.pupil", text);
  const row = ([number, names, note]) =>
    h("tr", h("td.place", number), h("td.names", names.map(name), note && h("small.quiet", note)));
  return rows.length > 0 && [h("h2", title), fitted(rows, (some) => h("table", some.map(row)))];
}

function standings(ranked) {
  const headings = () =>
    [
      inContext("games, over a column", "Won"),
      inContext("games, over a column", "Drew"),
      inContext("of cards, over a column", "Margin"),
    ].map((text) => h("th", { scope: "col" }, text));
  const row = ({ place, pupil, won, drew, margin }) =>
    h(
      "tr",
      h("td.place", place),
      h("td.names", h("span.pupil", pupil)),
      [won, drew, signed(margin)].map((figure) => h("td", figure)),
    );
  const column = (some) => h("table", h("tr", h("td", { colspan: 2 }), headings()), some.map(row));
  return ranked.length > 0 && [h("h2", t("Standings")), fitted(ranked, column, READABLE)];
}
