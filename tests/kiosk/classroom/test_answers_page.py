"""The Answers tab is drawn from running totals. The whole report reads every stored answer instead."""

from datetime import date
from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.classroom.taps import result_of
from referee.rules import PRESETS

PUPILS = [f"Pupil {number:02}" for number in range(1, 45)]


@pytest.fixture
def day(school):
    """Two rounds of 44 pupils on the day that it gives, and one on the day before."""
    chance, tables = Random(1), range(1, 23)
    with school.changing() as classes:
        register = classes.current
        register.set_class(PUPILS, tables)
        register.set_rules(PRESETS["multiplication"])
        for now in (school.time - 24 * 60 * 60, school.time, school.time):
            register.seat_round(tables, now, chance)
            register.start(now)
            for game in register.round.games:
                result = result_of(game, chance, 6)
                unmarked = result.answers[0]._replace(verdict="unmarked")
                classes.keep(result.model_copy(update={"answers": (*result.answers, unmarked)}))
    return date.fromtimestamp(school.time)


def in_any_order(grids):
    hardest = ([fact | {"said": sorted(fact["said"])} for fact in grid["hardest"]] for grid in grids)
    return [grid | {"hardest": facts} for grid, facts in zip(grids, hardest, strict=True)]


def test_its_pages_add_up_to_the_whole_report_after_every_change(school, desk_api, post, day):
    def agree():
        whole = desk_api.get("answers", params={"day": day}).json()
        pages = [desk_api.get("answers/page", params={"day": day, "page": page}).json() for page in (0, 1)]
        slips = [
            one | {"facts": [fact for fact in one["facts"] if fact["said"]]} for one in whole["learners"]
        ]
        assert pages[0]["learners"] + pages[1]["learners"] == slips
        for page in pages:
            assert page["unmarked"] == whole["unmarked"]
            assert in_any_order(page["grids"]) == in_any_order(whole["grids"])
        return sum(one["tally"]["tried"] for one in slips), whole["unmarked"]

    assert agree() == (44 * 12, 44)
    post("results/decide", ticket=school.register.rounds[1].games[0].ticket, decision="void")
    assert agree() == (44 * 12 - 12, 43)
    post("class/delete-pupil", name=school.register.rounds[1].games[1].pupils[0])
    assert agree()[0] == 44 * 12 - 24
    assert len(desk_api.get("answers/days").json()) == 2


def test_a_page_that_is_not_there_gives_the_last_or_an_empty_one(desk_api, day):
    last = desk_api.get("answers/page", params={"day": day, "page": 9}).json()
    assert (last["page"], last["pages"]) == (1, [["Pupil 01", "Pupil 40"], ["Pupil 41", "Pupil 44"]])
    assert desk_api.get("answers/page", params={"day": "2001-01-01"}).json()["learners"] == []


def test_the_teacher_turns_to_the_rest_of_a_large_class(school, visit, day):
    desk = visit(f"{school.serve()}#answers")
    (picker := desk.page.get_by_label("Each pupil")).focus()
    picker.select_option(label="Pupil 41 – Pupil 44")
    expect(desk.page.locator(".learners tbody th")).to_have_text(PUPILS[40:])
    expect(picker).to_be_focused()
    desk.inspect("answers-second-page", "Each pupil")
