// Moving a table's pupils to a spare one, with their game.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button, link } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { live, view } from "../view.js";
import { countForm } from "./count-form.js";
import { changeList } from "./decide.js";

const isSpare = ({ connected, names }) => connected && names.length === 0;

export const moveButton = (table) => button("swap", "Move to a spare table", () => moveTable(table));

function moveTable(table) {
  const { names, position, changes, howToCount } = view.tables.find(({ number }) => number === table);
  const advice = position
    ? "This is the last score that I heard. If they have played on since, count again."
    : "I have heard no score. Have the pupils count their cards.";
  return dialog(`Move ${names.join(" and ")}`, (close) =>
    live(
      h(".stacked"),
      ({ tables, round }) => [tables.filter(isSpare).map(({ number }) => number), round?.phase === "ready"],
      ([spares, isEarly]) => {
        if (spares.length === 0) {
          return [
            h("p", "No table is spare. Switch on New tables may join, and join one."),
            h(".bottom", link("camera", "Join a table", "#tables")),
          ];
        }
        const chosen = h(
          "select.field",
          spares.map((number) => h("option", { value: number }, `Table ${number}`)),
        );
        const move = async (count = {}) => {
          const reply = await post("table/move", { table, to: Number(chosen.value), ...count });
          if (reply && !reply.doubt) close(true);
          return reply;
        };
        const game = [
          h("p", `${advice} In a war, they first take back the cards that they laid.`),
          changeList(changes),
          countForm({ names, counts: position ?? [], how: howToCount }, "Move them", move),
        ];
        return [h("label.row", "To", chosen), isEarly ? button("swap", "Move them", () => move()) : game];
      },
    ),
  );
}
