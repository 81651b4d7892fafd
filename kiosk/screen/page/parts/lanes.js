// The scoreboard: for each seat, its animal, its count, its card and what it lays next.

import { command } from "../api.js";
import { h } from "../dom.js";
import { game, ofGame, view } from "../view.js";
import { around, plural, t } from "../words.js";
import { card, cardBack, crown, icon, mascot } from "./art.js";
import { button } from "./controls.js";
import { faceDown } from "./sketches.js";

const MOST_BACKS_DRAWN = 3;

/** @param {(seat: Seat, index: number) => Child} beside Each score. @param {HTMLElement} between */
export function lanes(beside = played, between = sign()) {
  const drawn = view.seats.map((seat, index) =>
    h(`section.lane.seat-${index + 1}`, { "aria-label": seat.name }, score(seat, index), beside(seat, index)),
  );
  drawn.splice(view.seats.length === 2 ? 1 : drawn.length, 0, between);
  return h(`.lanes.of-${view.seats.length}`, drawn);
}

/** Who has how much of the deck, as one bar. */
export function shares() {
  const parts = view.seats.map((_, index) => h(`i.seat-${index + 1}`));
  return ofGame(
    h(".shares", { "aria-hidden": "true" }),
    ({ counts }) => counts,
    (counts) => {
      parts.forEach((part, index) =>
        part.style.setProperty("--share", `${counts.some(Boolean) ? counts[index] : 1}`),
      );
      return parts;
    },
  );
}

/** @param {Seat} seat @param {number} index */
export function score(seat, index) {
  const count = ofGame(
    h("p.count"),
    ({ counts }) => counts[index],
    (number, element) => {
      element.classList.toggle("wide", number > 99);
      const words = game().casino
        ? plural("{count} point", "{count} points", { n: number })
        : plural("{count} card", "{count} cards", { n: number });
      return around(words, { count: number }).map((piece) =>
        piece === number ? piece : piece && h("span.unseen", piece),
      );
    },
  );
  const next = ofGame(
    h(".next"),
    ({ war, match }) => [war, match],
    ([war, match]) => (war ? toLay(war, index) : wins(match, index)),
  );
  return h(".score", h(".who", mascot(seat), h("h2", seat.name)), count, next);
}

/** The seat's card in the latest flip. @param {Seat} seat @param {number} index */
export function played(seat, index) {
  return ofGame(
    h(".played", { "--each": game().each }),
    ({ flip, flips }) => [flip, flips],
    ([flip]) => playedCard(flip, seat, index),
  );
}

/** @param {Game["flip"]} flip @param {Seat} seat @param {number} index */
function playedCard(flip, seat, index) {
  const takes = flip?.taker === index + 1;
  if (!flip || !(takes || flip.seats.includes(index + 1))) return h(".slot");
  const face = card(flip.cards[index] ?? unknownCards());
  if (flip.riddle)
    return button(
      face,
      t("{who} wins", { who: seat.name }),
      () => command("guess", { seats: [index + 1] }),
      ".guess",
    );
  return h(
    `.dealt${takes ? ".takes" : flip.taker ? ".loses" : ""}`,
    face,
    takes && crown(),
    flip.gainer === index + 1 && h("b.gain", `+${flip.gain}`),
  );
}

/** @param {Api["WarView"]} war @param {number} index */
function toLay(war, index) {
  if (game().owl === index + 1) return null;
  if (!war.due.includes(index + 1)) return h("small", t("Wait"));
  const [down, up] = [war.faceDown[index], game().each];
  const backs =
    down > MOST_BACKS_DRAWN ? [h("b", `${down}×`), cardBack()] : faceDown(down, down === 3 && !game().casino);
  const label =
    up > 1
      ? plural("Lay {n} face down, then {up} face up", "Lay {n} face down, then {up} face up", {
          n: down,
          up,
        })
      : plural("Lay {n} face down, then one face up", "Lay {n} face down, then one face up", { n: down });
  return h(
    ".to-lay",
    { role: "img", "aria-label": label },
    backs,
    down > 0 && icon("next"),
    card(unknownCards()),
  );
}

const unknownCards = () => Array(game().each).fill("?").join("+");

/** @param {Api["MatchView"]} match @param {number} index */
function wins(match, index) {
  const won = match.wins[index];
  return won > 0 && h("p.wins", icon("cup"), plural("{n} game", "{n} games", { n: won }));
}

function sign() {
  return ofGame(
    h(".sign"),
    ({ flip, war }) => [flip, Boolean(war)],
    ([flip, war]) => {
      if (flip?.riddle)
        return button(h("b", "="), t("Tie"), () => command("guess", { seats: [1, 2] }), ".tie");
      if (view.seats.length > 2) return null;
      return flip?.taker ? icon(flip.taker === 1 ? "back" : "next") : war && icon("swords");
    },
  );
}
