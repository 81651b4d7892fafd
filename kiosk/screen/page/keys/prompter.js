// Tells players who may not see the screen which keys to press, and now and then the score.

import { get } from "../api.js";
import { isOnTheComputer } from "../device.js";
import { finished, hush, say } from "../sound/voice.js";
import { view } from "../view.js";

const PATIENCE = 4000; // milliseconds of silence in which those who can see the screen will have tapped

let byKeys = false;
let waitingFor = "";
let timer = 0;
let interruptions = 0;
/** @type {Api["ByEar"]["scoreDue"]} */
let scoreDue = null;
/** What a count that is being typed asks for next. @type {() => (Api["Line"] | undefined)[]} */
let nextInCount = () => [];

export const isByKeys = () => byKeys;

export function noteKey() {
  byKeys = true;
}

export function noteTap() {
  byKeys = false;
  dropOffer();
}

/** @param {typeof nextInCount} lines */
export function promptCountWith(lines) {
  nextInCount = lines;
}

/** For each view, once its news is on its way to the voice. @param {boolean} fresh */
export function promptByEar(fresh) {
  const told = view.byEar;
  const due = told?.scoreDue ?? null;
  const wantsScore = byKeys || (mayFaceDown() && view.preferences.voice === "everything");
  if (told?.score && due && due !== scoreDue && wantsScore && !fresh) say(told.score, { whole: true });
  scoreDue = due;

  const now = JSON.stringify([view.about, told?.offer?.text]);
  if (now === waitingFor) return;
  waitingFor = now;
  dropOffer();
  if (!told?.offer || !(byKeys || (told.unasked && mayFaceDown()))) return;
  const patience = byKeys ? 0 : PATIENCE;
  // A screen may queue lines of its own as it is drawn, as the agreement does.
  timer = setTimeout(async () => {
    const mine = timer;
    await finished();
    if (mine === timer) timer = setTimeout(() => sayWhileWaiting(offer(told)), patience);
  }, 50);
}

/** @param {Api["ByEar"]} told */
export function sayHelp(told) {
  return reply(told.help, ...(told.count ? nextInCount() : []));
}

/** @param {Api["ByEar"]} told */
export function sayAgain(told) {
  if (told.question || told.offer) return reply(told.question, ...offer(told));
  const latest = view.lines.filter((line) => line.number === view.lines.at(-1)?.number);
  return reply(...(latest.length ? latest : [told.score]));
}

/** Answers a key at once, in place of whatever was being said. @param {(Api["Line"] | null | undefined)[]} lines */
export function reply(...lines) {
  interrupt();
  sayWhileWaiting(lines);
}

/** A `reply` of a number that is being typed. @param {string} text */
export async function readOut(text) {
  interrupt();
  const mine = interruptions;
  const line = await get("line", { text }, { quietly: true });
  if (mine === interruptions) reply(line);
}

export function interrupt() {
  interruptions += 1;
  dropOffer();
  hush();
}

function dropOffer() {
  clearTimeout(timer);
  timer = 0;
}

/** @param {Api["ByEar"]} told */
function offer(told) {
  return [told.offer, ...(told.count ? nextInCount() : [])];
}

/** @param {(Api["Line"] | null | undefined)[]} lines */
function sayWhileWaiting(lines) {
  const wait = waitingFor;
  for (const line of lines) if (line) say(line, { stillHolds: () => wait === waitingFor });
}

/** A computer with a keyboard, whose camera may be the one in its lid. */
function mayFaceDown() {
  const hasKeyboard = matchMedia("(any-hover: hover) and (any-pointer: fine)").matches;
  return hasKeyboard && isOnTheComputer() && ["computer", "page"].includes(view.camera.kind);
}
