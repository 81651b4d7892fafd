// The pictures that explain a sum. The seats' share a scale where they can, to be compared by eye.

import { svg } from "../dom.js";
import { inLanguage, language, listed, numeral, plural, t } from "../words.js";

/** @typedef {{ width: number, height: number, says: string, parts: Child }} Drawing */
/** @typedef {(terms: number[], everyones: number[][]) => Drawing} Draw */

const CELL = 20;
const TARGET = 50;
const LEAST_SHARE = 0.7; // of its room's width or height, that a picture fills beside a far larger one
const SMALLEST_ROOM = 6 * CELL; // or a single dot would be blown up to a ball
/** @type {((n: number) => string)[]} */
const PLACES = [
  (n) => plural("{n} hundredth", "{n} hundredths", { n }),
  (n) => plural("{n} tenth", "{n} tenths", { n }),
  (n) => plural("{n} one", "{n} ones", { n }),
  (n) => plural("{n} ten", "{n} tens", { n }),
  (n) => plural("{n} hundred", "{n} hundreds", { n }),
];

/** @type {Record<Api["Sum"]["picture"], Draw>} */
const DRAW = {
  "ten-frames": (terms) => counters(terms),
  "take-away": takeAway,
  array,
  blocks: (terms) => blocks(terms, false),
  bars,
  "number-line": numberLine,
  bond,
  sharing: ([all, each]) => array([all / each, each], []),
  tenths: (terms) => blocks(terms, true),
  "two-numbers": twoNumbers,
  distance,
};

/** One for each sum. @param {Pick<Api["Sum"], "picture" | "terms" | "locale">[]} sums */
export function pictures(sums) {
  const drawings = sums.map(({ picture, terms, locale }) => {
    const alike = sums.filter((sum) => sum.picture === picture).map((sum) => sum.terms);
    return inLanguage(locale ?? language(), () => DRAW[picture](terms, alike));
  });
  const room = (/** @type {number} */ own, /** @type {number} */ shared) =>
    Math.min(shared, Math.max(own / LEAST_SHARE, SMALLEST_ROOM));
  return drawings.map((one, at) => {
    const alike = drawings.filter((_, other) => sums[other].picture === sums[at].picture);
    const [wide, high] = [alike.map(({ width }) => width), alike.map(({ height }) => height)];
    return drawn(one, room(one.width, Math.max(...wide)), room(one.height, Math.max(...high)));
  });
}

/**
 * Things to count, with the answer left to the child. For `.explained`, as the others are.
 * @param {Api["Sum"]["picture"]} picture Of `compare`, `addition`, `subtraction` or `bonds`. @param {number[]} terms
 */
export function questionPicture(picture, terms) {
  const drawing = picture === "bond" ? counters(terms.slice(0, 1), terms[1]) : DRAW[picture](terms, [terms]);
  return drawn(drawing, drawing.width, drawing.height);
}

/** @param {Drawing} drawing @param {number} wide @param {number} high */
function drawn({ width, height, says, parts }, wide, high) {
  const viewBox = `${(width - wide) / 2 - 2} ${(height - high) / 2 - 2} ${wide + 4} ${high + 4}`;
  return svg("svg", { viewBox, role: "img", "aria-label": says }, parts);
}

/** @template Part @param {number} many @param {(index: number) => Part} make */
const times = (many, make) => Array.from({ length: many }, (_, index) => make(index));
/** @param {number[]} terms */
const total = (terms) => terms.reduce((sum, term) => sum + term, 0);
/** @param {number[]} digits */
const largestFirst = (digits) => [...digits].sort((a, b) => b - a);
/** @param {number} value */
const signed = (value) => `${value}`.replace("-", "−");
/** @param {string} look @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (look, x, y, width, height) => svg(`rect${look}`, { x, y, width, height });
/** @param {Child} text @param {number} x @param {number} y @param {number} size */
const label = (text, x, y, size, look = "") => svg(`text${look}`, { x, y, "font-size": size }, text);

/** One card's counters go on from the last one's, so that making ten can be seen. @param {number[]} terms */
function counters(terms, cells = total(terms)) {
  const looks = terms.flatMap((term, nth) => times(term, () => `.term-${nth}`));
  const parts = { numbers: listed(terms.map(numeral)), n: total(terms) };
  return {
    ...framed(looks, cells),
    says: plural("{numbers} counter in ten-frames", "{numbers} counters in ten-frames", parts),
  };
}

/** @type {Draw} */
function bond([card, whole]) {
  return counters([card, whole - card]);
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
function framed(looks, cells = looks.length) {
  const frames = Math.max(1, Math.ceil(cells / 10));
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

/**
 * A square, a rod or a single cube.
 * @param {number} x @param {number} y @param {number[]} cubes Across and down. @param {number} unit @param {number} nth
 */
function block(x, y, [across, down], unit, nth) {
  const lines = [
    ...times(across - 1, (line) => `M${x + (line + 1) * unit} ${y}v${down * unit}`),
    ...times(down - 1, (line) => `M${x} ${y + (line + 1) * unit}h${across * unit}`),
  ];
  return [box(`.term-${nth}`, x, y, across * unit, down * unit), svg("path.grooves", { d: lines.join("") })];
}

/** Hundreds as squares, tens as rods, and ones. In a decimal a square is one. @param {number[]} terms @param {boolean} decimal */
function blocks(terms, decimal) {
  const digits = largestFirst(terms);
  const squares = decimal || digits.length > 2;
  const [unit, size] = squares ? [5, 24] : [8, 15];
  const firstShape = squares ? 2 : 1;
  const names = digits.map((digit, nth) => PLACES[(decimal ? 2 : firstShape + 2) - nth](digit));
  const height = (squares ? 33 : 10) * unit;
  let left = 0;
  const parts = digits.map((digit, nth) => {
    const shape = firstShape - nth;
    const [across, down] = [shape > 1 ? 10 : 1, shape > 0 ? 10 : 1];
    const [stepX, stepY] = [(across + 0.6) * unit, (down + 0.8) * unit];
    const inARow = shape === 1 ? (squares ? 5 : 9) : shape ? 3 : 2;
    const used = Math.min(digit, inARow) * stepX;
    const room = Math.max(used, 0.55 * size * names[nth].length);
    const start = left + (room - used) / 2;
    left += room + 0.6 * size;
    const pieces = times(digit, (at) => {
      const y = height - down * unit - Math.floor(at / inARow) * stepY;
      return block(start + (at % inARow) * stepX, y, [across, down], unit, nth);
    });
    return [pieces, label(names[nth], start + used / 2, height + 0.8 * size, size)];
  });
  return { width: left - 0.6 * size, height: height + 1.4 * size, says: names.join(", "), parts };
}

/** One number over the other, as in a column sum, with the tens and the ones in line. @type {Draw} */
function twoNumbers(terms) {
  const digits = largestFirst(terms);
  const [unit, step, rods, high] = [5, 8, 44, 56];
  const cubes = rods + (digits[0] + 1) * step;
  const numbers = times(2, (row) => [digits[row], digits[row + 2]]);
  const parts = numbers.map(([tens, ones], row) => [
    label(10 * tens + ones, 18, row * high + 5 * unit, 26),
    times(tens, (at) => block(rods + at * step, row * high, [1, 10], unit, 0)),
    times(ones, (at) =>
      block(cubes + (at % 2) * step, row * high + 9 * unit - Math.floor(at / 2) * step, [1, 1], unit, 1),
    ),
  ]);
  const says = numbers.map(([tens, ones]) => `${PLACES[3](tens)}, ${PLACES[2](ones)}`).join("; ");
  return { width: cubes + 2 * step, height: high + 10 * unit, says, parts };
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

/** The jump from the number that was made to 50, which is in the middle for every seat. @type {Draw} */
function distance(terms, everyones) {
  const away = (/** @type {number} */ number) => Math.abs(number - TARGET);
  const nearest = (/** @type {number[]} */ [one, other]) =>
    [10 * one + other, 10 * other + one].sort((a, b) => away(a) - away(b))[0];
  const [made, reach] = [nearest(terms), Math.max(5, ...everyones.map((one) => away(nearest(one))))];
  const [width, line, spare] = [200, 42, 14];
  const x = (/** @type {number} */ value) => width / 2 + ((value - TARGET) / reach) * (width / 2 - spare);
  const ticks = times(2 * reach + 1, (nth) => TARGET - reach + nth)
    .filter((value) => reach <= 20 || value % 5 === 0)
    .map((value) => (value % 10 ? `M${x(value)} ${line - 3}v6` : `M${x(value)} ${line - 7}v14`));
  const [from, to, side] = [x(made), x(TARGET), Math.sign(made - TARGET)];
  const parts = [
    svg("path.axis", { d: `M0 ${line}H${width}${ticks.join("")}` }),
    svg("path.jump.term-0", { d: `M${from} ${line - 10}V${line - 20}H${to}V${line - 10}` }),
    label(away(made), (from + to) / 2, line - 33, 20, ".term-0"),
    svg("circle.term-0", { cx: from, cy: line, r: 5 }),
    label(TARGET, to, line + 20, 18),
    side !== 0 && label(made, to + side * Math.max(26, Math.abs(from - to)), line + 20, 18),
  ];
  const says = t("A number line, with stops at {numbers}", { numbers: listed([made, TARGET].map(numeral)) });
  return { width, height: line + 30, says, parts };
}
