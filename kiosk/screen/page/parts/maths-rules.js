// The changes that teachers make to a maths game.

import { inContext, t } from "../words.js";
import { numbered } from "./controls.js";

/** @typedef {[value: Settings[string], label: Child][]} Options */
/** @typedef {[key: string, legend: string, options: Options, look?: string]} Setting */

/** @type {Setting[]} */
const SETTINGS = [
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
      ["keypad", inContext("children answer", "On a keypad")],
      ["choices", inContext("children answer", "From three")],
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
];
/** What a game cannot take: a whole setting, or one value of it. @type {Record<string, string[]>} */
const UNFIT = {
  compare: ["turn_up"],
  subtraction: ["turn_up"],
  "place-value": ["highest=10", "courts=ten", "courts=numbered"],
  fraction: ["turn_up", "jokers=shuffled"],
};

/** @param {string} game @returns {Setting[]} */
export function mathsSettings(game) {
  const unfit = [...(UNFIT[game] ?? []), ...(game === "fraction" ? [] : ["fractions"])];
  return SETTINGS.filter(([key]) => !unfit.includes(key)).map(([key, legend, options, look]) => [
    key,
    legend,
    options.filter(([value]) => !unfit.includes(`${key}=${value}`)),
    look,
  ]);
}
