// The ways to get a camera, or to do without one.

import { act, command, post } from "../api.js";
import { isOnTheComputer, isTheCamera } from "../device.js";
import { h } from "../dom.js";
import { beTheCamera, canBeTheCamera, trouble, turnOn } from "../eye/lens.js";
import { IS_A_TABLET } from "../hosted.js";
import { live, view } from "../view.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { goAfter } from "./onwards.js";
import { isWaiting, pairAPhone, useThisTablet } from "./pairing.js";

/** @param {() => unknown} [onStream] */
export const usePhone = (look = "", onStream) =>
  !IS_A_TABLET && button("phone", t("Use a phone"), () => pairAPhone(onStream), look);

export function useThisBrowser(look = "") {
  if (IS_A_TABLET) return button("camera", t("Use the camera"), () => goAfter(useThisTablet, "aim"), look);
  const label = isOnTheComputer() ? t("Use the browser's camera") : t("Use this device");
  return canBeTheCamera() && button("camera", label, () => goAfter(beTheCamera, "aim"), look);
}

/** For a phone whose table has no picture, while another device or none is meant to give it. */
export function offerThisDevice() {
  return live(
    h("span"),
    ({ camera }) => [
      isBack(),
      !isOnTheComputer() && !isTheCamera() && (camera.kind === "none" || isWaiting()),
    ],
    ([back, offered]) =>
      back ? useAgain() : offered && canBeTheCamera() && button("camera", t("Use this device"), beTheCamera),
  );
}

/** In a game that is being played on by taps. */
export function offerTheCamera() {
  return live(h(".camera-back"), isBack, (back) => back && useAgain());
}

const isBack = () => view.camera.isBack || (view.camera.aside !== null && trouble === "asleep");

function useAgain() {
  const back = () => {
    if (trouble) turnOn();
    return command("camera/back");
  };
  return button("camera", t("Use the camera again"), back, ".cream");
}

/** For this game alone. A pause ends too. */
export async function playOnByTaps() {
  await goAfter(async () => (await command("camera/aside")) && (!view.game?.paused || act("start")), "");
}

/** @param {string} onwards */
export function useTaps(onwards, look = "") {
  return button("hand", t("Play with no camera"), () => goAfter(() => post("camera/none"), onwards), look);
}
