// The rules, shown and read aloud, with a last look at the table.

import { act, command } from "../api.js";
import { fillTheScreen } from "../device.js";
import { h } from "../dom.js";
import { card, crowned, icon, mascot } from "../parts/art.js";
import { camera, places } from "../parts/camera.js";
import { button, link, page, scrolling } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { languageSwitch } from "../parts/language.js";
import { oneCameraAdvice } from "../parts/lens-choice.js";
import { levelName } from "../parts/level-editor.js";
import { readAloud } from "../parts/reading.js";
import { ANIMALS } from "../parts/seats.js";
import { faceDown, flipSketch, stackSketch } from "../parts/sketches.js";
import { corner } from "../parts/sound-controls.js";
import { unlessHeld } from "../parts/teacher.js";
import { offerTheCamera } from "../parts/ways-to-see.js";
import { live, view } from "../view.js";
import { inContext, t } from "../words.js";

// One for each of the little ones' rules.
const PICTURES = [
  () => flipSketch(["9H", "4C"], 1).slice(1, -1),
  () => [card("7H"), h("b", "="), card("7S"), icon("next"), faceDown(3), card(null)],
  () => [icon("clock"), stackSketch(), crowned(ANIMALS[0])],
];

/** @param {string[]} ranks */
function takenOut(ranks) {
  const cards = ranks.map((rank) => h("span", card(rank), icon("cross")));
  return ranks.length > 0 && h(".taken-out", { "aria-hidden": "true" }, cards);
}

export function agreement() {
  if (!view.agreement) throw new Error("This screen needs an agreement.");
  const { title, clauses, pictured, takeOut, levels } = view.agreement;
  const forLittleOnes = pictured.length > 0;
  const inWords = () =>
    clauses.map((clause, index) => h("li", h("div", index === 0 && takenOut(takeOut), clause.text)));
  const items = forLittleOnes
    ? pictured.map((rule, index) =>
        h("li", h(".scene", { "aria-hidden": "true" }, PICTURES[index]()), h("p", rule.text)),
      )
    : inWords();

  const read = () =>
    readAloud((forLittleOnes ? pictured : clauses).map((clause, index) => [clause, items[index]]));

  const tapping = view.agreement.cardsOnly
    ? t("After each flip, tap the cards.")
    : t("After each flip, tap who won, or tap the cards.");
  const check = live(
    h(".advice"),
    ({ table, camera }) => [table.moved, table.zones.length > 0, camera.kind, camera.trouble],
    ([moved, placed, kind, trouble]) => {
      if (kind === "none") return [h("p", icon("hand"), tapping), offerTheCamera()];
      if (trouble) return h("p.warn", icon("blind"), trouble);
      if (!placed) return h("p", icon("eye"), t("Flip anywhere in this picture."));
      const doubt = h("p.warn", icon("warn"), t("The camera has moved. Are your places still right?"));
      return moved && [doubt, link("camera", t("Set the places"), "#places")];
    },
  );
  const players = h(
    "ul.players",
    view.seats.map((seat, index) =>
      h(
        `li.who.seat-${index + 1}`,
        mascot(seat),
        h("b", seat.name),
        levels[index + 1] && h("small", levelName(levels[index + 1])),
      ),
    ),
  );
  const picture = live(
    h(".last-look"),
    ({ camera }) => camera.kind !== "none",
    (watching) => watching && camera({}, places()),
  );
  const start = () => {
    fillTheScreen();
    return act("start");
  };
  const byTaps = () => command("camera/aside");
  const onwards = unlessHeld(() => button("play", inContext("button", "Start"), start, ".gold.large"));
  const unseen = live(
    h("span"),
    ({ camera, teacher }) => [Boolean(camera.trouble), teacher.hold],
    ([blind, hold]) => {
      onwards.hidden = blind && !hold; // a game that the table could not see does not start
      return blind && button("hand", t("Play by taps"), byTaps, ".cream");
    },
  );
  setTimeout(() => items[0].isConnected && read());
  return page(
    { title: [t("We agree"), h("small", title)], back: () => command("leave"), extra: corner() },
    h(
      ".agreement",
      scrolling(t("The rules"), ".paper", h(forLittleOnes ? "ol.pictured" : "ol.steps", items)),
      h(".stacked", players, picture, check, oneCameraAdvice()),
    ),
    live(
      h("span"),
      ({ teacher }) => teacher.dealt,
      (dealt) => (dealt ? languageSwitch(".bare") : link("dials", inContext("button", "Change"), "#choose")),
    ),
    forLittleOnes &&
      button("book", t("All the rules"), () => dialog(t("All the rules"), () => h("ol.steps", inWords()))),
    button("sound", t("Read it again"), read),
    unseen,
    onwards,
  );
}
