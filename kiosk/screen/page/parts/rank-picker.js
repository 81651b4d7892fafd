// With no camera, a flip by its cards: a row of ranks for each seat. The last pick sends them all.

import { command } from "../api.js";
import { h } from "../dom.js";
import { game, live, view } from "../view.js";
import { plural, t } from "../words.js";
import { holdOffTaps } from "./controls.js";
import { handPicker } from "./hand-picker.js";

/** A key that is held down must not play flip after flip. @param {KeyboardEvent} event */
export const ignoreRepeats = (event) => event.repeat && event.key === "Enter" && event.preventDefault(); // english

/** @param {Seat} seat @param {number} each */
export const whoseCards = ({ name }, each) => plural("{who}'s card", "{who}'s cards", { who: name, n: each });

/**
 * `heading` draws what stands by a seat's ranks. Picks are dropped when the table moves on.
 * @param {(seat: Seat, index: number) => Child} heading @param {() => unknown} [onSent]
 */
export function rankPickers(heading, onSent) {
  /** @type {Map<number, string | null>} */
  const picks = new Map();
  /** @type {Map<number, ReturnType<typeof handPicker>>} */
  const hands = new Map();
  let sending = false;

  /** @param {number} number @param {string | null} code */
  async function pick(number, code) {
    picks.set(number, code);
    if (sending || !game().taps?.pickers.every((one) => picks.get(one))) return;
    // Only the pick that ends a flip can do harm as a double tap. The others may follow at any speed.
    holdOffTaps();
    sending = true;
    const sent = await command("flip", { cards: view.seats.map((_, index) => picks.get(index + 1) ?? null) });
    for (const hand of hands.values()) hand.clear();
    sending = false;
    if (sent) onSent?.();
  }

  /** @param {Seat} seat @param {number} number */
  const ranksOf = (seat, number) =>
    live(
      h(".ranks", { role: "group", "aria-label": whoseCards(seat, game().each) }),
      ({ about }) => [game().taps, about],
      ([taps], element) => {
        picks.delete(number);
        hands.delete(number);
        if (!taps?.pickers.includes(number))
          return (
            taps &&
            h("p.quiet", taps.winners.includes(number) ? t("Last card stands") : t("No card this time"))
          );
        hands.set(
          number,
          handPicker(element, taps, (code) => pick(number, code)),
        );
        return [...element.children];
      },
    );

  const pickers = view.seats.map((seat, index) => {
    const isOwl = game().owl === index + 1;
    const inside = h("div", heading(seat, index), !isOwl && ranksOf(seat, index + 1));
    return h(`.picker.seat-${index + 1}${isOwl ? ".owl" : ""}`, inside);
  });
  return h(".pickers.scroll", { onkeydown: ignoreRepeats }, pickers);
}
