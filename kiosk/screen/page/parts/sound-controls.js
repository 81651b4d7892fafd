import { post } from "../api.js";
import { fillTheScreen } from "../device.js";
import { h } from "../dom.js";
import { howToAddAVoice } from "../sound/adding-a-voice.js";
import { hasAVoice, isAudible, isBlocked, isWanted, playTune, want } from "../sound/speaker.js";
import { live, view } from "../view.js";
import { t } from "../words.js";
import { button, choice, link, toggle } from "./controls.js";
import { dialog } from "./dialog.js";
import { languageSwitch } from "./language.js";

/** @returns {[View["preferences"]["voice"], string][]} */
const voices = () => [
  ["everything", t("Every flip")],
  ["wars", t("Wars and endings only")],
  ["off", t("No voice")],
];

/** The two buttons in every screen's corner. The first shows when the page is silent. */
export function corner() {
  const sound = live(
    h("span"),
    () => [isAudible(), isWanted() && isBlocked()],
    ([audible, blocked]) =>
      blocked
        ? button("mute", t("Tap for sound"), () => {}, ".for-sound")
        : button(audible ? "sound" : "mute", audible ? t("Sound") : t("Sound is off"), openSound, ".round"),
  );
  const grow = button(
    "grow",
    t("Full screen"),
    () => fillTheScreen(!document.fullscreenElement),
    ".round.roomy",
  );
  const table = live(
    h("b.table-number"),
    ({ tableNumber }) => tableNumber,
    (number) => number && t("Table {number}", { number }),
  );
  return h(".corner", table, sound, document.fullscreenEnabled && grow);
}

export function soundControls() {
  const { volume, voice, count_in, guess_first } = view.preferences;
  const prefer =
    (/** @type {keyof View["preferences"]} */ key) => (/** @type {string | number | boolean} */ value) =>
      post("preferences", { [key]: value });
  const onchange = async (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    if ((await prefer("volume")(target.valueAsNumber)) && isWanted())
      setTimeout(() => playTune("question"), 150);
  };
  return [
    live(
      h("p.quiet"),
      () => hasAVoice(),
      (has, element) => {
        element.hidden = has;
        return !has && howToAddAVoice();
      },
    ),
    h(
      "label.slider",
      h("b", t("Volume")),
      h("input", { type: "range", min: 0, max: 100, step: 10, value: volume, onchange }),
    ),
    choice(t("The voice calls"), voices(), voice, prefer("voice")),
    toggle(t("Count us in"), t("One, two, three, flip!"), count_in, prefer("count_in")),
    toggle(
      t("We say who wins first"),
      t("The table waits for the children's guess."),
      guess_first,
      prefer("guess_first"),
    ),
    toggle(t("Sound on this device"), null, isWanted(), want),
  ];
}

function openSound() {
  dialog(t("Sound and learning"), () => [
    h(".stacked", soundControls()),
    h(".bottom", languageSwitch(""), link("lock", t("Grown-ups"), "#grown-ups")),
  ]);
}
