// Draws the screen that the table names, or a menu that it allows and that the address names.

import { forgetPin, post } from "./api.js";
import { stayAwake } from "./awake.js";
import { isTheCamera } from "./device.js";
import { find } from "./dom.js";
import { beTheCamera, followTheTable, trouble } from "./eye/lens.js";
import { listenToKeys } from "./keys/keyboard.js";
import { promptByEar } from "./keys/prompter.js";
import { guardAgainstDoubleTaps } from "./parts/controls.js";
import { showIn } from "./parts/language.js";
import { clearComplaint, setLost, showNotices, showRecording } from "./parts/messages.js";
import { markWhatScrolls } from "./parts/more-below.js";
import { agreement } from "./screens/agreement.js";
import { aim } from "./screens/aim.js";
import { argument, complaint } from "./screens/argument.js";
import { cameraOff } from "./screens/camera-off.js";
import { change } from "./screens/change.js";
import { choose } from "./screens/choose.js";
import { family } from "./screens/family.js";
import { grownUps } from "./screens/grown-ups.js";
import { allTheFlips, pastGame } from "./screens/history.js";
import { home } from "./screens/home.js";
import { judge } from "./screens/judge.js";
import { lesson } from "./screens/lesson.js";
import { moved } from "./screens/moved.js";
import { pastGames } from "./screens/past-games.js";
import { plain } from "./screens/plain.js";
import { play } from "./screens/play.js";
import { question } from "./screens/question.js";
import { quiz } from "./screens/quiz.js";
import { remedy } from "./screens/remedy.js";
import { result } from "./screens/result.js";
import { setUpCamera } from "./screens/set-up-camera.js";
import { setUpDeck } from "./screens/set-up-deck.js";
import { setUpPlaces } from "./screens/set-up-places.js";
import { announce } from "./sound/announcer.js";
import { connect, view } from "./view.js";
import { language, LANGUAGE } from "./words.js";

/** @type {Record<View["screen"] | View["menus"][number] | "camera-off", (detail: string) => HTMLElement>} */
const SCREENS = {
  home,
  agreement,
  lesson,
  play,
  question,
  quiz,
  "warm-up": quiz,
  moved,
  argument,
  complaint,
  remedy,
  result,
  undo: change,
  correct: change,
  count: change,
  finish: change,
  leave: change,
  camera: setUpCamera,
  "camera-off": cameraOff,
  aim,
  places: setUpPlaces,
  deck: setUpDeck,
  choose,
  judge,
  flips: allTheFlips,
  games: pastGames,
  game: pastGame,
  "grown-ups": grownUps,
  family,
};

const main = find("main");
let shown = "";
/** @type {number | undefined} */
let sitting;
let errors = 0; // since the latest view

function route() {
  const [wanted, detail = ""] = location.hash.slice(1).split("/");
  // Whoever starts a game, every page follows.
  const menu = view.menus.find((name) => name === wanted && view.sitting === (sitting ?? view.sitting));
  if (wanted && !menu) history.replaceState(null, "", "#");
  sitting = view.sitting;
  const isOff = trouble && !view.camera.aside && (!menu || ["aim", "places", "deck"].includes(menu));
  const name = isOff ? "camera-off" : (menu ?? view.screen);
  find("#paused").hidden = !view.paused || (name === "play" && !view.game?.blind);
  /** @type {Partial<Record<typeof name, unknown>>} */
  const subjects = { question: view.about.question, quiz: view.about.quiz, complaint: view.argument?.chosen };
  showIn(menu ? LANGUAGE : view.locale); // the menus are a grown-up's
  const key = [
    name,
    menu ? LANGUAGE : [language(), ...Object.values(view.locales)],
    sitting,
    isOff ? [trouble, view.stage] : menu ? detail : subjects[name],
    view.teacher.erasure,
  ].join();
  if (key !== shown) show(name, SCREENS[name](detail));
  shown = key;
}

/** Nothing of the last screen is carried over. @param {string} name @param {HTMLElement} screen */
function show(name, screen) {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove(); // now, or its live parts would be drawn from a view that is not theirs
  }
  clearComplaint();
  forgetPin();
  main.dataset.screen = name;
  main.replaceChildren(screen);
  main.querySelector("h1")?.focus();
  scrollTo(0, 0);
}

/** After an error the screen is drawn afresh. If that fails too, a plain one stands in until the next view. */
function recover() {
  if (!view) return;
  shown = "";
  try {
    if ((errors += 1) === 1) return route();
  } catch {
    // The first error has been reported.
  }
  find("#paused").hidden = !view.paused;
  show("plain", plain());
}

guardAgainstDoubleTaps();
markWhatScrolls();
listenToKeys();
addEventListener("error", recover);
addEventListener("unhandledrejection", recover);
for (const event of ["hashchange", "camera-trouble"]) addEventListener(event, () => view && route());
connect({
  onView(fresh) {
    errors = 0;
    setLost(false);
    showRecording(view.recording);
    announce(fresh);
    promptByEar(fresh);
    showNotices(view.notices, () => post("notices/read"));
    stayAwake(view.stage !== "idle" || isTheCamera());
    if (location.hash === "#be-the-camera") {
      history.replaceState(null, "", view.stage === "idle" ? "#aim" : "#");
      setTimeout(beTheCamera); // once the screen is drawn, which would close a PIN's dialog
    }
    followTheTable();
    route();
  },
  onLost: () => setLost(true),
});
