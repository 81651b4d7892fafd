// Going on to the next screen, once the table has answered.

import { view } from "../view.js";
import { go } from "./controls.js";

/**
 * A slow answer does not fetch back a page that has gone elsewhere, or has followed a new game.
 * @param {() => Promise<unknown>} succeeds @param {string} hash
 */
export async function goAfter(succeeds, hash) {
  const where = () => [location.hash, view.sitting].join();
  const before = where();
  if ((await succeeds()) && where() === before) go(hash);
}
