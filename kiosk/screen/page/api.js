// Asks the table for things. A refusal is shown here, so a caller only needs to know that there was one.

import { complain } from "./parts/messages.js";
import { askForPin } from "./parts/pin.js";
import { view } from "./view.js";
import { language, LANGUAGE, t } from "./words.js";

const PIN_LASTS = 60_000; // long enough for a few changes on one screen
let pin = { digits: "", until: 0 };

/**
 * The answer, or null if there is none.
 * @template {keyof Gets} Path
 * @param {Path} path
 * @param {Asking<Path>} [asking] What goes in the path's {braces}, and in its query.
 * @returns {Promise<Got<Path> | null>}
 */
export async function get(path, asking, { quietly = false } = {}) {
  return read(await fetch(address(path, asking), { headers: inOurWords() }).catch(() => null), quietly);
}

/**
 * The answer (true if it is empty), or null if it was refused or the grown-up gave up.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {Sending<Path>} [body]
 * @returns {Promise<Replied<Path> | null>}
 */
export function post(path, body) {
  return send(path, body ?? {});
}

/** A `post` that names what the page is showing, so that it does nothing if it comes late. @type {typeof post} */
export const command = (path, body) => send(path, { ...body, about: view.about });

/** @param {Action} name */
export const act = (name) => send(`do/${name}`, { about: view.about });

/** @param {Api["Considering"]["change"]} change @param {number[]} [winners] */
export const consider = (change, winners) => command("consider", { change, winners });

export function forgetPin() {
  pin = { digits: "", until: 0 };
}

/** @template {keyof Gets} Path @param {Path} path @param {Asking<Path>} [asking] */
export function address(path, asking) {
  const query = new URLSearchParams(Object.entries(asking ?? {}).map(([name, value]) => [name, `${value}`]));
  const filled = path.replace(/{(\w+)}/g, (_, name) => {
    const value = query.get(name) ?? "";
    query.delete(name);
    return encodeURIComponent(value);
  });
  return `api/${filled}?${query}`.replace(/\?$/, "");
}

/** A picture for an <img>, to be revoked afterwards, or null if there is none. @param {string} from */
export async function getPicture(from) {
  try {
    const response = await fetch(from);
    return response.status === 200 ? URL.createObjectURL(await response.blob()) : null;
  } catch {
    return null;
  }
}

/**
 * Run `work` again and again, never two at once, for as long as `element` is on the page.
 * @param {Element} element @param {number} rest @param {() => unknown} work
 */
export async function whileShown(element, rest, work) {
  await new Promise((resolve) => setTimeout(resolve));
  while (element.isConnected) {
    if (!document.hidden) await work();
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
}

/** @returns {Record<string, string>} */
function inOurWords() {
  return language() === LANGUAGE ? {} : { "X-Locale": language() };
}

/** @param {string} path @param {object} body */
async function send(path, body) {
  if (path === "pin") forgetPin(); // whoever changes the PIN must know it
  let digits = Date.now() < pin.until ? pin.digits : "";
  const words = inOurWords();
  for (;;) {
    const headers = { "Content-Type": "application/json", "X-Pin": digits, ...words, ...shownClass() };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`api/${path}`, request).catch(() => null);
    if (response?.status !== 401) return read(response, false);
    digits = (await askForPin((await response.json()).error)) ?? "";
    pin = { digits, until: Date.now() + PIN_LASTS };
    if (!digits) return null;
  }
}

/** The teacher's page names the class that it shows, in case another window has just switched. */
function shownClass() {
  return view && "classId" in view ? { "X-Class": `${view.classId}` } : undefined;
}

/** @param {Response | null} response @param {boolean} quietly */
async function read(response, quietly) {
  const body = await response?.json().catch(() => null);
  if (response?.ok) return body ?? true;
  if (quietly || body?.stale) return null;
  complain(body?.error ?? t("The table did not answer. Check that wartable is still running."));
  return null;
}
