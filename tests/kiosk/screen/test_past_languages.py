"""Past games, as a page in another language is sent them."""

import html
import re
from dataclasses import replace

from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from benchmarks.rigs.still_table import PROFILE
from kiosk.journal import Journal
from kiosk.station import Arrange
from referee.games.moves import Buzzer
from referee.rules import PRESETS
from referee.table.facts import Tried
from tests.kiosk.journal.tables import Sitting
from vision.language import Language

NAME = "<i>Zoë</i>"


def shown_in(page):
    page = re.sub(r"<style>.*</style>", "", page, flags=re.DOTALL)
    labels = re.findall(r'(?:alt|aria-label)="(.*?)"', page)
    return html.unescape(" ".join([re.sub(r"<.*?>", " ", page), *labels]))


def test_a_past_maths_game_has_no_english_on_its_page_or_in_its_report(open_kiosk, pseudo):
    with Journal.open() as journal:
        table = Sitting(
            journal.start(replace(PRESETS["place-value"], wrong_answer="second-try"), ["Fox", NAME])
        )
        table.loop.quizzing = True
        table.say("3H+4S 5C+8D", Tried(1, 34), Tried(1, None), Tried(2, 85))
        table.wait(60)
        table.say(Buzzer())
    kiosk = open_kiosk()
    games, past, report, answers = (
        kiosk.http.get(f"api/games{path}", headers={"Accept-Language": pseudo})
        for path in ("", "/1", "/1/report", "/1/answers")
    )
    (game,), past = games.json(), past.json()
    learnt, (grid,) = past["learning"]["learners"][0], past["learning"]["grids"]
    texts = [
        game["title"],
        game["result"],
        learnt["name"],
        learnt["facts"][0]["fact"],
        *learnt["facts"][0]["said"],
    ]
    texts += [grid["title"], grid["caption"], *past["agreement"]]
    texts += [one[key] for one in past["arguments"] for key in ("question", "answer")]
    texts += [text for one in past["moments"] for text in (one["text"], *one["rules"], *one["unknown"])]
    assert all(texts) and not english_in(" ".join([*texts, shown_in(report.text), answers.text]))
    assert f'<html lang="{pseudo}">' in report.text
    assert NAME in shown_in(report.text) and NAME not in report.text
    assert learnt["name"] == in_pseudo("Fox")
    assert kiosk.http.get("api/games/1/answers").text.startswith("\ufeffName,Game,Fact")


def test_a_report_letters_its_cards_as_the_deck_on_the_table_does(kiosk):
    kiosk.station.do(Arrange(PROFILE.model_copy(update={"language": Language.FR})))
    kiosk.start()
    kiosk.flip("KD", "QC")
    assert re.findall(r'class="card\b[^s].*?(\w.)</span>', kiosk.http.get("api/games/1/report").text) == [
        "R♦",
        "D♣",
    ]
