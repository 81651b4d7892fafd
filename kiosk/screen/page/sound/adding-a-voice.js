// Tells a grown-up why this device is not speaking, and where its voices are.

import { t } from "../words.js";

/** By the browser's own description. An Android's has Linux in it too. @returns {[RegExp, string][]} */
const ways = () => [
  [/iPhone|iPad|Macintosh/, t("To add one, open Settings, then Accessibility, then Spoken Content.")],
  [/Android|CrOS/, t("To add one, open Settings, then Accessibility, then Text-to-speech.")],
  [/Windows/, t("To add one, open Settings, then Time & language, then Speech.")],
  // Firefox does not count these voices as local.
  [/Linux/, t("To add one, install speech-dispatcher, and start Chromium with --enable-speech-dispatcher.")],
  [/^/, t("To add one, look for text-to-speech in its settings.")],
];

export function howToAddAVoice() {
  const [, way] = ways().find(([device]) => device.test(navigator.userAgent)) ?? [];
  return `${t("This device has no voice for this language.")} ${way}`;
}
