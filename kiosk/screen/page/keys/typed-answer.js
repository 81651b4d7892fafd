// Answers typed on a keyboard, one child after another. What has been typed is read back.

import { view } from "../view.js";
import { interrupt, readOut } from "./prompter.js";

/** @type {Record<string, string>} */
const KEYS = { "-": "−", "/": "/", backspace: "" };

/** @type {import("../parts/answer-pad.js").Pad[]} */
let pads = [];
/** @type {string | null} */
let extraKey = null;

/** @param {typeof pads} shown @param {string | null} extra */
export function takeAnswersByKeys(shown, extra) {
  [pads, extraKey] = [shown, extra];
}

/** What this key does to the answer of the first child who has still to give one. @param {string} name */
export function typeAnswer(name) {
  const pad = view.screen === "quiz" && !view.paused && pads.find((one) => one.isOpen());
  if (!pad) return null;
  if (name === "enter") return () => (interrupt(), pad.enter());
  const key = /^\d$/.test(name) ? name : KEYS[name];
  if (key === undefined || (/[−/]/.test(key) && key !== extraKey)) return null;
  return () => readOut(pad.type(key));
}
