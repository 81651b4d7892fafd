// Asks the table for things. A refusal is shown here, so a caller only needs to know that there was one.

import { complain } from "./parts/messages.js";
import { askForPin } from "./parts/pin.js";

const PIN_LASTS = 60_000; // long enough for a few changes, and gone before the grown-up is
let pin = { digits: "", until: 0 };

/** The answer, or null if there is none. */
export async function get(path, { quietly = false } = {}) {
  return read(await fetch(`api/${path}`).catch(() => null), quietly);
}

/** The answer (true if it is empty), or null if it was refused or the grown-up gave up. */
export async function post(path, body = {}) {
  let digits = Date.now() < pin.until ? pin.digits : "";
  for (;;) {
    const headers = { "Content-Type": "application/json", "X-Pin": digits };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`api/${path}`, request).catch(() => null);
    if (response?.status !== 401) return read(response, false);
    digits = await askForPin((await response.json()).error);
    pin = { digits, until: digits ? Date.now() + PIN_LASTS : 0 };
    if (!digits) return null;
  }
}

/** A picture's address for an <img>, to be revoked afterwards, or null if there is no picture. */
export async function getPicture(path) {
  try {
    const response = await fetch(`api/${path}`);
    return response.status === 200 ? URL.createObjectURL(await response.blob()) : null;
  } catch {
    return null;
  }
}

/** Run `work` again and again, never two at once, for as long as `element` is on the page. */
export async function whileShown(element, rest, work) {
  await new Promise((resolve) => setTimeout(resolve));
  while (element.isConnected) {
    if (!document.hidden) await work();
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
}

async function read(response, quietly) {
  const body = await response?.json().catch(() => null);
  if (response?.ok) return body ?? true;
  if (!quietly) complain(body?.error ?? "The table did not answer. Check that wartable is still running.");
  return null;
}
