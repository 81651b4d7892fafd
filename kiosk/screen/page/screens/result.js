import { act, command, consider, get } from "../api.js";
import { h, redraw } from "../dom.js";
import { crowned, icon, mascot } from "../parts/art.js";
import { chart } from "../parts/chart.js";
import { button, heading, link, scrolling } from "../parts/controls.js";
import { answersButton } from "../parts/past-answers.js";
import { corner } from "../parts/sound-controls.js";
import { working } from "../parts/working.js";
import { game, live, ofGame, view } from "../view.js";
import { inContext, t } from "../words.js";
import { sameAgain } from "./home.js";

const CONFETTI = 28;

export function result() {
  const podium = ofGame(
    h(".podium"),
    ({ result, match }) => [result, match.dealsAgain && !match.over],
    ([result, dealAgain]) => {
      if (dealAgain) {
        const words = h("p", { role: "status" }, result?.text);
        return [h(".level", view.seats.map(mascot)), heading(t("Deal again")), words];
      }
      const winner = result?.winner && view.seats[result.winner - 1];
      return [
        winner ? [confetti(), crowned(winner)] : h(".level", view.seats.map(mascot)),
        heading(winner ? wins(winner.name, result.ofTheMatch) : t("It's a draw!")),
        h("p", { role: "status" }, result?.text),
      ];
    },
  );
  const figures = ofGame(
    scrolling(t("The score"), ".figures"),
    ({ result, match, maths }) => [result, match, maths],
    ([result, match, maths]) =>
      result && [score(result), games(match), !(result.ofTheMatch || maths) && leadChart(match.deal)],
  );
  const onwards = live(
    h(".bottom"),
    ({ again }) => [game().match.over, again],
    ([over, again]) => [
      button("scales", t("Argument!"), () => act("argue")),
      answersButton(game().number ?? 0),
      over && link("plus", t("New game"), "#choose", again ? "" : ".gold"),
      over ? again && sameAgain(again) : button("play", t("Next game"), () => act("next-game"), ".gold"),
    ],
  );
  const home = () => (game().match.over ? command("leave") : consider("leave"));
  // The last flip of a maths game ends it, and its working is still to be read.
  const last = ofGame(
    h(".last-working"),
    ({ flip }) => flip,
    (flip) => flip?.working && [h("h2.unseen", t("The last flip")), working(flip, view.seats)],
  );
  return h(
    ".page.result",
    h(
      ".top",
      button("home", inContext("the first screen", "Home"), home, ".round"),
      readyToMoveUp(),
      corner(),
    ),
    h(".outcome", podium, figures),
    last,
    onwards,
  );
}

/** A quiet word for the grown-up, who decides on the Family screen. */
function readyToMoveUp() {
  const note = h("span.ready");
  if (game().maths && view.menus.includes("family"))
    get("family", { seated: true }, { quietly: true }).then((members) => {
      if (members?.some((one) => one.suggestion))
        redraw(note, link("star", t("Grown-ups: time for a new level?"), "#family", ".plain"));
    });
  return note;
}

/** @param {string} who @param {boolean} theMatch */
const wins = (who, theMatch) => (theMatch ? t("{who} wins the match!", { who }) : t("{who} wins!", { who }));

/** @param {Api["Result"]} result */
function score({ score, note }) {
  const seats = view.seats.map((seat, index) =>
    h(`li.seat-${index + 1}`, mascot(seat), h("span.unseen", seat.name), h("b", score[index])),
  );
  return h("ul.final", seats, note && h("li.margin", note));
}

/** @param {Api["MatchView"]} match */
function games({ bestOf, dealsAgain, games }) {
  const rows = games.map(({ winner, counts }, index) =>
    h(
      "li",
      h("small", t("Game {number}", { number: index + 1 })),
      winner
        ? [
            mascot(view.seats[winner - 1]),
            h("span.unseen", t("{who} won", { who: view.seats[winner - 1].name })),
          ]
        : icon("scales"),
      counts.join("–"),
    ),
  );
  return (bestOf > 1 || (dealsAgain && games.length > 1)) && h("ol.games", rows);
}

/** @param {number} deal */
function leadChart(deal) {
  const figure = h("figure");
  get("games/{number}", { number: game().number ?? 0 }, { quietly: true }).then((past) => {
    const points = past?.leads[deal - 1];
    if (points) redraw(figure, h("figcaption.quiet", t("Who led")), chart(points, past.seats));
  });
  return figure;
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) =>
    h(`i.seat-${(index % 4) + 1}`, { "--x": Math.random(), "--wait": Math.random() }),
  );
  return h(".confetti", { "aria-hidden": "true" }, pieces);
}
