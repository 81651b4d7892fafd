// One child's question, what they have typed, and their keypad or three choices.

import { command } from "../api.js";
import { h, redraw } from "../dom.js";
import { showWhoHasTheKeyboard } from "../keys/typed-answer.js";
import { game } from "../view.js";
import { inContext, inLanguage, t } from "../words.js";
import { icon } from "./art.js";
import { button, holdOffTaps } from "./controls.js";
import { decimalSign, maths } from "./maths-text.js";
import { equation, markOf } from "./working.js";

const HALF_TYPED = /^−?\d{0,4}$|^\d{1,2}[/.]\d{0,2}$/;
const TO_CHEER = 1500; // milliseconds
const WHOLE = /\d$/;

/** @typedef {Api["Asked"]} Asked */
/**
 * A part that is drawn again when what it picks from this seat changes.
 * @typedef {<Picked>(element: HTMLElement, pick: (one: Asked) => Picked, draw: (one: Asked) => Child) => HTMLElement} Follow
 */

/** @param {Asked} one */
export const isWaiting = (one) => one.state === "asked" || one.state === "again";

/**
 * @param {() => Asked} asked This seat, in the latest view. @param {Follow} follow
 * @returns {import("../keys/typed-answer.js").Pad}
 */
export function answerPad(asked, follow) {
  const [box, keys] = [h("output.entry", { "aria-label": t("Your answer"), tabindex: "0" }), h(".pad")];
  const { seat, locale } = asked();
  let typed = "";
  /** The turn at which this pad has sent something that the table has yet to show. */
  let sent = "";

  const turn = () => `${asked().state} ${asked().tries}`;
  const isOpen = () => (isWaiting(asked()) || asked().state === "corrected") && sent !== turn();
  const hasFocus = () => [box, keys].some((part) => part.contains(document.activeElement));
  const nextTry = () => ({ seat, tries: asked().tries });

  /** @param {string} key */
  function type(key) {
    const minus = () => (typed.startsWith("−") ? typed.slice(1) : `−${typed}`);
    const next = key === "−" ? minus() : key ? typed + key : typed.slice(0, -1);
    if (isOpen() && isWaiting(asked()) && HALF_TYPED.test(next))
      inLanguage(locale, () => redraw(box, maths((typed = next))));
    return typed.replace(".", decimalSign());
  }

  /** @param {() => Promise<unknown>} post */
  async function send(post) {
    if (!isOpen()) return;
    sent = turn();
    showWhoHasTheKeyboard();
    // The last answer brings up another screen. Until then, other children's taps must go on landing.
    const others = game().quiz?.seats.filter(
      (one) => one.seat !== seat && (isWaiting(one) || one.correction),
    );
    if (others?.length === 0) holdOffTaps();
    else if (asked().questions > 0) holdOffTaps(keys);
    if (!(await inLanguage(locale, post))) sent = "";
    showWhoHasTheKeyboard();
  }

  const give = (/** @type {string | null} */ value) => send(() => command("try", { ...nextTry(), value }));
  const goOn = () => send(() => command("go-on", nextTry()));
  const enter = async () => (asked().correction ? goOn() : WHOLE.test(typed) && give(typed));

  /** @param {Asked} one */
  function drawKeys({ choices, extraKey }) {
    const pass = button("what", t("I don't know"), () => give(null), ".pass.repeats");
    const key = (/** @type {string} */ digit) => button(null, digit, () => type(digit), ".repeats");
    if (choices.length > 0) return [choices.map((choice) => choiceKey(choice, give)), pass];
    return [
      [..."12345"].map(key),
      extraKey && signKey(extraKey, type),
      button("back", t("Rub out"), () => type(""), `.bare.repeats${extraKey ? "" : ".double"}`),
      [..."67890"].map(key),
      pass,
      button(null, t("OK"), enter, ".gold.repeats"),
    ];
  }

  const sum = h("p.asked", { role: "status" });
  const posed = (/** @type {Asked} */ { state, tries, question }) => [state, tries, question];
  follow(sum, posed, (one) => {
    typed = "";
    redraw(box);
    box.classList.toggle("given", one.state === "answered");
    sum.style.setProperty("--length", `${lengthOf(one)}`);
    if (one.correction) return h("span", equation(one.correction));
    const cheer = one.isCheered && h("b.again.right", icon("tick"), inContext("a correct answer", "Right!"));
    if (!isWaiting(one) && one.state !== "answered") return cheer;
    if (cheer) setTimeout(() => cheer.remove(), TO_CHEER); // or it would seem to be for the next question
    return [withBox(one.question, box), one.state === "again" ? h("b.again", t("Try again")) : cheer];
  });
  follow(keys, posed, (one) => {
    keys.classList.toggle("of-choices", one.choices.length > 0);
    if (isWaiting(one)) return drawKeys(one);
    if (one.correction)
      return [markOf(one.correction), button("next", t("Next"), goOn, ".gold.go-on.repeats")];
    if (one.state === "unread")
      return h("p", t("I can't read your cards, so you have no question this time."));
    if (one.state === "done") return h("p.quiet", t("Ready! We start in a moment."));
    return one.state === "answered" && h("p.quiet", t("Your answer is in."));
  });
  return { sum, box, keys, hasFocus, nextTry, isOpen, type, enter, extraKey: () => asked().extraKey };
}

/** A missing number's box stands in its place. Any other follows the sum. @param {string} question @param {HTMLElement} box */
function withBox(question, box) {
  const [before, after] = question.split("?").map((part) => part.trim());
  if (after !== undefined) return [before && h("span", before), box, h("span", after)];
  const sign = /[+−×·÷:]/.test(question) ? "=" : "→";
  return [question && [h("span.terms", question), h("span.terms", sign)], box];
}

/** In letters, with the box. @param {Asked} one */
function lengthOf({ correction, question }) {
  return correction ? correction.text.length + 1 : question.length + (question.includes("?") ? 4 : 8);
}

/** @param {NonNullable<Asked["extraKey"]>} key @param {(key: string) => unknown} type */
function signKey(key, type) {
  const [face, label] = {
    "−": ["−", t("Minus")],
    "/": [maths("□/□"), inContext("the key for a fraction's bar", "Over")],
    ".": [decimalSign(), t("Decimal point")],
  }[key];
  return button(h("b", { "aria-hidden": "true" }, face), label, () => type(key), ".bare.repeats");
}

/** @param {Api["Offered"]} choice @param {(value: string) => unknown} give */
function choiceKey({ value, tried }, give) {
  const key = button(null, maths(value), () => give(value), ".cream.repeats");
  key.toggleAttribute("disabled", tried);
  return key;
}
