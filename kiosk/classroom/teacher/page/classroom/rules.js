// The rules for the class, and those that one table has of its own.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, choice } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { houseRules, setting, summary } from "../parts/house-rules.js";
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
    preset.maths
      ? preset.settings.game === settings.game
      : Object.keys(settings).every((key) => key === "minutes" || preset.settings[key] === settings[key]);
  const games = h(".stacked");
  const use = (preset) => {
    // How children answer is the teacher's way, whatever the sums.
    const kept = preset.maths && presets.find(isChosen)?.maths ? { wrong_answer: settings.wrong_answer } : {};
    Object.assign(settings, preset.settings, kept);
    drawGames();
  };
  const drawGames = () => {
    const chosen = presets.find(isChosen);
    const family = (legend, maths) => {
      const some = presets.filter((preset) => preset.maths === maths);
      return choice(
        legend,
        some.map((preset) => [preset, preset.title]),
        chosen,
        use,
      );
    };
    redraw(
      games,
      family("War", false),
      family("Maths", true),
      h("p.quiet", { role: "status" }, summary(chosen, settings)),
      chosen?.maths && setting("wrong_answer", settings, drawGames),
    );
  };
  drawGames();
  const begun = ["running", "paused"].includes(view.round?.phase);
  await dialog(title, (close) => [
    games,
    extra(close),
    begun && h("p", "A game that has begun keeps its rules."),
    h(
      ".bottom",
      button("dials", "House rules", () => houseRules(settings, "wrong_answer").then(drawGames)),
      button("tick", "Use these rules", async () => (await save(settings)) && close(true), ".gold"),
    ),
  ]);
}
