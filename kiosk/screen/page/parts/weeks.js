// Three charts of the weeks, and the same figures as a table.

import { h, svg } from "../dom.js";
import { LOCALE, inContext, t } from "../words.js";

/** @typedef {Api["Week"]} Week */
/** @typedef {(week: Week) => number | null} Reading */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 170, 46, 312, 22, 144];
const MOST_LABELLED = 7;
const WIDEST_BAR = 34;
const NONE = "–";

const whole = new Intl.NumberFormat(LOCALE, { useGrouping: false });
const percent = new Intl.NumberFormat(LOCALE, { style: "percent" });
const tenths = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const dayAndMonth = new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "short" });

export const WEEK_HEADINGS = [
  inContext("a column of dates", "Week of"),
  t("Tried"),
  t("Right first time"),
  t("Seconds to answer"),
];

/** Rounded down, so that 100% means every answer. @type {Reading} */
const share = ({ tried, right }) => (tried ? Math.floor((100 * right) / tried) / 100 : null);
const dated = (/** @type {Week} */ { monday }) => dayAndMonth.format(new Date(`${monday}T12:00`));

/** @param {Week[]} weeks */
export function weekByWeek(weeks) {
  const [, tried, right, seconds] = WEEK_HEADINGS;
  const timed = weeks.some((week) => week.seconds !== null);
  const row = (/** @type {Week} */ week) => h("tr", { "data-week": week.monday }, weekCells(week));
  const headings = WEEK_HEADINGS.map((text) => h("th", { scope: "col" }, text));
  return h(
    "section.panel.stacked",
    h("h2", t("Week by week")),
    h(
      ".week-charts",
      chart(tried, weeks, (week) => week.tried, whole, bars),
      chart(right, weeks, share, percent, line, 1),
      timed && chart(seconds, weeks, (week) => week.seconds, tenths, line),
    ),
    h(
      "details",
      h("summary", t("The figures as a table")),
      h("table.figures.weeks", h("thead", h("tr", headings)), h("tbody", weeks.map(row))),
    ),
    timed && h("small.quiet", t("The time is the median: half the answers took longer. It is not a race.")),
  );
}

/** One for each of `WEEK_HEADINGS`. @param {Week} week */
export function weekCells(week) {
  const part = share(week);
  const figures = {
    monday: dated(week),
    tried: week.tried,
    right: [h("b", week.right), part !== null && h("small", " ", `(${percent.format(part)})`)],
    seconds: week.seconds === null ? NONE : tenths.format(week.seconds),
  };
  return Object.entries(figures).map(([key, figure], index) =>
    h("td", { "data-figure": key, "data-label": WEEK_HEADINGS[index] }, figure),
  );
}

/** @typedef {({ x: number, y: number } | null)[]} Places */

/**
 * A week with nothing to read is left as a gap.
 * @param {string} title @param {Week[]} weeks @param {Reading} read @param {Intl.NumberFormat} numbers
 * @param {(places: Places, step: number) => Child} draw @param {number} [full]
 */
function chart(title, weeks, read, numbers, draw, full) {
  const values = weeks.map(read);
  const top = full ?? roundedUp(Math.max(...values.map((value) => value ?? 0)));
  const step = (RIGHT - LEFT) / weeks.length;
  const x = (/** @type {number} */ index) => LEFT + step * (index + 0.5);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const places = values.map((value, index) => (value === null ? null : { x: x(index), y: y(value) }));
  const scale = [0, top / 2, top].map((value) => [
    svg("line.rule", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
    svg("text.scale", { x: LEFT - 6, y: y(value) + 4 }, (full ? numbers : whole).format(value)),
  ]);
  const labels = values.map(
    (value, index) =>
      value !== null &&
      weeks.length <= MOST_LABELLED &&
      svg("text.value", { x: x(index), y: y(value) - 8 }, numbers.format(value)),
  );
  const every = Math.ceil(weeks.length / 3);
  const dates = weeks.map((week, index) => {
    const place = { x: Math.min(x(index), WIDTH - 28), y: HEIGHT - 6 };
    return (weeks.length - 1 - index) % every === 0 && svg("text", place, dated(week));
  });
  const said = values.map(
    (value, index) => `${dated(weeks[index])}: ${value === null ? NONE : numbers.format(value)}`,
  );
  const about = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": said.join("; ") };
  return h("figure", h("figcaption", title), svg("svg", about, scale, draw(places, step), labels, dates));
}

/** @param {Places} places @param {number} step */
function bars(places, step) {
  const width = Math.min(WIDEST_BAR, step * 0.75);
  return places.map(
    (at) => at && svg("rect", { x: at.x - width / 2, y: at.y, width, height: BOTTOM - at.y }),
  );
}

/** @param {Places} places @param {number} step */
function line(places, step) {
  return places.map((at, index) => {
    const next = places[index + 1];
    return (
      at && [
        next && svg("line", { x1: at.x, y1: at.y, x2: next.x, y2: next.y }),
        svg("circle", { cx: at.x, cy: at.y, r: Math.min(4.5, step / 2.4) }),
      ]
    );
  });
}

/** To a round number whose half is whole. @param {number} value */
function roundedUp(value) {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, value) / 2)));
  return Math.max(unit, Math.ceil(value / unit) * unit);
}
