// Choosing the seats before a round: tap one pupil, then another, and they change places.

import { post } from "../api.js";
import { button } from "../parts/controls.js";
import { refresh, view } from "../view.js";
import { t } from "../words.js";

let [tapped, tappedIn] = [null, null];

/** The pupil who was tapped first, while they can still be moved. */
export function picked() {
  const here = view.pupils.some(({ name, present }) => present && name === tapped);
  if (!here || tappedIn !== view.classId || view.round?.phase !== "ready") tapped = null;
  return tapped;
}

export function swapButton(name) {
  const tap = async () => {
    const first = picked();
    pick(first ? null : name);
    if (first && first !== name) await post("seats/swap", { names: [first, name] });
  };
  const element = button("swap", name, tap, picked() === name ? ".swap.cream" : ".swap");
  element.setAttribute("aria-pressed", `${picked() === name}`);
  return element;
}

/** One of the trio may join a pair. */
export function joinButton({ number, names }) {
  const name = picked();
  const inTrio = view.tables.some((table) => table.names.length > 2 && table.names.includes(name));
  const join = () => {
    pick(null);
    return post("seats/move", { name, table: number });
  };
  return inTrio && names.length === 2 && button("plus", t("{who} joins them", { who: name }), join, ".plain");
}

function pick(name) {
  [tapped, tappedIn] = [name, view.classId];
  refresh();
}
