// The changes that teachers make to a maths game.

import { inContext, t } from "../words.js";
import { numbered } from "./controls.js";

/** @typedef {[value: Settings[string], label: Child][]} Options */
/** @typedef {[key: string, legend: string, options: Options, look?: string]} Setting */

export const TABLES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @type {Setting[]} */
const SETTINGS = [
  ["tables", inContext("name of a game", "Times tables"), numbered(...TABLES)],
  ["bonds_to", t("Number bonds to"), numbered(10, 20), ".inline"],
  [
    "decimals",
    inContext("name of a game", "Decimals"),
    [
      ["no", t("No")],
      ["yes", t("Yes")],
    ],
    ".inline",
  ],
  ["turn_up", t("Cards each"), numbered(2, 3), ".inline"],
  [
    "fractions",
    t("Fractions"),
    [
      ["proper", t("Smaller over larger")],
      ["improper", t("Larger over smaller")],
    ],
    ".inline",
  ],
  ["highest", t("Highest card"), numbered(5, 6, 7, 8, 9, 10), ".inline"],
  [
    "order",
    t("Who wins"),
    [
      ["high", inContext("which answer wins", "The greatest")],
      ["low", inContext("which answer wins", "The least")],
    ],
    ".inline",
  ],
  [
    "answers",
    t("Children answer first"),
    [
      ["counting", inContext("a child's level", "Counting")],
      ["choices", inContext("children answer", "From three")],
      ["keypad", inContext("children answer", "On a keypad")],
      ["missing", inContext("a child's level", "Missing number")],
      ["division", inContext("a child's level", "Division")],
      ["none", t("No")],
    ],
  ],
  [
    "wrong_answer",
    t("A wrong answer"),
    [
      ["nothing", inContext("a wrong answer", "Costs nothing")],
      ["second-try", inContext("a wrong answer", "Gets a second try")],
      ["trick", inContext("a wrong answer", "Loses the trick")],
    ],
  ],
  [
    "courts",
    t("Court cards"),
    [
      ["none", inContext("cards left out of the deck", "Out")],
      ["ten", inContext("court cards' worth", "All 10")],
      ["numbered", "11, 12, 13"],
    ],
    ".inline",
  ],
  [
    "jokers",
    t("Jokers"),
    [
      ["none", inContext("cards left out of the deck", "Out")],
      ["shuffled", inContext("jokers", "Worth 0")],
    ],
    ".inline",
  ],
  ["face_down", t("Face down in a war"), numbered(0, 1, 2, 3), ".inline"],
  [
    "won_cards",
    t("Won cards go"),
    [
      ["aside", inContext("won cards go", "Aside, for one pass")],
      ["under", inContext("won cards go", "Under the stack, with a timer")],
    ],
  ],
  [
    "out_of_cards",
    t("When the cards run out"),
    [
      ["lose", t("The game ends")],
      ["deal-again", t("Deal again")],
    ],
  ],
];
const DIGITS = ["place-value", "two-digit", "closest"];
/** The games that alone take a setting, or one value of it. @type {Record<string, string[]>} */
const ONLY_IN = {
  tables: ["times"],
  bonds_to: ["bonds"],
  decimals: ["place-value"],
  fractions: ["fraction"],
  turn_up: ["addition", "multiplication", "place-value", "integer"],
  "answers=missing": ["compare", "addition", "subtraction", "multiplication", "integer", "times"],
  "answers=division": ["multiplication", "times"],
};
/** @type {Record<string, string[]>} */
const NOT_IN = {
  "highest=10": DIGITS,
  "courts=ten": DIGITS,
  "courts=numbered": [...DIGITS, "bonds"],
  "jokers=shuffled": ["fraction"],
  "order=high": ["closest"],
};

/** @param {string} game @returns {Setting[]} */
export function mathsSettings(game) {
  const fits = (/** @type {string} */ name) => ONLY_IN[name]?.includes(game) ?? !NOT_IN[name]?.includes(game);
  return SETTINGS.filter(([key]) => fits(key)).map(([key, legend, options, look]) => [
    key,
    legend,
    options.filter(([value]) => fits(`${key}=${value}`)),
    look,
  ]);
}
