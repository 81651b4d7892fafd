// Sends the table a picture while something changes, and otherwise a heartbeat. Nothing is ever queued.

import { isOnTheComputer } from "../device.js";
import { pictures } from "./pictures.js";

// Milliseconds.
const LOOK_EVERY = 100; // unless the table asks for less
const SETTLING = 600; // fresh pictures after the last change let the reader look again
const BEAT_EVERY = 300;
const GIVE_UP = 1500; // as the table does
const SLOW = 250; // between pictures, from which rulings come noticeably late
const SLOW_FOR = 5000; // so that the warning does not flicker

const MOST_IN_FLIGHT = 3; // over poor Wi-Fi a reply takes longer than two looks
const REPLIES_KEPT = 30;

/**
 * Until `signal` aborts. `hear` is told whether the table is in reach and keeps up, or that it wants this camera no more.
 * @param {HTMLVideoElement} video @param {string} sender @param {AbortSignal} signal
 * @param {(news: "reached" | "slow" | "cut" | "replaced") => void} hear
 */
export function send(video, sender, signal, hear) {
  // Ten pictures a second of 45 kB fit through poor Wi-Fi.
  const eye = pictures(video, isOnTheComputer() ? { side: 1280, bytes: 200e3 } : { side: 960, bytes: 45e3 });
  /** How far the table's clock is ahead, at least. The quickest reply tells best. @type {number[]} */
  let offsets = [];
  let [inFlight, stirred, sentAt, heardAt] = [0, 0, 0, performance.now()];
  /** The time of the picture that the table has, or will have. @type {number | null} */
  let shown = null;
  let [pace, due, slowUntil] = [LOOK_EVERY, performance.now(), 0];

  /** @param {string} path @param {string} type @param {BodyInit} body */
  async function post(path, type, body) {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), GIVE_UP);
    [inFlight, sentAt] = [inFlight + 1, performance.now()];
    const options = { method: "POST", headers: { "Content-Type": type }, body, signal: request.signal };
    const response = await fetch(path, options).catch(() => null);
    /** @type {Api["Taken"] | null} */
    const reply = response?.ok ? await response.json().catch(() => null) : null;
    clearTimeout(timer);
    inFlight -= 1;
    if (!reply?.taken) shown = null;
    if (signal.aborted) return;
    if (response?.status === 410) hear("replaced");
    if (!reply) return;
    const offset = reply.now - (heardAt = performance.now()) / 1000;
    // The clocks part when either computer sleeps.
    offsets = Math.max(...offsets) - offset > 1 ? [offset] : [...offsets.slice(1 - REPLIES_KEPT), offset];
    if ((pace = 1000 * reply.pace) >= SLOW) slowUntil = heardAt + SLOW_FOR;
    hear(heardAt < slowUntil ? "slow" : "reached");
  }

  /** @param {Api["Unchanged"]} unchanged */
  const beat = (unchanged) => post("api/camera/still", "application/json", JSON.stringify(unchanged));

  function look() {
    const now = performance.now();
    if (now - heardAt > GIVE_UP) hear("cut");
    if (inFlight >= MOST_IN_FLIGHT) return;
    // `autoplay` holds only for a video in sight, and a paused one would pass for a still table.
    if (video.paused) video.play().catch(() => {});
    // This heartbeat only asks the time.
    if (offsets.length === 0 || video.paused || video.readyState < video.HAVE_CURRENT_DATA)
      return inFlight || beat({ sender, time: 0, same_as: 0 });
    const time = now / 1000 + Math.max(...offsets);
    if (eye.take()) stirred = now;
    if (shown === null || now - stirred < SETTLING) {
      const query = new URLSearchParams({ sender, time: `${(shown = time)}` });
      post(`api/camera/frame?${query}`, "image/jpeg", eye.encode());
    } else if (inFlight === 0 && now - sentAt > BEAT_EVERY - pace / 2) beat({ sender, time, same_as: shown });
  }

  function keepLooking() {
    if (signal.aborted) return;
    // A late look does not bring the next one much nearer, which the table would pass over.
    due = Math.max(due + pace, performance.now() + 0.9 * pace);
    setTimeout(keepLooking, due - performance.now());
    look();
  }

  keepLooking();
}

/** `keepalive` lets it out of a page that is being frozen. @param {Api["Absent"]} absent */
export function excuse(absent) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
  fetch("api/camera/absent", { ...request, body: JSON.stringify(absent) }).catch(() => {});
}
