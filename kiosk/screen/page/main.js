// Chooses the screen: the one named in the address, or else the one that the table's stage calls for.

import { stayAwake } from "./device.js";
import { finishedGame, keepResult } from "./last-result.js";
import { setLost, showNotices } from "./parts/messages.js";
import { agreement } from "./screens/agreement.js";
import { choose } from "./screens/choose.js";
import { grownUps } from "./screens/grown-ups.js";
import { argument, pastGame } from "./screens/history.js";
import { home } from "./screens/home.js";
import { lesson } from "./screens/lesson.js";
import { moved } from "./screens/moved.js";
import { pastGames } from "./screens/past-games.js";
import { play } from "./screens/play.js";
import { question } from "./screens/question.js";
import { result } from "./screens/result.js";
import { setUpCamera } from "./screens/set-up-camera.js";
import { setUpDeck } from "./screens/set-up-deck.js";
import { setUpPlaces } from "./screens/set-up-places.js";
import { announce } from "./sound/announcer.js";
import { connect, view } from "./view.js";

const NAMED = new Map([
  ["camera", setUpCamera],
  ["places", setUpPlaces],
  ["deck", setUpDeck],
  ["choose", choose],
  ["games", pastGames],
  ["game", pastGame],
  ["argument", argument],
  ["grown-ups", grownUps],
]);

let shown = null;
let sitting = null;

function chooseScreen(name) {
  const { stage, game, table } = view;
  if (NAMED.has(name) && (name !== "argument" || stage === "game")) return NAMED.get(name);
  if (stage === "idle") return home;
  if (stage === "lesson") return lesson;
  if (stage === "agreed") return agreement;
  if (finishedGame()) return result;
  if (table.moved) return moved;
  return game.question ? question : play;
}

function route() {
  // Whoever starts a game, every page follows.
  if (sitting !== null && sitting !== view.sitting) history.replaceState(null, "", "#");
  sitting = view.sitting;
  const [name, detail] = location.hash.slice(1).split("/");
  const screen = chooseScreen(name);
  const key = [screen.name, detail, sitting].join();
  if (key === shown) return;
  shown = key;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const main = document.querySelector("main");
  main.replaceChildren(screen(detail));
  main.querySelector("h1")?.focus();
  scrollTo(0, 0);
}

addEventListener("hashchange", () => view && route());
addEventListener("result-dismissed", route);
connect({
  onView(fresh) {
    setLost(false);
    keepResult();
    route();
    showNotices(view.notices);
    announce(fresh);
    stayAwake(view.stage !== "idle");
  },
  onLost: () => setLost(true),
});
