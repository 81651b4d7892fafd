// What must be seen whatever the screen: a refusal, a notice, a recording, a table that has gone.

import { isOnTheComputer } from "../device.js";
import { find, h } from "../dom.js";
import { t } from "../words.js";
import { icon } from "./art.js";
import { button } from "./controls.js";

const SHOWN_FOR = 8000;
const area = find("#messages");
const lostMessage = () =>
  message(
    isOnTheComputer()
      ? t("The table has stopped. Start wartable again, and the game will carry on from here.")
      : t(
          "I can't reach the table. Check the Wi-Fi, and that wartable is running. If this stays, scan its code again.",
        ),
  );
/** @type {HTMLElement | null} */
let lost = null;
/** @type {HTMLElement | null} */
let complaint = null;
/** @type {HTMLElement | null} */
let notice = null;

/** @param {string} text */
export function complain(text) {
  complaint?.remove();
  const shown = (complaint = message(text, clearComplaint));
  // An open dialog hides everything that is outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? area).append(shown);
  setTimeout(() => shown.remove(), SHOWN_FOR);
}

export function clearComplaint() {
  complaint?.remove();
}

/** @param {string[]} texts @param {() => unknown} dismiss */
export function showNotices(texts, dismiss) {
  if (texts.length === 0) {
    notice?.remove();
    notice = null;
  } else if (!notice) {
    area.append((notice = message(texts.join(" "), dismiss)));
  }
}

/** @param {View["recording"]} recording */
export function showRecording(recording) {
  const [bar, words] = [find("#recording"), find("#recording p")];
  bar.hidden = !recording;
  bar.classList.toggle("on", Boolean(recording?.on));
  // A screen reader says it again whenever it is set.
  if (recording && words.textContent !== recording.text) words.textContent = recording.text;
}

/** @param {boolean} isLost */
export function setLost(isLost) {
  find("main").inert = isLost;
  if (!isLost) lost?.remove();
  else if (!lost?.isConnected) area.append((lost = lostMessage()));
}

/** @param {string} text @param {() => unknown} [dismiss] */
export function message(text, dismiss) {
  return h(
    ".message",
    { role: "alert" },
    icon("warn"),
    h("p", text),
    dismiss && button("cross", t("Dismiss"), dismiss, ".round"),
  );
}
