import { h } from "../dom.js";
import { button } from "./controls.js";
import { dialog } from "./dialog.js";

/** The digits, or null. It has its own keys, since a Pi's touch screen has no keyboard. */
export function askForPin(prompt) {
  const draw = (close) => {
    const field = h("input.field", {
      type: "password",
      inputmode: "none",
      autocomplete: "off",
      autofocus: true,
      required: true,
      pattern: "[0-9]{4,8}",
      maxlength: 8,
      title: "Four to eight digits",
    });
    const key = (digit) => button(null, digit, () => (field.value = (field.value + digit).slice(0, 8)));
    const onsubmit = (event) => {
      event.preventDefault();
      close(field.value);
    };
    const rubOut = button("back", "Rub out", () => (field.value = field.value.slice(0, -1)), ".bare");
    const keys = h(".keys", [..."123456789"].map(key), rubOut, key("0"), h("button.button.gold", "OK"));
    return h("form.pin", { onsubmit }, h("label", h("span", prompt), field), keys);
  };
  return dialog("Grown-ups only", draw);
}
