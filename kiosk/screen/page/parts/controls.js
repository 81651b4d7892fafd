// Buttons and choices. All are the browser's own controls underneath, so the keyboard just works.

import { h } from "../dom.js";
import { inContext } from "../words.js";
import { icon } from "./art.js";

const DOUBLE_TAP = 500; // milliseconds

let groups = 0;
/** @type {WeakMap<Element, number>} */
const heldOff = new WeakMap();

/**
 * `look` is extra classes, such as ".gold". A second tap does nothing while the first is being answered.
 * @param {Child} picture @param {Child} label @param {() => unknown} action
 */
export function button(picture, label, action, look = "") {
  let busy = false;
  const onclick = async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  };
  const drawn = typeof picture === "string" ? icon(picture) : picture;
  return h(`button.button${look}`, { type: "button", onclick }, drawn, h("span.label", label));
}

/** The second tap of a double tap would land on whatever the first brought up, so for a moment none lands. */
export function guardAgainstDoubleTaps() {
  const guard = (/** @type {MouseEvent} */ { target, detail }) => {
    const byKeyboard = detail === 0;
    if (!byKeyboard && target instanceof Element && target.closest(":is(a, button):not(.repeats)"))
      holdOffTaps();
  };
  addEventListener("click", guard, true);
}

/** For a key that `repeats`, when this tap of it will change the screen, or only this `part`. */
export function holdOffTaps(part = document.body) {
  part.classList.add("just-tapped");
  clearTimeout(heldOff.get(part));
  heldOff.set(
    part,
    setTimeout(() => part.classList.remove("just-tapped"), DOUBLE_TAP),
  );
}

/** @param {string} picture @param {string} label @param {string} href */
export function link(picture, label, href, look = "") {
  return h(`a.button${look}`, { href }, icon(picture), h("span.label", label));
}

/** @param {number[]} values @returns {[number, number][]} */
export const numbered = (...values) => values.map((value) => [value, value]);

/**
 * One of `options`, each a [value, label].
 * @template Value
 * @param {string} legend @param {[Value, Child][]} options @param {unknown} chosen
 * @param {(value: Value) => unknown} onChoose
 */
export function choice(legend, options, chosen, onChoose, look = "") {
  const name = `choice-${(groups += 1)}`;
  const option = (/** @type {[Value, Child]} */ [value, label]) =>
    h(
      "label.chip",
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChoose(value) }),
      h("span", label),
    );
  return h(`fieldset.choice${look}`, h("legend", legend), h(".chips", options.map(option)));
}

/**
 * Any of `options`, but never fewer than `least`.
 * @template Value
 * @param {string} legend @param {[Value, Child][]} options @param {unknown[]} chosen
 * @param {(values: Value[]) => unknown} onChoose
 */
export function several(legend, options, chosen, onChoose, least = 0) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const values = options.filter((_, index) => boxes[index].checked).map(([value]) => value);
    if (values.length < least) target.checked = true;
    else onChoose(values);
  };
  const boxes = options.map(([value]) =>
    h("input", { type: "checkbox", checked: chosen.includes(value), onchange }),
  );
  const chips = options.map(([, label], index) => h("label.chip", boxes[index], h("span", label)));
  return h("fieldset.choice", h("legend", legend), h(".chips", chips));
}

/**
 * If `onChange` resolves to null, the change was refused and the switch goes back.
 * @param {string} label @param {string | null} hint @param {boolean} on
 * @param {(on: boolean) => unknown} onChange
 */
export function toggle(label, hint, on, onChange) {
  const onchange = async (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    if ((await onChange(target.checked)) === null) target.checked = !target.checked;
  };
  return h(
    "label.toggle",
    h("input", { type: "checkbox", role: "switch", checked: on, onchange }),
    h("span", h("b", label), hint && h("small", hint)),
  );
}

/**
 * A screen with a heading, a body that scrolls, and perhaps a row of buttons that does not.
 * @param {{ title: Child, back?: string | (() => unknown), extra?: Child, look?: string }} top
 * @param {Child} body @param {Child[]} buttons
 */
export function page({ title, back, extra, look = "" }, body, ...buttons) {
  const leave =
    typeof back === "string"
      ? link("back", inContext("to the last screen", "Back"), back, ".round")
      : back && button("back", inContext("to the last screen", "Back"), back, ".round");
  return h(
    `.page${look}`,
    h(".top", leave, heading(title), extra),
    body,
    buttons.length > 0 && h(".bottom", buttons),
  );
}

/** @param {Child} title */
export function heading(title, look = "") {
  return h(`h1${look}`, { tabindex: "-1" }, title);
}

/** @param {string} label @param {string} look @param {Child[]} content */
export function scrolling(label, look, ...content) {
  return h(`section.scroll${look}`, { tabindex: "0", "aria-label": label }, content);
}

/** @param {string} hash */
export function go(hash) {
  location.hash = hash;
}
