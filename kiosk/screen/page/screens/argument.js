// An argument starts from its complaint, which leads to the evidence, the agreed rule and the ways on.

import { act, address, command, consider, get } from "../api.js";
import { h, redraw } from "../dom.js";
import { card, cardBack, crowned, icon, mascot } from "../parts/art.js";
import { chart } from "../parts/chart.js";
import { button, link, page, scrolling } from "../parts/controls.js";
import { readAloud } from "../parts/reading.js";
import { evidencePicture } from "../parts/replay.js";
import { stackSketch } from "../parts/sketches.js";
import { teacherIsTold } from "../parts/teacher.js";
import { game, ofGame, view } from "../view.js";
import { t } from "../words.js";
import { corrections, fact, onwards, usualArguments } from "./history.js";

/** @type {Record<Api["ComplaintView"]["name"], () => Child>} */
const PICTURES = {
  won: () => [crowned(view.seats[0]), card("KH")],
  took: () => [cardBack(), icon("next"), icon("hand")],
  card: () => [card("QD"), mascot(view.seats[1]), h("b", "?")],
  "face-down": () => [cardBack("1"), cardBack("2"), cardBack("?")],
  looked: () => [icon("eye"), stackSketch()],
  score: () => [icon("count"), h("b", "?")],
  rule: () => [icon("book"), h("b", "?")],
};

/** @returns {Record<Exclude<Api["Found"]["ways"][number], "correct">, [string, string, () => unknown]>} */
const waysOut = () => ({
  "hand-over": ["hand", t("Hand them over"), () => consider("hand-over")],
  "as-they-lie": [
    "count",
    t("Score as they lie"),
    () => command("owed", { flip: game().offer?.flip ?? 0, handed_over: false }),
  ],
  "give-back": ["hand", t("Give it back"), () => consider("give-back")],
  level: ["scales", t("Put the stacks right"), () => consider("level")],
  shuffle: ["swap", t("Shuffle the stacks"), () => consider("shuffle")],
  count: ["count", t("Recount"), () => consider("count")],
});

/** @param {Api["ComplaintView"]["name"]} name */
const picture = (name) => h("span.move", { "aria-hidden": "true" }, PICTURES[name]());

function argued() {
  if (!view.argument) throw new Error("This screen needs an argument.");
  return view.argument;
}

export function argument() {
  const { ask, complaints } = argued();
  const tiles = complaints.map(({ name, line }) => {
    return button(picture(name), line.text, () => command("complain", { complaint: name }), ".complaint");
  });
  const body = scrolling(t("Complaints"), ".complaints", tiles);
  const read = () =>
    readAloud([[ask, body], ...complaints.map(({ line }, index) => pair(line, tiles[index]))]);
  setTimeout(() => body.isConnected && read());
  return page(
    { title: ask.text, back: () => act("back"), extra: button("sound", t("Read it again"), read, ".round") },
    body,
    teacherIsTold(),
    link("eye", t("All the flips"), "#flips"),
    onwards(),
  );
}

export function complaint() {
  const { complaints, chosen } = argued();
  const [body, ways] = [h(".finding"), h("span.row")];
  /** @type {[Api["Line"], Element][]} */
  let spoken = [];
  let loads = 0;

  async function load() {
    const turn = (loads += 1);
    const [found, past, remedies] = await Promise.all([
      get("finding", {}, { quietly: true }),
      chosen === "score" || chosen === "rule" ? get("games/{number}", { number: game().number ?? 0 }) : null,
      get("remedies", {}, { quietly: true }),
    ]);
    if (!found || turn !== loads) return;
    spoken = found.said.map((line) => pair(line, h("p.said", line.text)));
    spoken.push([found.rule, fact("book", t("You agreed:"), found.rule.text)]);
    const words = scrolling(
      t("What I know"),
      ".facts",
      spoken.map(([, element]) => element),
      found.flips.length === 1 && found.flips[0].unknown.map((text) => fact("what", null, text)),
      found.ways.includes("correct") && remedies && corrections(remedies, true),
    );
    body.classList.toggle("side-by-side", found.flips.length > 1);
    redraw(body, past ? fromThePast(past) : shown(found.flips) || (chosen && picture(chosen)), words);
    redraw(
      ways,
      found.ways.map((way) => way !== "correct" && button(...waysOut()[way])),
    );
    readAloud(spoken);
  }

  /** @param {Api["Past"]} past */
  const fromThePast = (past) =>
    chosen === "rule"
      ? usualArguments(past)
      : h(
          "figure",
          h("figcaption.quiet", t("Who led")),
          chart(past.leads[game().match.deal - 1], past.seats),
        );

  const watcher = ofGame(
    h("span", { hidden: true }),
    ({ flips, counts, flip, question, offer }) => [flips, counts, flip, question?.time, offer],
    () => void load(),
  );
  const title = complaints.find(({ name }) => name === chosen)?.line.text;
  const again = button("sound", t("Read it again"), () => readAloud(spoken), ".round");
  return page(
    { title, back: () => act("back"), extra: again },
    [body, watcher],
    teacherIsTold(),
    ways,
    onwards(),
  );
}

/** One flip is a replay. Two are photos, side by side. @param {Api["Evidence"][]} flips */
function shown(flips) {
  const owned = (/** @type {Api["Evidence"]} */ { cards }) =>
    cards.map((code, index) => code && h("span.owned", card(code), mascot(view.seats[index])));
  const photo = (/** @type {Api["Evidence"]} */ { photo }) =>
    photo && h("img", { src: address("photos/{name}", { name: photo }), alt: t("What the camera saw") });
  const figures = flips.map((flip) => {
    const winner = flip.winner && view.seats[flip.winner - 1];
    return h(
      "figure.shown",
      h(
        "figcaption",
        h("b", t("Flip {number}", { number: `${flip.flip}` })),
        owned(flip),
        winner && [crowned(winner), h("span.unseen", t("{who} won", { who: winner.name }))],
      ),
      flips.length > 1 ? photo(flip) : evidencePicture(flip, view.seats),
    );
  });
  return figures.length > 0 && h(".figures-shown", figures);
}

/** @param {Api["Line"]} line @param {Element} element @returns {[Api["Line"], Element]} */
function pair(line, element) {
  return [line, element];
}
