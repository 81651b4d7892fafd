// Decides what of the table's news is sounded and said.

import { view } from "../view.js";
import { isAudible, offerToSpeak, playTune, wakeIfInterrupted } from "./speaker.js";
import { hurry, hush, say } from "./voice.js";

// Milliseconds for picking up a trick, or for laying one card of a war.
const TO_COLLECT = 1800;
const TO_LAY = 1200;
const TO_READ = 6000; // a maths flip's working

let heard = 0;
let stage = "";
let countIn = 0;

/** What happened before this page was looking is not announced. @param {boolean} fresh */
export function announce(fresh) {
  wakeIfInterrupted();
  offerToSpeak();
  if (stage !== view.stage && stage !== "" && view.stage !== "agreed") hush();
  stage = view.stage;
  const news = view.lines.filter((line) => line.number > heard);
  heard = Math.max(fresh ? 0 : heard, ...view.lines.map((line) => line.number));
  if (fresh || news.length === 0) return;
  clearTimeout(countIn);
  if (view.lesson || news.some((line) => line.sound)) hurry();
  const sounds = news.map((line) => line.sound).filter(Boolean);
  const tune = sounds.includes("time-up") ? "time-up" : sounds.at(-1);
  const after = tune && isAudible() && !view.board ? 1000 * playTune(tune) : 0;
  const spoken = news.filter(
    (line) => view.lesson || !line.routine || view.preferences.voice === "everything",
  );
  const number = heard;
  Promise.all(spoken.map((line, index) => say(line, { after: index ? 0 : after }))).then(() => {
    if (number === heard) planCountIn();
  });
}

function planCountIn() {
  const due = () => {
    const { screen, paused, game, preferences } = view;
    return preferences.count_in && screen === "play" && !(paused || game?.blind || game?.flip?.riddle);
  };
  if (!due()) return;
  const war = view.game?.war;
  const wait = war ? TO_LAY * (1 + Math.max(...war.faceDown)) : TO_COLLECT;
  countIn = setTimeout(
    () => {
      if (due()) dispatchEvent(new Event("count-in"));
      if (due()) say(view.countIn);
    },
    wait + (view.game?.flip?.working ? TO_READ : 0),
  );
}
