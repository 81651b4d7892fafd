// This browser's camera, which runs for as long as the table wants it and the page can be seen.

import { post } from "../api.js";
import { isOnTheComputer, sender } from "../device.js";
import { find, h } from "../dom.js";
import { IS_A_TABLET } from "../hosted.js";
import { icon } from "../parts/art.js";
import { button, go } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { message, setLost } from "../parts/messages.js";
import { load, wake } from "../sound/speaker.js";
import { say } from "../sound/voice.js";
import { refresh, view } from "../view.js";
import { t } from "../words.js";
import { chosen, forget, lenses, lensOf, listLenses, openLens, remember, remembered } from "./lenses.js";
import { excuse, send } from "./sending.js";

const TRY_AGAIN = 2000;
const OTHER_LENS = t(
  "The camera that I had is gone or busy, so I am using another. Choose one under Set-up.",
);
const slow = h(".message.slow", { role: "status" });

/** @type {MediaStream | null} */
export let stream = null;
/** @type {AbortController | null} */
let running = null;
let claiming = false;
/** @typedef {"asleep" | "banned" | "missing"} Trouble */
/**
 * Why the camera waits for a tap. Only a refusal of that tap shows a ban, since iOS refuses any idle page.
 * @type {Trouble | null}
 */
export let trouble = null;

export const canBeTheCamera = () => Boolean(navigator.mediaDevices);

/** The table lets go of its own camera first, since that may be the very same one. */
export async function beTheCamera() {
  if ((await listLenses()).length === 0) return tellOfNoCamera();
  const name = sender() ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString().padStart(8, "0");
  claiming = true;
  const claimed = await post("camera/page", { sender: name });
  claiming = false;
  if (!claimed) return false;
  localStorage.setItem("camera", name);
  start(name);
  return true;
}

/** The table keeps whatever camera it has. */
async function tellOfNoCamera() {
  const next = await dialog(t("This device has no camera"), (/** @type {(next: string) => void} */ close) => [
    h("p", t("Plug in a webcam, or choose another way.")),
    h(
      ".bottom",
      !IS_A_TABLET && button("phone", t("Other ways"), () => close("camera")),
      button("hand", t("Play with no camera"), async () => (await post("camera/none")) && close(""), ".gold"),
    ),
  ]);
  if (next !== null) go(next);
  return false;
}

/** From a tap. */
export function turnOn() {
  const name = sender();
  if (name) start(name, true);
}

/** @param {import("./lenses.js").Lens} lens */
export function changeLens(lens) {
  remember(lens);
  turnOn();
}

/** After each view. A page that was the camera carries on after a reload, or a restart of the table. */
export function followTheTable() {
  const name = sender();
  const { kind, aside, sender: feeding } = view.camera;
  const here = isOnTheComputer() ? "page" : "phone";
  const ours = feeding === null ? (aside ?? kind) === here : feeding === name;
  if (!name || running || claiming) return;
  if (!ours && feeding) giveWay();
  else if (!ours) stop();
  else if (!trouble && !document.hidden) start(name);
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

// A webcam has been plugged in, or pulled out.
navigator.mediaDevices?.addEventListener("devicechange", async () => {
  const before = lenses.length;
  const name = (await listLenses()).length > before && sender();
  const isBetter = stream && chosen()?.id !== lensOf(stream).id;
  if (name && (trouble === "missing" || isBetter)) start(name);
  refresh();
});

function stop() {
  running?.abort();
  running = null;
  report(null);
}

/** @param {Trouble | null} now */
function report(now) {
  if (now === trouble) return;
  trouble = now;
  dispatchEvent(new Event("camera-trouble"));
  refresh();
}

/** @param {string} name */
async function start(name, tapped = false) {
  running?.abort();
  stream?.getTracks().forEach((track) => track.stop()); // now, since a phone opens one lens at a time
  const { signal } = (running = new AbortController());
  view.cutOff.clips.flat().forEach(load); // they cannot be fetched once they are needed
  for (; !signal.aborted; tapped = false) {
    const error = await openLens()
      .then((opened) => film(opened, name, signal))
      .catch((/** @type {Error} */ { name }) => name);
    if (signal.aborted) return;
    excuse({ sender: name, why: error === "NotFoundError" ? "no-camera" : "refused" });
    if (error === "NotFoundError" || error === "NotAllowedError") {
      running = null;
      return report(error === "NotFoundError" ? "missing" : tapped ? "banned" : "asleep");
    }
    await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN));
  }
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
  const otherLens = message(OTHER_LENS, () => (forget(), otherLens.remove()));
  try {
    await new Promise((end) => {
      if (signal.aborted) return end(null);
      signal.addEventListener("abort", end);
      track.onended = track.onmute = end;
      send(video, name, filming.signal, listener());
      stream = opened;
      wake(); // a page that is filming needs no tap to speak, and one on a stand gets none
      report(null);
      if (remembered() && chosen()?.id !== lensOf(opened).id) find("#messages").append(otherLens);
      refresh();
    });
  } finally {
    filming.abort();
    track.stop();
    video.remove();
    slow.remove();
    otherLens.remove();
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
    else if (!slow.isConnected) {
      slow.replaceChildren(
        icon("clock"),
        h("p", t("The computer is busy. Leave each flip until I call it.")),
      );
      find("#messages").append(slow);
    }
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
