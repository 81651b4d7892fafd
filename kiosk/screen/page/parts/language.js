// The language that this device reads. Whoever cannot read the present one looks for the globe.

import { post } from "../api.js";
import { h } from "../dom.js";
import { LANGUAGE, LANGUAGES, t } from "../words.js";
import { button } from "./controls.js";
import { dialog } from "./dialog.js";

/** With a `look` of "", its label shows beside the globe. */
export function languageSwitch(look = ".round") {
  const offer = () => dialog(t("Language"), () => h(".languages", Object.entries(LANGUAGES).map(language)));
  return button("globe", t("Language"), offer, look);
}

/** @param {[code: string, ownName: string]} language */
function language([locale, name]) {
  const inUse = locale === LANGUAGE;
  const choose = async () => (await post("locale", { locale })) && location.reload();
  const element = button(inUse ? "tick" : null, name, choose, inUse ? ".cream" : "");
  element.lang = locale.replace("_", "-");
  element.setAttribute("aria-current", `${inUse}`);
  return element;
}
