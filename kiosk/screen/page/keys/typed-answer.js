// Answers typed on a keyboard, which the children share. What has been typed is read back.

import { view } from "../view.js";
import { interrupt, readOut } from "./prompter.js";

/** @type {Record<string, string>} */
const KEYS = { "-": "−", "/": "/", ".": ".", ",": ".", backspace: "" };
/** @type {Record<string, number>} */
const ARROWS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };

/**
 * @typedef {object} Pad
 * @property {HTMLElement} sum
 * @property {HTMLElement} box Where the answer is typed.
 * @property {HTMLElement} keys
 * @property {() => boolean} hasFocus
 * @property {() => { seat: number, tries: number }} nextTry
 * @property {() => boolean} isOpen Whether it is waiting for a key.
 * @property {(key: string) => string} type A digit, a sign, or nothing to rub out. Gives all that is typed.
 * @property {() => Promise<unknown>} enter
 * @property {() => string | null} extraKey The sign that its answer may have.
 */

/** @type {Pad[]} */
let pads = [];
/** It keeps the keyboard while the focus is elsewhere, as on Pause. @type {Pad | undefined} */
let lastChosen;

/** @param {typeof pads} shown */
export function takeAnswersByKeys(shown) {
  pads = shown;
}

const isAsking = () => view.screen === "quiz" || view.screen === "warm-up";

/** The pad that was last clicked or typed in, or else that of the first child who has still to answer. */
function padWithTheKeyboard() {
  const open = pads.filter((pad) => pad.isOpen());
  lastChosen = open.find((pad) => pad.hasFocus()) ?? lastChosen;
  return open.find((pad) => pad === lastChosen) ?? open[0];
}

export function showWhoHasTheKeyboard() {
  const chosen = padWithTheKeyboard();
  for (const pad of pads) pad.box.classList.toggle("typing", pad === chosen);
}

/** One that the answers being asked for may have. @param {string} key */
export function isASign(key) {
  return isAsking() && key in KEYS && KEYS[key] === padWithTheKeyboard()?.extraKey();
}

/** What this key does to the answer of the child who has the keyboard. @param {string} name */
export function typeAnswer(name) {
  const pad = isAsking() && !view.paused && padWithTheKeyboard();
  if (!pad) return null;
  if (name === "enter") return () => (interrupt(), pad.enter());
  if (name in ARROWS) {
    const open = pads.filter((one) => one.isOpen());
    return () => open.at((open.indexOf(pad) + ARROWS[name]) % open.length)?.box.focus();
  }
  const key = /^\d$/.test(name) ? name : KEYS[name];
  if (key === undefined || (/[−/.]/.test(key) && key !== pad.extraKey())) return null;
  return () => (pad.box.focus(), readOut(pad.type(key)));
}

/** A key that gives an answer, such as "I don't know", gives it for that child too. @param {Api["Request"]} request */
export function forWhoeverTypes({ path, body }) {
  return path === "try" ? { ...body, ...padWithTheKeyboard()?.nextTry() } : body;
}
