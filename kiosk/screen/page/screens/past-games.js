import { get } from "../api.js";
import { h, redraw } from "../dom.js";
import { crowned, icon } from "../parts/art.js";
import { page, scrolling } from "../parts/controls.js";
import { namesOf } from "../parts/seats.js";
import { LOCALE, t } from "../words.js";

const WHEN = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

export function pastGames() {
  const list = scrolling(t("Games, latest first"), ".past-games");
  get("games").then(
    (games) =>
      games &&
      redraw(
        list,
        games.length > 0 ? games.map(row) : h("p.empty", t("No games yet. They will be kept here.")),
      ),
  );
  return page({ title: t("Past games"), back: "#" }, list);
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
