// The five-minute lesson. The table leads it; this draws each step.

import { post } from "../api.js";
import { h } from "../dom.js";
import { card, cardBack, crown, crowned, icon, mascot } from "../parts/art.js";
import { peephole } from "../parts/camera.js";
import { button, page } from "../parts/controls.js";
import { caption } from "../parts/game-bar.js";
import { ANIMALS } from "../parts/seats.js";
import { corner } from "../parts/sound-controls.js";
import { say } from "../sound/voice.js";
import { live, view } from "../view.js";

const [FOX, OWL] = ANIMALS;
const stack = (...more) => h(".pile", more, cardBack(), cardBack(), cardBack());
const flip = ([first, second], taker) => {
  const played = (code, seat) =>
    h(`.dealt${taker === seat ? ".takes" : taker ? ".loses" : ""}`, card(code), taker === seat && crown());
  return [
    mascot(FOX),
    played(first, 1),
    taker ? icon(taker === 1 ? "back" : "next") : h("b", "="),
    played(second, 2),
    mascot(OWL),
  ];
};

const SKETCHES = {
  deal: () => [mascot(FOX), stack(), icon("blind"), stack(), mascot(OWL)],
  flip: () => flip(["9H", "4C"], 1),
  under: () => [mascot(FOX), stack(h(".tucked", card("9H"), card("4C")))],
  match: () => flip(["7H", "7S"]),
  war: (tie) =>
    h(
      ".war-lines",
      (tie?.cards ?? ["7H", "7S"]).map((tied, index) =>
        h("div", mascot(ANIMALS[index]), card(tied), icon("next"), cardBack(), icon("next"), card(null)),
      ),
    ),
  practice: (played) =>
    played ? flip(played.cards, played.taker) : [mascot(FOX), card(null), card(null), mascot(OWL)],
  done: () => [crowned(FOX), crowned(OWL)],
};

export function lesson() {
  const pickSketch = ({ lesson, game }) => [
    lesson.name,
    (lesson.name === "war" ? game.war : lesson.done > 0) ? game.flip : null,
  ];
  const sketch = live(h(".scene", { "aria-hidden": "true" }), pickSketch, ([name, played]) =>
    SKETCHES[name](played),
  );
  const words = live(
    h("p.teaching", { role: "status" }),
    ({ lesson }) => lesson.line.text,
    (text) => text,
  );
  const progress = live(
    h("p.quiet.step"),
    ({ lesson }) => lesson,
    ({ place, steps, flips, done }) =>
      flips > 1 ? `${done} of ${flips} flips` : `Step ${place + 1} of ${steps}`,
  );
  const onwards = live(
    h("span"),
    ({ lesson }) => [lesson.name, lesson.flips],
    ([name, flips]) => {
      if (name === "done")
        return button(
          "play",
          "Play for real",
          async () => (await post("leave")) && (location.hash = "choose"),
          ".gold",
        );
      return button("next", flips ? "Skip" : "Next", () => post("do/next-step"), flips ? "" : ".gold");
    },
  );
  // A step's own words are on the screen already.
  const ruling = caption((line, { lesson }) => lesson.texts.includes(line.text));
  const desk = h(
    ".desk",
    peephole(),
    ruling,
    h(
      ".bottom",
      progress,
      button("sound", "Say it again", () => void say(view.lesson.line)),
      onwards,
    ),
  );
  return page({ title: "Learn to play", back: () => post("leave"), extra: corner(), look: ".lesson" }, [
    sketch,
    words,
    desk,
  ]);
}
