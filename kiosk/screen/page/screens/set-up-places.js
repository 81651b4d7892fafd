import { address, get, post, whileShown } from "../api.js";
import { h, redraw } from "../dom.js";
import { card, icon } from "../parts/art.js";
import { camera } from "../parts/camera.js";
import { button, choice, link, numbered, page, scrolling } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { goAfter } from "../parts/onwards.js";
import { placeEditor } from "../parts/place-editor.js";
import { ANIMALS } from "../parts/seats.js";
import { view } from "../view.js";
import { inContext, plural, t } from "../words.js";

const SURVEY_EVERY = 500;
const OPTIONAL = t("Places are optional. With them, only cards inside a zone count.");
const DRAG = t("Drag a zone or a stack to move it. Stacks and won piles stay outside the zones.");

export function setUpPlaces() {
  const { hasPlaces, zones, stacks } = view.table;
  let seats = view.seats.length;
  /** @type {Api["Places"] | null} */
  let places = zones.length > 0 ? structuredClone({ zones, stacks }) : null;
  let dragged = false;
  const editor = placeEditor(() => {
    dragged = true;
    if (places) places.mat = false; // or the mat would put them back
  });
  const advice = advisor();
  const draw = () => places && editor.show(places, ANIMALS);

  const survey = surveyor(
    () => seats,
    (seen) => {
      // The places follow the cards until somebody has a better idea.
      const next = (!dragged && seen.found) || places || seen.suggested;
      if (JSON.stringify(next) !== JSON.stringify(places)) {
        places = next;
        draw();
      }
      const found = seen.found?.mat ? t("I found the mat.") : t("I found your places.");
      advice.show([
        ...seen.advice.map((text) => ["warn", text]),
        seen.found ? ["tick", `${found} ${DRAG}`] : ["eye", seen.missing ?? ""],
      ]);
    },
  );

  const players = choice(t("Players"), numbered(2, 3, 4), seats, (number) => {
    [seats, places, dragged] = [number, null, false];
  });
  const onwards = () => (view.stage === "idle" ? "deck" : "");
  const save = () => goAfter(async () => places && post("places", places), onwards());
  const forget = () => goAfter(() => post("forget-places"), onwards());
  draw();
  return page(
    { title: [t("Lay a card where each of you will flip"), h("small", OPTIONAL)], back: "#camera" },
    h(
      ".beside",
      camera({}, survey, editor.element),
      scrolling(t("Advice"), ".side", view.stage === "idle" && players, advice.element),
    ),
    hasPlaces && button("cross", t("No places"), forget),
    button("save", t("Print a mat"), () => offerMat(seats)),
    button("again", t("Follow the cards"), () => (dragged = false)),
    button("next", t("Save"), save, ".gold"),
  );
}

/**
 * Keeps asking what the reader sees, and labels each card in the picture.
 * @param {() => number} seats @param {(seen: Api["Survey"]) => void} onSurvey
 */
export function surveyor(seats, onSurvey) {
  const labels = h(".overlay");
  let drawn = "";
  whileShown(labels, SURVEY_EVERY, async () => {
    const asked = seats();
    const seen = await get("survey", { seats: asked }, { quietly: true });
    if (!seen || asked !== seats()) return;
    const cards = seen.cards.map(({ card, at }) => [card, at.map((part) => part.toFixed(2))]);
    const key = JSON.stringify([cards, view.table.language]);
    if (key !== drawn)
      redraw(
        labels,
        seen.cards.map(({ card: code, at }) => h(".reading", { "--x": at[0], "--y": at[1] }, card(code))),
      );
    drawn = key;
    onSurvey(seen);
  });
  return labels;
}

/**
 * `show` takes [icon, text] pairs, and returns whether they are showing. Advice changes only once it holds for
 * two looks, so a passing hand changes nothing. What has not changed is not read out again.
 */
export function advisor() {
  const element = h(".advice", { role: "status" }, h("p.eye", icon("eye"), t("Looking…")));
  let [shown, offered] = ["", ""];
  /** @param {string[][]} items */
  const show = (items) => {
    const holds = !shown || String(items) === offered;
    offered = String(items);
    if (holds && offered !== shown) {
      shown = offered;
      redraw(
        element,
        items.map(([kind, text]) => text && h(`p.${kind}`, icon(kind), text)),
      );
    }
    return holds;
  };
  return { element, show };
}

/** @param {number} seats */
function offerMat(seats) {
  /** @param {Api["Paper"]} name @param {string} label */
  const paper = (name, label) => link("save", label, address("mat.pdf", { seats, paper: name }));
  return dialog(t("Print a mat"), () => [
    h(
      "p",
      t("You can play without one. With one, I find your places by myself, even after a bump."),
      " ",
      seats === 2
        ? t("Print both sheets at actual size.")
        : plural("Print {n} sheet at actual size.", "Print all {n} sheets at actual size.", { n: seats }),
    ),
    h(".bottom", paper("a4", "A4"), paper("letter", inContext("paper size", "Letter"))),
  ]);
}
