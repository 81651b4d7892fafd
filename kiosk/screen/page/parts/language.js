// The language that this device reads. Whoever cannot read the present one looks for the globe.

import { post } from "../api.js";
import { find, h } from "../dom.js";
import { view } from "../view.js";
import { language, LANGUAGES, t, tagOf, useLanguage } from "../words.js";
import { button } from "./controls.js";
import { dialog } from "./dialog.js";

/** For the next screen, and for what stands round every screen. @param {string} code */
export function showIn(code) {
  if (code === language()) return;
  useLanguage(code);
  document.documentElement.lang = tagOf(language());
  document.title = t("The War table");
  find("#paused p").textContent = t("Paused. Flips are not scored.");
  find("#messages").setAttribute("aria-label", t("Messages"));
  find("#recording").setAttribute("aria-label", t("Recording"));
}

/** With a `look` of "", its label shows beside the globe. */
export function languageSwitch(look = ".round") {
  const offer = () => dialog(t("Language"), () => h(".languages", Object.entries(LANGUAGES).map(offered)));
  return button("globe", t("Language"), offer, look);
}

/** @param {[code: string, ownName: string]} language */
function offered([locale, name]) {
  const inUse = locale === language();
  const choose = async () => {
    // Or the children's language would come straight back. Not every page has a view.
    const isOverruled = Object.values(view?.locales ?? {}).some((own) => own !== locale);
    if (isOverruled && !(await post("locale/keep"))) return;
    if (await post("locale", { locale })) location.reload();
  };
  const element = button(inUse ? "tick" : null, name, choose, inUse ? ".cream" : "");
  element.lang = tagOf(locale);
  element.setAttribute("aria-current", `${inUse}`);
  return element;
}
