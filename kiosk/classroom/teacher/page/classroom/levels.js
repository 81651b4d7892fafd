// Each pupil's level and language: for one, for many at once, and when the table suggests a move up.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { button } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { levelEditor, levelName, moveUpOffer } from "../parts/level-editor.js";
import { complain } from "../parts/messages.js";
import { live, view } from "../view.js";
import { LANGUAGES, plural, t } from "../words.js";
import { stillThisClass } from "./classes.js";

/** No choice matches these, so none is ticked. @type {any} */
const UNTOUCHED = { level: { form: "", tables: [] }, language: "" };

export function levelButton({ id, name, level, language }) {
  const label = [
    h("span.unseen", t("Level of {who}:", { who: name }), " "),
    levelName(level),
    language && h("small", { translate: "no" }, LANGUAGES[language] ?? language),
  ];
  return button(null, label, () => setOne({ id, name, level, language }), ".level");
}

/** Each tap is kept at once. */
function setOne(pupil) {
  const isStill = stillThisClass();
  let [before, sent] = [pupil, Promise.resolve()];
  return dialog(pupil.name, (close) => [
    levelEditor(pupil, (chosen) => {
      const changes = differences(before, chosen);
      before = chosen;
      sent = sent.then(async () => void ((await send([pupil.id], changes, isStill)) || close(null)));
    }),
    h(
      ".bottom",
      button("tick", t("Done"), () => sent.then(() => close(true)), ".gold"),
    ),
  ]);
}

export function setMany() {
  const [isStill, { pupils }] = [stillThisClass(), view];
  const boxes = pupils.map(() => h("input", { type: "checkbox", checked: true, onchange: () => count() }));
  const ticked = () => pupils.filter((_, at) => boxes[at].checked).map(({ id }) => id);
  const summary = h("summary");
  const count = () =>
    redraw(
      summary,
      plural("For {n} pupil of {all}", "For {n} pupils of {all}", { n: ticked().length, all: pupils.length }),
    );
  const tickAll = (checked) => () => {
    for (const box of boxes) box.checked = checked;
    count();
  };
  count();
  let chosen = UNTOUCHED;
  return dialog(t("Set levels"), (close) => {
    const save = async () => {
      if (ticked().length === 0) return complain(t("No name is ticked."));
      if (await send(ticked(), differences(UNTOUCHED, chosen), isStill)) close(true);
    };
    return [
      h(
        "details.for-whom",
        summary,
        h(
          ".chips",
          button(null, t("Everybody"), tickAll(true), ".plain"),
          button(null, t("Nobody"), tickAll(false), ".plain"),
          pupils.map(({ name }, at) => h("label.chip", boxes[at], h("span", name))),
        ),
      ),
      levelEditor(UNTOUCHED, (changed) => (chosen = changed)),
      h(
        ".bottom",
        h("p.quiet", t("Only what you tap is changed.")),
        button("tick", t("Save"), save, ".gold"),
      ),
    ];
  });
}

/** The editor makes a new list of tables only when one of them is tapped. */
function differences(before, after) {
  const changed = (key, was, is) => (was[key] === is[key] ? {} : { [key]: is[key] });
  return {
    level: { ...changed("form", before.level, after.level), ...changed("tables", before.level, after.level) },
    language: changed("language", before, after),
  };
}

async function send(pupils, { level, language }, isStill) {
  const unlessEmpty = (path, body) =>
    Object.keys(body).length === 0 || (isStill() && post(path, { pupils, ...body }));
  return (await unlessEmpty("class/level", level)) && unlessEmpty("class/language", language);
}

export function suggestions() {
  const accept = (pupils) => post("class/accept", { pupils });
  // Each is drawn by itself, so that one that was left stays away when another is accepted.
  const offer = (id) =>
    live(
      h("div", { "data-pupil": id }),
      ({ pupils }) => pupils.filter((one) => one.id === id).map((one) => [one.name, one.suggestion]),
      ([[name, level] = []]) => level && moveUpOffer(name, level, () => accept([id])),
    );
  const acceptAll = () =>
    accept(
      [...panel.querySelectorAll("[data-pupil]:not(:empty)")].map((one) => one.getAttribute("data-pupil")),
    );
  const panel = live(
    h("section.panel.stacked.suggestions"),
    ({ pupils }) => pupils.map(({ id }) => id),
    (ids) => [
      h(".top", h("h2", t("Ready to move up")), button("star", t("Move them all up"), acceptAll)),
      ids.map(offer),
    ],
  );
  return panel;
}
