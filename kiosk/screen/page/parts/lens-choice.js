// For the device that is the camera: which of its lenses looks at the table, or that none can.

import { h } from "../dom.js";
import { changeLens, stream } from "../eye/lens.js";
import { isRear, lenses, lensOf, nameOf } from "../eye/lenses.js";
import { IS_A_TABLET } from "../hosted.js";
import { live } from "../view.js";
import { t } from "../words.js";
import { icon } from "./art.js";
import { choice } from "./controls.js";
import { useTaps } from "./ways-to-see.js";

const oneCamera = () =>
  t("One camera cannot look down while you read its screen. Plug in a webcam, or play by taps.");

export function lensChoice() {
  const offered = live(
    h(".advice.lens-choice"),
    () => stream && lenses.length > 1 && [lenses, lensOf(stream).id],
    (several) => {
      if (!several) return null;
      const [all, inUse] = several;
      /** @type {[(typeof all)[number], string][]} */
      const options = all.map((lens) => [lens, nameOf(lens)]);
      const opened = all.find(({ id }) => id === inUse);
      return choice(t("Which camera looks down?"), options, opened, changeLens, ".lenses");
    },
  );
  return [offered, oneCameraAdvice()];
}

/** Any other laptop may tilt its lid, since the table can be played by ear there, or has a second screen. */
export function oneCameraAdvice() {
  const mustBeRead = IS_A_TABLET || /\bCrOS\b/.test(navigator.userAgent);
  return live(
    h(".advice"),
    () => mustBeRead && stream && lenses.length === 1 && !isRear(lensOf(stream)),
    (facesThem) => facesThem && [h("p.warn", icon("warn"), oneCamera()), useTaps("")],
  );
}
