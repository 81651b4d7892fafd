// The teacher's last word on a game: correct its result, void it, or let the table's stand.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { inContext, t } from "../words.js";
import { countForm } from "./count-form.js";
import { score } from "./figures.js";

export const decide = (ticket, decision) => post("results/decide", { ticket, decision });

/** What was done at a table beside playing. */
export const changeList = (changes) =>
  changes.length > 0 &&
  h(
    "ul.changes",
    { tabindex: "0", "aria-label": t("Changes at the table") },
    changes.map((text) => h("li", text)),
  );

export function changeResult(game) {
  const { ticket, round, table, names, counts, reported, corrected, excuse, changes, howToCount } = game;
  const overruled = corrected || ["void", "absent", "ended early", "to check"].includes(excuse); // english
  return dialog(t("Round {round}, table {table}", { round, table }), (close) => {
    const closing = (decision) => async () => (await decide(ticket, decision)) && close(true);
    const correct = async (count) => {
      const reply = await post("results/correct", { ticket, ...count });
      if (reply && !reply.doubt) close(true);
      return reply;
    };
    return [
      h(
        "p",
        reported
          ? t("The table said: {score}.", { score: score(names, reported) })
          : t("The table has sent no result."),
      ),
      changeList(changes),
      h(
        "p.quiet",
        t("Whoever has most wins. A void game scores for nobody, and its maths answers are left out."),
      ),
      countForm({ names, counts, how: howToCount }, inContext("a result", "Correct it"), correct),
      h(
        ".bottom",
        overruled && button("undo", t("Use the table's result"), closing("accept")),
        excuse !== "void" && button("cross", t("Void this game"), closing("void")),
      ),
    ];
  });
}
