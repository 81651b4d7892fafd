// The children answer first. Each has their own cards, question and keys, so that all can answer at once.

import { act, command } from "../api.js";
import { h } from "../dom.js";
import { showWhoHasTheKeyboard, takeAnswersByKeys } from "../keys/typed-answer.js";
import { answerPad } from "../parts/answer-pad.js";
import { card, icon, mascot } from "../parts/art.js";
import { button, heading, scrolling } from "../parts/controls.js";
import { gameBar } from "../parts/game-bar.js";
import { unlessHeld } from "../parts/teacher.js";
import { game, live, ofGame, view } from "../view.js";
import { t } from "../words.js";

const look = () => h("p.look", icon("eye"), t("Look at your cards"));

/** Children who flip on at once see no other screen. @param {number[]} counts */
const standing = (counts) => view.seats.map(({ name }, index) => `${name} ${counts[index]}`).join(" · ");

/** Drawn afresh for each flip. */
export function quiz() {
  const posed = game().quiz;
  if (!posed) throw new Error("This screen needs a flip to answer.");
  const pads = posed.seats.map(({ seat }) => answerPad(seat, posed.extraKey));
  takeAnswersByKeys(pads, posed.extraKey);
  const desks = posed.seats.map(({ seat, cards, state }, index) => {
    const player = view.seats[seat - 1];
    const { sum, box, keys } = pads[index];
    const isAsked = state !== "watching" && state !== "unread";
    // A click anywhere on a desk brings the keyboard to its box. On a key, Enter would press that key again.
    const onmousedown = (/** @type {MouseEvent} */ event) => (event.preventDefault(), box.focus());
    return h(
      `.sum-desk.seat-${seat}${isAsked ? "" : ".watching"}`,
      {
        role: "group",
        "aria-label": t("{who}'s answer", { who: player.name }),
        onmousedown,
        onfocusin: showWhoHasTheKeyboard,
      },
      h(
        "div",
        h(".who", mascot(player), h("h2", player.name)),
        h(".own", cards ? card(cards) : look()),
        isAsked && [sum, keys],
        state === "unread" && h("p.unread", t("I can't read your cards, so you have no question this time.")),
      ),
    );
  });
  const ways = ofGame(
    h(".bottom"),
    ({ paused, blind, counts }) => [paused, blind?.text, counts],
    ([paused, blind, counts]) => [
      h("p.quiet", { role: "status" }, blind ?? (paused ? t("Paused") : standing(counts))),
      paused
        ? unlessHeld(() => button("play", t("Play on"), () => act("start"), ".gold"))
        : [
            button("pause", t("Pause"), () => act("pause")),
            !posed.isGuess &&
              button("what", t("That's not my card"), () => command("reveal", { disputed: true })),
            posed.maySkip && button("next", t("Skip"), () => command("reveal")),
          ],
    ],
  );
  const body = scrolling(t("The answers"), `.sum-desks.for-${desks.length}`, desks);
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
