// The class: who is here, each pupil's name and level, and who is kept apart.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, toggle } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { live, view } from "../view.js";
import { LOCALE, inContext, listed, plural, t } from "../words.js";
import { deletePupil, formerPupils, unlistedPupil, yetToDelete } from "./deleting.js";
import { levelButton, setMany, suggestions } from "./levels.js";
import { listEditor } from "./list-editor.js";

export function classList() {
  const here = live(
    h("h2"),
    ({ pupils }) => [pupils.filter((pupil) => pupil.present).length, pupils.length],
    ([present, all]) =>
      all ? plural("{n} of {all} is here", "{n} of {all} are here", { n: present, all }) : t("No class yet"),
  );
  const pupils = live(
    h("ul.pupils.with-levels"),
    (now) => now.pupils,
    (all) => all.map(pupil),
  );
  const many = live(
    h("span"),
    (now) => now.pupils.length > 0,
    (any) => any && button("star", t("Set levels"), setMany),
  );
  const hint = h("p.quiet", t("Switch off whoever is absent, and on again when they arrive."));
  const apart = live(
    h(".stacked"),
    (now) => now.apart,
    (pairs) => pairs.length > 0 && [h("h2", t("Kept apart")), h("ul.pupils", pairs.map(pair))],
  );
  return h(
    ".columns",
    h(
      "section.panel.stacked",
      h(".top", here, many),
      hint,
      pupils,
      apart,
      formerPupils(),
      unlistedPupil(),
      yetToDelete(),
    ),
    h(".stacked", suggestions(), listEditor()),
  );
}

function pupil({ id, name, present, level, language }) {
  return h(
    "li.top",
    toggle(name, present ? null : inContext("pupil", "Absent"), present, (on) =>
      post("class/mark", { name: id, present: on }),
    ),
    levelButton({ id, name, level, language }),
    button(
      "dials",
      t("Rename, keep apart or delete {who}", { who: name }),
      () => change(id, name),
      ".round.plain",
    ),
  );
}

function pair(names) {
  const end = () => post("class/apart", { names, on: false });
  const label = t("Stop keeping {one} and {other} apart", { one: names[0], other: names[1] });
  return h("li.top", h("p", listed(names)), button("cross", label, end, ".round.plain"));
}

function change(id, name) {
  const byName = new Intl.Collator(LOCALE).compare;
  const others = view.pupils.filter((other) => other.id !== id).sort((a, b) => byName(a.name, b.name));
  const typed = h("input.field", { value: name, required: true, spellcheck: "false" });
  const chosen = h(
    "select.field",
    { required: true },
    h("option", { value: "" }, t("Choose a pupil")),
    others.map((other) => h("option", { value: other.id }, other.name)),
  );
  return dialog(name, (close) => {
    const form = (label, field, picture, action, send) => {
      const onsubmit = async (event) => {
        event.preventDefault();
        if (await send()) close(true);
      };
      return h(
        "form.line",
        { onsubmit },
        h("label", label, field),
        h("button.button", icon(picture), action),
      );
    };
    return [
      form(t("New name. Results follow it"), typed, "tick", t("Rename"), () =>
        post("class/rename", { name: id, to: typed.value }),
      ),
      others.length > 0 &&
        form(t("Never at a table with"), chosen, "hand", t("Keep apart"), () =>
          post("class/apart", { names: [id, chosen.value], on: true }),
        ),
      h(
        ".bottom",
        button("bin", t("Delete this pupil"), () => deletePupil(name, id)),
      ),
    ];
  });
}
