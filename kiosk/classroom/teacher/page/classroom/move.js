// Moving a table's pupils to a spare one, with their game.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button, link } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { live, view } from "../view.js";
import { inContext, listed, t } from "../words.js";
import { countForm } from "./count-form.js";
import { changeList } from "./decide.js";

const isSpare = ({ connected, names }) => connected && names.length === 0;

export const moveButton = (table) => button("swap", t("Move to a spare table"), () => moveTable(table));

function moveTable(table) {
  const { names, position, changes, howToCount } = view.tables.find(({ number }) => number === table);
  const advice = position
    ? t("This is the last score that I heard. If they have played on since, count again.")
    : t("I have heard no score. Have the pupils count their cards.");
  return dialog(inContext("pupils, to another table", "Move {who}", { who: listed(names) }), (close) =>
    live(
      h(".stacked"),
      ({ tables, round }) => [tables.filter(isSpare).map(({ number }) => number), round?.phase === "ready"],
      ([spares, isEarly]) => {
        if (spares.length === 0) {
          return [
            h("p", t("No table is spare. Switch on New tables may join, and join one.")),
            h(".bottom", link("camera", t("Join a table"), "#tables")),
          ];
        }
        const chosen = h(
          "select.field",
          spares.map((number) => h("option", { value: number }, t("Table {number}", { number }))),
        );
        const move = async (count = {}) => {
          const reply = await post("table/move", { table, to: Number(chosen.value), ...count });
          if (reply && !reply.doubt) close(true);
          return reply;
        };
        const game = [
          h("p", advice, " ", t("In a war, they first take back the cards that they laid.")),
          changeList(changes),
          countForm(
            { names, counts: position ?? [], how: howToCount },
            inContext("pupils, to another table", "Move them"),
            move,
          ),
        ];
        return [
          h("label.row", inContext("before a choice of tables", "To"), chosen),
          isEarly ? button("swap", inContext("pupils, to another table", "Move them"), () => move()) : game,
        ];
      },
    ),
  );
}
