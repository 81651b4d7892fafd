// The whole room at a glance: the round's buttons, the tables that need the teacher, and then all of them.

import { post } from "../api.js";
import { h } from "../dom.js";
import { crown, icon } from "../parts/art.js";
import { button, link } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { live, view } from "../view.js";
import { inContext, listed, numeral, plural, t } from "../words.js";
import { EXCUSES } from "./excuses.js";
import { NEEDS, needs } from "./needs.js";
import { clock, roundName } from "./round.js";
import { chooseRules, chooseTableRules, ownTables } from "./rules.js";
import { joinButton, picked, swapButton } from "./seats.js";
import { stuck } from "./stuck.js";

export function room() {
  const rules = live(
    h("span"),
    (now) => [now.rules.title, now.rules.settings.game === "times" && ownTables(now)],
    ([title, own]) =>
      button(
        "dials",
        [t("Rules: {title}", { title }), own && h("small", own)],
        () => chooseRules(),
        ".plain",
      ),
  );
  const bar = h(".round-bar.panel", clock(), h(".about", roundName(h("h2")), rules), buttons());
  return [bar, firstSteps(), unclaimed(), needs(), stuck(), waiting(), grid()];
}

function buttons() {
  const step = (picture, label, name, look) => button(picture, label, () => post(`round/${name}`), look);
  const end = button("flag", inContext("tables", "End all"), async () => {
    const text = t("Every buzzer sounds, and each table finishes its war in hand.");
    if (await confirm(t("End the round?"), text, "flag", t("End the round"))) await post("round/end");
  });
  const pick = ({ round, lesson, muted }) => [round?.phase ?? "none", lesson, muted, round?.number > 1];
  return live(h(".row"), pick, ([phase, lesson, muted, again]) => [
    {
      none: button("next", t("Seat the class"), seatNext, ".gold"),
      ready: [
        step("play", inContext("tables", "Start all"), "start", ".gold"),
        step("again", t("Shuffle seats"), "seat"),
        again && step("undo", t("Last round's seats"), "seat-as-before"),
      ],
      running: [step("pause", inContext("tables", "Pause all"), "pause"), end],
      paused: [step("play", t("Play on"), "start", ".gold"), end],
      over: button("next", t("Seat the next round"), seatNext, ".gold"),
    }[phase],
    !["running", "paused"].includes(phase) &&
      button("book", lesson ? t("Stop the lesson") : t("Start the lesson"), () =>
        post("lesson", { on: !lesson }),
      ),
    button(
      muted ? "mute" : "sound",
      muted ? inContext("tables", "Unmute all") : inContext("tables", "Mute all"),
      () => post("mute", { on: !muted }),
    ),
  ]);
}

async function seatNext() {
  const arguing = view.tables
    .filter(({ need, reopened }) => need?.options || reopened)
    .map(({ number }) => number);
  const late = [...new Set([...(view.round?.outstanding ?? []), ...arguing])];
  const text = plural(
    "There is no final result yet from table {tables}. A game that is still going on is put away unfinished, and an open argument is dropped.",
    "There is no final result yet from tables {tables}. A game that is still going on is put away unfinished, and an open argument is dropped.",
    { n: late.length, tables: listed(late.map(numeral)) },
  );
  if (
    late.length === 0 ||
    (await confirm(
      inContext("to the next round", "Move on?"),
      text,
      "next",
      inContext("to the next round", "Move on"),
    ))
  )
    await post("round/seat");
}

function firstSteps() {
  const pick = (now) => [now.tables.length === 0, now.pupils.length === 0];
  return live(h(".row"), pick, ([noTables, noPupils]) => [
    noTables && link("camera", t("Join the tables"), "#tables", ".large"),
    noPupils && link("book", t("Add your class"), "#class", ".large"),
  ]);
}

function unclaimed() {
  return live(
    h(".row"),
    (now) => now.waysIn.unclaimed.length,
    (n) =>
      n > 0 &&
      link(
        "warn",
        plural("{n} tablet must scan the code again", "{n} tablets must scan the code again", { n }),
        "#tables",
      ),
  );
}

function waiting() {
  const pick = ({ round, tables }) => [
    round && round.phase !== "over" ? round.waiting : [],
    tables.some((table) => table.connected && table.names.length === 0),
    round?.phase === "ready",
    picked(),
  ];
  return live(h(".row.waiting"), pick, ([names, tableFree, seating, first]) => [
    seating &&
      h(
        "p.quiet",
        { role: "status" },
        first
          ? t("Who changes places with {who}?", { who: first })
          : t("To choose the pairs, tap two pupils to swap them."),
      ),
    names.length > 0 && h("b", t("Waiting, and first next round:")),
    seating ? names.map(swapButton) : listed(names, "unit"),
    names.length > 1 && tableFree && button("plus", t("Seat them now"), () => post("round/seat-waiting")),
  ]);
}

function grid() {
  return live(
    h("ul.tables", { "aria-label": t("Every table") }),
    (now) => now.tables.map((table) => table.number),
    (numbers) => numbers.map(tile),
  );
}

function tile(number) {
  const pick = ({ tables, round }) => [
    tables.find((table) => table.number === number),
    round?.phase === "ready",
    picked(),
  ];
  return live(
    h("li.tile.panel", { "aria-label": t("Table {number}", { number }) }),
    pick,
    ([table, seating], element) => {
      if (!table) return null;
      const { names, counts, winner, doing, need, excuse, rules, playing, playsOwnRules, changes, byTaps } =
        table;
      element.classList.toggle("in-need", need !== null);
      element.classList.toggle("away", !table.connected);
      const player = (name, index) =>
        h(
          `.player.seat-${index + 1}`,
          seating ? swapButton(name) : h("span.name", name),
          winner === index + 1 && [crown(), h("span.unseen", t("Winner"))],
          !seating && h("b", counts[index]),
        );
      const state = need
        ? [icon(NEEDS[need.kind].picture), NEEDS[need.kind].title]
        : (EXCUSES[excuse] ?? doing);
      const own = rules?.title;
      const next =
        names.length > 0 &&
        !playsOwnRules &&
        (own ? t("Next: {rules}", { rules: own }) : t("Next: the class's rules"));
      const shown = [names.length > 0 ? playing : own, next, byTaps && t("By taps")]
        .filter(Boolean)
        .join(" · ");
      return [
        h(
          ".top",
          h("h2", t("Table {number}", { number })),
          h("span.doing", state),
          button(
            "dials",
            t("Rules for table {number}", { number }),
            () => chooseTableRules(table),
            ".round.plain",
          ),
        ),
        names.map(player),
        shown && h("small.quiet", shown),
        !seating && changes.length > 0 && h("small.quiet", changes.at(-1)),
        joinButton(table),
      ];
    },
  );
}
