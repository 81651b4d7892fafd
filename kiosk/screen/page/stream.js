// The stream of views. A browser opens only six connections to the table, so its tabs share one.

import { IS_A_TABLET } from "./hosted.js";
import { LANGUAGE } from "./words.js";

const SILENCE = 7000; // the table sends a beat every two seconds
const RETRY = 1000;
const CALL_IN_EVERY = 2000;
const REOPEN = "reopen";
// A tab that has yet to follow a change of language must not pass on its views.
const SHARED = `views-${LANGUAGE}`;

let speaks = false;
let reopen = () => {};

/** It is said in the stream's address, so that it lapses when the page goes. @param {boolean} canSpeak */
export function offerVoice(canSpeak) {
  if (canSpeak === speaks) return;
  speaks = canSpeak;
  reopen();
}

/**
 * `hear` is given each view as text, or null when the table has gone. A hidden tab hears nothing.
 * @param {(text: string | null) => void} hear
 * @param {() => void} onHidden
 */
export function follow(hear, onHidden) {
  const tabs = new BroadcastChannel(SHARED);
  let visible = new AbortController();
  /** What this tab last heard from the table, while it is the one that listens. @type {object | null} */
  let latest = null;

  async function listenForAll() {
    await listen(visible.signal, (text) => {
      tabs.postMessage((latest = { text }));
      hear(text);
    });
    latest = null;
  }

  function onVisibility() {
    visible.abort();
    if (document.hidden) return onHidden();
    visible = new AbortController();
    tabs.postMessage("hello");
    // Only a secure page has locks. On a phone, each visible tab listens for itself.
    if (navigator.locks)
      navigator.locks.request(SHARED, { signal: visible.signal }, listenForAll).catch(() => {});
    else listenForAll();
  }

  tabs.onmessage = ({ data }) => {
    if (data !== "hello" && !document.hidden) hear(data.text);
    else if (data === "hello" && latest) tabs.postMessage(latest);
  };
  document.addEventListener("visibilitychange", onVisibility);
  onVisibility();
  if (IS_A_TABLET) setInterval(callIn, CALL_IN_EVERY);
}

/** A stream outlasts a sleep, so only this tells the classroom that a tablet is there. One that was removed starts again. */
async function callIn() {
  if (document.hidden) return;
  const response = await fetch("api/tablet", { signal: AbortSignal.timeout?.(SILENCE) }).catch(() => null);
  if ((await response?.json().catch(() => null))?.joined === false) location.replace("join#removed");
}

/** @param {AbortSignal} until @param {(text: string | null) => void} hear */
async function listen(until, hear) {
  while (!until.aborted) {
    const stream = new EventSource(`api/views?beats=true&follows=true&speaks=${speaks}`);
    const why = await new Promise((end) => {
      reopen = () => end(REOPEN);
      let watchdog = 0;
      const alive = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(end, SILENCE);
      };
      stream.addEventListener("beat", alive);
      stream.addEventListener("message", alive);
      stream.addEventListener("message", ({ data }) => hear(data));
      stream.onerror = until.onabort = end;
      alive();
    });
    stream.close();
    if (until.aborted || why === REOPEN) continue;
    hear(null);
    await new Promise((end) => setTimeout(end, RETRY));
  }
}
