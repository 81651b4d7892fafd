// A game's flips, each with its photo, its ruling and the rule behind it: to settle an argument, or to look back.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { card, crowned, icon, mascot } from "../parts/art.js";
import { chart } from "../parts/chart.js";
import { button, choice, go, link, page, scrolling } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { correct, recount, undo } from "../parts/mending.js";
import { live, view } from "../view.js";

const AT_A_TIME = 40;
const SIGNS = {
  question: "what",
  answer: "tick",
  recount: "count",
  "taken-back": "undo",
  "time-up": "clock",
  end: "cup",
  match: "cup",
};

export function argument() {
  const { body, tabs, load } = browser(view.game.number, () => get("remedies", { quietly: true }));
  // Any change to the game, from this page or another, is a change to its history.
  const watcher = live(
    h("span"),
    ({ game }) => [game.flips, game.counts, game.flip, game.question?.time],
    () => void load(),
  );
  const carryOn = async () => (view.game.match.over || (await post("do/start"))) && go("");
  const buttons = [
    watcher,
    button("count", "Recount", recount),
    button("play", view.game.match.over ? "Done" : "Play on", carryOn, ".gold"),
  ];
  return page({ title: "Let's look", back: "#", extra: tabs, look: ".history" }, body, buttons);
}

export function pastGame(detail) {
  const number = Number.parseInt(detail, 10) || 0;
  const { body, tabs, load } = browser(number, () => null);
  const remove = async () =>
    (await confirm("Delete this game?", "Its rulings and photos go for good.", "bin", "Delete")) &&
    (await post("delete", { what: number })) &&
    go("games");
  load();
  return page(
    { title: `Game ${number}`, back: "#games", extra: tabs, look: ".history" },
    body,
    button("bin", "Delete", remove),
    link("save", "Text record", `api/games/${number}/record`),
    link("save", "Report", `api/games/${number}/report`),
  );
}

function browser(number, getRemedies) {
  const body = h(".browser");
  let [past, remedies, tab] = [null, null, flips];
  const draw = () => past && redraw(body, tab(past, remedies));
  const tabs = choice(
    "Show",
    [
      [flips, "Flips"],
      [rules, "Rules"],
      [leads, "Chart"],
    ],
    tab,
    (chosen) => ((tab = chosen), draw()),
    ".tabs",
  );
  const load = async () => {
    [past, remedies] = await Promise.all([get(`games/${number}`), getRemedies()]);
    draw();
  };
  return { body, tabs, load };
}

function flips(past, remedies) {
  const moments = past.moments.toReversed();
  if (moments.length === 0) return h("p.empty", "Nothing has been flipped yet.");
  const latest = moments.find((moment) => moment.kind === "flip" && !moment.taken_back);
  const [list, details] = [
    scrolling("Flips, latest first", ".moments"),
    scrolling("The chosen flip", ".evidence"),
  ];
  let [chosen, listed] = [
    moments.find((moment) => moment.photo && !moment.taken_back) ?? moments[0],
    AT_A_TIME,
  ];
  const draw = () => {
    const row = (moment) =>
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
      listed < moments.length && button("plus", "Earlier flips", () => ((listed += AT_A_TIME), draw())),
    );
    redraw(
      details,
      evidence(chosen),
      remedies && chosen.kind === "flip" && !chosen.taken_back && offer(remedies, chosen === latest),
    );
  };
  draw();
  return [list, details];
}

function summary(moment, seats) {
  if (moment.kind !== "flip") return [icon(SIGNS[moment.kind] ?? "eye"), h("small", moment.text)];
  const winner = seats[moment.winner - 1];
  const outcome = winner
    ? [crowned(winner), h("span.unseen", `${winner.name} won`)]
    : [icon("swords"), h("span.unseen", "A tie")];
  const flagged = moment.noticed.length > 0 && [icon("warn"), h("span.unseen", "Something was noticed")];
  return [
    h("b", moment.flip),
    h("span.pair", moment.cards.map(card)),
    moment.taken_back ? h("small", "Taken back") : [outcome, flagged],
  ];
}

function evidence(moment) {
  const fact = (kind, label, text) =>
    h(`p.fact.${kind}`, icon(kind), h("span", label && h("b", `${label} `), text));
  return [
    moment.photo && h("img", { src: `api/photos/${moment.photo}`, alt: "What the camera saw" }),
    h(
      ".facts",
      h("h2", moment.text),
      moment.taken_back && fact("undo", null, "This was taken back."),
      moment.counts && fact("count", "Counts after:", moment.counts.join(" to ")),
      moment.rules.map((rule) => fact("book", "You agreed:", rule)),
      moment.noticed.map((text) => fact("warn", "I noticed:", text)),
      moment.unknown.map((text) => fact("what", null, text)),
    ),
  ];
}

function offer(remedies, isLatest) {
  if (!isLatest || !remedies.undo)
    return h(
      "p.quiet.remedies",
      isLatest
        ? remedies.reason
        : "Cards have moved since this flip. To mend it, move them back and recount.",
    );
  const picture = ({ winners }) => (winners.length > 1 ? "swords" : mascot(view.seats[winners[0] - 1]));
  return h(
    ".remedies",
    h("h3.quiet", "Was I wrong?"),
    remedies.corrections.map((one) => button(picture(one), one.text, () => correct(remedies.flip, one))),
    button("undo", "Play it again", undo),
  );
}

function rules(past) {
  const answers = past.arguments.map(({ question, answer }) =>
    h("details", { name: "argument" }, h("summary", question), h("p", answer)),
  );
  const agreed = h(
    "details",
    { name: "argument" },
    h("summary", "What did we agree?"),
    h(
      "ol.steps",
      past.agreement.map((clause) => h("li", clause)),
    ),
  );
  return scrolling("The usual arguments", ".whole.arguments", answers, agreed);
}

function leads(past) {
  const figure = (points, index) =>
    h(
      "figure",
      h("figcaption.quiet", past.leads.length > 1 ? `Who led in game ${index + 1}` : "Who led"),
      chart(points, past.seats),
    );
  return scrolling("Charts", ".whole.charts", past.over && h("h2", past.result), past.leads.map(figure));
}
