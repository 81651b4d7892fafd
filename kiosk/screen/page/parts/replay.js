// A flip and its gathering, picture by picture, with each card and each arm marked by its player's animal.

import { address, get } from "../api.js";
import { h, redraw, svg } from "../dom.js";
import { inContext, LOCALE, t } from "../words.js";
import { cardName, use } from "./art.js";
import { button } from "./controls.js";

const A_PICTURE = 350; // milliseconds: about half the real speed
const ROOM = 0.9; // card widths round the pictures, for the arms' animals
const TENTHS = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** The flip's photo stands in where there is no replay. @param {Api["Evidence"]} moment @param {Seat[]} seats */
export function evidencePicture({ photo, clip }, seats) {
  if (!photo && !clip) return null;
  const still =
    photo && h("img", { src: address("photos/{name}", { name: photo }), alt: t("What the camera saw") });
  const frame = h(".replay", { hidden: !photo }, still);
  if (clip)
    get("clips/{name}", { name: clip }, { quietly: true }).then((found) => {
      if (!found?.stills) return;
      frame.hidden = false;
      redraw(frame, player(found, seats));
    });
  return frame;
}

/** It opens at the ruling. @param {Api["Clip"]} clip @param {Seat[]} seats */
function player(clip, seats) {
  const last = clip.stills.length - 1;
  const [picture, told] = [h(".still"), h("small.quiet")];
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": t("Moment in the replay") });
  let timer = 0;

  /** @param {number} place */
  function show(place) {
    slider.valueAsNumber = Math.max(0, Math.min(last, place));
    const still = clip.stills[slider.valueAsNumber];
    const seconds = TENTHS.format(Math.abs(still.seconds));
    const when =
      still.seconds < 0
        ? t("{seconds} s before I spoke", { seconds })
        : t("{seconds} s after I spoke", { seconds });
    const unseen = still.cards.filter((card) => !card.by_hand).length > 0 && [
      " · ",
      t("dotted: I went by place, not hand"),
    ];
    redraw(picture, marked(clip, still, seats));
    redraw(told, still.seconds ? when : t("When I spoke"), unseen);
    slider.setAttribute("aria-valuetext", told.textContent ?? "");
  }

  /** @param {number} by */
  function step(by) {
    clearInterval(timer);
    show(slider.valueAsNumber + by);
  }

  function play() {
    step(-last);
    timer = setInterval(() => {
      if (slider.valueAsNumber === last || !slider.isConnected) clearInterval(timer);
      else show(slider.valueAsNumber + 1);
    }, A_PICTURE);
  }

  slider.oninput = () => step(0);
  show(clip.stills.findIndex((still) => still.seconds >= 0));
  const steps = h(
    ".row",
    button("play", inContext("play the pictures", "Replay"), play, ".round.repeats"),
    button("back", t("Step back"), () => step(-1), ".round.repeats"),
    h("label.slider", slider),
    button("next", t("Step on"), () => step(1), ".round.repeats"),
  );
  return [picture, told, steps];
}

/** @param {Api["Clip"]} clip @param {Api["Still"]} still @param {Seat[]} seats */
function marked({ size: [width, height], card_width: unit }, { jpeg, arms, cards }, seats) {
  const room = ROOM * unit;
  const badge = (/** @type {number} */ seat, /** @type {number[]} */ [x, y], /** @type {number} */ size) =>
    use(seats[seat - 1].mascot, x, y, size * unit);
  const inView = (/** @type {number[]} */ [x, y], by = room / 2) =>
    -by <= x && x <= width + by && -by <= y && y <= height + by;

  /** Its animal is where it comes into view. @param {Api["ArmMark"]} arm */
  function arm({ seat, root, tip }) {
    const along = (/** @type {number} */ part) => root.map((from, axis) => from + (tip[axis] - from) * part);
    const entry = Array.from({ length: 41 }, (_, part) => along(part / 40)).find((point) => inView(point));
    if (!entry) return null;
    const line = svg("line", {
      x1: entry[0],
      y1: entry[1],
      x2: tip[0],
      y2: tip[1],
      "stroke-width": unit / 9,
    });
    return svg(`g.arm.seat-${seat}`, line, seat && badge(seat, entry, 0.9));
  }

  /** @param {Api["CardMark"]} card */
  function ring({ seat, at: [x, y], by_hand }) {
    const circle = svg("circle", { cx: x, cy: y, r: 0.9 * unit, "stroke-width": unit / 14, pathLength: 60 });
    return svg(
      `g.ring.seat-${seat}${by_hand ? "" : ".by-place"}`,
      circle,
      badge(seat, [x, y - 1.05 * unit], 0.65),
    );
  }

  const named = cards.map(({ seat, card }) =>
    card
      ? t("{who}: {card}", { who: seats[seat - 1].name, card: cardName(card) })
      : t("{who}: unread", { who: seats[seat - 1].name }),
  );
  const reaching = arms.map(({ seat }) =>
    seat ? t("{who}'s hand", { who: seats[seat - 1].name }) : t("Somebody's hand"),
  );
  const attributes = {
    viewBox: `${-room} ${-room} ${width + 2 * room} ${height + 2 * room}`,
    role: "img",
    "aria-label": [t("What the camera saw"), ...named, ...reaching].join(". "),
  };
  const photo = svg("image", { href: `data:image/jpeg;base64,${jpeg}`, width, height });
  return svg("svg", attributes, photo, arms.map(arm), cards.map(ring));
}
