// An argument that the table did not see: the rules, the cards, how many were left, and the ruling.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { card, crown, mascot } from "../parts/art.js";
import { button, choice, numbered, page, scrolling } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { handPicker } from "../parts/hand-picker.js";
import { alike, houseRules, playable, summary } from "../parts/house-rules.js";
import { keypad } from "../parts/keypad.js";
import { whoseCards } from "../parts/rank-picker.js";
import { readAloud } from "../parts/reading.js";
import { working } from "../parts/working.js";
import { plural, t } from "../words.js";
import { fact } from "./history.js";

/** @typedef {Required<Api["Case"]>} Case */

export function judge() {
  const screen = h("div", page({ title: t("Settle an argument"), back: "#" }, null));
  get("choices").then((choices) => choices && chooseRules(screen, choices));
  return screen;
}

/** @param {HTMLElement} screen @param {HTMLElement} content */
function show(screen, content) {
  screen.replaceChildren(content);
  content.querySelector("h1")?.focus();
}

/** @param {HTMLElement} screen @param {Api["Choices"]} choices */
function chooseRules(screen, choices) {
  const { settings, presets } = choices;
  settings.opponent = "people";
  const body = scrolling(t("The rules"), ".stacked");
  const sameRules = (/** @type {Api["Preset"]} */ { settings: own }) =>
    Object.keys(own).every(
      (key) => ["players", "minutes", "best_of"].includes(key) || alike(own[key], settings[key]),
    );

  /** @param {Settings} changes */
  function change(changes) {
    Object.assign(settings, playable({ ...settings, ...changes }));
    const chosen =
      presets.find(sameRules) ?? presets.find((one) => one.maths && one.settings.game === settings.game);
    const usePreset = (/** @type {Api["Preset"]} */ { settings: own, free }) =>
      change({ ...own, players: free.includes("players") ? settings.players : own.players });
    redraw(
      body,
      settings.game !== "casino" &&
        choice(
          t("Players"),
          numbered(2, 3, 4),
          settings.players,
          (players) => change({ players }),
          ".inline",
        ),
      choice(
        t("Rules"),
        presets.map((preset) => [preset, preset.title]),
        chosen,
        usePreset,
      ),
      h(
        ".summary",
        h("p.quiet", { role: "status" }, summary(chosen, settings)),
        button("dials", t("House rules"), () =>
          houseRules(settings, "answers", "wrong_answer").then(() => change({})),
        ),
      ),
    );
  }

  change({});
  const begin = () => ask(screen, { settings, left: [], flips: [] }, () => chooseRules(screen, choices));
  show(
    screen,
    page(
      { title: t("Which rules did you play by?"), back: "#" },
      body,
      button("next", t("Next"), begin, ".gold"),
    ),
  );
}

/** @param {HTMLElement} screen @param {Case} given @param {() => unknown} back */
async function ask(screen, given, back) {
  const judged = await post("judge", given);
  if (!judged) return;
  const afresh = () => ask(screen, { ...given, left: [], flips: [] }, back);
  if (given.flips.length === 0) return pickCards(screen, given, judged, back, back);
  const spoken = [
    ...judged.said.map((line) => /** @type {[Api["Line"], Element]} */ ([line, h("p.said", line.text)])),
    ...judged.rules.map(
      (line) => /** @type {[Api["Line"], Element]} */ ([line, fact("book", t("The rule:"), line.text)]),
    ),
  ];
  const cards = judged.seats.map((seat, index) => {
    const [code, takes] = [judged.flip?.cards[index], judged.flip?.taker === index + 1];
    return (
      code &&
      h("span.stacked", h(`.dealt${takes ? ".takes" : ""}`, card(code), takes && crown()), mascot(seat))
    );
  });
  const again = () => ask(screen, given, back);
  const earlier = () => ask(screen, { ...given, flips: given.flips.slice(0, -1) }, back);
  show(
    screen,
    page(
      { title: t("The ruling"), back: earlier },
      h(
        ".finding",
        (judged.flip && working(judged.flip, judged.seats)) ?? h(".judged", cards),
        scrolling(
          t("The ruling"),
          ".facts",
          spoken.map(([, element]) => element),
        ),
      ),
      button("sound", t("Read it again"), () => readAloud(spoken)),
      button("plus", t("Another flip"), afresh, judged.taps ? "" : ".gold"),
      judged.taps &&
        button(
          "swords",
          t("Tap the war's cards"),
          () => pickCards(screen, given, judged, again, back),
          ".gold",
        ),
    ),
  );
  readAloud(spoken);
}

/**
 * @param {HTMLElement} screen @param {Case} given @param {Api["Judged"]} judged
 * @param {() => unknown} leave @param {() => unknown} back
 */
function pickCards(screen, given, { seats, taps, how_to_count }, leave, back) {
  /** @type {(string | null)[]} */
  const picks = seats.map(() => null);
  const left = seats.map((_, index) => given.left[index] ?? null);
  const [body, onwards] = [scrolling(t("The cards"), ".picks"), h("span")];
  const counted = given.flips.length === 0 && given.settings.game !== "casino";

  /** @param {number} number */
  function picker(number) {
    const [seat, index] = [seats[number - 1], number - 1];
    const [keys, counter] = [
      h(".ranks", { role: "group", "aria-label": whoseCards(seat, taps?.each ?? 1) }),
      h("span"),
    ];
    if (taps) handPicker(keys, taps, (code) => ((picks[index] = code), draw()));
    const count = async () => {
      const typed = await howManyLeft(seat, how_to_count);
      if (typed) left[index] = typed.many;
      drawCount();
    };
    const drawCount = () => redraw(counter, button("count", cardsLeft(seat, left[index]), count));
    drawCount();
    return h(
      `.panel.stacked.seat-${number}`,
      h(".top", h(".who", mascot(seat), h("b", seat.name)), counted && counter),
      keys,
    );
  }

  function draw() {
    const ready = taps?.pickers.every((number) => picks[number - 1]);
    const rule = () => ask(screen, { ...given, left, flips: [...given.flips, picks] }, back);
    redraw(
      onwards,
      ready
        ? button("scales", t("Who wins?"), rule, ".gold")
        : h("p.quiet", taps?.each === 1 ? t("Tap a card for each player.") : t("Tap each player's cards.")),
    );
  }

  redraw(body, taps?.pickers.map(picker));
  draw();
  show(screen, page({ title: t("Which cards were face up?"), back: leave }, body, onwards));
}

/** The name is beside it, for those who can see. @param {Seat} seat @param {number | null} n */
function cardsLeft({ name: who }, n) {
  const [seen, heard] =
    n === null
      ? [t("Plenty left"), t("Plenty left for {who}", { who })]
      : [
          plural("{n} left", "{n} left", { n }),
          plural("{n} left for {who}", "{n} left for {who}", { n, who }),
        ];
  return [h("span", { "aria-hidden": "true" }, seen), h("span.unseen", heard)];
}

/** @param {Seat} seat @param {string} howToCount @returns {Promise<{ many: number | null } | null>} */
function howManyLeft(seat, howToCount) {
  const typed = h("output.field", { "aria-label": t("Cards left") });
  const type = (/** @type {(digits: string) => string} */ edit) =>
    (typed.value = edit(typed.value).slice(-2));
  return dialog(t("How many had {who} left?", { who: seat.name }), (close) =>
    h(
      ".pin",
      h(
        ".stacked",
        h("p", howToCount),
        typed,
        button(null, t("Plenty"), () => close({ many: null })),
      ),
      keypad(
        type,
        button(
          "tick",
          t("That many"),
          () => close({ many: typed.value ? Number(typed.value) : null }),
          ".bare.gold",
        ),
      ),
    ),
  );
}
