import { act, consider } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { peephole } from "../parts/camera.js";
import { button, heading, link } from "../parts/controls.js";
import { caption, gameBar } from "../parts/game-bar.js";
import { shares } from "../parts/lanes.js";
import { offer } from "../parts/offer.js";
import { seating } from "../parts/seating.js";
import { scoreboard, wayToTap } from "../parts/tapping.js";
import { heldUp } from "../parts/teacher.js";
import { offerTheCamera, offerThisDevice, playOnByTaps } from "../parts/ways-to-see.js";
import { game, live, ofGame, view } from "../view.js";
import { inContext, plural, t } from "../words.js";

const clockRuns = () => t("The round's clock is still running.");

export function play() {
  const element = h(".page.play");
  const stopped = ofGame(
    h(".stopped"),
    ({ blind, paused, resumed, war }) => [
      blind,
      paused,
      resumed,
      Boolean(war),
      view.camera.kind,
      view.teacher,
    ],
    ([blind, paused, resumed, war, kind, { hold, sharedTimer }]) => {
      element.classList.toggle("at-war", war);
      if (blind)
        return h(
          ".sheet",
          { role: "alert" },
          icon("blind"),
          h("p", blind.text),
          h("small", sharedTimer ? clockRuns() : t("The clock has stopped.")),
          blind.why === "journal"
            ? link("bin", t("Make room"), "#grown-ups")
            : h(
                ".row",
                link("camera", t("Set-up"), "#camera"),
                !view.film && button("hand", t("Play on by taps"), playOnByTaps),
                offerThisDevice(),
              ),
        );
      return (
        paused &&
        h(
          ".sheet",
          hold
            ? h("p.held", icon("hand"), heldUp(hold))
            : [
                h("p", resumed ? t("Welcome back. Your game was saved.") : t("Paused")),
                button("play", t("Play on"), () => act("start"), ".gold.large"),
              ],
          sharedTimer && h("small", clockRuns()),
          kind !== "none" && h("small", t("Cards on the table now are not scored.")),
        )
      );
    },
  );
  const pause = ofGame(
    h("span"),
    ({ paused }) => [paused, view.teacher.hold],
    ([paused, hold]) =>
      paused
        ? !hold && button("play", inContext("after a pause", "Play"), () => act("start"))
        : button("pause", t("Pause"), () => act("pause")),
  );
  const finish = live(
    h("span"),
    ({ teacher }) => teacher.dealt,
    (dealt) => !dealt && button("flag", inContext("button", "Finish"), () => consider("finish")),
  );
  const controls = h(
    ".controls",
    pause,
    button("undo", t("Undo"), () => consider("undo")),
    button("count", t("Recount"), () => consider("count")),
    finish,
    button("scales", t("Argument!"), () => act("argue"), ".cream"),
  );
  const words = caption(({ text }) => Boolean(game().blind) || isOffered(text));
  const desk = live(
    h(".desk"),
    ({ camera }) => camera.kind === "none",
    (byTaps) => {
      element.classList.toggle("by-taps", byTaps);
      return [byTaps ? wayToTap() : peephole(seating()), words, controls];
    },
  );
  const bar = gameBar();
  bar.querySelector(".corner")?.prepend(offerTheCamera()); // where its coming moves nothing under a finger
  element.append(
    heading(t("Playing War"), ".unseen"),
    bar,
    offer(),
    h(".arena", scoreboard(), stopped, countIn()),
    game().casino ? stakes() : game().maths ? "" : shares(),
    desk,
  );
  return element;
}

/** It is on the screen already. @param {string} text */
function isOffered(text) {
  const { offer } = game();
  return offer !== null && text.startsWith(offer.text);
}

function stakes() {
  return ofGame(
    h(".stakes"),
    ({ casino, war }) => [casino, Boolean(war)],
    ([casino, war]) => {
      if (!casino) return null;
      const { stake, half, tieBet } = casino;
      if (!war)
        return h(
          "p",
          plural("Stake: {n} point", "Stake: {n} points", { n: stake }),
          tieBet > 0 && [" · ", plural("On a tie: {n} point", "On a tie: {n} points", { n: tieBet })],
        );
      return [
        h("p", t("Flip again to play for a stake of {stake}, or", { stake })),
        button(
          "flag",
          plural("Surrender {n} point", "Surrender {n} points", { n: half }),
          () => act("surrender"),
          ".cream",
        ),
      ];
    },
  );
}

/** The count is shown as well as said. */
function countIn() {
  const element = h(".count-in", { "aria-hidden": "true" });
  const show = () => {
    if (!element.isConnected) return removeEventListener("count-in", show);
    element.replaceChildren(
      ...["1", "2", "3", t("Flip!")].map((word, beat) => h("b", { "--beat": beat }, word)),
    );
  };
  addEventListener("count-in", show);
  return element;
}
