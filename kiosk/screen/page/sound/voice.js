// Says lines one after another, a sentence at a time: by the device's own voice, or else by recordings.

import { view } from "../view.js";
import { hasLocalVoice, maySayNames, speak } from "./device-voice.js";
import { cutShort, hasAVoice, isAudible, load, loudness, playClip, waking } from "./speaker.js";

// Milliseconds.
const BREATH = 180; // between sentences
const TO_READ_A_LETTER = 70;

let queue = Promise.resolve(false);
let hushes = 0;
let hurries = 0;
let stopReading = () => {};

export function canSpeak() {
  return isAudible() && view.preferences.voice !== "off";
}

/**
 * Resolves true once the line has been said, or false if it was hushed.
 * A `whole` line is finished though play moves on. Any line stops when it no longer `stillHolds`.
 * @param {Api["Line"]} told
 * @param {{ onStart?: () => void, after?: number, whole?: boolean, stillHolds?: () => boolean }} [options]
 */
export function say(told, { onStart, after = 0, whole = false, stillHolds = () => true } = {}) {
  const [hush, hurry] = [hushes, hurries];
  const wanted = () => hush === hushes && canSpeak() && stillHolds();
  const line = told.own && hasAVoice(told.own.locale) ? told.own : told;
  const { clips, locale } = line;
  // The table may answer a tap before the speaker has woken from it.
  const loading = waking.then(() => wanted() && !hasLocalVoice(locale) && clips.flat().forEach(load));
  queue = queue.then(async () => {
    await loading;
    if (!wanted()) return false;
    await pause(after);
    onStart?.();
    for (const [place, sentence] of line.sentences.entries()) {
      if (!wanted() || (hurry !== hurries && !whole)) break;
      await saySentence(maySayNames() ? sentence : line.nameless[place], locale, clips[place] ?? [], wanted);
      await pause(BREATH);
    }
    return wanted();
  });
  return queue;
}

/** Resolves once all that is waiting now has been said. */
export function finished() {
  return queue;
}

/** Play has moved on: finish the sentence in hand, and drop what was still to come. */
export function hurry() {
  hurries += 1;
}

export function hush() {
  hushes += 1;
  cutShort();
  stopReading();
}

/**
 * With no way to say it, what comes next waits for as long as its caption takes to read.
 * @param {string} sentence @param {string} locale @param {string[]} clips @param {() => boolean} wanted
 */
async function saySentence(sentence, locale, clips, wanted) {
  if ((await speak(sentence, locale, loudness(), wanted)) || !wanted()) return;
  for (const clip of clips) await playClip(clip, wanted);
  if (clips.length > 0) return;
  await new Promise((resolve) => {
    stopReading = () => resolve(null);
    setTimeout(resolve, TO_READ_A_LETTER * sentence.length);
  });
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
