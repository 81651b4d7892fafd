// Who is stuck on a sum. It is asked for apart from the view, which the projector is sent too.

import { get, whileShown } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { around, plural, t } from "../words.js";

const EVERY = 1500; // milliseconds

export function stuck() {
  const list = h(".stuck", { role: "region", "aria-label": t("Pupils who are stuck") });
  let drawn = "[]";
  whileShown(list, EVERY, async () => {
    const pupils = (await get("answers/stuck", undefined, { quietly: true })) ?? [];
    if (JSON.stringify(pupils) !== drawn) redraw(list, pupils.map(note));
    drawn = JSON.stringify(pupils);
  });
  return list;
}

function note({ table, pupil, seconds, missed }) {
  const where = h("b", t("Table {number}:", { number: table }));
  return h("p", icon("hand"), h("span", where, " ", around(why(missed, seconds), { who: h("b", pupil) })));
}

function why(n, seconds) {
  if (!n) return t("{who} has been thinking for {seconds} s", { seconds });
  if (!seconds)
    return plural("{who} has missed or skipped {n} in a row", "{who} has missed or skipped {n} in a row", {
      n,
    });
  return plural(
    "{who} has missed or skipped {n} in a row, and has been thinking for {seconds} s",
    "{who} has missed or skipped {n} in a row, and has been thinking for {seconds} s",
    { n, seconds },
  );
}
