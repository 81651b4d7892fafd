// The rules for the class, and those that one table has of its own.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, choice } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { houseRules } from "../parts/house-rules.js";
import { view } from "../view.js";

export function chooseRules() {
  const { settings } = view.rules;
  const minutes = h("input.field", { type: "number", min: 0, step: "any", value: settings.minutes });
  const hint = h("small.quiet", "Leave it empty to end rounds yourself.");
  return rulesDialog("Rules for the class", settings, {
    extra: () => h("label.row", "Minutes a round", minutes, hint),
    save: (chosen) => post("rules", { settings: { ...chosen, minutes: minutes.valueAsNumber || null } }),
  });
}

export function chooseTableRules({ number, rules }) {
  const save = (settings) => post("table/rules", { table: number, settings });
  return rulesDialog(`Rules for table ${number}`, (rules ?? view.rules).settings, {
    extra: (close) => [
      h("p.quiet", "It keeps them from round to round, and plays to the class's clock."),
      rules && button("undo", "Back to the class's rules", async () => (await save(null)) && close()),
    ],
    save,
  });
}

async function rulesDialog(title, current, { extra, save }) {
  const presets = await get("presets");
  if (!presets) return;
  const settings = { ...current };
  const isChosen = (preset) =>
    Object.keys(settings).every((key) => key === "minutes" || preset.settings[key] === settings[key]);
  const games = h("div");
  const drawGames = () =>
    redraw(
      games,
      choice(
        "Game",
        presets.map((preset, index) => [index, preset.title]),
        presets.findIndex(isChosen),
        (index) => Object.assign(settings, presets[index].settings),
      ),
    );
  drawGames();
  const begun = ["running", "paused"].includes(view.round?.phase);
  await dialog(title, (close) => [
    games,
    extra(close),
    begun && h("p", "A game that has begun keeps its rules."),
    h(
      ".bottom",
      button("dials", "House rules", () => houseRules(settings).then(drawGames)),
      button("tick", "Use these rules", async () => (await save(settings)) && close(true), ".gold"),
    ),
  ]);
}
