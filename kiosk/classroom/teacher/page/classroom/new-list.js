// Keeping a new list of names. The teacher is asked only what the names themselves cannot tell.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, choice } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { levelName } from "../parts/level-editor.js";
import { complain } from "../parts/messages.js";
import { LOCALE, listed, plural, t } from "../words.js";
import { classNameForm, currentClass, stillThisClass } from "./classes.js";

/** @type {any} */
const ANOTHER_CLASS = Symbol();

/** Resolves to the names as they were kept in this class, or to null. */
export async function keepList(typed) {
  const isStill = stillThisClass();
  const match = await post("class/match", { names: typed });
  if (!match || !isStill()) return null;
  const names = match.rows.map(({ name }) => name);
  if (match.newClass && !(await isThisClass(typed))) return null;
  let pupils = match.rows.map(({ pupil }) => pupil);
  if (match.leaving.length > 0 || match.rows.some(({ doubt }) => doubt)) pupils = await whoIsWho(match);
  if (pupils === ANOTHER_CLASS) return isThisClass(typed, { mayUpdate: false });
  return pupils && isStill() ? ((await post("class", { names, pupils }))?.names ?? null) : null;
}

/** Resolves to null if it is another class, which is then made, or if the teacher gives up. */
function isThisClass(names, { mayUpdate = true } = {}) {
  const { name } = currentClass();
  return dialog(mayUpdate ? t("Is this another class?") : t("Add a class"), (close) => [
    h("p", t("A new class starts with no results. “{name}” stays as it is.", { name })),
    classNameForm(
      "",
      "plus",
      t("Make it a new class"),
      async (called) => (await post("classes/add", { name: called, names })) && close(null),
    ),
    mayUpdate &&
      h(
        ".bottom",
        button("again", t("No, update “{name}”", { name }), () => close(true)),
      ),
  ]);
}

/** Resolves to each row's pupil, where null is a new one. No answer is chosen beforehand. */
function whoIsWho({ rows, leaving, newClass }) {
  const chosen = rows.map(({ pupil, doubt }) => (doubt ? undefined : pupil));
  const [questions, leavers] = [h(".stacked.who-is-who"), h("p", { role: "status" })];
  const question = ({ name, doubt, choices }, at) => {
    const choose = (id) => {
      if (id && chosen.includes(id)) chosen[chosen.indexOf(id)] = undefined;
      chosen[at] = id;
      draw();
    };
    const options = [...choices.map((one) => [one.id, described(one)]), [null, t("A new pupil")]];
    return doubt && choice(t("Who is “{who}” on the new list?", { who: name }), options, chosen[at], choose);
  };
  const draw = () => {
    const inDoubt = rows.flatMap((row, at) => (chosen[at] === undefined ? row.choices : []));
    const gone = leaving.filter(({ id }) => !chosen.includes(id) && !inDoubt.some((one) => one.id === id));
    redraw(questions, rows.map(question));
    redraw(
      leavers,
      gone.length > 0 &&
        plural(
          "{who} will leave the list and the standings, but stay in past games and answers. To delete a pupil, or change a spelling, use the button beside the name.",
          "{who} will leave the list and the standings, but stay in past games and answers. To delete a pupil, or change a spelling, use the button beside the name.",
          { n: gone.length, who: listed(gone.map(({ name }) => name)) },
        ),
    );
  };
  draw();
  return dialog(t("Update “{name}”?", { name: currentClass().name }), (close) => {
    const keep = () => {
      const open = rows.find((_, at) => chosen[at] === undefined);
      return open ? complain(t("Who is “{who}” on the new list?", { who: open.name })) : close(chosen);
    };
    return [
      questions,
      leavers,
      h(
        ".bottom",
        !newClass && rows.length > 0 && button("plus", t("Make it a new class"), () => close(ANOTHER_CLASS)),
        button("tick", t("Keep the new list"), keep, ".gold"),
      ),
    ];
  });
}

/** Enough to tell two of one name apart. */
function described({ name, left, rounds, last, against, level }) {
  const day =
    last && new Date(`${last}T12:00`).toLocaleDateString(LOCALE, { day: "numeric", month: "short" });
  const facts = [
    left && t("Off the list"),
    day
      ? plural("{n} round, on {day}", "{n} rounds, the last on {day}", { n: rounds, day })
      : t("Has not played yet"),
    against.length > 0 && t("Last played with {who}", { who: listed(against) }),
    (level.form || level.tables.length > 0) && levelName(level),
  ];
  return [h("b", name), facts.filter(Boolean).map((fact) => h("small", fact))];
}
