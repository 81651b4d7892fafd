// Reads a screen aloud, and marks each part as it is read.

import { hush, say } from "../sound/voice.js";

/** It stops when the screen goes. @param {[Api["Line"], Element][]} parts */
export function readAloud(parts) {
  if (!parts.some(([, element]) => element.isConnected)) return; // or it would hush the next screen
  hush();
  parts.forEach(async ([line, element]) => {
    const onStart = () => {
      element.setAttribute("aria-current", "true");
      element.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    await say(line, { onStart, whole: true, stillHolds: () => element.isConnected });
    element.removeAttribute("aria-current");
  });
}
