// A change of language, or of the game's name, loads the page again. What was half done is carried across.

import { view } from "../view.js";

const KEY = "drafts";
const carried = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
/** @type {Map<string, [Element, () => unknown]>} */
const inHand = new Map();

/** Whatever is half done belongs to one class, until the next deletion. */
export const era = () => `${view.classId} ${view.deletions}`;

/** What `read` gives is carried, if `element` is on the page when it goes. */
export function carry(name, element, read) {
  inHand.set(name, [element, read]);
}

/** Given once, to its own class, and not after a deletion, since it may hold the name. */
export function takeDraft(name) {
  const draft = carried.of === era() ? carried[name] : undefined;
  delete carried[name];
  return draft;
}

addEventListener("pageshow", () => sessionStorage.removeItem(KEY));
addEventListener("pagehide", () => {
  const drafts = [...inHand].flatMap(([name, [element, read]]) =>
    element.isConnected ? [[name, read()]] : [],
  );
  sessionStorage.setItem(KEY, JSON.stringify({ ...Object.fromEntries(drafts), of: view && era() }));
});
