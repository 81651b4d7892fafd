// The class's wars per flip as its games add up, beside what chance expects.

import { h, svg } from "../dom.js";
import { LOCALE, plural, t } from "../words.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [300, 52, 14, 46];
const LETTER = 8; // wide, at most, on average

const tenths = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1, useGrouping: false });
const percent = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1, style: "percent" });
const oneIn = (share) => tenths.format(1 / share);

/** The smaller the `width`, the larger its letters. */
export function warsChart({ totals, chance }, width = 560) {
  if (totals.length === 0) {
    return h(
      "p.quiet",
      t("Chance says that 1 in {odds} flips is a war. Play a round, and see.", { odds: oneIn(chance) }),
    );
  }
  const [flips, wars, expected] = totals.at(-1);
  const share = expected / flips;
  const top = Math.ceil(Math.max(2 * share, ...totals.map(([n, w]) => w / n)) / 0.05) * 0.05;
  const us = wars ? t("Us: 1 in {odds}", { odds: oneIn(wars / flips) }) : t("Us: none");
  const them = t("Chance: 1 in {odds}", { odds: oneIn(share) });
  const right = 9 + LETTER * Math.max(us.length, them.length);
  const x = (n) => LEFT + (n / flips) * (width - LEFT - right);
  const y = (rate) => HEIGHT - BOTTOM - (Math.max(0, Math.min(rate, top)) / top) * (HEIGHT - BOTTOM - TOP);
  // Two standard errors each way: the room that luck has, which narrows as the flips add up.
  const edge = (side) =>
    Array.from({ length: 60 }, (_, step) => {
      const n = (flips * (step + 0.2)) / 59.2;
      return [x(n), y(share + side * 2 * Math.sqrt((share * (1 - share)) / n))];
    });
  const points = totals.map(([n, w]) => [x(n), y(w / n)]);
  const label = (look, across, down, text) => svg(`text.${look}`, { x: across, y: down }, text);
  const [ours, theirs] = [y(wars / flips), y(share)];
  const apart = Math.max(0, 18 - Math.abs(ours - theirs)) * (ours <= theirs ? 0.5 : -0.5);
  const summary = [
    plural("{n} flip so far.", "{n} flips so far.", { n: flips }),
    plural("{n} was a war.", "{n} were wars.", { n: wars }),
    t("Chance expects {wars}, which is 1 in {odds}.", { wars: tenths.format(expected), odds: oneIn(share) }),
  ].join(" ");
  const chart = svg(
    "svg.wars",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": summary },
    svg("polygon.luck", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("path.axes", { d: `M${LEFT} ${TOP}V${y(0)}H${x(flips)}` }),
    [0, top / 2, top].map((rate) => label("up", LEFT - 6, y(rate) + 5, percent.format(rate))),
    [0, Math.round(flips / 2), flips].map((n) => label("along", x(n), y(0) + 19, n)),
    label("along", x(flips / 2), HEIGHT - 5, t("Flips so far, game by game")),
    svg("path.chance", { d: `M${LEFT} ${theirs}H${x(flips)}` }),
    svg("polyline.ours", { points: points.join(" ") }),
    points.slice(-60).map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })),
    label("us", x(flips) + 9, ours + 5 - apart, us),
    label("them", x(flips) + 9, theirs + 5 + apart, them),
  );
  const note = t(
    "About 19 classes in 20 end inside the pale band. Trios are left out: three cards tie more often.",
  );
  return [h("p", h("b", summary)), chart, h("p.quiet", note)];
}
