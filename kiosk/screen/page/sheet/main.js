// The recording sheet. It is the same for every game, and fits A4 and Letter.

import { find, h } from "../dom.js";
import { backButton, printButton } from "./buttons.js";

const FLIPS = 20; // one pass of forty cards, turned up singly

const row = (/** @type {number} */ flip) =>
  h("tr", h("th", { scope: "row" }, flip), h("td"), h("td"), h("td", h(".sign")), h("td"), h("td"));

find("tbody").append(...Array.from({ length: FLIPS }, (_, index) => row(index + 1)));
find("nav").append(backButton(), printButton());
