// Shows the screen that is named in the address.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, guardAgainstDoubleTaps, heading, link, scrolling } from "../parts/controls.js";
import { languageSwitch } from "../parts/language.js";
import { connect, live, view } from "../view.js";
import { inContext, t } from "../words.js";
import { answers } from "./answers.js";
import { classList } from "./class-list.js";
import { classBar } from "./classes.js";
import { startPage, stop } from "./computer.js";
import { era } from "./drafts.js";
import { progress } from "./progress.js";
import { projector } from "./projector.js";
import { results } from "./results.js";
import { room } from "./room.js";
import { reopenRules } from "./rules.js";
import { tables } from "./tables.js";

/** @type {Map<string, [title: string, picture: string, screen: () => Child]>} */
const SCREENS = new Map([
  ["", [inContext("tab", "Room"), "swords", room]],
  ["#class", [inContext("tab", "Class"), "book", classList]],
  ["#tables", [t("Tables"), "camera", tables]],
  ["#results", [t("Results"), "cup", results]],
  ["#answers", [t("Answers"), "tick", answers]],
  ["#progress", [inContext("tab", "Progress"), "star", progress]],
]);
const LOST = t("The classroom has stopped, and every game is kept. Open it again to go on.");

const main = document.querySelector("main");
const warning = (text, action) => h(".message", { role: "alert" }, icon("warn"), h("p", text), action);
const lost = warning(LOST, startPage(".cream"));
let shown = null;

function framed(hash) {
  const [title, , screen] = SCREENS.get(hash);
  const tab = (href) => {
    const [label, picture] = SCREENS.get(href);
    const element = link(picture, label, href || "#", href === hash ? ".cream" : ".plain");
    if (href === hash) element.setAttribute("aria-current", "page");
    return element;
  };
  const wall = h("a.button.plain", { href: "#projector", target: "projector" }, icon("grow"), t("Projector"));
  const dismiss = () => button("cross", t("Dismiss"), () => post("notices/read"), ".round");
  const trouble = live(
    h(".trouble"),
    (now) => [now.trouble, now.waysIn.notices.join(" ")],
    ([text, notices]) => [text && warning(text), notices && warning(notices, dismiss())],
  );
  const tabs = h("nav.row", { "aria-label": t("Classroom") }, [...SCREENS.keys()].map(tab), wall);
  const body = scrolling(title, ".stacked", screen(), hash === "" && h(".row", startPage(".plain"), stop()));
  return h(
    ".desk",
    heading(title, ".unseen"),
    h(".masthead", tabs, h(".whose", classBar(), languageSwitch(".round.plain"))),
    trouble,
    body,
  );
}

function route() {
  const { hash } = location;
  // After a switch or a deletion all is drawn afresh, since a dialog or a draft may hold what has gone.
  if (!view || `${era()}${hash}` === shown) return;
  shown = `${era()}${hash}`;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.documentElement.classList.toggle("on-the-wall", hash === "#projector");
  const [tab] = hash.split("/");
  main.replaceChildren(hash === "#projector" ? projector() : framed(SCREENS.has(tab) ? tab : ""));
  main.querySelector("h1").focus();
  reopenRules();
}

guardAgainstDoubleTaps();
addEventListener("hashchange", route);
connect({
  onView() {
    main.inert = false;
    lost.remove();
    route();
  },
  onLost() {
    main.inert = true;
    if (!lost.isConnected) document.querySelector("#messages").append(lost);
  },
});
