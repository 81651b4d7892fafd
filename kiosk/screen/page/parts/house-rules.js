// Every setting that a family may vary. The table itself refuses a combination that makes no sense.

import { h } from "../dom.js";
import { inContext, t } from "../words.js";
import { button, choice, numbered, several } from "./controls.js";
import { dialog } from "./dialog.js";
import { mathsSettings } from "./maths-rules.js";

/** @typedef {import("./maths-rules.js").Options} Options */
/** @typedef {import("./maths-rules.js").Setting} Setting */

/** @type {Options} */
const NO_OR_YES = [
  ["no", t("No")],
  ["yes", t("Yes")],
];
/** @type {Record<string, Settings[string]>} */
const FOR_TWO_PLAYERS = { out_of_cards: "draw", order: "lowest-beats-ace" };
/** @type {Record<string, Setting[]>} */
const SETTINGS = {
  war: [
    [
      "face_down",
      t("Cards face down in a war"),
      [...numbered(0, 1, 2, 3, 4, 5), ["rank", t("As many as the tied card")]],
    ],
    [
      "out_of_cards",
      t("Too few cards for a war"),
      [
        ["lose", t("You lose")],
        ["last-card", t("Your last card stands")],
        ["draw", t("It's a draw")],
      ],
    ],
    [
      "won_cards",
      t("Won cards go"),
      [
        ["under", inContext("won cards go", "Under the stack")],
        ["shuffled-under", inContext("won cards go", "Under, shuffled")],
        ["pile", inContext("won cards go", "On a pile")],
        ["aside", inContext("won cards go", "Aside, for good")],
      ],
    ],
    [
      "order",
      t("Which card wins"),
      [
        ["high", inContext("which card wins", "The higher")],
        ["low", inContext("which card wins", "The lower")],
        ["lowest-beats-ace", inContext("which card wins", "The higher, but the lowest beats the ace")],
      ],
    ],
    [
      "jokers",
      t("Jokers"),
      [
        ["none", inContext("jokers", "None")],
        ["shuffled", inContext("jokers", "Two, shuffled in")],
        ["buried", inContext("jokers", "One each")],
      ],
    ],
    ["deck", t("Cards in the deck"), numbered(52, 40, 36, 32)],
    [
      "fighters",
      t("With three or four players, a war is fought by"),
      [
        ["everyone", inContext("a war is fought by", "Everyone")],
        ["tied", inContext("a war is fought by", "Only those who tied")],
      ],
    ],
  ],
  casino: [
    ["stake", t("Points in a stake"), numbered(2, 4, 6, 8, 10, 12, 14, 16, 18, 20)],
    ["tie_bet", t("Bet on a tie, at 10 to 1"), NO_OR_YES, ".inline"],
    [
      "tie",
      t("On a tie"),
      [
        ["war", t("Choose each time")],
        ["surrender", t("Always surrender")],
      ],
      ".inline",
    ],
    ["bonus", t("A second tie pays a bonus"), NO_OR_YES, ".inline"],
    ["decks", t("Decks"), numbered(1, 2, 3, 4, 5, 6, 7, 8), ".inline"],
  ],
};

const PLAIN_TO_SEE = ["answers", "tables"];

/** Of two values of a setting, which may be lists. @param {unknown} one @param {unknown} other */
export const alike = (one, other) => `${one}` === `${other}`;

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
    ...(settings.out_of_cards === "deal-again" && { best_of: 1 }),
  };
}

/** Whether this game can take a value that was chosen for another. @param {Settings} settings @param {string} key */
export function isOffered(settings, key) {
  const options = offered(settings).find(([name]) => name === key)?.[2];
  return (
    !options || options.some(([value]) => [settings[key]].flat().includes(/** @type {number} */ (value)))
  );
}

/** What a preset is. Of a maths game, what has been changed in it. @param {Api["Preset"] | undefined} preset @param {Settings} settings */
export function summary(preset, settings) {
  if (!preset?.maths) return preset?.summary ?? t("Your own house rules");
  const changed = offered(playable(settings))
    .filter(
      ([key, , options]) =>
        options.length > 1 && !PLAIN_TO_SEE.includes(key) && !alike(settings[key], preset.settings[key]),
    )
    .map(([key, legend, options]) => {
      const label = options.find(([value]) => value === settings[key])?.[1] ?? settings[key];
      return t("{setting}: {value}", { setting: legend, value: `${label}` });
    });
  return changed.join(" · ") || preset.summary;
}

/** The choice of one setting, which is changed where it is. @param {string} key @param {Settings} settings */
export function setting(key, settings, onChange = () => {}) {
  const [[, legend, options, look]] = offered(settings).filter(([name]) => name === key);
  const set = (/** @type {unknown} */ value) => (Object.assign(settings, { [key]: value }), onChange());
  const chosen = settings[key];
  return Array.isArray(chosen)
    ? several(legend, options, chosen, set, 1)
    : choice(legend, options, chosen, set, look);
}

/** The week's tables are chosen beside their game, and not among its house rules. @param {Settings} settings @param {() => void} onChange */
export function tablesOf(settings, onChange) {
  return settings.game === "times" && setting("tables", settings, onChange);
}

/** Changes `settings` where they are. @param {Settings} settings @param {string[]} chosenElsewhere */
export function houseRules(settings, ...chosenElsewhere) {
  const keys = offered(settings)
    .filter(([key, , options]) => options.length > 1 && !["tables", ...chosenElsewhere].includes(key))
    .map(([key]) => key);
  return dialog(settings.game === "casino" ? t("Bets and shoe") : t("House rules"), (close) => [
    h(
      ".stacked",
      keys.map((key) => setting(key, settings)),
    ),
    h(
      ".bottom",
      button("tick", t("Done"), () => close(true), ".gold"),
    ),
  ]);
}
