// A game's flips, each with its photo, its ruling and the rule behind it: to settle an argument, or to look back.

import { act, address, consider, get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { card, crowned, icon, mascot } from "../parts/art.js";
import { chart } from "../parts/chart.js";
import { button, choice, link, page, scrolling } from "../parts/controls.js";
import { confirm, dialog } from "../parts/dialog.js";
import { decimalSign } from "../parts/maths-text.js";
import { pastAnswers } from "../parts/past-answers.js";
import { evidencePicture } from "../parts/replay.js";
import { tieButtons } from "../parts/winner-buttons.js";
import { game, ofGame, view } from "../view.js";
import { around, inContext, t } from "../words.js";

const AT_A_TIME = 40;
/** @type {Record<string, string>} */
const SIGNS = {
  question: "what",
  answer: "tick",
  recount: "count",
  "warm-up": "again",
  "taken-back": "undo",
  "time-up": "clock",
  end: "cup",
  match: "cup",
};

/** @typedef {(past: Api["Past"], remedies: Api["Remedies"] | null) => Child} Tab */

export function allTheFlips() {
  const { body, tabs, load } = browser(game().number ?? 0, () => get("remedies", {}, { quietly: true }));
  // Any change to the game, from this page or another, is a change to its history.
  const watcher = ofGame(
    h("span"),
    ({ flips, counts, flip, question, end }) => [flips, counts, flip, question?.time, end],
    () => void load(),
  );
  return page(
    { title: t("Let's look"), back: "#", extra: tabs, look: ".history" },
    body,
    watcher,
    button("count", t("Recount"), () => consider("count")),
    onwards(),
  );
}

/** The way out of an argument. */
export function onwards() {
  return ofGame(
    h("span"),
    ({ end }) => Boolean(end || view.teacher.hold),
    (stopped) => button("play", stopped ? t("Done") : t("Play on"), () => act("start"), ".gold"),
  );
}

/** @param {string} detail */
export function pastGame(detail) {
  const number = Number.parseInt(detail, 10) || 0;
  const { body, tabs, load } = browser(number, () => null);
  // A game that has gone has no page, not even for the browser's Back.
  const leave = () => body.isConnected && location.replace("#games");
  const remove = async () =>
    (await confirm(
      t("Delete this game?"),
      t("Its rulings, answers and photos go for good, and leave the tally and everybody's progress."),
      "bin",
      t("Delete"),
    )) &&
    (await post("delete", { what: number })) &&
    leave();
  load().then((found) => found || leave());
  return page(
    { title: t("Game {number}", { number }), back: "#games", extra: tabs, look: ".history" },
    body,
    button("bin", t("Delete"), remove),
    link("save", t("Text record"), address("games/{number}/record", { number })),
    link("save", inContext("a file to save", "Report"), address("games/{number}/report", { number })),
  );
}

/** @param {number} number @param {() => Promise<Api["Remedies"] | null> | null} getRemedies */
function browser(number, getRemedies) {
  const body = h(".browser");
  /** @type {[Api["Past"] | null, Api["Remedies"] | null, Tab]} */
  let [past, remedies, tab] = [null, null, flips];
  let loads = 0;
  const draw = () => past && redraw(body, tab(past, remedies));
  const tabs = h(".tabs");
  const drawTabs = () => {
    /** @type {[Tab, string][]} */
    const offered = [
      [flips, t("Flips")],
      [usualArguments, t("Rules")],
      [leads, t("Chart")],
    ];
    if (past?.learning.learners.length || tab === answers) offered.push([answers, t("Answers")]);
    redraw(
      tabs,
      choice(
        inContext("the name of a row of tabs", "Show"),
        offered,
        tab,
        (chosen) => ((tab = chosen), draw()),
        ".tabs",
      ),
    );
  };
  drawTabs();
  const load = async () => {
    const turn = (loads += 1);
    const loaded = await Promise.all([get("games/{number}", { number }), getRemedies()]);
    if (turn !== loads) return; // a later one has overtaken it
    [past, remedies] = loaded;
    drawTabs();
    draw();
    return past;
  };
  return { body, tabs, load };
}

/** @type {Tab} */
function flips(past, remedies) {
  const moments = past.moments.filter(stillTold).reverse();
  if (moments.length === 0) return h("p.empty", t("Nothing has been flipped yet."));
  const latest = moments.find((moment) => moment.kind === "flip" && !moment.taken_back);
  const [list, details] = [
    scrolling(t("Flips, latest first"), ".moments"),
    scrolling(t("The chosen flip"), ".evidence"),
  ];
  let [chosen, listed] = [
    moments.find((moment) => (moment.photo || moment === latest) && !moment.taken_back) ?? moments[0],
    AT_A_TIME,
  ];
  const draw = () => {
    const row = (/** @type {Api["Evidence"]} */ moment) =>
      h(
        "button.moment",
        {
          type: "button",
          "aria-pressed": String(moment === chosen),
          onclick: () => ((chosen = moment), draw()),
        },
        summary(moment, past.seats),
      );
    redraw(
      list,
      moments.slice(0, listed).map(row),
      listed < moments.length && button("plus", t("Earlier flips"), () => ((listed += AT_A_TIME), draw())),
    );
    redraw(
      details,
      evidence(chosen, past.seats),
      remedies &&
        !view.teacher.decides &&
        chosen.kind === "flip" &&
        !chosen.taken_back &&
        corrections(remedies, chosen === latest && !view.game?.quiz),
    );
  };
  draw();
  return [list, details];
}

/**
 * A flip that was taken back is marked. The result that followed from it is left out.
 * @param {Api["Evidence"]} moment
 */
function stillTold(moment) {
  return moment.kind === "flip" || !moment.taken_back;
}

/** @param {Api["Evidence"]} moment @param {Seat[]} seats */
function summary(moment, seats) {
  if (moment.kind !== "flip") return [icon(SIGNS[moment.kind] ?? "eye"), h("small", moment.text)];
  const winner = moment.winner && seats[moment.winner - 1];
  const outcome = winner
    ? [crowned(winner), h("span.unseen", t("{who} won", { who: winner.name }))]
    : [icon("swords"), h("span.unseen", t("A tie"))];
  const flagged = moment.noticed.length > 0 && [icon("warn"), h("span.unseen", t("Something was noticed"))];
  return [
    h("b", moment.flip),
    h("span.pair", moment.cards.some(Boolean) && moment.cards.map(card)),
    moment.taken_back ? h("small", t("Taken back")) : [outcome, flagged],
  ];
}

/** @param {string} kind @param {string | null} label @param {Child} text */
export function fact(kind, label, text) {
  return h(
    kind === "warn" ? "p.fact.warn" : "p.fact",
    icon(kind),
    h("span", label && h("b", `${label} `), text),
  );
}

/** @param {Api["Evidence"]} moment @param {Seat[]} seats */
function evidence(moment, seats) {
  return [
    evidencePicture(moment, seats),
    h(
      ".facts",
      h("h2", moment.text),
      moment.taken_back && fact("undo", null, t("This was taken back.")),
      moment.marks.map((mark, place) => mark.stands && answerGiven(mark, moment.questions[place], seats)),
      moment.counts && fact("count", t("Counts after:"), score(moment.counts)),
      moment.rules.map((rule) => fact("book", t("You agreed:"), rule)),
      moment.noticed.map((text) => fact("warn", t("I noticed:"), text)),
      moment.unknown.map((text) => fact("what", null, text)),
    ),
  ];
}

/** @param {Api["PastMark"]} mark @param {string} question @param {Seat[]} seats */
function answerGiven({ seat, given, verdict }, question, seats) {
  const said = given
    .map((value) =>
      value === null
        ? inContext("a child's answer", "don't know")
        : `${value}`.replace("-", "−").replace(".", decimalSign()),
    )
    .reduce((first, second) => t("{first} then {second}", { first, second }));
  const sign = { right: "tick", "second-try": "again", missed: "cross", unmarked: "what" }[verdict];
  const who = seats[seat - 1].name;
  const sentence =
    verdict === "unmarked"
      ? t("{who} said {answer}. I was not sure of the cards, so it does not count.")
      : t("{who} said {answer}.");
  return fact(sign, null, [
    question && h("div", h("b", question)),
    around(sentence, { who: h("b", who), answer: said }),
  ]);
}

/** Such as: 27 to 25. @param {number[]} counts */
function score(counts) {
  return counts.map(String).reduce((first, last) => inContext("score", "{first} to {last}", { first, last }));
}

/** @param {Api["Remedies"]} remedies @param {boolean} isLatest */
export function corrections(remedies, isLatest) {
  if (!isLatest || !remedies.undo)
    return h(
      "p.quiet.remedies",
      isLatest
        ? remedies.reason
        : t("Cards have moved since this flip. To mend it, move them back and recount."),
    );
  const wins = remedies.corrections.filter(({ winners }) => winners.length === 1);
  const ties = remedies.corrections
    .map(({ winners }) => ({ seats: winners }))
    .filter(({ seats }) => seats.length > 1);
  return h(
    ".remedies",
    h("h2.quiet", t("Was I wrong?")),
    wins.map(({ winners, text }) =>
      button(mascot(view.seats[winners[0] - 1]), text, () => consider("correct", winners)),
    ),
    ties.length > 0 && button("swords", t("It was a tie"), () => correctToATie(ties)),
    button("undo", t("Play it again"), () => consider("undo")),
  );
}

/** @param {{ seats: number[] }[]} ties */
function correctToATie(ties) {
  const choose = (/** @type {{ seats: number[] }} */ { seats }) => consider("correct", seats);
  return ties.length === 1 ? choose(ties[0]) : dialog(t("Who tied?"), () => tieButtons(ties, choose));
}

/** @param {Api["Past"]} past */
export function usualArguments(past) {
  const answers = past.arguments.map(({ question, answer }) =>
    h("details", { name: "argument" }, h("summary", question), h("p", answer)),
  );
  const agreed = h(
    "details",
    { name: "argument" },
    h("summary", t("What did we agree?")),
    h(
      "ol.steps",
      past.agreement.map((clause) => h("li", clause)),
    ),
  );
  return scrolling(t("The usual arguments"), ".whole.arguments", answers, agreed);
}

/** @type {Tab} */
function answers(past) {
  return scrolling(t("The answers"), ".whole", pastAnswers(past));
}

/** @type {Tab} */
function leads(past) {
  const figure = (/** @type {Api["Past"]["leads"][number]} */ points, /** @type {number} */ index) =>
    h(
      "figure",
      h(
        "figcaption.quiet",
        past.leads.length > 1 ? t("Who led in game {number}", { number: index + 1 }) : t("Who led"),
      ),
      chart(points, past.seats),
    );
  return scrolling(t("Charts"), ".whole.charts", past.over && h("h2", past.result), past.leads.map(figure));
}
