// The tables that need the teacher. One that asks something shows its photo, and can be answered from here.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { live } from "../view.js";

export const NEEDS = {
  question: { title: "Question", picture: "what" },
  argument: { title: "Argument", picture: "scales" },
  moved: { title: "Camera moved", picture: "camera" },
  blind: { title: "Cannot see", picture: "blind" },
  offline: { title: "Offline", picture: "warn" },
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
  return [list, live(h("span", { hidden: true }), inNeed, follow)];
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
        need.countable && count(names, settle),
      ),
    ];
  });
}

function count(names, settle) {
  const fields = names.map(() => h("input.field", { type: "number", min: 0, max: 54, required: true }));
  const onsubmit = (event) => {
    event.preventDefault();
    settle({ counts: fields.map((field) => field.valueAsNumber) });
  };
  const labels = names.map((name, index) => h("label.row", `${name} has`, fields[index]));
  return h("form.row", { onsubmit }, labels, h("button.button", icon("count"), "That's the count"));
}
