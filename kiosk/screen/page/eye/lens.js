// This browser's camera, which runs for as long as the table wants it and the page can be seen.

import { post } from "../api.js";
import { isOnTheComputer, sender } from "../device.js";
import { find, h } from "../dom.js";
import { IS_A_TABLET } from "../hosted.js";
import { icon } from "../parts/art.js";
import { go } from "../parts/controls.js";
import { complain, setLost } from "../parts/messages.js";
import { load } from "../sound/speaker.js";
import { say } from "../sound/voice.js";
import { refresh, view } from "../view.js";
import { excuse, send } from "./sending.js";

const WANTED = { facingMode: "environment", width: 1280, height: 720 };
const TRY_AGAIN = 2000;
/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError: "The camera is not allowed. Allow it in the browser's settings for this page, and reload.",
  NotFoundError: "This device has no camera. Choose another way under Set-up.",
};

const BY_TAPS = "I may not use this tablet's camera, so tap each flip on the screen.";
const slow = h(
  ".message.slow",
  { role: "status" },
  icon("clock"),
  h("p", "The computer is busy. Leave each flip until I call it."),
);

/** @type {MediaStream | null} */
export let stream = null;
/** @type {AbortController | null} */
let running = null;
let claiming = false;

export const canBeTheCamera = () => Boolean(navigator.mediaDevices);

/** The table lets go of its own camera first, since that may be the very same one. */
export async function beTheCamera() {
  const name = sender() ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString().padStart(8, "0");
  claiming = true;
  const claimed = await post("camera/page", { sender: name });
  claiming = false;
  if (!claimed) return false;
  localStorage.setItem("camera", name);
  stop();
  start(name);
  return true;
}

/** After each view. A page that was the camera carries on after a reload, or a restart of the table. */
export function followTheTable() {
  const name = sender();
  const { kind, sender: feeding } = view.camera;
  const ours = feeding === null ? kind === (isOnTheComputer() ? "page" : "phone") : feeding === name;
  if (!name || running || claiming) return;
  if (ours && !document.hidden) start(name);
  else if (!ours && feeding) giveWay();
}

/** With no name, this page does not take the camera back when the table restarts. */
function giveWay() {
  stop();
  localStorage.removeItem("camera");
}

document.addEventListener("visibilitychange", () => {
  const name = sender();
  if (!document.hidden) return view && followTheTable();
  if (running && name) excuse({ sender: name, why: "hidden" });
  stop();
});

function stop() {
  running?.abort();
  running = null;
}

/** @param {string} name */
async function start(name) {
  const { signal } = (running = new AbortController());
  view.cutOff.clips.flat().forEach(load); // they cannot be fetched once they are needed
  while (!signal.aborted) {
    try {
      await film(await navigator.mediaDevices.getUserMedia({ video: WANTED }), name, signal);
    } catch (error) {
      const refusal = REFUSALS[/** @type {Error} */ (error).name];
      if (refusal && !signal.aborted) {
        if (IS_A_TABLET) return playByTaps();
        excuse({ sender: name, why: "refused" });
        return complain(refusal); // asking again would only nag
      }
    }
    if (signal.aborted) return;
    excuse({ sender: name, why: "refused" });
    await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN));
  }
}

/** A school may ban cameras, and a pupil cannot change that. */
async function playByTaps() {
  giveWay();
  if (!(await post("camera/none"))) return;
  if (location.hash) {
    go("");
    await new Promise((drawn) => addEventListener("hashchange", drawn, { once: true })); // which clears complaints
  }
  complain(BY_TAPS);
}

/**
 * Resolves when the camera fails, or `signal` aborts.
 * @param {MediaStream} opened @param {string} name @param {AbortSignal} signal
 */
async function film(opened, name, signal) {
  const [track] = opened.getVideoTracks();
  const filming = new AbortController();
  // Safari plays a video only while it is on the page.
  const video = document.body.appendChild(player(opened, ".unseen"));
  try {
    await new Promise((end) => {
      if (signal.aborted) return end(null);
      signal.addEventListener("abort", end);
      track.onended = track.onmute = end;
      send(video, name, filming.signal, listener());
      stream = opened;
      refresh();
    });
  } finally {
    filming.abort();
    track.stop();
    video.remove();
    slow.remove();
    if (stream === opened) stream = null;
    refresh();
  }
}

/** The players must stop at once, and the table can no longer tell them. */
function listener() {
  let cut = false;
  return (/** @type {"reached" | "slow" | "cut" | "replaced"} */ news) => {
    if (news === "replaced") return giveWay();
    if (news !== "slow") slow.remove();
    else if (!slow.isConnected) find("#messages").append(slow);
    if (cut === (news === "cut")) return;
    setLost((cut = !cut));
    if (cut && view.stage !== "idle") say(view.cutOff);
  };
}

/** @param {MediaStream} source */
export function player(source, look = "") {
  const video = h(`video${look}`, { autoplay: true, playsinline: true, "aria-hidden": "true" });
  return Object.assign(/** @type {HTMLVideoElement} */ (video), { muted: true, srcObject: source });
}
