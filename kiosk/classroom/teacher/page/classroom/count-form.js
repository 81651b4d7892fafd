// A number for each pupil. One that does not add up is questioned once.

import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { around, inContext, t } from "../words.js";

/** `send({ counts, sure })` resolves to the reply, which may have a `doubt`. */
export function countForm({ names, counts = [], how }, label, send) {
  const doubt = h(".row.doubt", { role: "alert" });
  const oninput = () => redraw(doubt);
  const fields = names.map((_, seat) =>
    h("input.field", { type: "number", min: 0, max: 9999, required: true, value: counts[seat], oninput }),
  );
  const submit = async (sure) => {
    const reply = await send({ counts: fields.map((field) => field.valueAsNumber), sure });
    redraw(
      doubt,
      reply?.doubt && [h("b", reply.doubt), button("warn", t("Keep this count"), () => submit(true))],
    );
  };
  const onsubmit = (event) => {
    event.preventDefault();
    submit(false);
  };
  const labels = names.map((who, seat) =>
    h("label.row", around(inContext("a number of cards", "{who} has {count}"), { who, count: fields[seat] })),
  );
  return h(
    "form.row",
    { onsubmit },
    labels,
    h("button.button", icon("count"), label),
    h("small", t("Tell them: “{how}”", { how })),
    doubt,
  );
}
