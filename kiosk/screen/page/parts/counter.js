// A form for the number of real cards in each stack. It opens empty, or nobody would count.

import { command } from "../api.js";
import { h, redraw } from "../dom.js";
import { takeCountByKeys } from "../keys/typed-count.js";
import { game, view } from "../view.js";
import { t } from "../words.js";
import { icon, mascot } from "./art.js";
import { button } from "./controls.js";
import { confirm } from "./dialog.js";
import { keypad } from "./keypad.js";

export function counter() {
  const { deck, casino, howToCount } = game();
  const most = casino ? 9999 : deck;
  const fields = view.seats.map((seat, index) =>
    h("input.field", {
      type: "number",
      inputmode: "none",
      min: 0,
      max: most,
      required: true,
      "aria-label": t("{who} has", { who: seat.name }),
      onfocus: () => choose(index),
    }),
  );
  const total = h("p.quiet", { role: "status" });
  const typed = () => fields.map((field) => field.valueAsNumber);
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    chosen = index % fields.length;
    fields.forEach((field, place) => field.classList.toggle("chosen", place === chosen));
  }

  function addUp() {
    const sum = typed().reduce((a, b) => a + b);
    redraw(total, !casino && sum >= 0 && t("That makes {sum}.", { sum }));
  }

  /** @param {(digits: string) => string} edit @returns {void} */
  function type(edit) {
    const field = fields[chosen];
    const digits = edit(field.value);
    const tooMany = Number(digits) > most || digits.length > `${most}`.length;
    const nextIsEmpty = fields[chosen + 1]?.value === "";
    if (tooMany && nextIsEmpty) {
      choose(chosen + 1);
      return type(edit);
    }
    field.value = tooMany ? edit("") : digits;
    if (field.value.length === `${most}`.length && nextIsEmpty) choose(chosen + 1);
    addUp();
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const [counts, doubt] = [typed(), (await command("count", { counts: typed(), sure: false }))?.doubt];
    if (doubt && (await confirm(t("Is that count right?"), doubt, "tick", t("Keep this count"))))
      await command("count", { counts });
  }

  choose(0);
  const changed = (text = "") => (text ? redraw(total, text) : addUp());
  takeCountByKeys({ fields, choose, chosen: () => chosen, changed });
  const seats = view.seats.map((seat, index) =>
    h(`label.stack-count.seat-${index + 1}`, h("span.who", mascot(seat), h("b", seat.name)), fields[index]),
  );
  return h(
    "form.counter",
    { onsubmit, oninput: addUp },
    h("p", howToCount),
    h(".stack-counts", seats),
    keypad(
      type,
      button("next", t("Next player"), () => choose(chosen + 1), ".bare.repeats"),
    ),
    h(".bottom", total, h("button.button.gold", icon("tick"), t("That's the count"))),
  );
}
