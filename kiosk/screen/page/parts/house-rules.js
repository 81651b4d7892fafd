// Every setting that a family may vary. The table itself refuses a combination that makes no sense.

import { h } from "../dom.js";
import { button, choice, numbered } from "./controls.js";
import { dialog } from "./dialog.js";
import { mathsSettings } from "./maths-rules.js";

/** @typedef {import("./maths-rules.js").Options} Options */
/** @typedef {import("./maths-rules.js").Setting} Setting */

/** @type {Options} */
const NO_OR_YES = [
  ["no", "No"],
  ["yes", "Yes"],
];
/** @type {Record<string, Settings[string]>} */
const FOR_TWO_PLAYERS = { out_of_cards: "draw", order: "lowest-beats-ace" };
/** @type {Record<string, Setting[]>} */
const SETTINGS = {
  war: [
    [
      "face_down",
      "Cards face down in a war",
      [...numbered(0, 1, 2, 3, 4, 5), ["rank", "As many as the tied card"]],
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
    ["deck", "Cards in the deck", numbered(52, 36, 32)],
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
    ["stake", "Points in a stake", numbered(2, 4, 6, 8, 10, 12, 14, 16, 18, 20)],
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
    ["decks", "Decks", numbered(1, 2, 3, 4, 5, 6, 7, 8), ".inline"],
  ],
};

/** Each setting of this game, with the values that go with the players. @param {Settings} settings @returns {Setting[]} */
function offered(settings) {
  const fits = (/** @type {string} */ key, /** @type {Settings[string]} */ value) =>
    settings.opponent === "owl" && key === "won_cards"
      ? value === "aside"
      : settings.players === 2 || value !== FOR_TWO_PLAYERS[key];
  return (SETTINGS[`${settings.game}`] ?? mathsSettings(`${settings.game}`)).map(
    ([key, legend, options, look]) => [key, legend, options.filter(([value]) => fits(key, value)), look],
  );
}

/** A rule that does not go with the players gives way to the usual one. @param {Settings} settings @returns {Settings} */
export function playable(settings) {
  const unfit = Object.keys(FOR_TWO_PLAYERS).filter(
    (key) => settings.players !== 2 && settings[key] === FOR_TWO_PLAYERS[key],
  );
  const usual = offered(settings).filter(([key]) => unfit.includes(key));
  return {
    ...settings,
    ...Object.fromEntries(usual.map(([key, , options]) => [key, options[0][0]])),
    ...(settings.opponent === "owl" && { won_cards: "aside" }),
  };
}

/** Whether this game can take a value that was chosen for another. @param {Settings} settings @param {string} key */
export function isOffered(settings, key) {
  const options = offered(settings).find(([name]) => name === key)?.[2];
  return !options || options.some(([value]) => value === settings[key]);
}

/** What a preset is. Of a maths game, what has been changed in it. @param {Api["Preset"] | undefined} preset @param {Settings} settings */
export function summary(preset, settings) {
  if (!preset?.maths) return preset?.summary ?? "Your own house rules";
  const changed = offered(playable(settings))
    .filter(
      ([key, , options]) => options.length > 1 && key !== "answers" && settings[key] !== preset.settings[key],
    )
    .map(
      ([key, legend, options]) =>
        `${legend}: ${options.find(([value]) => value === settings[key])?.[1] ?? settings[key]}`,
    );
  return changed.join(" · ") || preset.summary;
}

/** The choice of one setting, which is changed where it is. @param {string} key @param {Settings} settings */
export function setting(key, settings, onChange = () => {}) {
  const [[, legend, options, look]] = offered(settings).filter(([name]) => name === key);
  return choice(legend, options, settings[key], (value) => ((settings[key] = value), onChange()), look);
}

/** Changes `settings` where they are. @param {Settings} settings @param {string[]} chosenElsewhere */
export function houseRules(settings, ...chosenElsewhere) {
  const keys = offered(settings)
    .filter(([key, , options]) => options.length > 1 && !chosenElsewhere.includes(key))
    .map(([key]) => key);
  return dialog(settings.game === "casino" ? "Bets and shoe" : "House rules", (close) => [
    h(
      ".stacked",
      keys.map((key) => setting(key, settings)),
    ),
    h(
      ".bottom",
      button("tick", "Done", () => close(true), ".gold"),
    ),
  ]);
}
