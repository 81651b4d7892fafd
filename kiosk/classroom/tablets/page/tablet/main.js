// Makes this tablet a table, with its camera or by taps. It comes over HTTP, so no warning stands before it.

import { get, post } from "../api.js";
import { find, h, redraw } from "../dom.js";
import { button, page, scrolling } from "../parts/controls.js";
import { warnings } from "../parts/pairing.js";

const REMOVED = "This tablet is no longer a table. To join again, scan the code on the board.";
const typed = location.pathname.slice(1);
const code = h("input.field", {
  value: typed === "join" ? "" : typed,
  maxlength: 12,
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
});
let joining = false;

/** Two taps at once would make two tables. @param {() => Promise<unknown>} next */
async function join(next) {
  if (joining) return;
  joining = true;
  if (await post("tablet", { code: code.value })) await next();
  joining = false;
}

async function playByTaps() {
  if (await post("camera/none")) location.assign("/");
}

async function draw() {
  const known = await get("tablet");
  if (!known) return;
  const { joined, number, secure } = known;
  const useTheCamera = async () => location.assign(`${secure}#be-the-camera`);
  const ways = scrolling(
    "Ways to play",
    ".ways-in",
    !joined && location.hash === "#removed" && h("p.whole", REMOVED),
    !joined && h("label.whole", h("b", "The code"), code),
    h(
      ".panel.stacked",
      button("camera", "Use the camera", () => join(useTheCamera), ".gold.large"),
      h("div", "The browser warns you first. Tap on as below, and then allow the camera.", warnings()),
    ),
    h(
      ".panel.stacked",
      button("hand", "Play by taps", () => join(playByTaps), ".large"),
      h("p", "No camera allowed, or no way past the warning? Come back here, and tap each flip instead."),
    ),
  );
  const title = joined
    ? `This tablet is ${number ? `table ${number}` : "a table"}`
    : "Make this tablet a table";
  redraw(find("main"), page({ title }, ways));
}

addEventListener("pageshow", draw); // also on coming back from the warning
