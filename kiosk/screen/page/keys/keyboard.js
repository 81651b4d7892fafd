// The keys of a game's screens. The table says what each one does, and the page only sends it.

import { command } from "../api.js";
import { find } from "../dom.js";
import { view } from "../view.js";
import { noteKey, noteTap, reply, sayHelp, sayAgain } from "./prompter.js";
import { forWhoeverTypes, isASign, typeAnswer } from "./typed-answer.js";
import { typeCount } from "./typed-count.js";

const DOUBLE_PRESS = 700; // milliseconds
/** @type {Record<string, (told: Api["ByEar"]) => unknown>} */
const ONLY_SPEAK = { h: sayHelp, r: sayAgain, s: ({ score }) => reply(score) };

const { classList } = document.body;
let busy = false;
let timer = 0;

export function listenToKeys() {
  addEventListener("keydown", onkeydown);
  addEventListener("pointerdown", noteTap, true);
  addEventListener("pin-asked", () => busy && reply(view.byEar?.pin));
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const told = view?.byEar;
  if (!told || isForSomethingElse(event)) return;
  const key = nameOf(event);
  const [speak, request, count] = [ONLY_SPEAK[key], told.requests[key], typeCount(key)];
  const answer = typeAnswer(key);
  if (!(speak || request || count || answer)) return;
  event.preventDefault();
  noteKey();
  if (event.repeat) return;
  if (speak) return speak(told);
  if (answer) return answer(); // at any speed, since a digit that was dropped would be marked wrong
  if (busy || classList.contains("just-pressed")) return;
  if (count) count(send);
  else send(() => command(/** @type {keyof Posts} */ (request.path), forWhoeverTypes(request)));
}

/**
 * A second press, or another player's, would answer whatever the first brought up, so for a moment none counts.
 * @template Reply @param {() => Promise<Reply | null>} post
 */
async function send(post) {
  const about = JSON.stringify(view.about);
  busy = true;
  classList.add("just-pressed");
  clearTimeout(timer);
  const answer = await post();
  busy = false;
  timer = setTimeout(() => classList.remove("just-pressed"), DOUBLE_PRESS);
  if (answer === null && about === JSON.stringify(view.about)) reply(view.byEar?.refused);
  return answer;
}

/** @param {KeyboardEvent} event */
function isForSomethingElse({ target, key, ctrlKey, altKey, metaKey, defaultPrevented }) {
  const main = find("main");
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  const covered = main.inert || main.dataset.screen !== view.screen || document.querySelector("dialog[open]");
  const pressesAControl = key === "Enter" && isIn("button, a, summary"); // english
  const typing = isIn("input, textarea, select"); // english
  return ctrlKey || altKey || metaKey || defaultPrevented || covered || pressesAControl || typing;
}

/**
 * Digits go by their place, since a French keyboard's need Shift. Signs do not: its minus is on the 6,
 * and a German or Spanish keyboard's stroke is on the 7.
 * @param {KeyboardEvent} event
 */
function nameOf({ code, key }) {
  if (isASign(key)) return key;
  return /^Digit(\d)$/.exec(code)?.[1] ?? key.toLowerCase();
}
