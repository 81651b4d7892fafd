// A trick or a card is in the wrong hands. Play goes on while this is up.

import { command } from "../api.js";
import { h } from "../dom.js";
import { ofGame, view } from "../view.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { handing } from "./moves.js";

export function offer() {
  return ofGame(
    h(".offer", { role: "group", "aria-label": t("Cards in the wrong hands") }),
    ({ offer }) => offer,
    (offer) => offer && [handing(offer), h("p", offer.text), h(".row", ways(offer))],
  );
}

/** @param {Api["Offer"]} offer */
function ways({ kind, flip, taker }) {
  if (kind === "card")
    return button("scales", t("Put it right"), () => command("complain", { complaint: "card" }));
  const settle = (/** @type {boolean} */ handed_over) => () => command("owed", { flip, handed_over });
  return [
    button("tick", t("{who} has them", { who: view.seats[taker - 1].name }), settle(true)),
    button("count", t("Score as they lie"), settle(false)),
  ];
}
