// With no camera, a flip by who won it: a big button beside each score, and one for a tie.

import { command, post } from "../api.js";
import { h } from "../dom.js";
import { game, live, ofGame, view } from "../view.js";
import { t } from "../words.js";
import { crowned, mascot } from "./art.js";
import { button } from "./controls.js";
import { dialog } from "./dialog.js";
import { rankKey } from "./hand-picker.js";
import { lanes } from "./lanes.js";
import { ignoreRepeats } from "./rank-picker.js";
import { namesOf } from "./seats.js";

export function winnerButtons() {
  const tie = ofGame(
    h(".sign"),
    ({ taps }) => Boolean(taps?.ties.length),
    (offered) => offered && button(h("b", { "aria-hidden": "true" }, "="), t("Tie"), sendTie, ".tie.cream"),
  );
  const element = lanes(wonButton, tie);
  element.classList.add("by-winner");
  element.addEventListener("keydown", ignoreRepeats);
  return element;
}

/** @param {Seat} seat @param {number} index */
function wonButton(seat, index) {
  const number = index + 1;
  return ofGame(
    h(".target"),
    ({ taps, flip, flips }) => [taps?.winners.includes(number), flip, flips],
    ([offered, flip]) => [
      offered
        ? button(
            crowned(seat),
            t("{who} won", { who: seat.name }),
            () => command("flip", { winners: [number] }),
            ".won",
          )
        : h(".slot"),
      flip?.gainer === number && h("b.gain", `+${flip.gain}`),
    ],
  );
}

/** It is about the flip that was due at the first tap, however long the rest takes. */
async function sendTie() {
  const [about, taps] = [view.about, game().taps];
  if (!taps) return;
  const tie = taps.ties.length > 1 ? await askWhoTied(taps.ties) : taps.ties[0];
  if (!tie) return;
  const rank = tie.needsRank ? await askWhichRank(taps.ranks) : null;
  if (rank || !tie.needsRank) await post("flip", { about, winners: tie.seats, rank });
}

/** @param {Api["Tie"][]} ties @returns {Promise<Api["Tie"] | null>} */
function askWhoTied(ties) {
  return aboutThisFlip(t("Who tied?"), (close) => tieButtons(ties, close));
}

/**
 * @template {{ seats: number[] }} Tie
 * @param {Tie[]} ties @param {(tie: Tie) => unknown} onChoose
 */
export function tieButtons(ties, onChoose) {
  return h(
    ".ties",
    ties.map((tie) => {
      const seats = tie.seats.map((number) => view.seats[number - 1]);
      const picture = seats.map((seat, index) => [index > 0 && h("b", "="), mascot(seat)]);
      return button(h("span.sketch", { "aria-hidden": "true" }, picture), namesOf(seats), () =>
        onChoose(tie),
      );
    }),
  );
}

/** @param {string[]} ranks @returns {Promise<string | null>} */
function askWhichRank(ranks) {
  return aboutThisFlip(t("Which cards tied?"), (close) =>
    h(
      ".ranks",
      ranks.map((rank) => rankKey(rank, () => close(rank))),
    ),
  );
}

/**
 * A dialog that goes away if somebody gives the flip on another device.
 * @template Answer
 * @param {string} title @param {(close: (answer: Answer | null) => void) => HTMLElement} draw
 * @returns {Promise<Answer | null>}
 */
function aboutThisFlip(title, draw) {
  const { flip } = view.about;
  return dialog(title, (close) => [
    draw(close),
    live(
      h("span", { hidden: true }),
      ({ about, game }) => about.flip === flip && Boolean(game?.taps),
      (stands) => void (stands || close(null)),
    ),
  ]);
}
