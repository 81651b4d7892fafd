// The ways to get a camera, or to do without one.

import { post } from "../api.js";
import { isOnTheComputer, isTheCamera } from "../device.js";
import { h } from "../dom.js";
import { beTheCamera, canBeTheCamera } from "../eye/lens.js";
import { IS_A_TABLET } from "../hosted.js";
import { live } from "../view.js";
import { button, go } from "./controls.js";
import { isWaiting, pairAPhone, useThisTablet } from "./pairing.js";

/** @param {() => unknown} [onStream] */
export const usePhone = (look = "", onStream) =>
  !IS_A_TABLET && button("phone", "Use a phone", () => pairAPhone(onStream), look);

export function useThisBrowser(look = "") {
  if (IS_A_TABLET)
    return button("camera", "Use the camera", async () => (await useThisTablet()) && go("aim"), look);
  const label = isOnTheComputer() ? "Use the browser's camera" : "Use this device";
  return canBeTheCamera() && button("camera", label, async () => (await beTheCamera()) && go("aim"), look);
}

/** For a phone whose table has no picture, while another device or none is meant to give it. */
export function offerThisDevice() {
  return live(
    h("span"),
    ({ camera }) => !isOnTheComputer() && !isTheCamera() && (camera.kind === "none" || isWaiting()),
    (offered) => offered && canBeTheCamera() && button("camera", "Use this device", beTheCamera),
  );
}

/** @param {string} onwards */
export function useTaps(onwards, look = "") {
  return button("hand", "Play with no camera", async () => (await post("camera/none")) && go(onwards), look);
}
