// Every setting that a family may vary. The table itself refuses a combination that makes no sense.

import { h } from "../dom.js";
import { button, choice } from "./controls.js";
import { dialog } from "./dialog.js";

const numbers = (...values) => values.map((value) => [value, value]);
const NO_OR_YES = [
  ["no", "No"],
  ["yes", "Yes"],
];
const SETTINGS = {
  war: [
    [
      "face_down",
      "Cards face down in a war",
      [...numbers(0, 1, 2, 3, 4, 5), ["rank", "As many as the tied card"]],
    ],
    [
      "out_of_cards",
      "Too few cards for a war",
      [
        ["lose", "You lose"],
        ["last-card", "Your last card stands"],
        ["draw", "It's a draw"],
      ],
    ],
    [
      "won_cards",
      "Won cards go",
      [
        ["under", "Under the stack"],
        ["shuffled-under", "Under, shuffled"],
        ["pile", "On a pile"],
        ["aside", "Aside, for good"],
      ],
    ],
    [
      "order",
      "Which card wins",
      [
        ["high", "The higher"],
        ["low", "The lower"],
        ["lowest-beats-ace", "The higher, but the lowest beats the ace"],
      ],
    ],
    [
      "jokers",
      "Jokers",
      [
        ["none", "None"],
        ["shuffled", "Two, shuffled in"],
        ["buried", "One each"],
      ],
    ],
    ["deck", "Cards in the deck", numbers(52, 36, 32)],
    [
      "fighters",
      "With three or four players, a war is fought by",
      [
        ["everyone", "Everyone"],
        ["tied", "Only those who tied"],
      ],
    ],
  ],
  casino: [
    ["stake", "Points in a stake", numbers(2, 4, 6, 8, 10, 12, 14, 16, 18, 20)],
    ["tie_bet", "Bet on a tie, at 10 to 1", NO_OR_YES, ".inline"],
    [
      "tie",
      "On a tie",
      [
        ["war", "Choose each time"],
        ["surrender", "Always surrender"],
      ],
      ".inline",
    ],
    ["bonus", "A second tie pays a bonus", NO_OR_YES, ".inline"],
    ["decks", "Decks", numbers(1, 2, 3, 4, 5, 6, 7, 8), ".inline"],
  ],
};

/** Changes `settings` where they are. */
export function houseRules(settings) {
  const row = ([key, legend, options, look]) =>
    choice(legend, options, settings[key], (value) => (settings[key] = value), look);
  return dialog(settings.game === "casino" ? "Bets and shoe" : "House rules", (close) => [
    h(".stacked", SETTINGS[settings.game].map(row)),
    h(".bottom", button("tick", "Done", close, ".gold")),
  ]);
}
