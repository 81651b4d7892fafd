// Undo, correct, recount and finish. Each stops the clock, and says which real cards must move.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { view } from "../view.js";
import { button } from "./controls.js";
import { counter } from "./counter.js";
import { dialog } from "./dialog.js";

/** After a change the game stays paused, so that cards can be moved without being scored. */
async function whilePaused(ask) {
  const running = !view.game.paused;
  if (!(await post("do/pause"))) return null;
  const changed = await ask();
  if (running && !changed && view.stage === "game" && !view.table.moved) await post("do/start");
  return changed;
}

function action(close, picture, label, path, body, look = ".gold") {
  return button(picture, label, async () => (await post(path, body)) && close(true), look);
}

export const undo = () =>
  whilePaused(async () => {
    const remedies = await get("remedies");
    if (!remedies) return null;
    if (!remedies.undo)
      return dialog("Nothing to undo", (close) => [h("p", remedies.reason), counter(close)]);
    return dialog(`Take back flip ${remedies.flip}?`, (close) => [
      h(
        "ol.steps",
        remedies.undo.map((step) => h("li", step)),
      ),
      h(".bottom", action(close, "undo", "Take it back", "undo", { flip: remedies.flip })),
    ]);
  });

export const correct = (flip, { text, move, counts, winners }) =>
  whilePaused(() =>
    dialog(text, (close) => [
      h("ol.steps", h("li", move), h("li", `The counts become ${counts.join(" to ")}.`)),
      h(".bottom", action(close, "tick", "Change the ruling", "correct", { flip, winners })),
    ]),
  );

export const recount = () =>
  whilePaused(() => dialog(view.game.casino ? "Put the points right" : "Count your stacks", counter));

export const finish = () =>
  whilePaused(() =>
    dialog("Finish now?", (close) => [
      h(
        "p",
        view.game.war ? "Fight this war to its end. Then whoever has most wins." : "Whoever has most wins.",
      ),
      h(
        ".bottom",
        action(close, "home", "Leave with no winner", "leave", {}, ""),
        action(close, "flag", "Finish", "finish"),
      ),
    ]),
  );

export async function argue() {
  if (view.game.match.over || (await post("do/argue"))) location.hash = "argument";
}
