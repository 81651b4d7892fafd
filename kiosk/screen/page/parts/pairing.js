// The code that makes a phone the camera, and the warning that its browser will show first.

import { get, post, whileShown } from "../api.js";
import { h } from "../dom.js";
import { beTheCamera } from "../eye/lens.js";
import { IS_A_TABLET } from "../hosted.js";
import { live, view } from "../view.js";
import { inContext, t } from "../words.js";
import { icon } from "./art.js";
import { button, choice, go } from "./controls.js";
import { dialog } from "./dialog.js";

const LOOK_EVERY = 2000;
const MOVED = "moved";
const TITLE = t("Use a phone as the camera");
const WARNS = t("It warns you, since the table made its own certificate. Chrome does so every week. Tap on:");
/** @type {[browser: string, warning: string, taps: string[]][]} */
const WARNINGS = [
  [
    "Safari", // english
    inContext("Safari's own words", "This Connection Is Not Private"),
    [
      inContext("Safari's own words", "Show Details"),
      inContext("Safari's own words", "visit this website"),
      inContext("Safari's own words", "Visit Website"),
    ],
  ],
  [
    "Chrome", // english
    inContext("Chrome's own words", "Your connection is not private"),
    [inContext("Chrome's own words", "Advanced"), inContext("Chrome's own words", "Proceed to…")],
  ],
];

/** `onStream` follows a camera app's address being taken. @param {() => unknown} [onStream] @param {string} [address] */
export async function pairAPhone(onStream, address) {
  if (IS_A_TABLET) return void (await useThisTablet());
  const pairing = await post("camera/pair", { address });
  if (!pairing) return;
  const before = sendingPhone();
  const next = await dialog(TITLE, (/** @type {(next: string) => void} */ close) => [
    howToJoin(pairing, t("Allow the camera.")),
    otherAddresses(pairing, close),
    untilMoved(pairing, close),
    h(
      ".bottom",
      button("dials", t("I use a camera app"), () => close("app"), ".plain"),
    ),
    live(
      h("span"),
      () => ![null, before].includes(sendingPhone()),
      (joined) => void (joined && close("joined")),
    ),
  ]);
  if (next === "joined") go("aim");
  else if (next === "app") (await askForStream()) && onStream?.();
  else if (next) await pairAPhone(onStream, next === MOVED ? undefined : next);
}

/** The code by which a phone opens this page. @param {string} caution @param {string} [address] */
export async function letAPhoneJoin(caution, address) {
  const joining = await post("phones/let-in", { address });
  if (!joining) return;
  const chosen = await dialog(t("Join with a phone"), (/** @type {(address: string) => void} */ close) => [
    howToJoin(joining, caution),
    otherAddresses(joining, close),
    untilMoved(joining, close),
  ]);
  if (chosen) await letAPhoneJoin(caution, chosen === MOVED ? undefined : chosen);
}

/**
 * A code that is on show is out of date once its address has given way to a new one.
 * @param {Api["Joining"]} joining @param {(next: string) => void} close
 */
function untilMoved({ address, addresses }, close) {
  const watcher = h("span", { hidden: true });
  whileShown(watcher, LOOK_EVERY, async () => {
    const now = (await get("phones/addresses", {}, { quietly: true })) ?? [];
    if (!now.some((one) => one === address) && now.some((one) => !addresses.includes(one))) close(MOVED);
  });
  return watcher;
}

/** @param {Api["Joining"]} joining @param {string} lastStep */
function howToJoin({ code, link, warns }, lastStep) {
  return h(
    ".pairing",
    h(".stacked", h("img", { src: code, alt: t("A QR code of the address below") }), h("code", link)),
    h(
      "ol.steps",
      h("li", t("Scan this with a phone or tablet on your Wi-Fi.")),
      warns && h("li", h("div", WARNS, warnings())),
      h("li", lastStep),
    ),
  );
}

/** A tablet is its own phone. It needs the secure page for that, and the joining page leads there. */
export async function useThisTablet() {
  if (location.protocol === "https:") return beTheCamera();
  location.assign("join");
  return false;
}

/** @param {Api["Joining"]} joining @param {(address: string) => void} onChoose */
function otherAddresses({ address, addresses }, onChoose) {
  /** @type {[string, string][]} */
  const options = addresses.map((one) => [one, one]);
  return options.length > 1 && choice(t("If the phone cannot reach it, try"), options, address, onChoose);
}

function sendingPhone() {
  return view.camera.kind === "phone" && !isWaiting() ? view.camera.sender : null;
}

/** For a page's camera, which comes back by itself once somebody has opened that page. */
export const isWaiting = () => ["offline", "hidden", "refused"].includes(view.table.sight);

export function warnings() {
  return h(
    ".warnings",
    WARNINGS.map(([browser, warning, taps]) =>
      h(
        "figure",
        h("figcaption", browser),
        h(
          ".sketched",
          icon("warn"),
          h("b", warning),
          taps.map((tap, index) => h("span", `${index + 1}. ${tap}`)),
        ),
      ),
    ),
  );
}

function askForStream() {
  return dialog(t("Use a camera app"), (close) => {
    const field = h("input.field", {
      type: "url",
      required: true,
      autofocus: true,
      placeholder: t("e.g. {address}", { address: "http://192.168.1.20:8080/video" }),
    });
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (await post("camera", { name: field.value })) close(true);
    };
    return h(
      "form.stacked",
      { onsubmit },
      h("p", t("Put the phone on this Wi-Fi, and start an app that streams its camera as MJPEG.")),
      h("label", h("b", t("The address of its video")), field),
      h(".bottom", h("button.button.gold", icon("tick"), t("Connect"))),
    );
  });
}
