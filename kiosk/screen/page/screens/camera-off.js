// Shown only on the device that is the camera, while its browser gives it none.

import { h } from "../dom.js";
import { trouble, turnOn } from "../eye/lens.js";
import { IS_A_TABLET } from "../hosted.js";
import { button, link, page, scrolling } from "../parts/controls.js";
import { playOnByTaps, usePhone, useTaps } from "../parts/ways-to-see.js";
import { view } from "../view.js";
import { t } from "../words.js";

const words = () => ({
  asleep: [t("The camera is off"), t("If the browser asks, choose Allow.")],
  banned: [
    t("The camera is not allowed"),
    t("A grown-up may be able to allow it, in the browser's settings."),
  ],
  missing: [t("This device has no camera"), t("Plug in a webcam, or choose another way.")],
});

export function cameraOff() {
  const [title, text] = words()[trouble ?? "asleep"];
  // A school's ban will still be there in the next game.
  const forOneGame = ["agreed", "game"].includes(view.stage) && !(IS_A_TABLET && trouble === "banned");
  const taps = (look = "") =>
    forOneGame ? button("hand", t("Play on by taps"), playOnByTaps, look) : useTaps("", look);
  const [best, other] =
    trouble === "asleep"
      ? [button("camera", t("Turn the camera on"), turnOn, ".gold.huge"), taps()]
      : [taps(".gold.huge"), button("again", t("Try again"), turnOn)];
  return page(
    { title },
    scrolling(t("What to do"), ".camera-off", best, h("p", text)),
    other,
    usePhone(),
    !IS_A_TABLET && link("camera", t("Set-up"), "#camera"),
  );
}
