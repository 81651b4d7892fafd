// What must be seen whatever the screen: a refusal, a notice from the journal, a table that has gone.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "./art.js";
import { button } from "./controls.js";

const SHOWN_FOR = 8000;
const area = document.querySelector("#messages");
const lost = message("The table has stopped. Start wartable again, and the game will carry on from here.");
let complaint = null;
let notice = null;

export function complain(text) {
  complaint?.remove();
  const shown = (complaint = message(text, () => shown.remove()));
  // An open dialog hides everything that is outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? area).append(shown);
  setTimeout(() => shown.remove(), SHOWN_FOR);
}

export function showNotices(texts) {
  if (texts.length === 0) {
    notice?.remove();
    notice = null;
  } else if (!notice) {
    area.append((notice = message(texts.join(" "), () => post("notices/read"))));
  }
}

export function setLost(isLost) {
  document.querySelector("main").inert = isLost;
  if (!isLost) lost.remove();
  else if (!lost.isConnected) area.append(lost);
}

function message(text, dismiss) {
  return h(
    ".message",
    { role: "alert" },
    icon("warn"),
    h("p", text),
    dismiss && button("cross", "Dismiss", dismiss, ".round"),
  );
}
