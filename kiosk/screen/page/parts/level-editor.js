// How one child is asked. A parent and a teacher choose it in the same way.

import { h } from "../dom.js";
import { inContext, LANGUAGES, listed, numeral, plural, t } from "../words.js";
import { icon } from "./art.js";
import { button, choice, numbered, several } from "./controls.js";
import { dialog } from "./dialog.js";
import { TABLES } from "./maths-rules.js";

/** @typedef {"counting" | "choices" | "keypad" | "missing" | "division"} Form */
/** @typedef {{ form?: Form | null, tables?: number[] }} Level */
/** @typedef {{ level: Level, language: string | null }} Learner */

const asTheGameSays = () => inContext("a child's level", "As the game says");

/** The easiest comes first. @returns {Record<Form, [name: string, example: Child]>} */
const allForms = () => ({
  counting: [inContext("a child's level", "Counting"), [dots(3), " + ", dots(2)]],
  choices: [inContext("a child's level", "Three choices"), [6, 7, 9].map((one) => h("kbd", one))],
  keypad: [inContext("a child's level", "Keypad"), "3 + 4 = ?"],
  missing: [inContext("a child's level", "Missing number"), "3 + ? = 7"],
  division: [
    inContext("a child's level", "Division"),
    `${inContext("as schools write it, with ÷ or :", "{first} ÷ {last}", { first: 42, last: 6 })} = ?`,
  ],
});

/** Such as: Keypad · 3 and 4 times tables. @param {Level} level */
export function levelName({ form, tables = [] }) {
  const parts = { tables: listed(tables.map(numeral)), n: tables.length };
  const named = [
    form && allForms()[form][0],
    tables.length > 0 && plural("{tables} times table", "{tables} times tables", parts),
  ];
  return named.filter(Boolean).join(" · ") || asTheGameSays();
}

/**
 * `onChange` is given the whole of the new choice. With no `language` in `learner`, none is offered.
 * @template {{ level: Level, language?: string | null }} Chosen
 * @param {Chosen} learner @param {(chosen: Chosen) => unknown} onChange
 */
export function levelEditor(learner, onChange) {
  let chosen = learner;
  const change = (/** @type {Partial<Learner>} */ changes) => onChange((chosen = { ...chosen, ...changes }));
  const setLevel = (/** @type {Level} */ changes) => change({ level: { ...chosen.level, ...changes } });
  /** @type {[Form | null, Child][]} */
  const forms = Object.entries(allForms()).map(([form, [name, example]]) => [
    /** @type {Form} */ (form),
    [name, h("small", { "aria-hidden": "true" }, example)],
  ]);
  /** @type {[string | null, Child][]} */
  const languages = Object.entries(LANGUAGES).map(([code, name]) => [
    code,
    h("b", { lang: code.replace("_", "-"), translate: "no" }, name),
  ]);
  return h(
    ".stacked.level-editor",
    choice(
      t("Kind of question"),
      [[null, asTheGameSays()], ...forms],
      learner.level.form ?? null,
      (form) => setLevel({ form }),
      ".forms",
    ),
    several(
      t("Times tables. With none chosen, the game says."),
      numbered(...TABLES),
      learner.level.tables ?? [],
      (tables) => setLevel({ tables }),
    ),
    learner.language !== undefined &&
      choice(
        t("Language"),
        [[null, inContext("a child's language", "As the screen")], ...languages],
        learner.language,
        (language) => change({ language }),
      ),
  );
}

/**
 * The editor in a dialog. Resolves with the new choice, or null if it was not saved.
 * @template {{ level: Level, language?: string | null }} Chosen
 * @param {string} title @param {Chosen} learner @returns {Promise<Chosen | null>}
 */
export function editLevel(title, learner) {
  let chosen = learner;
  return dialog(title, (close) => [
    levelEditor(learner, (changed) => (chosen = changed)),
    h(
      ".bottom",
      button("tick", t("Save"), () => close(chosen), ".gold"),
    ),
  ]);
}

/**
 * The table only suggests. Nothing changes unless the adult accepts.
 * @param {string} who @param {Level} suggested @param {(level: Level) => unknown} accept
 */
export function moveUpOffer(who, suggested, accept) {
  /** @type {HTMLElement} */
  const offer = h(
    ".move-up",
    icon("star"),
    h(
      "p",
      h("b", t("{who} is ready to move up.", { who })),
      h("small", t("Next: {level}", { level: levelName(suggested) })),
    ),
    h(
      ".bottom",
      button(null, inContext("moving up a level", "Not yet"), () => offer.remove(), ".plain"),
      button("tick", inContext("to the next level", "Move up"), () => accept(suggested)),
    ),
  );
  return offer;
}

/** @param {number} count */
function dots(count) {
  return Array.from({ length: count }, () => h("i"));
}
