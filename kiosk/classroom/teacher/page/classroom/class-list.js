// The class: who is here, each pupil's name, and who is kept apart.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, toggle } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { live, view } from "../view.js";
import { deletePupil, formerPupils, unlistedPupil, yetToDelete } from "./deleting.js";
import { listEditor } from "./list-editor.js";

export function classList() {
  const here = live(
    h("h2"),
    ({ pupils }) => [pupils.filter((pupil) => pupil.present).length, pupils.length],
    ([present, all]) => (all ? `${present} of ${all} ${present === 1 ? "is" : "are"} here` : "No class yet"),
  );
  const pupils = live(
    h("ul.pupils"),
    (now) => now.pupils,
    (all) => all.map(pupil),
  );
  const hint = h("p.quiet", "Switch off whoever is absent, and on again when they arrive.");
  const apart = live(
    h(".stacked"),
    (now) => now.apart,
    (pairs) => pairs.length > 0 && [h("h2", "Kept apart"), h("ul.pupils", pairs.map(pair))],
  );
  return h(
    ".columns",
    h("section.panel.stacked", here, hint, pupils, apart, formerPupils(), unlistedPupil(), yetToDelete()),
    listEditor(),
  );
}

function pupil({ name, present }) {
  return h(
    "li.top",
    toggle(name, present ? null : "Absent", present, (on) => post("class/mark", { name, present: on })),
    button("dials", `Rename, keep apart or delete ${name}`, () => change(name), ".round.plain"),
  );
}

function pair(names) {
  const end = () => post("class/apart", { names, on: false });
  const both = names.join(" and ");
  return h("li.top", h("p", both), button("cross", `Stop keeping ${both} apart`, end, ".round.plain"));
}

function change(name) {
  const others = view.pupils.map((pupil) => pupil.name).filter((other) => other !== name);
  const typed = h("input.field", { value: name, required: true, spellcheck: "false" });
  const chosen = h(
    "select.field",
    { required: true },
    h("option", { value: "" }, "Choose a pupil"),
    others.map((other) => h("option", { value: other }, other)),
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
      form("New name. Results follow it", typed, "tick", "Rename", () =>
        post("class/rename", { name, to: typed.value }),
      ),
      others.length > 0 &&
        form("Never at a table with", chosen, "hand", "Keep apart", () =>
          post("class/apart", { names: [name, chosen.value], on: true }),
        ),
      h(
        ".bottom",
        button("bin", "Delete this pupil", () => deletePupil(name)),
      ),
    ];
  });
}
