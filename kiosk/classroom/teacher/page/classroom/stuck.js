// Who is stuck on a sum. It is asked for apart from the view, which the projector is sent too.

import { get, whileShown } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";

const EVERY = 1500; // milliseconds

export function stuck() {
  const list = h(".stuck", { role: "region", "aria-label": "Pupils who are stuck" });
  let drawn = "[]";
  whileShown(list, EVERY, async () => {
    const pupils = (await get("answers/stuck", undefined, { quietly: true })) ?? [];
    if (JSON.stringify(pupils) !== drawn) redraw(list, pupils.map(note));
    drawn = JSON.stringify(pupils);
  });
  return list;
}

function note({ table, pupil, seconds, missed }) {
  const why = [
    missed && `has missed or skipped ${missed} in a row`,
    seconds && `has been thinking for ${seconds} s`,
  ];
  return h(
    "p",
    icon("hand"),
    h("span", h("b", `Table ${table}: ${pupil}`), " ", why.filter(Boolean).join(", and ")),
  );
}
