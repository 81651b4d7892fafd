// Deleting a pupil, whether listed or not, and the tables that have yet to follow.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { live } from "../view.js";
import { LOCALE, listed, numeral, plural, t } from "../words.js";

export async function deletePupil(name, id = name) {
  const text = t(
    "The name is taken out of the list and every result, and the maths answers are deleted. Each table deletes this pupil's games, now or when it next connects. A game in play ends.",
  );
  const isSure = await confirm(t("Delete {who}?", { who: name }), text, "bin", t("Delete"));
  return isSure && post("class/delete-pupil", { name: id });
}

/** One who left the list before any round may still have games of their own at the tables. */
export function unlistedPupil() {
  const typed = h("input.field", { required: true, spellcheck: "false", autocomplete: "off" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await deletePupil(typed.value.trim())) typed.value = "";
  };
  return h(
    "form.line",
    { onsubmit },
    h("label", t("Delete a pupil who is not listed"), typed),
    h("button.button", icon("bin"), t("Delete")),
  );
}

export function formerPupils() {
  const row = (name) =>
    h(
      "li.top",
      h("p", name),
      button("bin", t("Delete {who}", { who: name }), () => deletePupil(name), ".round.plain"),
    );
  return live(
    h(".stacked"),
    (now) => now.former,
    (names) =>
      names.length > 0 && [
        h("h2", t("Off the list, but in past rounds")),
        h("ul.pupils", [...names].sort(new Intl.Collator(LOCALE).compare).map(row)),
      ],
  );
}

export function yetToDelete() {
  const unheard = (tables) =>
    tables.length > 0 &&
    h(
      "p",
      plural(
        "Not yet deleted at table {tables}. That is done as soon as it connects.",
        "Not yet deleted at tables {tables}. That is done as soon as they connect.",
        { n: tables.length, tables: listed(tables.map(numeral)) },
      ),
    );
  return live(
    h("div", { role: "status" }),
    (now) => [now.yetToDelete, now.cannotDelete],
    ([tables, hindered]) => [
      unheard(tables.filter((number) => !hindered.some(({ table }) => table === number))),
      hindered.map(({ table, why }) => h("p", t("Not yet deleted at table {table}.", { table }), " ", why)),
    ],
  );
}
