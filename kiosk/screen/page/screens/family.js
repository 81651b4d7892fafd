// For grown-ups: who is in the family, and one member's level and progress.

import { address, get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, link, page, scrolling } from "../parts/controls.js";
import { confirm, dialog } from "../parts/dialog.js";
import { editLevel, levelName, moveUpOffer } from "../parts/level-editor.js";
import { progressReport } from "../parts/progress.js";
import { inContext, LANGUAGES, listed, plural, t } from "../words.js";

/** @param {string} id */
export const family = (id) => (id ? member(id) : everybody());

function everybody() {
  const list = scrolling(t("Family"), ".family");
  const load = async () => {
    const members = await get("family");
    if (!members) return;
    members.sort((one, other) => one.name.localeCompare(other.name));
    const nobody = h("p.empty", t("Nobody yet. A name that is typed at New game joins the family."));
    redraw(list, members.length > 0 ? members.map((one) => [row(one), offer(one, load)]) : nobody);
  };
  const add = async () => {
    await askForName(t("Add a child"), "", (name) => post("family/add", { name }));
    await load();
  };
  load();
  return page({ title: t("Family"), back: "#grown-ups" }, list, button("plus", t("Add a child"), add));
}

/** @param {Api["Relative"]} one */
function row(one) {
  return h(
    "a.past-game",
    { href: `#family/${one.id}` },
    h("span", h("b", { translate: "no" }, one.name), h("small", described(one))),
    h("small", plural("{n} game", "{n} games", { n: one.games })),
    icon("next"),
  );
}

/** @param {Api["Relative"]} one @returns {Child} */
function described({ level, language }) {
  const named = language && h("span", { translate: "no" }, LANGUAGES[language]);
  return [levelName(level), named && [" · ", named]];
}

/** @param {Api["Relative"]} one @param {() => unknown} reload */
function offer({ id, name, language, suggestion }, reload) {
  const accept = async () =>
    suggestion && (await post("family/change", { id, learner: { level: suggestion, language } })) && reload();
  return suggestion && moveUpOffer(name, suggestion, accept);
}

/** @param {string} id */
function member(id) {
  const [title, body] = [h("span", t("Family")), scrolling(t("Progress"), ".stacked.member")];
  // Somebody who has gone has no page, not even for the browser's Back.
  const leave = () => body.isConnected && location.replace("#family");
  const load = async () => {
    const one = await get("family/members/{id}", { id });
    if (!one) return leave();
    const rename = async () =>
      (await askForName(t("Rename"), one.name, (name) => post("family/change", { id, name }))) && load();
    const chooseLevel = async () => {
      const { level, language } = one;
      const learner = await editLevel(t("Level for {who}", { who: one.name }), { level, language });
      if (learner && (await post("family/change", { id, learner }))) await load();
    };
    const remove = async () =>
      (await confirm(t("Delete {who}?", { who: one.name }), whatGoes(one), "bin", t("Delete"))) &&
      (await post("family/delete", { id })) &&
      leave();
    redraw(title, h("span", { translate: "no" }, one.name));
    redraw(
      body,
      h(
        ".row",
        button("dials", [t("Level and language"), h("small", described(one))], chooseLevel, ".cream"),
        button(null, t("Rename"), rename),
        button("bin", t("Delete"), remove),
      ),
      offer(one, load),
      progressReport(one.progress),
      one.progress.tried > 0 &&
        h(
          ".row",
          link("book", t("Page to print"), `sheet/take-home.html?child=${id}`),
          link("save", t("Export for Excel"), address("family/answers.xlsx", { child: id })),
          link("save", t("Export as CSV"), address("family/answers", { child: id })),
        ),
    );
  };
  load();
  return page({ title, back: "#family" }, body);
}

/** @param {Api["Record"]} one */
function whatGoes({ games, to_be_deleted: { shared, partners, videos } }) {
  return [
    t("Their name, level, answers and progress go for good."),
    games > 0 &&
      plural("So does their {n} game, with its photos.", "So do their {n} games, with the photos.", {
        n: games,
      }),
    shared > 0 &&
      plural(
        "That includes {n} game with {others}, whose own answers and progress are kept.",
        "That includes {n} games with {others}, whose own answers and progress are kept.",
        { n: shared, others: listed(partners) },
      ),
    videos > 0 &&
      plural("{n} video of them is deleted too.", "{n} videos of them are deleted too.", { n: videos }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * It stays open while the name is refused.
 * @param {string} title @param {string} value @param {(name: string) => Promise<unknown>} save
 */
function askForName(title, value, save) {
  return dialog(title, (close) => {
    const field = h("input.field", { value, maxlength: 24, autocomplete: "off", autofocus: true });
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (await save(field.value)) close(true);
    };
    return h(
      "form.stacked",
      { onsubmit },
      h("label", h("span", inContext("a child's", "Name")), field),
      h(".bottom", h("button.button.gold", icon("tick"), t("Save"))),
    );
  });
}
