// The top of a game's screens: what is at stake, the clock, and the sound.

import { h } from "../dom.js";
import { live, ofGame, view } from "../view.js";
import { plural, t } from "../words.js";
import { icon } from "./art.js";
import { corner } from "./sound-controls.js";

const HURRY = 30; // seconds

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {Child} [title] */
export function gameBar(title) {
  const state = ofGame(
    h(".state"),
    ({ war, casino, match, flips, doubtful, quiz, flip }) => {
      // A flip is counted only once it has been ruled.
      return { war, casino, match, flips: quiz?.number ?? flips + (flip?.riddle ? 1 : 0), doubtful };
    },
    drawState,
  );
  const clock = ofGame(
    h("p.clock", { role: "timer" }),
    ({ secondsLeft, rung, war }) => ({
      seconds: view.screen === "warm-up" ? null : secondsLeft, // which is no race
      rung,
      last: war ? t("Last war") : t("Last flip"),
    }),
    ({ seconds, rung, last }, element) => {
      element.classList.toggle("hurry", rung || (seconds !== null && seconds <= HURRY));
      return rung || seconds === 0
        ? [icon("flag"), h("small", seconds === null ? last : t("Time!"))]
        : seconds !== null && [icon("clock"), clockText(seconds)];
    },
  );
  return h(title ? ".game-bar.titled" : ".game-bar", title, state, clock, corner());
}

/** @param {Pick<Game, "war" | "casino" | "match" | "flips" | "doubtful">} game */
function drawState({ war, casino, match, flips, doubtful }) {
  const doubt = doubtful && h("p.doubt", icon("warn"), t("Counts in doubt"));
  if (war) {
    const stake = casino
      ? plural("{n} point", "{n} points", { n: casino.stake })
      : plural("{n} at stake", "{n} at stake", { n: war.atStake });
    return [h("p.war-badge", icon("swords"), h("b", t("WAR")), !doubt && stake), doubt];
  }
  const game = match.bestOf > 1 && t("Game {number} of {total}", { number: match.deal, total: match.bestOf });
  const progress = [
    game,
    casino
      ? plural("{n} in the shoe", "{n} in the shoe", { n: casino.shoe })
      : flips > 0 && t("Flip {number}", { number: flips }),
  ];
  return [h("p.quiet", progress.filter(Boolean).join(" · ")), doubt];
}

/** What the voice has just said, or would have. @param {(line: Api["Told"]) => boolean} leaveOut */
export function caption(leaveOut = () => false) {
  const latest = (/** @type {View} */ view) => {
    const lines = view.lines.filter((line) => line.caption && !leaveOut(line));
    return lines.filter((line) => line.number === lines.at(-1)?.number);
  };
  return live(h("p.caption", { role: "status" }), latest, (lines, element) => {
    const text = lines.map((line) => line.caption).join(" ");
    element.classList.toggle("long", text.length > 64);
    return text;
  });
}
