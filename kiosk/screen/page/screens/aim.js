// Aiming the camera. The advice is spoken too, since whoever holds the camera may not see a screen.

import { address } from "../api.js";
import { isTheCamera } from "../device.js";
import { h, redraw, svg } from "../dom.js";
import { IS_A_TABLET } from "../hosted.js";
import { camera } from "../parts/camera.js";
import { button, choice, link, numbered, page, scrolling } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { lensChoice } from "../parts/lens-choice.js";
import { corner } from "../parts/sound-controls.js";
import { offerThisDevice } from "../parts/ways-to-see.js";
import { canSpeak, hurry, say } from "../sound/voice.js";
import { live, view } from "../view.js";
import { around, inContext, plural, t } from "../words.js";
import { finishSetUp } from "./set-up-deck.js";
import { advisor, surveyor } from "./set-up-places.js";

const PHONE = t("Lay the phone face up on its stand, about 50 cm up, with its camera looking down.");
const SCORE_HERE = t("This screen keeps the score, so put it where the players can see it.");
const SCORE_THERE = t("Nobody can read it up there, so follow the score on the computer or a second device.");
const STREAM = t("Keep its camera app open, and the phone charging.");
const TABLET = t("Lean the tablet back on a tall box, so that its rear camera looks down at the cards.");
// Nothing tells a webcam from the camera in a lid.
const WEBCAM = t("A webcam: fix it about 50 cm above the table, looking straight down.");
const LID = t(
  "No webcam? Stand the laptop on some books, and tilt its lid forwards until it sees the table.",
);

export function aim() {
  const [advice, clear, speak] = [advisor(), clearTable(), speaker()];
  const settling = view.stage === "idle" && !IS_A_TABLET;
  let seats = view.seats.length;
  const survey = surveyor(
    () => seats,
    (seen) => {
      const fine = [[seen.clear ? "tick" : "eye", seen.spoken?.text ?? ""]];
      if (!advice.show(seen.advice.length > 0 ? seen.advice.map((text) => ["warn", text]) : fine)) return;
      clear.show(seen.clear);
      speak(seen);
    },
  );
  const how = live(h(".side"), howToMount, (lines) => lines.map((text) => h("p", text)));
  const players = settling && choice(t("Players"), numbered(2, 3, 4), seats, (number) => (seats = number));
  const onwards = settling ? "choose" : "";
  return page(
    { title: t("Can I see the table?"), back: "#camera", extra: corner() },
    h(
      ".beside",
      camera({}, clear.outline, survey),
      scrolling(
        t("Advice"),
        ".side",
        lensChoice(),
        advice.element,
        clear.words,
        how,
        offerThisDevice(),
        players,
      ),
    ),
    !IS_A_TABLET && button("phone", t("Make a stand"), offerStand),
    link("book", t("My deck"), "#deck"),
    button(
      onwards ? "play" : "tick",
      onwards ? t("New game") : t("Done"),
      () => finishSetUp(onwards),
      ".gold",
    ),
  );
}

function howToMount() {
  const { kind, stream } = view.camera;
  if (kind === "none" || kind === "film") return [];
  if (IS_A_TABLET) return [TABLET];
  if (stream) return [PHONE, STREAM, SCORE_HERE];
  return kind === "phone" ? [PHONE, isTheCamera() ? SCORE_THERE : SCORE_HERE] : [WEBCAM, LID];
}

/** The patch that was measured: drawn on the picture, and in words. */
function clearTable() {
  const outline = svg("svg.overlay", {
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  const words = h("p", { hidden: true });
  /** @param {Api["ClearTable"] | null} clear */
  const show = (clear) => {
    words.hidden = !clear;
    if (!clear) return redraw(outline);
    const [[width, n], [across, down]] = [clear.size, clear.needs];
    const size = h("b", plural("{width} by {n} card width", "{width} by {n} card widths", { width, n }));
    redraw(
      words,
      around(t("Clear table: {size}. A war needs {across} by {down}.", { across, down }), { size }),
    );
    redraw(
      outline,
      svg("polygon", {
        points: clear.corners.join(" "),
        fill: "none",
        stroke: clear.fits ? "var(--gold)" : "var(--cream)",
        "stroke-width": 5,
        "stroke-dasharray": clear.fits ? null : "12 8",
        "vector-effect": "non-scaling-stroke",
      }),
    );
  };
  return { outline, words, show };
}

/** Says each thing once. "Higher" is said again if the camera has moved, and still not far enough. */
function speaker() {
  let [said, across] = ["", 0];
  return (/** @type {Api["Survey"]} */ { spoken, advice, clear }) => {
    const moved = advice.length > 0 && clear && Math.abs(clear.size[0] - across) > 1;
    if (!spoken || !canSpeak() || (spoken.text === said && !moved)) return;
    hurry();
    say(spoken);
    [said, across] = [spoken.text, clear?.size[0] ?? 0];
  };
}

function offerStand() {
  /** @param {Api["Paper"]} paper @param {string} label */
  const sheets = (paper, label) => link("save", label, address("stand.pdf", { paper }));
  return dialog(t("Make a stand"), () => [
    h(
      "p",
      t(
        "You need a box 40 to 55 cm long, scissors, tape and four tins of food. Print the steps and the template.",
      ),
    ),
    h(".bottom", sheets("a4", "A4"), sheets("letter", inContext("paper size", "Letter"))),
  ]);
}
