import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { card, cardName, DECK_LETTERS } from "../parts/art.js";
import { camera } from "../parts/camera.js";
import { button, choice, page, scrolling } from "../parts/controls.js";
import { confirm, dialog } from "../parts/dialog.js";
import { goAfter } from "../parts/onwards.js";
import { live, view } from "../view.js";
import { inContext, listed, plural, t } from "../words.js";
import { step } from "./set-up-camera.js";
import { advisor, surveyor } from "./set-up-places.js";

/** @type {[Api["Language"], string][]} */
const DECKS = [
  ["en", inContext("a kind of deck", "English")],
  ["fr", inContext("a kind of deck", "French")],
  ["de", inContext("a kind of deck", "German")],
  ["nl", inContext("a kind of deck", "Dutch")],
  ["ru", inContext("a kind of deck", "Russian")],
];
const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
/** @type {[string, string][]} */
const SUITS = [
  ["S", t("♠ Spades")],
  ["H", t("♥ Hearts")],
  ["D", t("♦ Diamonds")],
  ["C", t("♣ Clubs")],
];

export function setUpDeck() {
  const advice = advisor();
  const survey = surveyor(
    () => view.seats.length,
    (seen) => {
      const fine =
        seen.cards.length > 0
          ? ["tick", t("I can read every card I see.")]
          : ["eye", t("Lay a jack, a queen and a king to try me.")];
      advice.show(seen.advice.length > 0 ? seen.advice.map((text) => ["warn", text]) : [fine]);
    },
  );
  const languages = live(
    h("div"),
    ({ table }) => table.language,
    (chosen) =>
      choice(
        t("Letters on the picture cards"),
        DECKS.map(([code, name]) => [
          code,
          [[...DECK_LETTERS[code]].slice(0, 3).join(" "), h("small", name)],
        ]),
        chosen,
        (language) => post("language", { language }),
        ".tiles",
      ),
  );
  const forget = live(
    h("span"),
    ({ table }) => table.taught,
    (taught) =>
      taught.length > 0 &&
      button("bin", plural("Forget {n} taught", "Forget {n} taught", { n: taught.length }), () =>
        forgetCards(taught),
      ),
  );
  return page(
    { title: t("Can I read your deck?"), back: "#camera", extra: step(2) },
    h(".beside", camera({}, survey), scrolling(t("The deck"), ".side", languages, advice.element)),
    forget,
    button("book", t("Teach a card"), teach),
    button("tick", t("Done"), () => finishSetUp(""), ".gold"),
  );
}

/** Saving anything at all is what keeps the table from asking to be set up again. @param {string} onwards */
export function finishSetUp(onwards) {
  const { arranged, language } = view.table;
  return goAfter(async () => arranged || post("language", { language }), onwards);
}

function teach() {
  return dialog(t("Which card is it?"), (close) => {
    const cards = h(".card-picker");
    /** @param {string} code */
    const pick = (code) =>
      button(
        card(code),
        cardName(code),
        async () => (await post("teach", { card: code })) && close(true),
        ".bare",
      );
    /** @param {string} suit */
    const show = (suit) => redraw(cards, [...RANKS.map((rank) => rank + suit), "JOKER"].map(pick));
    show("S");
    return h(
      ".stacked",
      choice(t("Lay it face up on its own, then choose it here"), SUITS, "S", show),
      cards,
    );
  });
}

/** @param {string[]} taught */
async function forgetCards(taught) {
  if (
    await confirm(
      t("Forget the taught cards?"),
      t("I was taught: {cards}.", { cards: listed(taught.map(cardName)) }),
      "bin",
      t("Forget them"),
    )
  )
    await post("forget-cards");
}
