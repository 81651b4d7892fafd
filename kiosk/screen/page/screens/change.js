// Undo, correct, recount, finish or leave. The table has stopped the clock, and says which real cards must move.

import { act, command, consider } from "../api.js";
import { h } from "../dom.js";
import { button, heading, scrolling } from "../parts/controls.js";
import { counter } from "../parts/counter.js";
import { game, live, view } from "../view.js";
import { inContext, t } from "../words.js";

const back = () => act("back");

export function change() {
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && back(); // english
  const panel = live(
    h(".change"),
    ({ change }) => change,
    (change) =>
      change && [
        h(".top", heading(change.title), button("cross", t("Close"), back, ".round")),
        view.screen === "count"
          ? scrolling(t("The count"), "", counter())
          : [scrolling(t("What happens"), "", steps(change.steps)), h(".bottom", ways(change))],
      ],
  );
  return h(".page", { onkeydown }, panel);
}

/** @param {string[]} texts */
function steps(texts) {
  if (texts.length === 1) return h("p", texts);
  return h(
    "ol.steps",
    texts.map((text) => h("li", text)),
  );
}

/** @param {Api["ChangeView"]} change */
function ways({ flip, winners }) {
  const leave = () => command("leave");
  if (view.screen === "finish")
    return [
      button("home", game().match.bestOf > 1 ? t("Leave the whole match") : t("Leave with no winner"), leave),
      button("flag", inContext("button", "Finish"), () => command("finish"), ".gold"),
    ];
  if (view.screen === "leave")
    return [button("home", t("Leave the match"), leave), button("back", t("No, go back"), back, ".gold")];
  if (flip === null)
    return [
      button("count", t("Recount"), () => consider("count")),
      button("back", t("Go back"), back, ".gold"),
    ];
  return view.screen === "undo"
    ? button("undo", t("Take it back"), () => command("undo", { flip }), ".gold")
    : button("tick", t("Change the ruling"), () => command("correct", { flip, winners }), ".gold");
}
