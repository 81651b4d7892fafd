// Makes this tablet a table, with its camera or by taps. No warning stands before it.

import { get, post, whileShown } from "../api.js";
import { find, h, redraw } from "../dom.js";
import { button, choice, page, scrolling } from "../parts/controls.js";
import { languageSwitch } from "../parts/language.js";
import { complain } from "../parts/messages.js";
import { warnings } from "../parts/pairing.js";
import { TOP_IT, t } from "../words.js";

const REMOVED = t("This tablet is no longer a table. To join again, scan the code on the board.");
const WARNS = t("The browser warns you, and Chrome does every week. Tap on as below, then allow the camera.");
const WHICH = t("Which table was this tablet? If it is not here, ask the teacher.");
const LOOK_EVERY = 2000;
const typed = location.pathname.slice(1);
const code = h("input.field", {
  value: history.state?.code ?? (typed === "join" ? "" : typed),
  oninput: () => history.replaceState({ code: code.value }, ""), // a change of language loads the page again
  maxlength: 12,
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
});
let joining = false;
/** The table that this tablet was, or null to be a new one. Undefined until it has said. */
let table;

/** Two taps at once would make two tables. @param {() => Promise<unknown>} next */
async function join(next) {
  if (joining) return;
  if (table === undefined) return complain(t("First tap your table's number, or A new table."));
  joining = true;
  if (await post("tablet", { code: code.value, table })) await next();
  else await draw(); // another tablet may have taken that number
  joining = false;
}

async function playByTaps() {
  if (await post("camera/none")) location.assign("/");
}

async function draw() {
  const known = await get("tablet");
  if (!known) return;
  const { joined, number, secure, warns, unclaimed } = known;
  const asks = !joined && unclaimed.length > 0;
  table = asks ? undefined : null;
  const options = [
    ...unclaimed.map((one) => [one, t("Table {number}", { number: one })]),
    [null, t("A new table")],
  ];
  const useTheCamera = async () => location.assign(`${secure}#be-the-camera`);
  const ways = scrolling(
    t("Ways to play"),
    ".ways-in",
    !joined && location.hash === "#removed" && h("p.whole", REMOVED),
    !joined && h("label.whole", h("b", t("The code")), code),
    asks && choice(WHICH, options, table, (one) => (table = one), ".whole"),
    h(
      ".panel.stacked",
      button("camera", t("Use the camera"), () => join(useTheCamera), ".gold.large"),
      warns ? h("div", WARNS, warnings()) : h("p", t("Allow the camera when the browser asks.")),
    ),
    h(
      ".panel.stacked",
      button("hand", t("Play by taps"), () => join(playByTaps), ".large"),
      h("p", t("No camera allowed, or no way past the warning? Come back here, and tap each flip instead.")),
    ),
  );
  const which = number ? t("This tablet is table {number}", { number }) : t("This tablet is a table");
  const title = joined ? which : t("Make this tablet a table");
  redraw(find("main"), page({ title, extra: languageSwitch() }, ways));
  if (joined) return;
  // Only for a table that the teacher has freed. Were the taken ones to go, the rest would move under a finger.
  whileShown(ways, LOOK_EVERY, async () => {
    const now = await get("tablet", {}, { quietly: true });
    if (!joining && now?.topIt === !TOP_IT) location.reload();
    if (!joining && now?.unclaimed.some((one) => !unclaimed.includes(one))) await draw();
  });
}

addEventListener("pageshow", draw); // also on coming back from the warning
