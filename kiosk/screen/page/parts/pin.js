import { h } from "../dom.js";
import { t } from "../words.js";
import { dialog } from "./dialog.js";
import { keypad } from "./keypad.js";

/** The digits, or null. @param {string} prompt */
export function askForPin(prompt) {
  const draw = (/** @type {(digits: string) => void} */ close) => {
    const field = h("input.field", {
      type: "password",
      inputmode: "none",
      autocomplete: "off",
      autofocus: true,
      required: true,
      pattern: "[0-9]{4,8}",
      maxlength: 8,
      title: t("Four to eight digits"),
    });
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      close(field.value);
    };
    const keys = keypad(
      (edit) => (field.value = edit(field.value).slice(0, 8)),
      h("button.button.gold", t("OK")),
    );
    return h("form.pin", { onsubmit }, h("label", h("span", prompt), field), keys);
  };
  dispatchEvent(new Event("pin-asked"));
  return dialog(t("Grown-ups only"), draw);
}
