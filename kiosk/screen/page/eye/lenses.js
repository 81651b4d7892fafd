// Which of this device's cameras to open. A browser names them only once it has been allowed one.

import { t } from "../words.js";

const KEY = "lens";
const SIZE = { width: 1280, height: 720 };
const REAR = /\b(back|rear)\b/i;
const BUILT_IN = /front|facetime|integrated|internal|built-in|user.facing|\bIR\b/i;
const USB = /\s*\([\da-f]{4}:[\da-f]{4}\)$/; // as Chrome ends a USB camera's name

/** @typedef {{ id: string, label: string, facing?: string }} Lens */

/** As they were last listed. @type {Lens[]} */
export let lenses = [];

export async function listLenses() {
  const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
  const cameras = /** @type {InputDeviceInfo[]} */ (devices.filter(({ kind }) => kind === "videoinput"));
  return (lenses = cameras.map((one) => ({
    id: one.deviceId,
    label: one.label,
    facing: one.getCapabilities?.().facingMode?.[0],
  })));
}

/** @param {Lens} lens */
export function remember({ id, label }) {
  localStorage.setItem(KEY, JSON.stringify({ id, label }));
}

export const forget = () => localStorage.removeItem(KEY);

/** @returns {Lens | null} */
export const remembered = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** The remembered lens, if it is here. Safari changes the ids from time to time. */
export function chosen() {
  const { id, label } = remembered() ?? {};
  return lenses.find((one) => one.id === id) ?? lenses.find((one) => label && one.label === label);
}

/** @param {Lens} lens */
export const nameOf = (lens) =>
  lens.label.replace(USB, "") || t("Camera {number}", { number: lenses.indexOf(lens) + 1 });

/** @param {Lens} lens */
export const isRear = ({ facing, label }) => facing === "environment" || REAR.test(label);

/** @param {MediaStream} stream @returns {Lens} */
export function lensOf(stream) {
  const [track] = stream.getVideoTracks();
  const { deviceId = "", facingMode } = track.getSettings();
  return { id: deviceId, label: track.label, facing: facingMode };
}

/** It asks the browser before it waits for anything, since Safari must see that a tap is the cause. */
export async function openLens() {
  const first = await open(remembered()?.id); // only a wish, so that a stale id does not waste the tap
  await listLenses();
  const opened = lensOf(first);
  const best = chosen() ?? likeliest(opened);
  if (chosen() || (!remembered() && lenses.length > 1)) remember(best);
  if (best.id === opened.id) return first;
  first.getTracks().forEach((track) => track.stop()); // a phone opens one lens at a time
  return open({ exact: best.id });
}

/**
 * Or else any other, unless cameras are not allowed.
 * @param {ConstrainDOMString} [deviceId] @returns {Promise<MediaStream>}
 */
async function open(deviceId) {
  const which = deviceId ? { deviceId } : { facingMode: "environment" };
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
  } catch (error) {
    if (!deviceId || /** @type {Error} */ (error).name === "NotAllowedError") throw error;
    return open();
  }
}

/** The main rear lens, or a webcam in place of the camera that looks at whoever reads the screen. @param {Lens} opened */
function likeliest(opened) {
  // In any language the main one has the plainest name: "Back Camera", or "camera2 0, facing back".
  const [main] = lenses
    .filter(isRear)
    .sort((one, other) => one.label.length - other.label.length || one.label.localeCompare(other.label));
  const webcam = isBuiltIn(opened) && lenses.find((one) => USB.test(one.label) && !isBuiltIn(one));
  return webcam || main || opened;
}

/** @param {Lens} lens */
const isBuiltIn = (lens) => Boolean(lens.facing) || isRear(lens) || BUILT_IN.test(lens.label);
