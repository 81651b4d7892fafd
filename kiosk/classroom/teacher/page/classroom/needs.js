// The tables that need the teacher. One that asks something shows its photo, and can be answered from here.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { live, view } from "../view.js";
import { countForm } from "./count-form.js";
import { decide } from "./decide.js";
import { score } from "./words.js";

export const NEEDS = {
  question: { title: "Question", picture: "what" },
  argument: { title: "Argument", picture: "scales" },
  moved: { title: "Camera moved", picture: "camera" },
  blind: { title: "Cannot see", picture: "blind" },
  offline: { title: "Offline", picture: "warn" },
  mending: { title: "Moving cards", picture: "swap" },
  absent: { title: "Pupil absent", picture: "warn" },
  left: { title: "Left unfinished", picture: "flag" },
  old: { title: "Needs an upgrade", picture: "warn" },
  together: { title: "Not apart", picture: "hand" },
};

export function needs() {
  const list = h(".needs", { role: "region", "aria-label": "Tables that need you", "aria-live": "polite" });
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
    return [need, names];
  };
  return live(h("section.need", { "aria-label": `Table ${number} needs you` }), pick, ([need, names]) => {
    if (!need) return null;
    const settle = (verdict) => post("table/settle", { table: number, matter: need.name, ...verdict });
    const option = ({ text, advice }) =>
      button(null, [text, advice && h("small", advice)], () => settle({ option: text }));
    const { title, picture } = NEEDS[need.kind];
    const src = `api/table/photo.jpg?table=${number}&matter=${need.name}`;
    return [
      need.photo && h("img", { src, alt: `The flip at table ${number}` }),
      h(
        ".stacked",
        h("h2.row", icon(picture), `Table ${number}: ${title}`, h("small", names.join(" v "))),
        h("p", need.text),
        need.refusal && h("p", { role: "alert" }, h("b", need.refusal)),
        need.options && h(".row", need.options.map(option)),
        need.countable && countForm(names, [], "That's the count", settle),
        ["absent", "left"].includes(need.kind) && h(".row", dealAgain(number)),
      ),
    ];
  });
}

/** A result that the pupils have changed, or have brought about before the buzzer. */
function toCheck(game) {
  const { ticket, round, table, names, counts, earlier, excuse } = game;
  const choose = (label, decision) => button(null, label, () => decide(ticket, decision));
  const now = `${score(names, counts)}${excuse === "unfinished" ? ", unfinished" : ""}`;
  const [title, text, options] = earlier
    ? [
        "Result changed",
        `In round ${round} it was ${score(names, earlier)}. The pupils have made it ${now}.`,
        [choose("Keep the new result", "accept"), choose("Go back to the first", "go-back")],
      ]
    : [
        "Ended early",
        `In round ${round} the pupils stopped before the buzzer, at ${now}. It does not count yet.`,
        [
          choose("Let it count", "accept"),
          choose("Void this game", "void"),
          isInHand(round) && dealAgain(table),
        ],
      ];
  return h(
    "section.need",
    { "aria-label": `A result of table ${table} needs you` },
    h(".stacked", h("h2.row", icon("flag"), `Table ${table}: ${title}`), h("p", text), h(".row", options)),
  );
}

function isInHand(round) {
  return view.round.number === round && view.round.phase !== "over";
}

function dealAgain(table) {
  return button("again", "Deal again", () => post("table/deal-again", { table }));
}
