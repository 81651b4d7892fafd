// The five-minute lesson. The table leads it; this draws each step, with the cards that were really played.

import { act, command } from "../api.js";
import { h } from "../dom.js";
import { card, cardBack, crowned, icon, mascot } from "../parts/art.js";
import { peephole } from "../parts/camera.js";
import { button, page } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { caption } from "../parts/game-bar.js";
import { goAfter } from "../parts/onwards.js";
import { rankPickers } from "../parts/rank-picker.js";
import { ANIMALS } from "../parts/seats.js";
import { flipSketch, stackSketch } from "../parts/sketches.js";
import { corner } from "../parts/sound-controls.js";
import { say } from "../sound/voice.js";
import { live, view } from "../view.js";
import { plural, t } from "../words.js";

const [FOX, OWL] = ANIMALS;

/** @param {(string | null)[]} cards @param {Seat} taker */
const tucking = (cards, taker) => [mascot(taker), stackSketch(h(".tucked", cards.map(card)))];

/** @param {(string | null)[]} tie */
const warLines = (tie) =>
  h(
    ".war-lines",
    tie.map((tied, index) =>
      h("div", mascot(ANIMALS[index]), card(tied), icon("next"), cardBack(), icon("next"), card(null)),
    ),
  );

/** Until a card has been played. @type {Record<Api["LessonView"]["name"], () => Child>} */
const EXAMPLES = {
  deal: () => [mascot(FOX), stackSketch(), icon("blind"), stackSketch(), mascot(OWL)],
  flip: () => flipSketch(["9H", "4C"], 1),
  under: () => tucking(["9H", "4C"], FOX),
  match: () => flipSketch(["7H", "7S"]),
  war: () => warLines(["7H", "7S"]),
  practice: () => [mascot(FOX), card(null), card(null), mascot(OWL)],
  done: () => [crowned(FOX), crowned(OWL)],
};

/** @param {Api["LessonView"]} lesson */
function sketch({ name, played }) {
  if (!played) return EXAMPLES[name]();
  if (!played.taker) return warLines(played.cards);
  return name === "under"
    ? tucking(played.cards, ANIMALS[played.taker - 1])
    : flipSketch(played.cards, played.taker);
}

/** @param {Api["LessonView"]} lesson */
function onwards({ name, flips }) {
  if (name === "done")
    return button("play", t("Play for real"), () => goAfter(() => command("leave"), "choose"), ".gold");
  if (view.paused) return button("play", t("Play on"), () => act("start"), ".gold");
  return button("next", flips ? t("Skip") : t("Next"), () => act("next-step"), flips ? "" : ".gold");
}

/** @param {Api["LessonView"]} lesson */
function progress({ place, steps, flips, done }) {
  return flips > 1
    ? plural("{done} of {n} flip", "{done} of {n} flips", { done, n: flips })
    : t("Step {number} of {total}", { number: place + 1, total: steps });
}

/** The lesson says which card is bigger, so it needs the cards and not just the winner. */
function tapCards() {
  const who = (/** @type {Seat} */ seat) => h(".who", mascot(seat), h("b", seat.name));
  return dialog(t("Which cards did you flip?"), (close) => rankPickers(who, () => close(true)));
}

export function lesson() {
  /** @param {HTMLElement} element @param {(lesson: Api["LessonView"]) => Child} draw */
  const part = (element, draw) =>
    live(
      element,
      ({ lesson, paused }) => [lesson, paused],
      ([lesson]) => lesson && draw(lesson),
    );
  const words = live(
    h("p.teaching", { role: "status" }),
    ({ lesson }) => lesson?.line.text,
    (text) => text,
  );
  const desk = h(
    ".desk",
    live(
      h(".looking"),
      ({ camera, lesson, game }) => [camera.kind, Boolean(lesson?.flips && game?.taps)],
      ([kind, due]) =>
        kind !== "none" ? peephole() : due && button("hand", t("Tap your cards"), tapCards, ".gold"),
    ),
    // A step's own words are on the screen already.
    caption((line) => Boolean(view.lesson?.texts.includes(line.text))),
    h(
      ".bottom",
      part(h("p.quiet.step"), progress),
      button("sound", t("Say it again"), () => void (view.lesson && say(view.lesson.line))),
      part(h("span"), onwards),
    ),
  );
  return page({ title: t("Learn to play"), back: () => command("leave"), extra: corner(), look: ".lesson" }, [
    part(h(".scene", { "aria-hidden": "true" }), sketch),
    words,
    desk,
  ]);
}
