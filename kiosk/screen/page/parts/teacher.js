// What a table in a class says of its teacher.

import { h } from "../dom.js";
import { live } from "../view.js";
import { t } from "../words.js";
import { icon } from "./art.js";

/** @param {"ready" | "paused"} hold */
export const heldUp = (hold) =>
  hold === "ready" ? t("Wait for your teacher to start") : t("Paused by your teacher");

/** A button that starts play, or else who is holding it up. @param {() => Child} start */
export function unlessHeld(start) {
  return live(
    h("span"),
    ({ teacher }) => teacher.hold,
    (hold) => (hold ? h("p.held", { role: "status" }, icon("hand"), heldUp(hold)) : start()),
  );
}

export function teacherIsTold() {
  return live(
    h("p.quiet.told"),
    ({ teacher }) => [teacher.dealt, teacher.decides],
    ([dealt, decides]) =>
      dealt && (decides ? t("Your teacher will decide.") : t("Your teacher has been told.")),
  );
}
