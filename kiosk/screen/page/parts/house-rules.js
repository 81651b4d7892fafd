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
    ["tie_bet", "Also stake two points on a tie, at ten to one", NO_OR_YES],
    [
      "tie",
      "On a tie",
      [
        ["war", "Choose each time"],
        ["surrender", "Always surrender"],
      ],
    ],
    ["bonus", "A second tie pays a bonus", NO_OR_YES],
    ["decks", "Decks in the shoe", numbers(1, 2, 3, 4, 5, 6, 7, 8)],
  ],
};

/** Changes `settings` where they are. */
export function houseRules(settings) {
  const row = ([key, legend, options]) =>
    choice(legend, options, settings[key], (value) => (settings[key] = value));
  return dialog(settings.game === "casino" ? "Bets and shoe" : "House rules", (close) => [
    h(".stacked", SETTINGS[settings.game].map(row)),
    h(".bottom", button("tick", "Done", close, ".gold")),
  ]);
}
