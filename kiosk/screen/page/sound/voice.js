// Says lines one after another. A line is a list of sentences, and a sentence is a list of clips.

import { view } from "../view.js";
import { cutShort, isAudible, load, playClip, waking } from "./speaker.js";

const BREATH = 180; // milliseconds between sentences

let queue = Promise.resolve(false);
let hushes = 0;
let hurries = 0;

export function canSpeak() {
  return isAudible() && view.preferences.voice !== "off";
}

/**
 * Resolves true once the line has been said, or false if it was hushed.
 * A `whole` line is finished though play moves on. Any line stops when it no longer `stillHolds`.
 * @param {Api["Line"]} line
 * @param {{ onStart?: () => void, after?: number, whole?: boolean, stillHolds?: () => boolean }} [options]
 */
export function say(line, { onStart, after = 0, whole = false, stillHolds = () => true } = {}) {
  const [hush, hurry] = [hushes, hurries];
  const wanted = () => hush === hushes && canSpeak() && stillHolds();
  // The table may answer a tap before the speaker has woken from it.
  const loading = waking.then(() => wanted() && line.clips.flat().forEach(load));
  queue = queue.then(async () => {
    await loading;
    if (!wanted()) return false;
    await pause(after);
    onStart?.();
    for (const sentence of line.clips) {
      if (!wanted() || (hurry !== hurries && !whole)) break;
      for (const clip of sentence) await playClip(clip, wanted);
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
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
