// A count typed without looking: digits, read back, then Enter for each seat.

import { command } from "../api.js";
import { view } from "../view.js";
import { interrupt, promptCountWith, readOut, reply } from "./prompter.js";

/**
 * @typedef {<Reply>(post: () => Promise<Reply | null>) => Promise<Reply | null>} Send
 * @typedef {object} Form The counter on the screen.
 * @property {HTMLInputElement[]} fields
 * @property {() => number} chosen
 * @property {(index: number) => void} choose
 * @property {(text?: string) => void} changed Shows the total, or this text in its place.
 */

/** @type {Form | null} */
let form = null;
/** What the table said of a total that the players must now keep or count again. @type {Api["Line"] | null} */
let doubt = null;

/** @param {Form} shown */
export function takeCountByKeys(shown) {
  [form, doubt] = [shown, null];
  promptCountWith(() => [doubt ? view.byEar?.count?.keep : view.byEar?.count?.seats[shown.chosen()]]);
}

/** What this key does to the count, if anything. @param {string} key @returns {((send: Send) => unknown) | null} */
export function typeCount(key) {
  const [shown, told] = [form, view.byEar?.count];
  if (!shown?.fields[0].isConnected || !told) return null;
  const { fields, choose, changed } = shown;
  const seat = shown.chosen();
  const field = fields[seat];
  const counts = fields.map((one) => one.valueAsNumber);

  const ask = (/** @type {number} */ index) => {
    choose(index);
    fields[index].value = "";
    changed();
    return reply(told.seats[index]);
  };
  const write = (/** @type {string} */ digits) => {
    field.value = `${Number(digits)}`;
    changed();
    return readOut(field.value);
  };
  const countAgain = () => {
    doubt = null;
    for (const one of fields) one.value = "";
    return ask(0);
  };

  if (doubt && key === "y") return (send) => send(() => command("count", { counts }));
  if (doubt && (key === "n" || key === "backspace")) return countAgain;
  if (!/^(\d|enter|backspace)$/.test(key)) return null;
  if (doubt) return () => reply(doubt, told.keep);
  if (key === "backspace") return () => ask(field.value ? seat : Math.max(0, seat - 1));
  if (key !== "enter")
    return () => write(Number(field.value + key) > Number(field.max) ? key : field.value + key);
  const empty = field.value ? counts.findIndex(Number.isNaN) : seat;
  if (empty >= 0) return () => ask(empty);
  return async (send) => {
    interrupt();
    doubt = (await send(() => command("count", { counts, sure: false })))?.spoken ?? null;
    if (!doubt) return;
    changed(`${doubt.text} ${told.keep.text}`);
    reply(doubt, told.keep);
  };
}
