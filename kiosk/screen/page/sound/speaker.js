// The loudspeaker: the voice's clips, and the buzzer's tunes for a table with no board.

import { isAtTheTable, isOnTheComputer } from "../device.js";
import { offerVoice } from "../stream.js";
import { refresh, view } from "../view.js";
import { LANGUAGE } from "../words.js";
import { hasLocalVoice, onVoiceChange, stopSpeaking } from "./device-voice.js";
import { withoutPadding } from "./padding.js";

// Pitches in hertz, and seconds a note.
/** @type {Record<NonNullable<Api["Told"]["sound"]>, [number[], number]>} */
const TUNES = {
  trick: [[880], 0.07],
  war: [[392, 523, 392, 659], 0.13],
  question: [[523, 698], 0.16],
  win: [[523, 659, 784, 1047, 784, 1047], 0.14],
  "time-up": [[220, 220, 220], 0.45],
};
const MOST_CLIPS_KEPT = 200;
const SLOWEST_WAKING = 3000; // milliseconds. A browser that refuses never says so.

const context = new AudioContext();
const volume = new GainNode(context);
volume.connect(context.destination);
/** @type {Map<string, Promise<AudioBuffer | undefined>>} */
const clips = new Map();
let stopClip = () => {};
let tuneEnds = 0;
/** Resolves once the sound that was last asked for is on, or was refused. @type {Promise<unknown>} */
export let waking = Promise.resolve();

// Browsers keep a page silent until somebody has touched it. Older Safari counts only the last three of these.
for (const gesture of ["pointerup", "touchend", "click", "keydown"]) addEventListener(gesture, wake, true);
// On iOS a lock, a call or another app leaves the sound "interrupted" until the page asks for it again.
document.addEventListener("visibilitychange", wakeIfInterrupted);
context.onstatechange = () => {
  if (isBlocked()) cutShort(); // or it would hold up every later line, and then be said late
  offerToSpeak();
  wakeIfInterrupted();
  refresh();
};
onVoiceChange(() => (offerToSpeak(), refresh()));
offerToSpeak();

/** English has recordings. */
export function hasAVoice(language = view?.locale ?? LANGUAGE) {
  return language === "en" || hasLocalVoice(language);
}

/** A computer with no voice for its language leaves the speaking to a phone. */
export function offerToSpeak() {
  offerVoice(isOnTheComputer() && !isBlocked() && hasAVoice());
}

export function wake() {
  // Without this an iPhone's silent switch mutes the voice. It stops other apps' music, so only one device asks.
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession && view) audioSession.type = isWanted() ? "playback" : "auto";
  if (!isBlocked()) return;
  waking = new Promise((resolve) => {
    context.resume().then(resolve, resolve);
    setTimeout(resolve, SLOWEST_WAKING);
  });
}

export function wakeIfInterrupted() {
  if (`${context.state}` === "interrupted" && !document.hidden) wake();
}

/** Only the device at the table speaks until asked, or every line would be said twice. */
export function isWanted() {
  return (sessionStorage.getItem("sound") ?? String(isAtTheTable())) === "true";
}

/** @param {boolean} wanted */
export function want(wanted) {
  sessionStorage.setItem("sound", `${wanted}`);
  wake();
  refresh();
}

export function isBlocked() {
  return context.state !== "running";
}

export function isAudible() {
  return isWanted() && !isBlocked() && !view.muted && view.preferences.volume > 0;
}

/**
 * Resolves when the clip has ended or been cut short. One that cannot be played is passed over.
 * @param {string} name @param {() => boolean} stillWanted
 */
export async function playClip(name, stillWanted) {
  const buffer = await load(name);
  if (!buffer || !stillWanted()) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(output());
  source.start(0, ...withoutPadding(buffer));
  await new Promise((resolve) => {
    source.onended = resolve;
    stopClip = () => resolve(source.disconnect());
  });
}

export function cutShort() {
  stopClip();
  stopSpeaking();
}

/**
 * It follows any tune that is still playing. Returns the seconds until it ends.
 * @param {keyof typeof TUNES} name
 */
export function playTune(name) {
  const [pitches, length] = TUNES[name];
  const begins = Math.max(context.currentTime, tuneEnds);
  tuneEnds = begins + pitches.length * length;
  pitches.forEach((frequency, index) => {
    const start = begins + index * length;
    const note = new OscillatorNode(context, {
      frequency,
      type: name === "time-up" ? "sawtooth" : "triangle",
    });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setTargetAtTime(0.35, start, 0.005).setTargetAtTime(0, start + 0.75 * length, 0.015);
    note.connect(fade).connect(output());
    note.start(start);
    note.stop(start + length + 0.1);
  });
  return tuneEnds - context.currentTime;
}

/** @param {string} name */
export function load(name) {
  if (!clips.has(name)) {
    if (clips.size >= MOST_CLIPS_KEPT) clips.clear();
    const decoded = fetch(`api/voice/${name}`)
      .then((response) => response.arrayBuffer())
      .then((bytes) => context.decodeAudioData(bytes))
      .catch(() => void clips.delete(name));
    clips.set(name, decoded);
  }
  return clips.get(name);
}

/** From 0 to 1. The ear hears ratios. */
export function loudness() {
  return (view.preferences.volume / 100) ** 2;
}

function output() {
  volume.gain.value = loudness();
  return volume;
}
