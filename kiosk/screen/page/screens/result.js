import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { dismissResult, finishedGame } from "../last-result.js";
import { crowned, icon, mascot } from "../parts/art.js";
import { chart } from "../parts/chart.js";
import { button, heading, link, scrolling } from "../parts/controls.js";
import { argue } from "../parts/mending.js";
import { corner } from "../parts/sound-controls.js";
import { live, view } from "../view.js";
import { sameAgain } from "./home.js";

const CONFETTI = 28;

export function result() {
  const pick = () => {
    const { end, match, counts } = finishedGame();
    return [end, match, counts];
  };
  const podium = live(h(".podium"), pick, ([end, match]) => {
    const whole = match.over && match.bestOf > 1;
    const winner = view.seats[(whole ? match.winner : end.winner) - 1];
    return [
      winner ? [confetti(), crowned(winner)] : h(".level", view.seats.map(mascot)),
      heading(winner ? `${winner.name} wins${whole ? " the match" : ""}!` : "It's a draw!"),
      h("p", { role: "status" }, end.text, match.text && ` ${match.text}`),
    ];
  });
  const figures = live(scrolling("The score", ".figures"), pick, ([end, match, counts]) => [
    scores(end, match, counts),
    leadChart(match.deal),
  ]);
  const onwards = live(
    h(".bottom"),
    ({ again }) => [finishedGame().match.over, again],
    ([over, again]) => [
      button("scales", "Argument!", argue),
      over && link("plus", "New game", "#choose"),
      over ? again && sameAgain(again) : button("play", "Next game", nextGame, ".gold"),
    ],
  );
  return h(
    ".page.result",
    h(
      ".top",
      button("home", "Home", () => post("leave"), ".round"),
      corner(),
    ),
    h(".outcome", podium, figures),
    onwards,
  );
}

async function nextGame() {
  const dealt = !view.game.end || ((await post("do/deal")) && (await post("do/start")));
  if (dealt) dismissResult();
}

function scores(end, match, counts) {
  const games = match.games.map((game, index) =>
    h(
      "li",
      h("small", `Game ${index + 1}`),
      game.winner
        ? [mascot(view.seats[game.winner - 1]), h("span.unseen", `${view.seats[game.winner - 1].name} won`)]
        : icon("scales"),
      game.counts.join("–"),
    ),
  );
  const final = view.seats.map((seat, index) =>
    h(`li.seat-${index + 1}`, mascot(seat), h("span.unseen", seat.name), h("b", counts[index])),
  );
  return [
    h("ul.final", final, end.margin > 0 && h("li.margin", `by ${end.margin}`)),
    match.bestOf > 1 && h("ol.games", games),
  ];
}

function leadChart(deal) {
  const figure = h("figure");
  get(`games/${view.game.number}`, { quietly: true }).then(
    (past) =>
      past && redraw(figure, h("figcaption.quiet", "Who led"), chart(past.leads[deal - 1], past.seats)),
  );
  return figure;
}

function confetti() {
  const piece = (_, index) =>
    h(`i.seat-${(index % 4) + 1}`, { "--x": Math.random(), "--wait": Math.random() });
  return h(".confetti", { "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
}
