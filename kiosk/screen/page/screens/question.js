// The table is in doubt. It shows what it saw, and every answer is a picture.

import { act, address, command, getPicture } from "../api.js";
import { h } from "../dom.js";
import { card, crowned, icon, mascot } from "../parts/art.js";
import { peephole } from "../parts/camera.js";
import { button, heading, scrolling } from "../parts/controls.js";
import { counter } from "../parts/counter.js";
import { unlessHeld } from "../parts/teacher.js";
import { gameBar } from "../parts/game-bar.js";
import { game, ofGame, view } from "../view.js";
import { plural, t } from "../words.js";

const SIGNS = { replay: "again", keep: "tick", "dont-know": "what" };

/** Drawn afresh for each question. One may be brought up to date while it is open. */
export function question() {
  const asked = game().question;
  if (!asked) throw new Error("This screen needs a question.");
  const { time, kind, owlsCards } = asked;
  const title = ofGame(
    heading(""),
    ({ question }) => question?.text,
    (text) => [icon("what"), h("span", text)],
  );
  const answers = ofGame(
    kind === "count" ? h("span") : scrolling(t("Answers"), ".answers"),
    ({ question }) => question?.answers,
    (answers) =>
      answers?.map((answer) => {
        const reply = () => command("answer", { time, key: answer.key });
        return kind === "count"
          ? button("tick", answer.text, reply)
          : button(picture(answer, kind), answer.text, reply, ".answer");
      }),
  );
  const waiting = ofGame(
    h("p.quiet", { role: "status" }),
    ({ question, blind }) => [question?.held ?? 0, question?.offerCount, blind],
    ([held, offerCount, blind]) =>
      blind?.text ||
      (held > 0 && [
        plural("{n} more flip is waiting.", "{n} more flips are waiting.", { n: held }),
        offerCount && [" ", t("Counting the cards may be quicker.")],
      ]),
  );
  const pause = ofGame(
    h("span"),
    ({ paused }) => paused,
    (paused) =>
      paused
        ? unlessHeld(() => button("play", t("Play on"), () => act("start"), ".gold"))
        : button("pause", t("Pause"), () => act("pause")),
  );
  return h(
    `.page.question.about-${kind}`,
    gameBar(),
    title,
    kind === "count"
      ? scrolling(t("The count"), "", counter())
      : h(".asking", h(".in-question", photo(time), owls(owlsCards)), answers),
    h(
      ".bottom",
      waiting,
      kind === "count" && answers,
      pause,
      button("scales", t("Argument!"), () => act("argue")),
    ),
  );
}

/** With no photo, the table as it is now is the next best thing. @param {number} time */
function photo(time) {
  const frame = h(".photo", { hidden: view.camera.kind === "none" });
  getPicture(address("question.jpg", { time })).then((src) => {
    if (!src) return frame.hidden || frame.append(peephole());
    frame.hidden = false;
    frame.append(h("img", { src, alt: t("The flip in question"), onload: () => URL.revokeObjectURL(src) }));
  });
  return frame;
}

/** They are not on the table, so they are not in the photo. @param {string | null} code */
function owls(code) {
  const seat = view.seats[(game().owl ?? 0) - 1];
  return code && h("p.owls-cards", mascot(seat), h("b", t("{who} has", { who: seat.name })), card(code));
}

/** @param {Api["AnswerView"]} answer @param {Api["QuestionView"]["kind"]} asked */
function picture({ kind, cards, seats }, asked) {
  if (asked === "unseen" && kind === "replay") return h("span.sketch", icon("cross"));
  const seat = (/** @type {number} */ number) => view.seats[number - 1];
  if (kind === "cards")
    return h(
      "span.sketch",
      cards.map((code, index) => code && h("span.owned", card(code), mascot(seat(index + 1)))),
    );
  if (kind !== "winner") return h("span.sketch", icon(SIGNS[kind]));
  return h(
    "span.sketch",
    seats.length === 1
      ? crowned(seat(seats[0]))
      : seats.map((number, index) => [index > 0 && h("b", "="), mascot(seat(number))]),
  );
}
