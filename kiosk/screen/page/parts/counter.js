// A form for the number of real cards in each stack.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { view } from "../view.js";
import { icon, mascot } from "./art.js";
import { button } from "./controls.js";

export function counter(onCounted = () => {}) {
  const { counts, pot, deck, casino } = view.game;
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const fields = view.seats.map((seat, index) =>
    h("input.field", {
      type: "number",
      min: 0,
      max: casino ? 9999 : deck,
      required: true,
      value: counts[index],
      "aria-label": `${seat.name} has`,
    }),
  );
  const typed = () => fields.map((field) => field.valueAsNumber || 0);
  const total = h("p.quiet", { role: "status" });
  const addUp = () => {
    const [counted, expected] = [sum(typed()), sum(counts)];
    const onTheTable = pot > 0 ? ` Leave the war's ${pot} on the table.` : "";
    redraw(
      total,
      !casino &&
        `That makes ${counted}${counted === expected ? "." : `, and I expected ${expected}.`}${onTheTable}`,
    );
  };
  const stepper = (seat, index) => {
    const step = (by) => () => {
      fields[index].stepUp(by);
      addUp();
    };
    const less = button("minus", `One less for ${seat.name}`, step(-1), ".round");
    const more = button("plus", `One more for ${seat.name}`, step(1), ".round");
    return h(
      `.stepper.seat-${index + 1}`,
      h(".who", mascot(seat), h("b", seat.name)),
      less,
      fields[index],
      more,
    );
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await post("count", { counts: typed() })) onCounted(true);
  };
  addUp();
  const done = h("button.button.gold", icon("tick"), "That's the count");
  return h(
    "form.counter",
    { onsubmit, oninput: addUp },
    h(".steppers", view.seats.map(stepper)),
    h(".bottom", total, done),
  );
}
