// Who sits where at a new game: a name typed, or one of the family tapped, and in maths each seat's level.

import { h, redraw } from "../dom.js";
import { t } from "../words.js";
import { mascot } from "./art.js";
import { button } from "./controls.js";
import { editLevel, levelName } from "./level-editor.js";
import { ANIMALS } from "./seats.js";

const MOST_OFFERED = 8;

/** @typedef {Pick<Api["Player"], "level" | "language">} Learner */

/** Close to how the table matches names. @param {string} name */
const keyOf = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {Api["Choices"]} choices */
export function players({ names: last, family, guests }) {
  const names = ANIMALS.map((_, index) => last[index] ?? "");
  /** A level follows its name to another seat, and a guest's stays with the seat. @type {Map<string | number, Learner>} */
  const levels = new Map(family ? guests.map((guest, index) => [index, guest]) : []);
  const whose = (/** @type {number} */ index) => keyOf(names[index]) || index;
  /** @param {number} index @returns {Learner} */
  const learnerAt = (index) =>
    levels.get(whose(index)) ??
    family?.find((one) => keyOf(one.name) === whose(index)) ?? {
      level: { form: null, tables: [] },
      language: null,
    };

  /** @param {Seat[]} seats @param {boolean} maths */
  function fields(seats, maths) {
    const inputs = seats.map((seat, index) =>
      h("input.field", {
        "aria-label": t("Who is {animal}?", { animal: seat.name }),
        placeholder: seat.name,
        value: names[index],
        maxlength: 24,
        autocomplete: "off",
        spellcheck: "false",
        oninput: ({ target }) => ((names[index] = target.value), update()),
      }),
    );
    // These are changed in place. Drawn afresh, they would lose a tap that ends the typing.
    const levelNames = seats.map(() => h("span"));
    const known = (family ?? []).slice(0, MOST_OFFERED).map(({ name }) => ({
      name,
      chip: button(null, h("span", { translate: "no" }, name), () => seatOrUnseat(name), ".repeats"),
    }));
    const placeOf = (/** @type {string} */ name) => seats.findIndex((_, at) => whose(at) === keyOf(name));

    function update() {
      levelNames.forEach((label, index) => redraw(label, levelName(learnerAt(index).level)));
      for (const { name, chip } of known) chip.setAttribute("aria-pressed", `${placeOf(name) >= 0}`);
    }

    /** With every seat taken, the last gives way. @param {string} name */
    function seatOrUnseat(name) {
      const [place, free] = [placeOf(name), seats.findIndex((_, at) => !names[at].trim())];
      const index = place >= 0 ? place : free >= 0 ? free : seats.length - 1;
      for (const at of names.keys()) if (whose(at) === keyOf(name)) names[at] = "";
      names[index] = inputs[index].value = place >= 0 ? "" : name;
      update();
    }

    /** @param {number} index */
    async function chooseLevel(index) {
      const who = names[index].trim() || seats[index].name;
      const chosen = await editLevel(t("Level for {who}", { who }), learnerAt(index));
      if (chosen) levels.set(whose(index), chosen);
      update();
    }

    update();
    const places = seats.map((seat, index) =>
      h(
        `.place-at-table.seat-${index + 1}`,
        h("label.name", mascot(seat), inputs[index]),
        maths &&
          family &&
          button(
            "dials",
            [
              h("span.unseen", t("Level for {who}", { who: seat.name }), " "),
              h("small", { "aria-hidden": "true" }, t("Level")),
              levelNames[index],
            ],
            () => chooseLevel(index),
            ".seat-level",
          ),
      ),
    );
    const chips = known.map(({ chip }) => chip);
    return [
      h(".names", places),
      chips.length > 0 && h(".chips.known", { role: "group", "aria-label": t("Family") }, chips),
    ];
  }

  const chosen = () => ({ names, levels: names.map((_, index) => levels.get(whose(index)) ?? null) });
  return { fields, chosen };
}
