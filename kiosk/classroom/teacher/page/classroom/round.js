// The round's name and clock, for the teacher and for the wall.

import { h } from "../dom.js";
import { live } from "../view.js";

const PHASES = { ready: "Find your table", running: "Playing", paused: "Paused", over: "Over" };

export function roundName(element) {
  return live(
    element,
    ({ round, lesson }) => [round?.number, round?.phase, lesson],
    ([number, phase, lesson]) =>
      lesson ? "Learning to play" : number ? `Round ${number} · ${PHASES[phase]}` : "No round yet",
  );
}

export function clock() {
  return live(
    h("b.round-clock", { role: "timer" }),
    ({ round, lesson }) => (lesson || !round ? null : round.phase === "over" ? 0 : round.secondsLeft),
    (left) => left !== null && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
  );
}
