// Stands in for a screen that could not be drawn. It uses only words, so that the game can go on.

import { act, command } from "../api.js";
import { h } from "../dom.js";
import { button, go, page, scrolling } from "../parts/controls.js";
import { view } from "../view.js";
import { inContext, t } from "../words.js";

export function plain() {
  const { game, seats, lines, screen, stage } = view;
  const question = game?.question;
  const answers = question?.answers.map(({ key, text }) =>
    button(null, text, () => command("answer", { time: question.time, key })),
  );
  return page(
    {
      title: [t("The War table"), h("small", t("Part of this screen could not be drawn. Nothing is lost."))],
    },
    scrolling(
      t("The game"),
      ".stacked",
      game && seats.map((seat, index) => h("h2", `${seat.name}: ${game.counts[index]}`)),
      h("p", game?.result?.text ?? question?.text ?? lines.at(-1)?.text),
      h(".row", answers),
    ),
    button(null, t("Load again"), () => (go(""), location.reload())),
    stage !== "idle" && button(null, inContext("button", "Leave"), () => command("leave")),
    (view.paused || screen === "agreement") && button(null, t("Play on"), () => act("start"), ".gold"),
  );
}
