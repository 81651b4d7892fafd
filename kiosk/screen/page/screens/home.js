import { act, command, post } from "../api.js";
import { fillTheScreen, isOnTheComputer } from "../device.js";
import { h } from "../dom.js";
import { card, mascot } from "../parts/art.js";
import { button, heading, link } from "../parts/controls.js";
import { languageSwitch } from "../parts/language.js";
import { isWaiting, pairAPhone } from "../parts/pairing.js";
import { ANIMALS, namesOf } from "../parts/seats.js";
import { corner } from "../parts/sound-controls.js";
import { usePhone, useTaps, useThisBrowser } from "../parts/ways-to-see.js";
import { live } from "../view.js";
import { t } from "../words.js";

const PURPOSE = t("You play with real cards. I watch, keep the score and settle the arguments.");

export function home() {
  const emblem = h(
    ".emblem",
    { "aria-hidden": "true" },
    mascot(ANIMALS[0]),
    card("KH"),
    card("KS"),
    mascot(ANIMALS[1]),
  );
  const ways = live(
    h(".ways"),
    ({ again, table, camera }) => [again, table.arranged, camera.kind === "none"],
    ([again, arranged, blind]) => {
      if (!arranged && !again) {
        return [
          h("p", blind ? t("I found no camera to watch your cards with.") : PURPOSE),
          blind
            ? [usePhone(".gold.huge"), useThisBrowser(), useTaps("choose")]
            : [link("camera", t("Set up the table"), "#camera", ".gold.huge"), usePhone(".large")],
        ];
      }
      return [
        again && sameAgain(again, ".huge"),
        link(again ? "plus" : "play", t("New game"), "#choose", again ? ".large" : ".gold.huge"),
        button("book", t("Learn to play"), () => act("learn"), ".large"),
      ];
    },
  );
  const more = live(
    h("nav.bottom", { "aria-label": t("More") }),
    (view) => view.film,
    (film) => [
      link("scales", t("Settle an argument"), "#judge", ".plain"),
      link("cup", t("Past games"), "#games", ".plain"),
      !film && link("camera", t("Set-up"), "#camera", ".plain"),
      link("lock", t("Grown-ups"), "#grown-ups", ".plain"),
    ],
  );
  return h(
    ".page.home",
    h(".top", languageSwitch(), classroom(), waiting(), corner()),
    h(".welcome", h(".title", emblem, heading(t("The War table"))), ways),
    more,
  );
}

/** The teacher's page is told this one's port, for its way back. */
function classroom() {
  const open = async () => {
    const opened = await post("classroom");
    if (opened) location.assign(`${opened.url}?start=${location.port || 80}`);
  };
  return live(
    h("span"),
    ({ tableNumber, classroom }) => [isOnTheComputer() && !tableNumber, classroom, isWaiting()],
    ([mayTeach, isOpen, crowded]) =>
      mayTeach &&
      button(
        "star",
        isOpen ? t("Classroom is open") : t("Classroom"),
        open,
        crowded ? ".plain.roomy" : ".plain",
      ),
  );
}

function waiting() {
  return live(
    h("span"),
    ({ camera }) => isWaiting() && camera.kind,
    (kind) =>
      kind === "phone"
        ? button("blind", t("Waiting for the phone"), () => pairAPhone(), ".cream")
        : kind && link("blind", t("Waiting for the camera"), "#camera", ".cream"),
  );
}

/** @param {Api["Again"]} again */
export function sameAgain({ seats, title }, look = "") {
  const label = [t("Same again"), look && h("small", `${namesOf(seats)} · ${title}`)];
  const again = () => {
    fillTheScreen();
    return command("again");
  };
  return button("play", label, again, `.gold${look}`);
}
