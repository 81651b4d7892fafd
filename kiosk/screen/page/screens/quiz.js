// The children answer, before a flip is ruled or in the warm-up. Each has a desk, so that all can answer at once.

import { act, command } from "../api.js";
import { h } from "../dom.js";
import { showWhoHasTheKeyboard, takeAnswersByKeys } from "../keys/typed-answer.js";
import { button, heading, scrolling } from "../parts/controls.js";
import { desk } from "../parts/desk.js";
import { gameBar } from "../parts/game-bar.js";
import { unlessHeld } from "../parts/teacher.js";
import { game, live, ofGame, view } from "../view.js";
import { t } from "../words.js";

/** Children who flip on at once see no other screen. @param {number[]} counts */
const standing = (counts) => view.seats.map(({ name }, index) => `${name}\u00a0${counts[index]}`).join(" · ");

/** Drawn afresh for each flip. */
export function quiz() {
  const posed = game().quiz;
  if (!posed) throw new Error("This screen needs a flip to answer.");
  const isAFlip = posed.number > 0;
  const desks = posed.seats.map(desk);
  takeAnswersByKeys(desks.map(({ pad }) => pad));
  const ways = ofGame(
    h(".bottom"),
    ({ paused, blind, counts }) => [paused, blind?.text, counts],
    ([paused, blind, counts]) => [
      h("p.quiet", { role: "status" }, blind ?? (paused ? t("Paused") : isAFlip && standing(counts))),
      paused
        ? unlessHeld(() => button("play", t("Play on"), () => act("start"), ".gold"))
        : [
            button("pause", t("Pause"), () => act("pause")),
            isAFlip &&
              !posed.isGuess &&
              button("what", t("That's not my card"), () => command("reveal", { disputed: true })),
            posed.maySkip && button("next", t("Skip"), () => command("reveal")),
          ],
    ],
  );
  const body = scrolling(
    t("The answers"),
    `.sum-desks.for-${desks.length}`,
    desks.map(({ element }) => element),
  );
  const follow = live(
    h("span", { hidden: true }),
    ({ paused, game }) => ({ paused, seats: game?.quiz?.seats }),
    ({ paused }) => {
      body.toggleAttribute("inert", paused);
      showWhoHasTheKeyboard();
    },
  );
  return h(".page.quiz", gameBar(heading(posed.ask)), body, follow, ways);
}
