// What is done at the teacher's computer: letting her phone in, going back, and stopping the classroom.

import { post } from "../api.js";
import { isOnTheComputer } from "../device.js";
import { h } from "../dom.js";
import { button, link } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { letAPhoneJoin } from "../parts/pairing.js";
import { live } from "../view.js";
import { inContext, t } from "../words.js";

const CAUTION = t("Whoever scans this is the teacher, so keep it off the projector.");
const port = Number(new URLSearchParams(location.search).get("start"));
/** Of the table whose start page led here, if one did. */
const START = isOnTheComputer() && port > 0 && `http://${location.hostname}:${port}/`;

export const startPage = (look) => START && link("home", t("Start page"), START, look);

export function ownPhone() {
  if (!isOnTheComputer()) return null;
  return live(
    h("section.panel.stacked"),
    (now) => now.waysIn.phone,
    (isIn) => [
      h("h2", t("This page on your phone")),
      h(
        ".row",
        button("phone", t("Use my phone"), () => letAPhoneJoin(CAUTION)),
        isIn && button("cross", t("Shut phones out"), () => post("phones/shut-out")),
      ),
    ],
  );
}

export function stop() {
  const ask = async () => {
    const text = t(
      "The class, its results and every unfinished game are kept. Tablets wait for the next time.",
    );
    if (!(await confirm(t("Close the classroom?"), text, "cross", inContext("the classroom", "Close it"))))
      return;
    if ((await post("stop")) && START) location.assign(START);
  };
  return isOnTheComputer() && button("cross", t("Close the classroom"), ask, ".plain");
}
