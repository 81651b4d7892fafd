// The seats before anybody has taken them, as in referee/text/mascots.py. These names are never sent.

import { listed, t } from "../words.js";

export const ANIMALS = [
  { name: t("Fox"), mascot: "fox" },
  { name: t("Owl"), mascot: "owl" },
  { name: t("Rabbit"), mascot: "rabbit" },
  { name: t("Bear"), mascot: "bear" },
];
export const CASINO = [
  { name: t("Player"), mascot: "player" },
  { name: t("Dealer"), mascot: "dealer" },
];

/** Such as: Mia, Theo and Grandma. @param {Seat[]} seats */
export const namesOf = (seats) => listed(seats.map((one) => one.name));
