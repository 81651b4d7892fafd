// The device's own speech. It says the children's names, so only a voice that runs on the device is used.

import { LANGUAGES, localeOf } from "../words.js";

// Milliseconds. An engine may never start, or never tell of its end.
const SLOWEST_START = 5000;
const SLOWEST_LETTER = 150;
const LOOK_EVERY = 200;
const FOR_CHILDREN = 0.9; // a little slower
// Apple's sound effects and robots, which come first in its list. Chrome knows them only by name.
const NOVELTY_ADDRESS = /com\.apple\.(eloquence|speech\.synthesis\.voice\.[A-Z])/;
const NOVELTY_NAME =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jacques|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)($| \()/; // english

const IS_IOS = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
const changes = new EventTarget();
/** By language. Remembered, since Linux lists over ten thousand. @type {Map<string, SpeechSynthesisVoice | undefined>} */
const found = new Map();
/** The languages whose voice has failed. @type {Set<string>} */
const failed = new Set();
let isAllowed = false;
/** It also holds the utterance, which a browser would otherwise collect before it ends. */
let stop = () => {};

// Voices arrive late. Safari 15 has no event for it, so they are also looked for whenever one is needed.
synthesis?.addEventListener?.("voiceschanged", tryAgain);
document.addEventListener("visibilitychange", tryAgain);
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allow, true);
addEventListener("pagehide", stopSpeaking); // or it talks on over the next page

/** @param {() => void} listener Is called when this device may have gained or lost its voice. */
export function onVoiceChange(listener) {
  changes.addEventListener("change", listener);
}

/** @param {string} language */
export function hasLocalVoice(language) {
  if (!found.get(language)) found.set(language, bestVoice(language));
  return !failed.has(language) && Boolean(found.get(language));
}

/**
 * On Android, Chrome calls every voice local, even one that the system sends to a server.
 * A tablet may pass for a Linux desktop, but its voices are still tagged as `fr_FR`.
 */
export const maySayNames = () =>
  !/Android/.test(navigator.userAgent) && !synthesis?.getVoices().some(({ lang }) => lang.includes("_"));

/**
 * Resolves false if the device has no voice, or its voice failed to say this.
 * @param {string} sentence @param {string} language @param {number} volume @param {() => boolean} stillWanted
 * @returns {Promise<boolean>}
 */
export async function speak(sentence, language, volume, stillWanted) {
  // Afresh, since a browser replaces one that has gone with any other.
  found.delete(language);
  const voice = hasLocalVoice(language) && found.get(language);
  if (!(synthesis && voice)) return false;
  const utterance = Object.assign(utteranceOf(sentence, voice), { volume, rate: FOR_CHILDREN });
  let [watch, patience, hasStarted] = [0, SLOWEST_START, false];
  const wasSaid = await new Promise((end) => {
    const giveUp = (/** @type {boolean} */ said) => (end(said), synthesis.cancel());
    stop = () => utterance.onend && giveUp(true);
    utterance.onstart = () => {
      hasStarted = isAllowed = true;
      patience = SLOWEST_START + SLOWEST_LETTER * sentence.length;
    };
    utterance.onend = () => end(true);
    utterance.onerror = ({ error }) => end(error === "interrupted" || error === "canceled");
    watch = setInterval(() => {
      patience -= LOOK_EVERY;
      if (hasStarted && !synthesis.speaking) end(true);
      else if (!stillWanted()) giveUp(true);
      else if (patience <= 0) giveUp(hasStarted);
    }, LOOK_EVERY);
    synthesis.speak(utterance);
  }).catch(() => false);
  clearInterval(watch);
  utterance.onend = null;
  if (!wasSaid) {
    failed.add(language);
    changes.dispatchEvent(new Event("change"));
  }
  return wasSaid;
}

export function stopSpeaking() {
  stop();
}

/** The browser's region first, and then the device's default. @param {string} language */
function bestVoice(language) {
  const wanted = tagOf(localeOf(language));
  const voices = synthesis?.getVoices() ?? [];
  // Chrome asks its engine for a voice by name alone.
  const remote = new Set(voices.filter((voice) => voice.localService !== true).map(({ name }) => name));
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    2 * Number(tagOf(voice.lang).region === wanted.region) + Number(voice.default);
  return voices
    .filter(({ name, lang }) => !remote.has(name) && tagOf(lang).language === wanted.language)
    .filter(({ name, voiceURI }) => !NOVELTY_NAME.test(name) && !NOVELTY_ADDRESS.test(voiceURI))
    .sort((one, other) => merit(other) - merit(one))
    .at(0);
}

/** On Android, Chrome writes `fr_FR` and Firefox `fra-FR-f000`. @param {string} tag */
function tagOf(tag) {
  const [language, region = ""] = tag.toLowerCase().split(/[-_]/);
  return { language: /^[a-z]{3}$/.test(language) ? new Intl.Locale(language).language : language, region };
}

/** @param {string} text @param {SpeechSynthesisVoice} voice */
function utteranceOf(text, voice) {
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang.replaceAll("_", "-") });
}

/**
 * Speech is refused before the first tap, and on iOS until some has been asked for within one.
 * Only iOS is asked, since Chromium on Linux never speaks again after an empty utterance.
 * @param {Event} event
 */
function allow(event) {
  const isAGesture = !(event instanceof KeyboardEvent) || event.key.length === 1;
  const voice = !isAllowed && isAGesture && Object.keys(LANGUAGES).map(bestVoice).find(Boolean);
  if (!voice) return;
  isAllowed = true;
  tryAgain();
  if (!IS_IOS) return;
  synthesis?.speak(utteranceOf("", voice));
  synthesis?.cancel();
}

function tryAgain() {
  failed.clear();
  found.clear();
  changes.dispatchEvent(new Event("change"));
}
