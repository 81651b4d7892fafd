// Where each player sits, drawn round the small picture of the table. A tap swaps two neighbours.

import { command } from "../api.js";
import { h } from "../dom.js";
import { game, ofGame, view } from "../view.js";
import { t } from "../words.js";
import { mascot } from "./art.js";
import { button } from "./controls.js";

/** By row, then column. The picture is in the middle. @param {string} who */
const whereSits = (who) => [
  [
    t("{who} sits at the top left", { who }),
    t("{who} sits at the top", { who }),
    t("{who} sits at the top right", { who }),
  ],
  [t("{who} sits at the left", { who }), null, t("{who} sits at the right", { who })],
  [
    t("{who} sits at the bottom left", { who }),
    t("{who} sits at the bottom", { who }),
    t("{who} sits at the bottom right", { who }),
  ],
];

export function seating() {
  return ofGame(
    h(".seating", { role: "group", "aria-label": t("Where you sit") }),
    ({ seating }) => seating && { cells: seating.cells, swaps: seating.swaps },
    (offered, element) => {
      element.hidden = !offered;
      return offered && [offered.cells.map(player), offered.swaps.map(swapper)];
    },
  );
}

/** @param {[number, number]} cell */
const inCell = ([column, row]) => ({ "--column": column + 1, "--row": row + 1 });

/** @param {[number, number]} cell @param {number} index */
function player([column, row], index) {
  const seat = view.seats[index];
  const label = whereSits(seat.name)[row][column];
  return h(
    `.sits.seat-${index + 1}`,
    { role: "img", "aria-label": label, ...inCell([column, row]) },
    mascot(seat),
  );
}

/** @param {Api["SwapButton"]} pair */
function swapper({ seats, cell }) {
  const swap = () => command("swap", { seats, sides: game().seating?.sides ?? [] });
  const [one, other] = seats.map((number) => view.seats[number - 1].name);
  return h("span", inCell(cell), button("swap", t("Swap {one} and {other}", { one, other }), swap, ".round"));
}
