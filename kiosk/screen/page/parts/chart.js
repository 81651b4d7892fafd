// Who led, flip by flip. `points` are [flip, counts].

import { svg } from "../dom.js";
import { inContext, plural, t } from "../words.js";
import { use } from "./art.js";

/** @typedef {Api["Past"]["leads"][number]} Points */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 170, 52, 384, 16, 138];

/** @param {Points} points @param {Seat[]} seats */
export function chart(points, seats) {
  const flips = points[points.length - 1][0];
  const x = (/** @type {number} */ flip) => LEFT + ((RIGHT - LEFT) * flip) / Math.max(1, flips);
  const [label, drawing] = seats.length === 2 ? lead(points, seats, x) : race(points, seats, x);
  const axis = svg("text.end", { x: RIGHT, y: HEIGHT - 6 }, plural("{n} flip", "{n} flips", { n: flips }));
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    drawing,
    svg("text", { x: LEFT, y: HEIGHT - 6 }, inContext("a chart's axis", "Start")),
    axis,
  );
}

/**
 * One line, which is on a player's side of the middle while they lead.
 * @param {Points} points @param {Seat[]} seats @param {(flip: number) => number} x
 * @returns {[label: string, drawing: Child]}
 */
function lead(points, seats, x) {
  const leads = points.map(([flip, [first, second]]) => [flip, first - second]);
  const best = [1, -1].map((side) => Math.max(0, ...leads.map(([, by]) => side * by)));
  const middle = (TOP + BOTTOM) / 2;
  const y = (/** @type {number} */ by) => middle - ((middle - TOP) * by) / Math.max(4, ...best);
  const line = leads.map(([flip, by]) => `${x(flip)},${y(by)}`).join(" ");
  const halves = seats.map((seat, index) => {
    const box = { x: 0, y: index * middle, width: WIDTH, height: middle };
    const area = svg("polygon", { points: `${line} ${x(leads[leads.length - 1][0])},${middle}` });
    const half = svg(
      `svg.seat-${index + 1}`,
      { ...box, viewBox: Object.values(box).join(" ") },
      area,
      svg("polyline", { points: line }),
    );
    const [flip, by] = leads.find(([, by]) => (index ? -by : by) === best[index]) ?? [0, 0];
    const beside = { x: x(flip), y: y(by) + (index ? 15 : -5) };
    const peak = by !== 0 && svg("text.peak", beside, `+${best[index]}`);
    return [half, peak, use(seat.mascot, 22, middle + (index ? 34 : -34), 36)];
  });
  const label = seats
    .map((seat, index) =>
      best[index]
        ? t("{who} led by up to {margin}.", { who: seat.name, margin: best[index] })
        : t("{who} never led.", { who: seat.name }),
    )
    .join(" ");
  return [label, [halves, svg("line", { x1: LEFT, x2: RIGHT, y1: middle, y2: middle })]];
}

/**
 * One line a seat, each with its own dashes and its animal at the end.
 * @param {Points} points @param {Seat[]} seats @param {(flip: number) => number} x
 * @returns {[label: string, drawing: Child]}
 */
function race(points, seats, x) {
  const all = points.flatMap(([, counts]) => counts);
  const [fewest, most] = [Math.min(...all), Math.max(...all)];
  const y = (/** @type {number} */ count) =>
    BOTTOM - ((BOTTOM - TOP) * (count - fewest)) / Math.max(1, most - fewest);
  const [lastFlip, last] = points[points.length - 1];
  const lines = seats.map((seat, index) =>
    svg(
      `g.race.seat-${index + 1}`,
      svg("polyline", { points: points.map(([flip, counts]) => `${x(flip)},${y(counts[index])}`).join(" ") }),
      use(seat.mascot, x(lastFlip) - 12 * index, y(last[index]), 24),
    ),
  );
  const marks = [fewest, most].map((count) => svg("text.end", { x: LEFT - 10, y: y(count) + 5 }, count));
  const counts = seats.map((seat, index) => `${seat.name} ${last[index]}`).join(", ");
  return [t("Cards held, flip by flip. At the end: {counts}.", { counts }), [marks, lines]];
}
