// The class's wars per flip as its games add up, beside what chance expects.

import { h, svg } from "../dom.js";
import { many } from "./words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 300, 52, 130, 14, 46];

const oneIn = (share) => `1 in ${Number((1 / share).toFixed(1))}`;

export function warsChart({ totals, chance }) {
  if (totals.length === 0) {
    return h("p.quiet", `Chance says that ${oneIn(chance)} flips is a war. Play a round, and see.`);
  }
  const [flips, wars, expected] = totals.at(-1);
  const share = expected / flips;
  const top = Math.ceil(Math.max(2 * share, ...totals.map(([n, w]) => w / n)) / 0.05) * 0.05;
  const x = (n) => LEFT + (n / flips) * (WIDTH - LEFT - RIGHT);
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
  const summary = `${many(wars, "war")} in ${many(flips, "flip")}. Chance expects ${expected.toFixed(1)}, which is ${oneIn(share)}.`;
  const chart = svg(
    "svg.wars",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    svg("polygon.luck", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("path.axes", { d: `M${LEFT} ${TOP}V${y(0)}H${x(flips)}` }),
    [0, top / 2, top].map((rate) =>
      label("up", LEFT - 6, y(rate) + 5, `${Number((100 * rate).toFixed(1))}%`),
    ),
    [0, Math.round(flips / 2), flips].map((n) => label("along", x(n), y(0) + 19, n)),
    label("along", x(flips / 2), HEIGHT - 5, "Flips so far, game by game"),
    svg("path.chance", { d: `M${LEFT} ${theirs}H${x(flips)}` }),
    svg("polyline.ours", { points: points.join(" ") }),
    points.slice(-60).map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })),
    label("us", x(flips) + 9, ours + 5 - apart, `Us: ${wars ? oneIn(wars / flips) : "none"}`),
    label("them", x(flips) + 9, theirs + 5 + apart, `Chance: ${oneIn(share)}`),
  );
  const note =
    "About 19 classes in 20 end inside the pale band. Trios are left out: three cards tie more often.";
  return [h("p", h("b", summary)), chart, h("p.quiet", note)];
}
