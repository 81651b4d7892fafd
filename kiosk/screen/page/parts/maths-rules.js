// The changes that teachers make to a maths game.

import { numbered } from "./controls.js";

/** @typedef {[value: Settings[string], label: Child][]} Options */
/** @typedef {[key: string, legend: string, options: Options, look?: string]} Setting */

/** @type {Setting[]} */
const SETTINGS = [
  ["turn_up", "Cards each", numbered(2, 3), ".inline"],
  [
    "fractions",
    "Fractions",
    [
      ["proper", "Smaller over larger"],
      ["improper", "Larger over smaller"],
    ],
    ".inline",
  ],
  ["highest", "Highest card", numbered(5, 6, 7, 8, 9, 10), ".inline"],
  [
    "order",
    "Who wins",
    [
      ["high", "The greatest"],
      ["low", "The least"],
    ],
    ".inline",
  ],
  [
    "answers",
    "Children answer first",
    [
      ["keypad", "On a keypad"],
      ["choices", "From three"],
      ["none", "No"],
    ],
  ],
  [
    "wrong_answer",
    "A wrong answer",
    [
      ["nothing", "Costs nothing"],
      ["second-try", "Gets a second try"],
      ["trick", "Loses the trick"],
    ],
  ],
  [
    "courts",
    "Court cards",
    [
      ["none", "Out"],
      ["ten", "All 10"],
      ["numbered", "11, 12, 13"],
    ],
    ".inline",
  ],
  [
    "jokers",
    "Jokers",
    [
      ["none", "Out"],
      ["shuffled", "Worth 0"],
    ],
    ".inline",
  ],
  ["face_down", "Face down in a war", numbered(0, 1, 2, 3), ".inline"],
  [
    "won_cards",
    "Won cards go",
    [
      ["aside", "Aside, for one pass"],
      ["under", "Under the stack, with a timer"],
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
