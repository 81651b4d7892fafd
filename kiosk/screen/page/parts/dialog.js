import { h } from "../dom.js";
import { button } from "./controls.js";

/** `draw(close)` gives the content. Resolves with what `close` was given, or null if it was dismissed. */
export function dialog(title, draw, look = "") {
  return new Promise((resolve) => {
    let answer = null;
    const close = (value) => {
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
      button("cross", "Close", () => close(null), ".round"),
    );
    const element = h(`dialog${look}`, { "aria-label": title, onclose }, top, draw(close));
    document.body.append(element);
    element.showModal();
  });
}

/** For what cannot be taken back. */
export function confirm(title, text, picture, label) {
  return dialog(title, (close) => [
    h("p", text),
    h(
      ".bottom",
      button("back", "No, go back", () => close(null)),
      button(picture, label, () => close(true), ".danger"),
    ),
  ]);
}
