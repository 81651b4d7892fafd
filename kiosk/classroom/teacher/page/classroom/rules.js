// The rules for every table, chosen once.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { button, choice } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { houseRules } from "../parts/house-rules.js";
import { view } from "../view.js";

export async function chooseRules() {
  const presets = await get("presets");
  if (!presets) return;
  const settings = { ...view.rules.settings };
  const isChosen = (preset) =>
    Object.keys(settings).every((key) => key === "minutes" || preset.settings[key] === settings[key]);
  const games = choice(
    "Game",
    presets.map((preset, index) => [index, preset.title]),
    presets.findIndex(isChosen),
    (index) => Object.assign(settings, presets[index].settings),
  );
  const minutes = h("input.field", { type: "number", min: 0, step: "any", value: settings.minutes });
  await dialog("Rules for every table", (close) => {
    const save = async () => {
      const chosen = { ...settings, minutes: minutes.valueAsNumber || null };
      if (await post("rules", { settings: chosen })) close();
    };
    return [
      games,
      h("label.row", "Minutes a round", minutes, h("small.quiet", "Leave it empty to end rounds yourself.")),
      h(
        ".bottom",
        button("dials", "House rules", () => houseRules(settings)),
        button("tick", "Use these rules", save, ".gold"),
      ),
    ];
  });
}
