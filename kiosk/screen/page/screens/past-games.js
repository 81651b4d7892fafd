import { get } from "../api.js";
import { h, redraw } from "../dom.js";
import { crowned, icon } from "../parts/art.js";
import { button, page, scrolling } from "../parts/controls.js";
import { namesOf } from "../parts/seats.js";
import { LOCALE, plural, t } from "../words.js";

const AT_A_TIME = 40;
const WHEN = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

export function pastGames() {
  const [list, tally] = [h("div"), h(".stacked.tally")];
  /** @param {number} [before] */
  async function load(before) {
    const games = await get("games", { most: AT_A_TIME + 1, ...(before && { before }) });
    if (!games) return;
    const shown = games.slice(0, AT_A_TIME);
    const rows = shown.map(row);
    list.querySelector(":scope > button")?.remove();
    list.append(...rows);
    if (before) rows[0]?.focus();
    if (games.length > AT_A_TIME)
      list.append(button("plus", t("Earlier games"), () => load(shown[AT_A_TIME - 1].number)));
    if (!list.firstChild) redraw(list, h("p.empty", t("No games yet. They will be kept here.")));
  }
  // The tally's first reading of old games may take a while, and the list does not wait for it.
  load()
    .then(() => get("tally"))
    .then((found) => found && redraw(tally, rivals(found.rivals), longestWar(found.longest_war)));
  return page({ title: t("Past games"), back: "#" }, scrolling(t("Past games"), ".past-games", tally, list));
}

/** @param {Api["Rivalry"][]} all */
function rivals(all) {
  const pair = (/** @type {Api["Rivalry"]} */ { names, wins, draws }) =>
    h(
      "li",
      h("b", { translate: "no" }, names[0]),
      h("b.score-line", wins.join("–")),
      h("b", { translate: "no" }, names[1]),
      draws > 0 && h("small", plural("{n} draw", "{n} draws", { n: draws })),
    );
  return (
    all.length > 0 && h("section.panel", h("h2", t("Who has beaten whom")), h("ul.rivals", all.map(pair)))
  );
}

/** @param {Api["WarRecord"] | null} war */
function longestWar(war) {
  if (!war) return null;
  const { number, seats, started } = war.game;
  return h(
    "a.past-game",
    { href: `#game/${number}` },
    icon("swords"),
    h(
      "span",
      h("b", t("The longest war")),
      h("small", plural("{n} tie", "{n} ties in a row", { n: war.ties })),
      h("small", `${namesOf(seats)} · ${WHEN.format(new Date(started))}`),
    ),
  );
}

/** @param {Api["Summary"]} game */
function row({ number, started, title, seats, counts, is_match, over, winner, result }) {
  const names = h("b", namesOf(seats));
  const about = h("small", `${WHEN.format(new Date(started))} · ${title}`);
  const sign = winner ? crowned(seats[winner - 1]) : icon(over ? "scales" : "pause");
  return h(
    "a.past-game",
    { href: `#game/${number}` },
    sign,
    h("span", names, h("small", over ? result : t("Not finished")), about),
    // A match has no one pair of counts. Its result gives the score.
    !is_match && h("b.score-line", counts.join("–")),
  );
}
