// The rules for the class, and those that one table has of its own.

import { get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, choice, toggle } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { alike, houseRules, setting, summary, tablesOf } from "../parts/house-rules.js";
import { view } from "../view.js";
import { inContext, plural, t } from "../words.js";
import { stillThisClass } from "./classes.js";
import { carry, takeDraft } from "./drafts.js";

export function chooseRules(draft) {
  const settings = draft ?? { ...view.rules.settings };
  const minutes = h("input.field", { type: "number", min: 0, step: "any", value: settings.minutes });
  const hint = h("small.quiet", t("Leave it empty to end rounds yourself."));
  const chosen = () => ({ ...settings, minutes: minutes.valueAsNumber || null });
  carry("rules", minutes, chosen);
  let isForAll = false;
  const own = ownTables(view);
  const save = async () =>
    (await post("rules", { settings: chosen() })) &&
    (!(isForAll && settings.game === "times") || post("class/level", { tables: [] }));
  return rulesDialog(t("Rules for the class"), settings, {
    underTables: own && toggle(t("These tables for everybody"), own, false, (on) => (isForAll = on)),
    extra: () => [h("label.row", t("Minutes a round"), minutes, hint), topIt(Boolean(draft))],
    save,
  });
}

/** A pupil's level comes before the rules' times tables. */
export function ownTables({ pupils }) {
  const n = pupils.filter(({ level }) => level.tables.length > 0).length;
  return (
    n > 0 && plural("{n} pupil has their own times tables.", "{n} pupils have their own times tables.", { n })
  );
}

/** The switch for Top It loads the page again, with the dialog still open. */
export async function reopenRules() {
  const draft = takeDraft("rules");
  if (draft) await chooseRules(draft);
}

function topIt(hasFocus) {
  const why = t("Some pupils have known a war. This takes the word off every screen, at once.");
  const element = toggle(t("Call the game “Top It”"), why, view.topIt, (on) => post("top-it", { on }));
  element.querySelector("input").autofocus = hasFocus;
  return element;
}

export function chooseTableRules({ number, rules }) {
  const save = (chosen) => post("table/rules", { table: number, settings: chosen });
  const settings = { ...(rules ?? view.rules).settings };
  return rulesDialog(t("Rules for table {number}", { number }), settings, {
    extra: (close) => [
      h("p.quiet", t("It keeps them from round to round, and plays to the class's clock.")),
      rules && button("undo", t("Back to the class's rules"), async () => (await save(null)) && close()),
    ],
    save,
  });
}

/** Changes `settings` where they are. */
async function rulesDialog(title, settings, { extra, save, underTables = null }) {
  const isStill = stillThisClass();
  const presets = await get("presets");
  if (!presets || !isStill()) return;
  const isChosen = (preset) =>
    preset.maths
      ? preset.settings.game === settings.game
      : Object.keys(settings).every((key) => key === "minutes" || alike(preset.settings[key], settings[key]));
  const games = h(".stacked.round-rules");
  const use = (preset) => {
    // How children answer is the teacher's way, whatever the sums.
    const kept =
      preset.maths && presets.find(isChosen)?.maths
        ? { wrong_answer: settings.wrong_answer, won_cards: settings.won_cards }
        : {};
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
      family(inContext("name of a game", "War"), false),
      family(t("Maths"), true),
      h("p.quiet", { role: "status" }, summary(chosen, settings)),
      tablesOf(settings, drawGames),
      settings.game === "times" && underTables,
      chosen?.maths &&
        h(
          ".row",
          ["won_cards", "wrong_answer"].map((key) => setting(key, settings, drawGames)),
        ),
    );
  };
  // A round deals a maths game again by itself.
  const elsewhere = () =>
    presets.find(isChosen)?.maths ? ["wrong_answer", "won_cards", "out_of_cards"] : [];
  drawGames();
  const begun = ["running", "paused"].includes(view.round?.phase);
  await dialog(title, (close) => [
    games,
    extra(close),
    begun && h("p", t("A game that has begun keeps its rules.")),
    h(
      ".bottom",
      button("dials", t("House rules"), () => houseRules(settings, ...elsewhere()).then(drawGames)),
      button("tick", t("Use these rules"), async () => (await save(settings)) && close(true), ".gold"),
    ),
  ]);
}
