// Which real cards go to whom, in words, pictures and voice. It stays until somebody taps Done.

import { act } from "../api.js";
import { h } from "../dom.js";
import { button, page, scrolling } from "../parts/controls.js";
import { stepPicture } from "../parts/moves.js";
import { readAloud } from "../parts/reading.js";
import { live, view } from "../view.js";
import { t } from "../words.js";

export function remedy() {
  /** @type {[Api["Line"], Element][]} */
  let spoken = [];
  const read = () => readAloud(spoken);
  const steps = live(
    scrolling(t("The cards to move"), ".remedy"),
    ({ remedy }) => remedy,
    (remedy) => {
      if (!remedy) return null;
      spoken = remedy.steps.map((step) => [step.line, h("li", stepPicture(step), h("p", step.line.text))]);
      const list = h(
        "ol.steps",
        spoken.map(([, item]) => item),
      );
      const note = remedy.note && h("p.quiet", remedy.note.text);
      if (remedy.note && note) spoken.unshift([remedy.note, note]);
      setTimeout(read);
      return [note, list];
    },
  );
  return page(
    { title: t("Let's put it right"), back: view.remedy?.decided ? undefined : () => act("back") },
    steps,
    button("sound", t("Read it again"), read),
    // The style sheet shows one of these two, so that Done waits until the last step is in view.
    button(
      "next",
      t("Next steps"),
      () => steps.scrollBy({ top: 0.8 * steps.clientHeight }),
      ".gold.large.further",
    ),
    button("tick", t("Done"), () => act("done"), ".gold.large.done"),
  );
}
