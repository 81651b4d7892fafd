// The round's name and clock, for the teacher and for the wall.

import { h } from "../dom.js";
import { live } from "../view.js";
import { LOCALE, numeral, t } from "../words.js";

const PHASES = {
  ready: (number) => t("Round {number} · Find your table", { number }),
  running: (number) => t("Round {number} · Playing", { number }),
  paused: (number) => t("Round {number} · Paused", { number }),
  over: (number) => t("Round {number} · Over", { number }),
};
const twoDigits = new Intl.NumberFormat(LOCALE, { minimumIntegerDigits: 2 });

export function roundName(element) {
  return live(
    element,
    ({ round, lesson }) => [round?.number, round?.phase, lesson],
    ([number, phase, lesson]) =>
      lesson ? t("Learning to play") : number ? PHASES[phase](number) : t("No round yet"),
  );
}

export function clock() {
  return live(
    h("b.round-clock", { role: "timer" }),
    ({ round, lesson }) => (lesson || !round ? null : round.phase === "over" ? 0 : round.secondsLeft),
    (left) => left !== null && `${numeral(Math.floor(left / 60))}:${twoDigits.format(left % 60)}`,
  );
}
