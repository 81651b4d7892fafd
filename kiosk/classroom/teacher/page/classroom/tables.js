// Joining tables to the classroom, and removing them.

import { post } from "../api.js";
import { h } from "../dom.js";
import { button, choice, toggle } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { live } from "../view.js";
import { inContext, plural, t } from "../words.js";
import { ownPhone } from "./computer.js";
import { tabletCode, unclaimedNote } from "./tablet-code.js";

export function tables() {
  const joining = live(
    h("section.panel.stacked"),
    ({ invitation, waysIn }) => [invitation, waysIn.unclaimed],
    ([invitation, unclaimed]) => [
      h("h2", t("Join a table")),
      tabletCode(),
      unclaimedNote(unclaimed),
      otherAddresses(),
      invitation && [
        h("p", t("On a Pi or a laptop that has wartable installed, once:")),
        h("code", invitation),
        h("p", t("Then start the table as usual. It finds the classroom by itself from now on.")),
        h("code", "wartable play"), // english
      ],
      toggle(t("New tables may join"), t("It switches itself off when a round starts."), !!invitation, (on) =>
        post("joining", { on }),
      ),
    ],
  );
  const joined = live(
    h("section.panel.stacked"),
    ({ tables, waysIn }) =>
      tables.map(({ number, connected }) => [
        number,
        connected,
        waysIn.tablets.includes(number) && !waysIn.unclaimed.includes(number),
      ]),
    (all) => [
      h(
        "h2",
        plural("{some} of {n} table is connected", "{some} of {n} tables are connected", {
          some: all.filter(([, connected]) => connected).length,
          n: all.length,
        }),
      ),
      h("ul.pupils", all.map(row)),
    ],
  );
  return h(".columns", joining, h(".stacked", joined, ownPhone()));
}

function otherAddresses() {
  return live(
    h(".stacked"),
    ({ waysIn }) => [waysIn.address, waysIn.addresses],
    ([now, all]) => [
      now &&
        h("p.quiet", t("Tablets must be on this computer's Wi-Fi, and its firewall must allow wartable.")),
      all.some((one) => one !== now) &&
        choice(
          now
            ? t("If they cannot reach it, try")
            : t("Only on the school's own network, let tablets join at"),
          all.map((one) => [one, one]),
          now,
          (address) => post("address", { address }),
        ),
    ],
  );
}

function row([table, connected, hasATablet]) {
  const free = async () => {
    const text = t(
      "Its tablet is shut out. Another can then scan the code and tap this number, to carry on with its game.",
    );
    if (
      await confirm(
        inContext("verb", "Free table {table}?", { table }),
        text,
        "swap",
        inContext("a table", "Free it"),
      )
    )
      await post("table/free", { table });
  };
  const remove = async () => {
    const text = t(
      "It is shut out, with any result that it has not sent yet. If its pupils are playing, move them first, under Room.",
    );
    if (await confirm(t("Remove table {table}?", { table }), text, "bin", t("Remove")))
      await post("table/remove", { table });
  };
  const state = connected ? inContext("a table", "connected") : inContext("a table", "offline");
  const name = h("p", h("b", t("Table {number}", { number: table })), " ", h("span.quiet", state));
  const change =
    hasATablet && button("swap", inContext("verb", "Free table {table}", { table }), free, ".round.plain");
  return h(
    "li.top",
    name,
    change,
    button("bin", t("Remove table {table}", { table }), remove, ".round.plain"),
  );
}
