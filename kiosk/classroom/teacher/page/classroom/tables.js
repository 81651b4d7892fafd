// Joining tables to the classroom, and removing them.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button, toggle } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { live } from "../view.js";
import { tabletCode } from "./tablet-code.js";

export function tables() {
  const joining = live(
    h("section.panel.stacked"),
    (now) => now.invitation,
    (invitation) => [
      h("h2", "Join a table"),
      invitation && [
        tabletCode(),
        h("p", "On a Pi or a laptop that has wartable installed, once:"),
        h("code", invitation),
        h("p", "Then start the table as usual. It finds the classroom by itself from now on."),
        h("code", "wartable play"),
      ],
      toggle("New tables may join", "It switches itself off when a round starts.", !!invitation, (on) =>
        post("joining", { on }),
      ),
    ],
  );
  const joined = live(
    h("section.panel.stacked"),
    (now) => now.tables.map(({ number, connected }) => [number, connected]),
    (all) => [
      h(
        "h2",
        `${all.filter(([, connected]) => connected).length} of ${all.length} ${all.length === 1 ? "table is" : "tables are"} connected`,
      ),
      h("ul.pupils", all.map(row)),
    ],
  );
  return h(".columns", joining, joined);
}

function row([table, connected]) {
  const remove = async () => {
    const text =
      "It is shut out, with any result that it has not sent yet. If its pupils are playing, move them first, under Room.";
    if (await confirm(`Remove table ${table}?`, text, "bin", "Remove")) await post("table/remove", { table });
  };
  const name = h("p", h("b", `Table ${table}`), h("span.quiet", connected ? " connected" : " offline"));
  return h("li.top", name, button("bin", `Remove table ${table}`, remove, ".round.plain"));
}
