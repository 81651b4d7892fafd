// One child's question, what they have typed, and their keypad or three choices.

import { command } from "../api.js";
import { h, redraw } from "../dom.js";
import { showWhoHasTheKeyboard } from "../keys/typed-answer.js";
import { game, ofGame } from "../view.js";
import { inContext, t } from "../words.js";
import { button, holdOffTaps } from "./controls.js";
import { maths } from "./maths-text.js";

const HALF_TYPED = /^−?\d{0,4}$|^\d{1,2}\/\d{0,2}$/;
const WHOLE = /\d$/;

/** @typedef {import("../keys/typed-answer.js").Pad} Pad */

/** @param {number} seat @param {Api["QuizView"]["extraKey"]} extraKey @returns {Pad} */
export function answerPad(seat, extraKey) {
  const [box, keys] = [h("output.entry", { "aria-label": t("Your answer"), tabindex: "0" }), h(".pad")];
  let typed = "";
  /** How many tries this seat has had, once the table has heard all that this pad has sent. */
  let sent = 0;

  const asked = () => game().quiz?.seats.find((one) => one.seat === seat);
  const isOpen = () => isWaiting(asked()) && sent <= (asked()?.tries ?? 0);
  const hasFocus = () => [box, keys].some((part) => part.contains(document.activeElement));
  const nextTry = () => ({ seat, tries: asked()?.tries ?? 0 });

  /** @param {string} key */
  function type(key) {
    const minus = () => (typed.startsWith("−") ? typed.slice(1) : `−${typed}`);
    const next = key === "−" ? minus() : key ? typed + key : typed.slice(0, -1);
    if (isOpen() && HALF_TYPED.test(next)) redraw(box, maths((typed = next)));
    return typed;
  }

  /** @param {string | null} value */
  async function give(value) {
    if (!isOpen()) return;
    const { tries } = nextTry();
    sent = tries + 1;
    showWhoHasTheKeyboard();
    // The last answer brings up another screen. Until then, other children's taps must go on landing.
    if (game().quiz?.seats.filter(isWaiting).length === 1) holdOffTaps();
    if (!(await command("try", { seat, value, tries }))) sent = tries;
    showWhoHasTheKeyboard();
  }

  const enter = async () => WHOLE.test(typed) && give(typed);

  /** @param {Api["Asked"]} one */
  function drawKeys({ choices }) {
    const pass = button("what", t("I don't know"), () => give(null), ".pass.repeats");
    const key = (/** @type {string} */ digit) => button(null, digit, () => type(digit), ".repeats");
    keys.classList.toggle("of-choices", choices.length > 0);
    if (choices.length > 0) return [choices.map((choice) => choiceKey(choice, give)), pass];
    const sign = extraKey && h("b", { "aria-hidden": "true" }, extraKey === "/" ? maths("□/□") : extraKey);
    return [
      [..."12345"].map(key),
      sign &&
        button(
          sign,
          extraKey === "/" ? inContext("the key for a fraction's bar", "Over") : t("Minus"),
          () => type(extraKey ?? ""),
          ".bare.repeats",
        ),
      button("back", t("Rub out"), () => type(""), `.bare.repeats${sign ? "" : ".double"}`),
      [..."67890"].map(key),
      pass,
      button(null, t("OK"), enter, ".gold.repeats"),
    ];
  }

  const sum = ofGame(h("p.asked", { role: "status" }), asked, (one) => {
    if (!one || one.state === "watching") return null;
    typed = "";
    redraw(box);
    box.classList.toggle("given", one.state === "answered");
    const sign = /[+−×·]/.test(one.question) ? "=" : one.question && "→";
    return [
      h("span", one.question),
      h("span", sign),
      box,
      one.state === "again" && h("b.again", t("Try again")),
    ];
  });
  ofGame(keys, asked, (one) => {
    if (!one || one.state === "watching") return null;
    return isWaiting(one) ? drawKeys(one) : h("p.quiet", t("Your answer is in."));
  });
  return { sum, box, keys, hasFocus, nextTry, isOpen, type, enter };
}

/** @param {Api["Asked"] | undefined} one */
const isWaiting = (one) => one?.state === "asked" || one?.state === "again";

/** @param {Api["Offered"]} choice @param {(value: string) => unknown} give */
function choiceKey({ value, tried }, give) {
  const key = button(null, maths(value), () => give(value), ".cream.repeats");
  key.toggleAttribute("disabled", tried);
  return key;
}
