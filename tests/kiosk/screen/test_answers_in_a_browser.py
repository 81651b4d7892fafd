"""What a parent sees of a maths game, and the sheet that its children fill in."""

import os
import re
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from kiosk.station import Agree, Attend, Finish, Leave, Start, TakeAnswers
from referee.rules import PRESETS
from referee.table.facts import Tried
from tests.workbooks import read_back


def play(kiosk):
    rules = replace(PRESETS["addition"], wrong_answer="second-try")
    for command in (TakeAnswers(), Agree(rules, ("Ada", "Ben")), Start()):
        kiosk.station.do(command)
    for cards, answers in {
        "3H 4S 5D 6C": [(1, 7), (2, 12), (2, 11)],
        "8H 7S 2D 10C": [(1, 14), (1, 16), (2, 12)],
        "4H 3S 9D 6S": [(1, 8), (1, 7), (2, None)],
    }.items():
        kiosk.flip(*cards.split())
        for answer in answers:
            kiosk.station.do(Tried(*answer))
    kiosk.station.do(Finish())
    return kiosk.station.state.game


def test_a_parent_sees_the_answers_and_prints_a_sheet(kiosk, visit):
    number = play(kiosk)
    parent = visit(kiosk.url)
    parent.inspect("maths-result", "Our answers")
    parent.tap("Our answers")
    parent.inspect("our-answers", "To practise")
    expect(parent.page.get_by_role("row", name="Ada").get_by_role("cell")).to_have_text(
        ["3", "1", "1", "1", "7 + 8 = 15 said 14 then 163 + 4 = 7 said 8 then 7"]
    )

    parent.page.goto(f"{kiosk.url}#game/{number}")
    parent.inspect("maths-flips", "Ada said 8 then 7.")
    expect(parent.page.locator(".facts .fact").first).to_contain_text("4 + 3")
    expect(parent.page.locator(".moment .card")).to_have_count(12)
    parent.tap("Answers")
    parent.inspect("past-answers", "6 + 9 = 15 said don't know")
    parent.takes_a_moment()
    with parent.page.expect_download() as download:
        parent.tap("Export for Excel")
    facts = read_back(download.value.path().read_bytes())["Facts"]
    assert ["Ben", "Addition", "5 + 6 = 11", 1, 0, 0, 1, 0, "12 then 11"] in facts

    parent.tap("Recording sheet")
    parent.inspect("recording-sheet", "Their value")
    for paper in ("A4", "Letter"):
        folder = os.environ.get("WARTABLE_SCREENSHOTS")
        printed = parent.page.pdf(format=paper, path=folder and Path(folder) / f"sheet-{paper}.pdf")
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1
    parent.tap("Back")
    parent.sees(f"Game {number}")


def test_in_a_classroom_a_table_shows_the_answers_of_no_earlier_game(kiosk):
    def shown():
        return "".join(
            kiosk.http.get(f"api/games/{number}{part}").text for part in ("", "/report", "/answers")
        )

    number = play(kiosk)
    kiosk.station.do(Attend(3))
    assert shown().count("14 then 16") > 3
    kiosk.station.do(Leave())
    assert not re.search(r"14 then 16|\[14,16\]", shown())


def test_a_german_child_multiplies_with_a_dot_and_sees_the_score_on_a_phone(kiosk, visit):
    for command in (TakeAnswers(), Agree(PRESETS["multiplication"], ("Marie-Sophie", "Ben")), Start()):
        kiosk.station.do(command)
    kiosk.flip("7H", "8S", "2D", "3C")
    child = visit(kiosk.url, locale="de-DE")
    child.page.set_viewport_size({"width": 390, "height": 760})
    expect(child.page.locator(".asked").first).to_contain_text("7 · 8=")
    for command in (Tried(1, 54), Tried(2, 6), Finish()):
        kiosk.station.do(command)
    child.is_on("result")
    expect(child.page.locator(".final")).to_be_in_viewport(ratio=1)
    child.tap("Unsere Antworten")
    child.sees("7 · 8 = 56")
    child.does_not_see("×")
