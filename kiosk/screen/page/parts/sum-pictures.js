// The pictures that explain a sum. All the seats' are drawn to one scale, so that they can be compared by eye.

import { svg } from "../dom.js";
import { listed, numeral, plural, t } from "../words.js";

/** @typedef {{ width: number, height: number, says: string, parts: Child }} Drawing */
/** @typedef {(terms: number[], everyones: number[][]) => Drawing} Draw */

const CELL = 20;
/** @type {((n: number) => string)[]} */
const PLACES = [
  (n) => plural("{n} one", "{n} ones", { n }),
  (n) => plural("{n} ten", "{n} tens", { n }),
  (n) => plural("{n} hundred", "{n} hundreds", { n }),
];

/** @type {Record<Api["WorkingView"]["picture"], Draw>} */
const DRAW = {
  "ten-frames": tenFrames,
  "take-away": takeAway,
  array,
  blocks,
  bars,
  "number-line": numberLine,
};

/** One for each sum. @param {Api["WorkingView"]} working */
export function pictures({ picture, sums }) {
  const everyones = sums.map((sum) => sum.terms);
  const drawings = everyones.map((terms) => DRAW[picture](terms, everyones));
  const wide = Math.max(...drawings.map((one) => one.width)) + 4;
  const high = Math.max(...drawings.map((one) => one.height)) + 4;
  return drawings.map(({ width, height, says, parts }) => {
    const viewBox = `${(width - wide) / 2} ${(height - high) / 2} ${wide} ${high}`;
    return svg("svg", { viewBox, role: "img", "aria-label": says }, parts);
  });
}

/** @template Part @param {number} many @param {(index: number) => Part} make */
const times = (many, make) => Array.from({ length: many }, (_, index) => make(index));
/** @param {number[]} terms */
const total = (terms) => terms.reduce((sum, term) => sum + term, 0);
/** @param {number} value */
const signed = (value) => `${value}`.replace("-", "−");
/** @param {string} look @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (look, x, y, width, height) => svg(`rect${look}`, { x, y, width, height });
/** @param {Child} text @param {number} x @param {number} y @param {number} size */
const label = (text, x, y, size, look = "") => svg(`text${look}`, { x, y, "font-size": size }, text);

/** One card's counters go on from the last one's, so that making ten can be seen. @type {Draw} */
function tenFrames(terms) {
  const looks = terms.flatMap((term, nth) => times(term, () => `.term-${nth}`));
  const parts = { numbers: listed(terms.map(numeral)), n: total(terms) };
  return {
    ...framed(looks),
    says: plural("{numbers} counter in ten-frames", "{numbers} counters in ten-frames", parts),
  };
}

/** @type {Draw} */
function takeAway([all, taken]) {
  const looks = times(all, (index) => (index < all - taken ? ".term-0" : ".gone"));
  const says = [
    plural("There is {n} counter.", "There are {n} counters.", { n: all }),
    plural("{n} is crossed out.", "{n} are crossed out.", { n: taken }),
  ].join(" ");
  return { ...framed(looks), says };
}

/** @param {string[]} looks One for each counter. */
function framed(looks) {
  const frames = Math.max(1, Math.ceil(looks.length / 10));
  const across = frames > 2 ? 2 : 1;
  const [stepX, stepY] = [5.4 * CELL, 2.4 * CELL];
  const parts = times(10 * frames, (index) => {
    const frame = Math.floor(index / 10);
    const x = (frame % across) * stepX + (index % 5) * CELL;
    const y = Math.floor(frame / across) * stepY + Math.floor((index % 10) / 5) * CELL;
    return [
      box(".cell", x, y, CELL, CELL),
      looks[index] && svg(`circle${looks[index]}`, { cx: x + CELL / 2, cy: y + CELL / 2, r: 0.37 * CELL }),
      looks[index] === ".gone" && svg("path.crossed", { d: `M${x + 4} ${y + 4}l12 12m0-12l-12 12` }),
    ];
  });
  return {
    width: across * stepX - 0.4 * CELL,
    height: Math.ceil(frames / across) * stepY - 0.4 * CELL,
    parts,
  };
}

/** A third card makes so many copies of the array. @type {Draw} */
function array([rows, columns, copies]) {
  const shown = copies ?? 1;
  const [wide, high] = [Math.max(1, columns) * CELL, Math.max(1, rows) * CELL];
  const across = Math.max(1, Math.min(shown, Math.round(Math.sqrt((1.5 * shown * high) / wide))));
  const down = Math.max(1, Math.ceil(shown / across));
  const [width, height] = [across * (wide + CELL) - CELL, down * (high + CELL) - CELL];
  const size = Math.max(CELL, height / 6, width / 9);
  // A line of no length is a dot, and one path holds two thousand of them with ease.
  const dots = times(
    rows * columns,
    (at) => `M${(at % columns) * CELL} ${Math.floor(at / columns) * CELL}h0`,
  );
  const groups = times(Math.max(1, shown), (copy) => {
    const [x, y] = [(copy % across) * (wide + CELL), Math.floor(copy / across) * (high + CELL)];
    if (!(shown && dots.length)) return box(".nothing", x, y, wide, high);
    const transform = `translate(${x + CELL / 2} ${y + CELL / 2})`;
    return svg(`path.dots.term-${copy % 2}`, { d: dots.join(""), transform, "stroke-width": 0.8 * CELL });
  });
  const says =
    copies === undefined
      ? plural("{n} row of {columns}", "{n} rows of {columns}", { n: rows, columns })
      : [
          plural("There is {n} group.", "There are {n} groups.", { n: copies }),
          plural("A group has {n} row of {columns}.", "A group has {n} rows of {columns}.", {
            n: rows,
            columns,
          }),
        ].join(" ");
  const sides = [label(rows, -0.75 * size, high / 2, size), label(columns, wide / 2, -0.6 * size, size)];
  const parts = svg("g", { transform: `translate(${1.5 * size} ${1.2 * size})` }, sides, groups);
  return { width: width + 1.5 * size, height: height + 1.2 * size, says, parts };
}

/** Hundreds as squares, tens as rods, and ones. @type {Draw} */
function blocks(terms) {
  const digits = [...terms].sort((a, b) => b - a);
  const unit = digits.length > 2 ? 5 : 8;
  const names = digits.map((digit, nth) => PLACES[digits.length - 1 - nth](digit));
  /** @type {(x: number, y: number, across: number, down: number, nth: number) => Child} */
  const block = (x, y, across, down, nth) => {
    const lines = [
      ...times(across - 1, (line) => `M${x + (line + 1) * unit} ${y}v${down * unit}`),
      ...times(down - 1, (line) => `M${x} ${y + (line + 1) * unit}h${across * unit}`),
    ];
    return [
      box(`.term-${nth}`, x, y, across * unit, down * unit),
      svg("path.grooves", { d: lines.join("") }),
    ];
  };
  const height = digits.length > 2 ? 33 * unit : 10 * unit;
  const size = digits.length > 2 ? 24 : 15;
  let left = 0;
  const parts = digits.map((digit, nth) => {
    const place = digits.length - 1 - nth;
    const [across, down] = [place > 1 ? 10 : 1, place > 0 ? 10 : 1];
    const [stepX, stepY] = [(across + 0.6) * unit, (down + 0.8) * unit];
    const inARow = place === 1 ? (digits.length > 2 ? 5 : 9) : place ? 3 : 2;
    const used = Math.min(digit, inARow) * stepX;
    const room = Math.max(used, 0.55 * size * names[nth].length);
    const start = left + (room - used) / 2;
    left += room + 0.6 * size;
    const pieces = times(digit, (at) => {
      const y = height - down * unit - Math.floor(at / inARow) * stepY;
      return block(start + (at % inARow) * stepX, y, across, down, nth);
    });
    return [pieces, label(names[nth], start + used / 2, height + 0.8 * size, size)];
  });
  return { width: left - 0.6 * size, height: height + 1.4 * size, says: names.join(", "), parts };
}

/** Every whole is the same size, in every seat. @type {Draw} */
function bars([over, under], everyones) {
  const [width, gap] = [200, 4];
  const most = Math.max(...everyones.map(([top, bottom]) => Math.ceil(top / bottom)));
  const high = Math.min(48, 130 / most - gap);
  const wholes = Math.ceil(over / under);
  const parts = times(wholes * under, (at) => {
    const [x, y] = [((at % under) * width) / under, Math.floor(at / under) * (high + gap)];
    return box(at < over ? ".cell.term-0" : ".cell", x, y, width / under, high);
  });
  const says = [
    plural("There is {n} bar.", "There are {n} bars.", { n: wholes }),
    plural("A bar has {n} part.", "A bar has {n} parts.", { n: under }),
    plural("{n} part is shaded.", "{n} parts are shaded.", { n: over }),
  ].join(" ");
  return { width, height: most * (high + gap) - gap, says, parts };
}

/** A jump for each card, from zero. @type {Draw} */
function numberLine(terms, everyones) {
  const stopsOf = (/** @type {number[]} */ jumps) =>
    times(jumps.length + 1, (nth) => total(jumps.slice(0, nth)));
  const [stops, all] = [stopsOf(terms), everyones.flatMap(stopsOf)];
  const [least, most] = [Math.min(...all) - 1, Math.max(...all) + 1];
  const [width, line, end] = [220, 20 + 22 * terms.length, total(terms)];
  const spare = 16; // for half of the answer's label
  const x = (/** @type {number} */ value) => spare + ((value - least) / (most - least)) * (width - 2 * spare);
  const ticks = times(most - least - 1, (nth) => {
    const value = least + 1 + nth;
    const reach = value === 0 ? 8 : value % 5 ? 2.5 : 5;
    return `M${x(value)} ${line - reach}v${2 * reach}`;
  });
  const jumps = terms.map((term, nth) => {
    const [from, to, y] = [x(stops[nth]), x(stops[nth + 1]), 18 + 22 * nth];
    const [look, head] = [term < 0 ? ".down" : ".up", 5 * Math.sign(term)];
    return [
      svg("path.guide", { d: `M${from} ${y}V${line}M${to} ${y}V${line}` }),
      svg(`path.jump${look}`, { d: `M${from} ${y}H${to}m${-head} -4l${head} 4l${-head} 4` }),
      label(term > 0 ? `+${term}` : signed(term), (from + to) / 2, y - 10, 15, look),
    ];
  });
  const parts = [
    svg("path.axis", { d: `M0 ${line}H${width}${ticks.join("")}` }),
    jumps,
    svg("circle.term-0", { cx: x(end), cy: line, r: 5.5 }),
    Math.abs(x(end) - x(0)) > 17 && label(0, x(0), line + 19, 15),
    label(signed(end), x(end), line + 19, 18, ".term-0"),
  ];
  const says = t("A number line, with stops at {numbers}", { numbers: listed(stops.map(signed)) });
  return { width, height: line + 28, says, parts };
}
