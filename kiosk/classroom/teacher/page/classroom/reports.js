// What the Answers and Progress tabs share.

import { address } from "../api.js";
import { h, redraw } from "../dom.js";
import { link } from "../parts/controls.js";
import { live } from "../view.js";
import { t } from "../words.js";

/**
 * Draws what `ask` gives, afresh whenever the register changes it. `draw` is also given the way to ask again.
 * @param {() => Promise<any>} ask @param {(got: any, reload: () => void) => Child} draw
 */
export function report(ask, draw) {
  const element = h(".stacked");
  let [asked, drawn] = [0, ""];
  async function load() {
    const mine = (asked += 1);
    const got = await ask();
    if (!got || mine !== asked) return;
    const key = JSON.stringify(got);
    if (key !== drawn) redraw(element, draw(got, load));
    drawn = key;
  }
  const follow = live(
    h("span", { hidden: true }),
    (now) => now.revision,
    () => void load(),
  );
  return [element, follow];
}

/** Of one day, or of all. @param {string} [day] */
export function exportLinks(day) {
  const sheet = (name) => address(`answers/${name}.xlsx`, day && { day });
  return [
    link("save", t("Export each pupil"), sheet("pupils")),
    link("save", t("Export each fact"), sheet("facts")),
  ];
}

/** A list to choose from, for when there are too many for buttons. Each option is a [value, label]. */
export function picker(label, options, chosen, onChoose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => onChoose(target.value);
  return h("select.field.picker", { "aria-label": label, onchange }, options.map(option));
}
