import { h } from "../dom.js";
import { t } from "../words.js";
import { button } from "./controls.js";

/**
 * `draw(close)` gives the content. Resolves with what `close` was given, or null if it was dismissed.
 * @template [Answer=true]
 * @param {string} title @param {(close: (answer: Answer | null) => void) => Child} draw
 * @returns {Promise<Answer | null>}
 */
export function dialog(title, draw) {
  return new Promise((resolve) => {
    /** @type {Answer | null} */
    let answer = null;
    const close = (/** @type {Answer | null} */ value) => {
      answer = value;
      element.close();
    };
    const onclose = () => {
      element.remove();
      resolve(answer);
    };
    const top = h(
      ".top",
      h("h2", title),
      button("cross", t("Close"), () => close(null), ".round"),
    );
    const element = h("dialog", { "aria-label": title, onclose }, top, draw(close));
    document.body.append(element);
    element.showModal();
  });
}

/**
 * For what cannot be taken back.
 * @param {string} title @param {string} text @param {string} picture @param {string} label
 */
export function confirm(title, text, picture, label) {
  return dialog(title, (close) => [
    h("p", text),
    h(
      ".bottom",
      button("back", t("No, go back"), () => close(null)),
      button(picture, label, () => close(true), ".danger"),
    ),
  ]);
}
