// One child's desk, in their own language: their name, their cards or a picture, their question and their keys.

import { h } from "../dom.js";
import { isByKeys } from "../keys/prompter.js";
import { showWhoHasTheKeyboard } from "../keys/typed-answer.js";
import { hasAVoice } from "../sound/speaker.js";
import { canSpeak, hush, say } from "../sound/voice.js";
import { game, live, view } from "../view.js";
import { inContext, inLanguage, t, tagOf } from "../words.js";
import { answerPad, isWaiting } from "./answer-pad.js";
import { card, icon, mascot } from "./art.js";
import { button } from "./controls.js";
import { pictures, questionPicture } from "./sum-pictures.js";

/** @typedef {Api["Asked"]} Asked */

/** @param {Asked} first As the screen was drawn. */
export function desk(first) {
  const { seat, locale } = first;
  const player = view.seats[seat - 1];
  const asked = () => view.game?.quiz?.seats.find((one) => one.seat === seat) ?? first;
  /** @type {import("./answer-pad.js").Follow} */
  const follow = (element, pick, draw) =>
    live(
      element,
      () => pick(asked()),
      () => inLanguage(locale, () => draw(asked())),
    );
  return inLanguage(locale, () => {
    const pad = answerPad(asked, follow);
    const element = h(`.sum-desk.seat-${seat}`, {
      role: "group",
      lang: locale !== view.locale && tagOf(locale),
      "aria-label": t("{who}'s answer", { who: player.name }),
      // A click anywhere on a desk brings the keyboard to its box. On a key, Enter would press that key again.
      onmousedown: (/** @type {MouseEvent} */ event) => (event.preventDefault(), pad.box.focus()),
      onfocusin: showWhoHasTheKeyboard,
    });
    const task = follow(
      h("p.task"),
      ({ ask, state, toCount }) => [ask, state, toCount],
      (one) => {
        element.dataset.state = one.state;
        element.classList.toggle("counting", Boolean(one.toCount));
        element.classList.toggle("instructed", Boolean(one.ask));
        element.style.setProperty("--cards", `${one.cards?.split("+").length ?? 1}`);
        return one.ask;
      },
    );
    const own = follow(h(".own"), ({ cards, toCount, correction }) => [cards, toCount, correction], ownPart);
    const again = () => (hush(), void readAloud(asked));
    const hear = follow(
      h(".hear"),
      mayHearAgain,
      (one) => mayHearAgain(one) && button("sound", t("Say it again"), again, ".round.repeats"),
    );
    const steps = follow(h(".steps"), ({ tries }) => tries, stepsOf);
    const voice = follow(
      h("span", { hidden: true }),
      (one) => [one.aloud, one.tries, view.paused],
      (one) => void (needsTelling(one) && readAloud(asked)),
    );
    const who = h(".who", mascot(player), h("h2", player.name), first.questions > 0 && steps);
    element.append(h("div", who, task, own, hear, pad.sum, pad.keys, voice));
    return { element, pad };
  });
}

/** @param {Asked} one */
function ownPart({ cards, toCount, correction }) {
  if (toCount) return h(".explained", questionPicture(toCount.picture, toCount.terms));
  if (correction) return h(".explained", pictures([correction]));
  if (cards) return card(cards);
  return game().quiz?.isGuess && h("p.look", icon("eye"), t("Look at your cards"));
}

/** Of the warm-up. A miss fills its dot as a right answer does. @param {Asked} one */
function stepsOf({ tries, questions }) {
  const label = inContext("warm-up questions", "{done} of {total} done", { done: tries, total: questions });
  const dots = Array.from({ length: questions }, (_, place) => h(place < tries ? "i.done" : "i"));
  return h("span", { role: "img", "aria-label": label }, dots);
}

/** Beside a keypad there is no room for it. @param {Asked} one */
function mayHearAgain({ toCount, choices, locale }) {
  return Boolean(toCount) && choices.length > 0 && canSpeak() && (hasAVoice() || hasAVoice(locale));
}

/** A child who counts may not read. Whoever plays by the keys is prompted already. @param {Asked} one */
function needsTelling(one) {
  if (isByKeys() || !(isWaiting(one) || one.correction)) return false;
  const isForeign = one.aloud?.own && hasAVoice(one.locale);
  return one.toCount || (view.preferences.voice === "everything" && (isForeign || one.correction));
}

/** It stops once the child has answered. @param {() => Asked} asked */
function readAloud(asked) {
  const { aloud, tries } = asked();
  const about = JSON.stringify(view.about);
  const isTheSame = () => asked().tries === tries && asked().aloud?.text === aloud?.text;
  const stillHolds = () => !view.paused && JSON.stringify(view.about) === about && isTheSame();
  return aloud && say(aloud, { whole: true, stillHolds });
}
