import time

import pytest
from playwright.sync_api import expect

from kiosk.journal import Journal
from kiosk.station import Leave
from referee.quizzing.levels import Level
from referee.table.facts import Tried

pytestmark = pytest.mark.browser

RANKS = (*"A23456789", "10")


def test_a_parent_seats_two_children_at_their_own_levels_and_follows_them(open_table, visit, home):
    days_ago = 8
    table = open_table(journal=Journal.open(home / "journal", clock=lambda: time.time() - days_ago * 86400))
    table.play("Theo", "Wilhelmina-Alexandra", flips=("KH KS", "QH QS", "9H 3S"))
    for days_ago in (8, 0):
        table.start("Mia", "Theo", **table.addition)
        for one, other in zip(RANKS, reversed(RANKS), strict=True):
            table.flip(f"{one}H", f"{one}S", f"{other}D", f"{other}C")
            for seat, problem in table.station.state.table.quiz.problems.items():
                table.station.do(Tried(seat, problem.answer - (seat == 2 and days_ago > 0)))
    parent = visit(table.url)
    parent.inspect("result-ready", "time for a new level")
    parent.tap("time for a new level")
    parent.inspect("family", "Mia is ready to move up.")
    parent.tap("Move up")
    parent.does_not_see("ready to move up")
    parent.tap("Theo")
    parent.inspect("family-member", "Page to print")
    expect(parent.page.locator(".totals dd").first).to_have_text("20")
    parent.tap("Rename")
    parent.page.get_by_role("textbox").fill("Teddy")
    parent.tap("Save")
    expect(parent.page.get_by_role("heading", level=1)).to_have_text("Teddy")

    table.station.do(Leave())
    parent.page.goto(f"{table.url}#games")
    parent.inspect("tally", "2 ties in a row")
    expect(parent.page.locator(".rivals li")).to_have_text(
        ["Teddy0–0Mia2 draws", "Teddy1–0Wilhelmina-Alexandra"]
    )

    parent.page.goto(f"{table.url}#choose")
    parent.tap("Wilhelmina")
    parent.tap("Level for Owl")
    parent.tap("Counting")
    parent.inspect("level", "Kind of question")
    parent.tap("Save")
    parent.inspect("choose-levels", "Counting")
    parent.tap("Next")
    parent.is_on("agreement")
    agreed = table.station.state.agreed
    assert agreed.names == ("Mia", "Wilhelmina-Alexandra")
    assert [child.level for child in agreed.children] == [Level("missing"), Level("counting")]

    parent.page.goto(f"{table.url}#family/{table.family['Teddy']['id']}")
    parent.tap("Delete")
    parent.sees("3 games with Mia and Wilhelmina-Alexandra, whose own answers")
    parent.keep("delete-a-child")
    parent.tap("Delete")
    parent.sees("Add a child")
    assert (set(table.family), table.progress("Mia")) == ({"Mia", "Wilhelmina-Alexandra"}, (20, 20))
