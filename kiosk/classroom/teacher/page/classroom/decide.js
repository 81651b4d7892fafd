// The teacher's last word on a game: correct its result, void it, or let the table's stand.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { countForm } from "./count-form.js";
import { score } from "./words.js";

export const decide = (ticket, decision) => post("results/decide", { ticket, decision });

/** What was done at a table beside playing. */
export const changeList = (changes) =>
  changes.length > 0 &&
  h(
    "ul.changes",
    { tabindex: "0", "aria-label": "Changes at the table" },
    changes.map((text) => h("li", text)),
  );

export function changeResult(game) {
  const { ticket, round, table, names, counts, reported, corrected, excuse, changes, howToCount } = game;
  const overruled = corrected || ["void", "absent", "ended early", "to check"].includes(excuse);
  return dialog(`Round ${round}, table ${table}`, (close) => {
    const closing = (decision) => async () => (await decide(ticket, decision)) && close(true);
    const correct = async (count) => {
      const reply = await post("results/correct", { ticket, ...count });
      if (reply && !reply.doubt) close(true);
      return reply;
    };
    return [
      h("p", reported ? `The table said: ${score(names, reported)}.` : "The table has sent no result."),
      changeList(changes),
      h(
        "p.quiet",
        "Whoever has most wins. A void game scores for nobody, and its maths answers are left out.",
      ),
      countForm({ names, counts, how: howToCount }, "Correct it", correct),
      h(
        ".bottom",
        overruled && button("undo", "Use the table's result", closing("accept")),
        excuse !== "void" && button("cross", "Void this game", closing("void")),
      ),
    ];
  });
}
