// Who plays, and by which rules.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon, mascot } from "../parts/art.js";
import { button, choice, page, scrolling } from "../parts/controls.js";
import { houseRules } from "../parts/house-rules.js";
import { ANIMALS, CASINO } from "../parts/seats.js";

const TIMERS = [null, 5, 10, 15];
const MATCHES = [1, 3, 5];
const APART = ["players", "minutes", "best_of"]; // chosen here whatever the preset

export function choose() {
  const body = scrolling("The game", ".choices");
  let presets, names, settings;

  function draw() {
    const casino = settings.game === "casino";
    const fits = (preset) =>
      Object.keys(settings).every((key) => APART.includes(key) || preset.settings[key] === settings[key]);
    const chosen = presets.find(fits);
    const usePreset = (preset) => {
      const kept = Object.fromEntries(APART.map((key) => [key, settings[key]]));
      change({ ...preset.settings, ...kept, ...(preset.settings.game === "casino" && { players: 2 }) });
    };
    const edit = async () => {
      await houseRules(settings);
      draw();
    };
    redraw(
      body,
      h(
        ".stacked",
        !casino &&
          choice(
            "Players",
            [2, 3, 4].map((number) => [number, number]),
            settings.players,
            (players) => change({ players }),
            ".inline",
          ),
        h(".names", (casino ? CASINO : ANIMALS).slice(0, settings.players).map(nameField)),
        orAny("Minutes", "minutes", TIMERS, (minutes) => minutes ?? "No timer", {
          min: 0.1,
          max: 1440,
          step: "any",
        }),
        orAny("Games in the match", "best_of", MATCHES, (games) => (games > 1 ? `Best of ${games}` : "One"), {
          min: 1,
          max: 99,
          step: 2,
        }),
      ),
      h(
        ".stacked",
        choice(
          "Rules",
          presets.map((preset) => [preset, preset.title]),
          chosen,
          usePreset,
        ),
        h("p.quiet", { role: "status" }, chosen?.summary ?? "Your own house rules"),
        button("dials", casino ? "Bets and shoe" : "House rules", edit),
      ),
    );
  }

  function change(changes) {
    Object.assign(settings, changes);
    draw();
  }

  function nameField(seat, index) {
    const oninput = ({ target }) => (names[index] = target.value);
    const field = h("input.field", {
      "aria-label": `Who is ${seat.name}?`,
      placeholder: seat.name,
      value: names[index],
      maxlength: 24,
      autocomplete: "off",
      spellcheck: "false",
      oninput,
    });
    return h(`label.name.seat-${index + 1}`, mascot(seat), field);
  }

  /** The usual values as chips, and a field for any other. */
  function orAny(legend, key, usual, label, limits) {
    const group = choice(
      legend,
      usual.map((value) => [value, label(value)]),
      settings[key],
      (value) => change({ [key]: value }),
    );
    const oninput = ({ target }) => {
      settings[key] = target.value === "" ? usual[0] : target.valueAsNumber;
      group
        .querySelectorAll("[type=radio]")
        .forEach((radio, index) => (radio.checked = usual[index] === settings[key]));
    };
    const value = usual.includes(settings[key]) ? null : settings[key];
    group.lastChild.append(
      h("input.field.other", {
        type: "number",
        "aria-label": `${legend}: any other number`,
        placeholder: "Other",
        value,
        ...limits,
        oninput,
      }),
    );
    return group;
  }

  get("choices").then((choices) => {
    if (!choices) return;
    ({ presets, names, settings } = choices);
    draw();
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (settings) post("agree", { names: ANIMALS.map((_, index) => names[index] ?? ""), settings });
  };
  return h(
    "form",
    { onsubmit },
    page(
      { title: "Who is playing, and how?", back: "#" },
      body,
      h("button.button.gold", icon("next"), "Next"),
    ),
  );
}
