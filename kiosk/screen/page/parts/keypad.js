import { h } from "../dom.js";
import { t } from "../words.js";
import { button } from "./controls.js";

/**
 * Keys of its own, since a Pi's touch screen has no keyboard.
 * @param {(edit: (digits: string) => string) => void} type Is given what a key does to the digits so far.
 * @param {Child} last The key at the bottom right.
 */
export function keypad(type, last) {
  const key = (/** @type {string} */ digit) =>
    button(null, digit, () => type((digits) => digits + digit), ".repeats");
  const rubOut = button("back", t("Rub out"), () => type((digits) => digits.slice(0, -1)), ".bare.repeats");
  // A clicked key does not take the focus, or Enter would press it again.
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  return h(".keys", { onmousedown }, [..."123456789"].map(key), rubOut, key("0"), last);
}
