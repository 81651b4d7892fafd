// The tables that need the teacher. One that asks something shows its photo, and can be answered from here.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { live, view } from "../view.js";
import { inContext, t } from "../words.js";
import { countForm } from "./count-form.js";
import { changeList, changeResult, decide } from "./decide.js";
import { score } from "./figures.js";
import { moveButton } from "./move.js";

export const NEEDS = {
  question: { title: t("Question"), picture: "what" },
  argument: { title: inContext("a quarrel", "Argument"), picture: "scales" },
  moved: { title: t("Camera moved"), picture: "camera" },
  blind: { title: inContext("a table's camera", "Cannot see"), picture: "blind" },
  offline: { title: t("Offline"), picture: "warn" },
  mending: { title: t("Moving cards"), picture: "swap" },
  absent: { title: t("Pupil absent"), picture: "warn" },
  left: { title: t("Left unfinished"), picture: "flag" },
  old: { title: t("Needs an upgrade"), picture: "warn" },
  together: { title: inContext("pupils who should be", "Not apart"), picture: "hand" },
};

export function needs() {
  const list = h(".needs", {
    role: "region",
    "aria-label": t("Tables that need you"),
    "aria-live": "polite",
  });
  const shown = new Map();
  // Cards are added and removed one by one, so that another table's trouble never wipes a half-typed count.
  const follow = (numbers) => {
    for (const [number, element] of shown) {
      if (!numbers.includes(number) && shown.delete(number)) element.remove();
    }
    for (const number of numbers) {
      if (!shown.has(number)) list.append(shown.set(number, card(number)).get(number));
    }
  };
  const inNeed = (now) => now.tables.filter((table) => table.need).map((table) => table.number);
  const results = live(
    h(".needs", { "aria-live": "polite" }),
    (now) => [now.toCheck, now.toCheck.map((game) => isInHand(game.round))],
    ([games]) => games.map(toCheck),
  );
  return [list, results, live(h("span", { hidden: true }), inNeed, follow)];
}

function card(number) {
  const pick = (now) => {
    const { need, names } = now.tables.find((table) => table.number === number) ?? {};
    const isDown = ["offline", "blind", "old"].includes(need?.kind);
    return [need, names, isDown && names.length > 0 && isInHand(now.round.number)];
  };
  return live(
    h("section.need", { "aria-label": t("Table {number} needs you", { number }) }),
    pick,
    ([need, names, canMove]) => {
      if (!need) return null;
      const settle = (verdict) => post("table/settle", { table: number, matter: need.name, ...verdict });
      const option = ({ key, text, advice }) =>
        button(null, [text, advice && h("small", advice)], () => settle({ option: key }));
      const { title, picture } = NEEDS[need.kind];
      const src = `api/table/photo.jpg?table=${number}&matter=${need.name}`;
      return [
        need.photo && h("img", { src, alt: t("The flip at table {number}", { number }) }),
        h(
          ".stacked",
          h(
            "h2.row",
            icon(picture),
            t("Table {number}: {title}", { number, title }),
            h("small", opponents(names)),
          ),
          h("p", need.text),
          need.refusal && h("p", { role: "alert" }, h("b", need.refusal)),
          need.options && h(".row", need.options.map(option)),
          need.how_to_count && countForm({ names, how: need.how_to_count }, t("That's the count"), settle),
          ["absent", "left"].includes(need.kind) && h(".row", dealAgain(number)),
          canMove && h(".row", moveButton(number)),
        ),
      ];
    },
  );
}

function opponents([one, other, third]) {
  if (third) return t("{one} v {other} v {third}", { one, other, third });
  return one && t("{one} v {other}", { one, other });
}

/** A result that rests on something that was done at its table. Most are honest, so nobody is blamed. */
function toCheck(game) {
  const { ticket, round, table, names, counts, earlier, excuse, changes, maths } = game;
  const choose = (label, decision) => button(null, label, () => decide(ticket, decision));
  const isUnfinished = excuse === "unfinished";
  const parts = { round, score: score(names, counts) };
  const text = [
    isUnfinished ? t("Round {round}: {score}, unfinished.", parts) : t("Round {round}: {score}.", parts),
    earlier && t("It was {score}.", { score: score(names, earlier) }),
    excuse && !isUnfinished && !maths && t("It counts once you have seen this."),
  ];
  const options = [
    choose(isUnfinished ? t("Leave it unfinished") : inContext("a result", "Let it count"), "accept"),
    earlier && choose(inContext("result", "Go back to the first"), "go-back"),
    button(null, t("Correct or void it"), () => changeResult(game)),
    isInHand(round) && dealAgain(table),
  ];
  return h(
    "section.need",
    { "aria-label": t("A result of table {number} needs you", { number: table }) },
    h(
      ".stacked",
      h("h2.row", icon("eye"), t("Table {number}: A result to check", { number: table })),
      h("p", text.filter(Boolean).join(" ")),
      changeList(changes),
      h(".row", options),
    ),
  );
}

function isInHand(round) {
  return view.round.number === round && view.round.phase !== "over";
}

function dealAgain(table) {
  return button("again", t("Deal again"), () => post("table/deal-again", { table }));
}
