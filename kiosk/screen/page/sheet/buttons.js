// Above a page that is to be printed.

import { h } from "../dom.js";
import { inContext, t } from "../words.js";

const back = () => (history.length > 1 ? history.back() : location.assign("../"));

export const backButton = () =>
  h("button.button", { type: "button", onclick: back }, inContext("to the last screen", "Back"));
export const printButton = () =>
  h("button.button.gold", { type: "button", onclick: () => print() }, t("Print"));
