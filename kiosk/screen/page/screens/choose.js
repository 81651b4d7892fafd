// Who plays, and by which rules.

import { command, get } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon, mascot } from "../parts/art.js";
import { button, choice, numbered, page, scrolling } from "../parts/controls.js";
import { alike, houseRules, isOffered, playable, setting, summary, tablesOf } from "../parts/house-rules.js";
import { players as whoPlays } from "../parts/players.js";
import { ANIMALS, CASINO } from "../parts/seats.js";
import { inContext, plural, t } from "../words.js";

const TIMERS = [null, 5, 10, 15];
const MATCHES = [1, 3, 5];
const EVERY_KIND = ["players", "opponent", "minutes", "best_of"];
const ENDLESS_GAME_TIMER = 10; // minutes

export function choose() {
  const body = scrolling(t("The game"), ".choices");
  const families = h("span");
  const next = h("button.button.gold", { hidden: true }, icon("next"), t("Next"));
  const form = h(
    "form",
    { onsubmit: (event) => event.preventDefault() },
    page({ title: t("Who is playing, and how?"), back: "#", extra: families }, body, next),
  );
  get("choices").then((choices) => {
    if (!choices) return;
    const who = whoPlays(choices);
    offer(choices, who.fields, body, families);
    next.hidden = false;
    form.onsubmit = () => command("agree", { ...who.chosen(), settings: choices.settings });
  });
  return form;
}

/**
 * Changes the settings where they are.
 * @param {Api["Choices"]} choices @param {(seats: Seat[], maths: boolean) => Child} nameFields
 * @param {HTMLElement} body @param {HTMLElement} families
 */
function offer({ presets, settings }, nameFields, body, families) {
  let rules = h(".stacked");
  const isMaths = () => presets.some((one) => one.maths && one.settings.game === settings.game);
  /** Where the settings are not the preset's own, as these players would have them. @param {Api["Preset"]} preset */
  const changedFrom = ({ settings: own }) => {
    const theirs = settings.opponent === "owl" ? playable({ ...own, opponent: "owl" }) : own;
    return Object.keys(settings).filter(
      (key) => !alike((key === "opponent" ? own : theirs)[key], settings[key]),
    );
  };
  const fitting = () =>
    presets
      .filter((preset) => changedFrom(preset).every((key) => preset.free.includes(key)))
      .sort((one, other) => changedFrom(one).length - changedFrom(other).length)
      .at(0);

  function draw() {
    const [casino, alone] = [settings.game === "casino", settings.opponent === "owl"];
    const players = choice(
      t("Players"),
      [[1, [mascot(ANIMALS[1]), t("Play the Owl")]], ...numbered(2, 3, 4)],
      alone ? 1 : settings.players,
      seat,
    );
    const seats = (casino ? CASINO : ANIMALS).slice(0, alone ? 1 : Number(settings.players));
    /** @type {[boolean, Child][]} */
    const kinds = [
      [false, [icon("swords"), inContext("name of a game", "War")]],
      [true, [icon("plus"), t("Maths")]],
    ];
    // Classic and Addition, each of which comes after one for the very young.
    const first = (/** @type {boolean} */ maths) => presets.filter((one) => one.maths === maths)[1];
    redraw(
      families,
      choice(t("Kind of game"), kinds, isMaths(), (maths) => usePreset(first(maths)), ".tabs.families"),
    );
    rules = h(".stacked");
    drawRules();
    redraw(
      body,
      h(
        ".stacked",
        !casino && players,
        nameFields(seats, isMaths()),
        orAny(t("Minutes"), "minutes", TIMERS, (minutes) => minutes ?? t("No timer"), {
          min: 0.1,
          max: 1440,
          step: "any",
        }),
        orAny(
          t("Games in the match"),
          "best_of",
          MATCHES,
          (games) =>
            Number(games) > 1
              ? plural("Best of {n}", "Best of {n}", { n: Number(games) })
              : inContext("games in the match", "One"),
          {
            min: 1,
            max: 99,
            step: 2,
          },
        ),
      ),
      rules,
    );
  }

  function drawRules() {
    const [casino, maths, chosen] = [settings.game === "casino", isMaths(), fitting()];
    const beside = maths ? "answers" : "out_of_cards";
    redraw(
      rules,
      choice(
        t("Rules"),
        presets.filter((preset) => preset.maths === maths).map((preset) => [preset, preset.title]),
        chosen,
        usePreset,
      ),
      h(
        ".summary",
        h("p.quiet", { role: "status" }, summary(chosen, settings)),
        button("dials", casino ? t("Bets and shoe") : t("House rules"), () => edit(beside)),
      ),
      tablesOf(settings, drawRules),
      !casino && setting(beside, settings, drawRules),
    );
  }

  /** A maths game that is no longer one pass gets a timer. @param {string} beside */
  async function edit(beside) {
    const onePass = settings.won_cards === "aside";
    await houseRules(settings, beside);
    if (isMaths() && onePass && settings.won_cards !== "aside" && !settings.minutes)
      change({ minutes: ENDLESS_GAME_TIMER });
    else drawRules();
  }

  /** One plays the Owl. @param {number} players */
  function seat(players) {
    if (players === 1) return change({ players: 2, opponent: "owl" });
    const usual = settings.opponent === "owl" && fitting()?.settings.won_cards;
    change({ players, opponent: "people", won_cards: usual || settings.won_cards });
  }

  /** What was chosen beside the last preset is kept, if it goes with this one. @param {Api["Preset"]} preset */
  function usePreset(preset) {
    const last = fitting();
    const sameKind = (/** @type {string} */ key) => preset.maths === isMaths() || EVERY_KIND.includes(key);
    const kept = (last ? changedFrom(last) : preset.free).filter(
      (key) =>
        preset.free.includes(key) &&
        sameKind(key) &&
        isOffered({ ...preset.settings, [key]: settings[key] }, key),
    );
    change({ ...preset.settings, ...Object.fromEntries(kept.map((key) => [key, settings[key]])) });
  }

  /** @param {Settings} changes */
  function change(changes) {
    Object.assign(settings, playable({ ...settings, ...changes }));
    draw();
  }

  /**
   * The usual values as chips, and a field for any other.
   * @param {string} legend @param {string} key @param {Settings[string][]} usual
   * @param {(value: Settings[string]) => Child} label @param {Attributes} limits
   */
  function orAny(legend, key, usual, label, limits) {
    const group = choice(
      legend,
      usual.map((value) => [value, label(value)]),
      settings[key],
      (value) => change({ [key]: value }),
    );
    const radios = group.querySelectorAll("input");
    const other = h("input.field.other", {
      type: "number",
      "aria-label": t("{setting}: any other number", { setting: legend }),
      placeholder: inContext("any other number", "Other"),
      value: usual.includes(settings[key]) ? null : Number(settings[key]),
      ...limits,
    });
    other.oninput = () => {
      settings[key] = other.value === "" ? usual[0] : other.valueAsNumber;
      radios.forEach((radio, index) => (radio.checked = usual[index] === settings[key]));
      drawRules();
    };
    group.lastElementChild?.append(other);
    return group;
  }

  draw();
}
