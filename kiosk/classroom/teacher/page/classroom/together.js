// What the class has done together: a marble for each sum that was right first time, a hundred to a jar.
// Nobody is named, and nothing is gained by hitting keys at random.

import { h, redraw, svg } from "../dom.js";
import { live } from "../view.js";
import { LOCALE, plural, t } from "../words.js";

const IN_A_ROW = 10;
const IN_A_JAR = 100;
const ON_THE_SHELF = 12; // full jars, beyond which they are counted
const GLASS = "M22 8v8C22 22 2 20 2 32v96a10 10 0 0 0 10 10h96a10 10 0 0 0 10-10V32c0-12-20-10-20-16V8z";

const grouped = new Intl.NumberFormat(LOCALE);

export function together() {
  const today = live(
    h(".today"),
    (now) => now.together.today,
    ({ tried, right }) => [
      h("h2", t("Right first time")),
      h("b.done", grouped.format(right)),
      h("p.tried", plural("of our {n:,} sum today", "of our {n:,} sums today", { n: tried })),
    ],
  );
  const shelf = live(
    h(".shelf", { "aria-hidden": "true" }),
    (now) => fullJars(now.together.today.right),
    (full) =>
      full > ON_THE_SHELF
        ? [fullJar(), h("b", `× ${grouped.format(full)}`)]
        : Array.from({ length: full }, fullJar),
  );
  return h(".together", jar(), h(".tally", today, shelf), soFar(h("p.so-far")));
}

/** Of every lesson, today's too. */
export function soFar(element) {
  return live(
    element,
    (now) => now.together.all,
    ({ tried, right }) =>
      plural(
        "In all our lessons: {n:,} sum, {right:,} right first time",
        "In all our lessons: {n:,} sums, {right:,} right first time",
        { n: tried, right },
      ),
  );
}

/** A jar that has just filled stays in view until the next marble comes. */
const fullJars = (done) => Math.max(0, Math.ceil(done / IN_A_JAR) - 1);

/** Marbles are added one by one, so that only the new ones fall. */
function jar() {
  const marbles = svg("g");
  let shelved = 0;
  const fill = (done) => {
    const wanted = done - IN_A_JAR * fullJars(done);
    if (fullJars(done) !== shelved || wanted < marbles.childElementCount) redraw(marbles);
    shelved = fullJars(done);
    for (let at = marbles.childElementCount; at < wanted; at += 1) marbles.append(marble(at));
  };
  return h(
    ".jar",
    glass(marbles),
    live(h("span", { hidden: true }), (now) => now.together.today.right, fill),
  );
}

function marble(at) {
  const row = Math.floor(at / IN_A_ROW);
  const [cx, cy] = [12.75 + 10.5 * (at % IN_A_ROW), 129 - 10.5 * row];
  return svg(`circle.marble.tint-${row % 5}`, { cx, cy, r: 4.9, "--drop": `${-cy}px` });
}

function fullJar() {
  const stripe = (_, at) =>
    svg(`rect.tint-${at}`, { x: 9, y: 113 - 20.5 * at, width: 102, height: 18, rx: 9 });
  return glass(Array.from({ length: 5 }, stripe));
}

function glass(contents) {
  return svg(
    "svg",
    { viewBox: "0 0 120 140", "aria-hidden": "true" },
    svg("path.glass", { d: GLASS }),
    contents,
    svg("rect.rim", { x: 16, y: 2, width: 88, height: 8, rx: 4 }),
  );
}
