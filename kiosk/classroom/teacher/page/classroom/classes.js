// The teacher's classes: which is current, and switching, adding, renaming and deleting them.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, go } from "../parts/controls.js";
import { confirm, dialog } from "../parts/dialog.js";
import { live, view } from "../view.js";
import { t } from "../words.js";

export const currentClass = ({ classes, classId } = view) => classes.find(({ id }) => id === classId);

/** Whatever waits for a reply asks this before it goes on, since another window may have switched. */
export function stillThisClass() {
  const { classId, deletions } = view;
  return () => view.classId === classId && view.deletions === deletions;
}

export function classBar() {
  const tab = ({ id, name }) => {
    const isCurrent = id === view.classId;
    const choose = () => isCurrent || post("classes/switch", { id });
    const element = button(isCurrent ? "tick" : null, name, choose, isCurrent ? ".current" : "");
    element.setAttribute("aria-pressed", `${isCurrent}`);
    if (isCurrent) requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
    return element;
  };
  const draw = (classes) => {
    const current = currentClass();
    const edit = t("Rename or delete {name}", { name: current.name });
    return [
      classes.map(tab),
      button("dials", edit, () => change(current), ".round.plain"),
      button("plus", t("Add a class"), add, ".round.plain"),
    ];
  };
  return live(
    h(".row.classes", { role: "group", "aria-label": t("Your classes") }),
    (now) => now.classes.map(({ id, name }) => ({ id, name })),
    draw,
  );
}

/** `send(name)` resolves to nothing if the name was refused. */
export function classNameForm(name, picture, label, send) {
  const typed = h("input.field", { value: name, required: true, spellcheck: "false", autocomplete: "off" });
  const submit = h("button.button.gold", icon(picture), label);
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await send(typed.value);
    submit.disabled = false;
  };
  return h("form.line", { onsubmit }, h("label", t("The class's name"), typed), submit);
}

async function add() {
  await dialog(t("Add a class"), (close) =>
    classNameForm("", "plus", t("Add"), async (name) => {
      if (!(await post("classes/add", { name }))) return;
      close(true);
      go("#class");
    }),
  );
}

function change({ id, name }) {
  const remove = async () => {
    const text = t(
      "The names, results and answers are deleted here. Each table deletes the class's games and photos too, now or when it next connects.",
    );
    if (await confirm(t("Delete {who}?", { who: name }), text, "bin", t("Delete for good")))
      await post("class/delete", { id });
  };
  return dialog(name, (close) => [
    classNameForm(
      name,
      "tick",
      t("Rename"),
      async (to) => (await post("classes/rename", { id, name: to })) && close(true),
    ),
    h(".bottom", button("bin", t("Delete the class"), remove)),
  ]);
}
