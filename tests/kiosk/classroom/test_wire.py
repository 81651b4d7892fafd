"""What a deal and an answer may hold, and that the largest result fits in a letter."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

from kiosk.classroom.answers import Answer, answer_in
from kiosk.classroom.wire import MOST_ANSWERS, MOST_BYTES, Deal, FullResult, Report
from referee.games.maths import SUMS
from referee.quizzing.learning import learning
from referee.quizzing.levels import Child, Level, Sum
from referee.quizzing.quiz import Mark
from referee.rules import PRESETS

TICKET = "0123456789abcdef"
ADA = Child("a" * 16, Level("missing", (3, 7)), "de", (Sum("multiplication", (6, 7)),))
ANSWER = TypeAdapter(Answer)


def deal(*children):
    return Deal(ticket=TICKET, names=("Ada", "Ben"), rules=PRESETS["addition"], children=children)


def test_a_deal_brings_its_children_whole():
    assert Deal.model_validate_json(deal(ADA, Child()).model_dump_json()).children == (ADA, Child())


@pytest.mark.parametrize(
    "change",
    [
        {"id": "Ada"},
        {"language": "../de"},
        {"level": Level(tables=(13,))},
        {"level": Level(tables=(2,) * 12)},
        {"warm_up": ADA.warm_up * 4},
        {"warm_up": (Sum("war", (6,)),)},
        {"warm_up": (Sum("subtraction", (6,)),)},
        {"warm_up": (Sum("addition", (6, 10**9)),)},
    ],
)
def test_a_child_that_no_table_could_ask_is_refused(change):
    with pytest.raises(ValidationError):
        deal(replace(ADA, **change), Child())


def test_a_deal_has_a_child_for_every_name():
    with pytest.raises(ValidationError, match="a child for each name"):
        deal(ADA)


@pytest.mark.parametrize(
    "mark",
    [
        Mark(1, 0, 2, Sum("multiplication", (6, 7)).working, (6, 7), "second-try", "missing", 3.25),
        Mark(1, 1, 1, Sum("integer", (-7, 3)).working, (-4,), "right", "choices"),
        Mark(1, 1, 3, Sum("fraction", (2, 4)).working, ("4/2", None), "missed"),
        Mark(1, 1, 3, Sum("place-value", (2, 8)).working, ("8.2",), "missed"),
    ],
)
def test_a_mark_reaches_the_teacher_as_it_was_made(mark):
    assert ANSWER.validate_json(ANSWER.dump_json(answer_in(mark))).marked() == mark


def test_an_old_answer_takes_its_kind_and_form_from_the_rules():
    old = ANSWER.validate_json('[1, [4], ["4"], "right"]').completed(PRESETS["compare"])
    assert old.marked() == Mark(1, 1, 1, Sum("compare", (4,)).working, (4,), "right", "choices")
    assert old.completed(PRESETS["addition"]) == old


def test_any_answer_that_is_kept_can_be_reported():
    chance, kept = Random(1), []
    for game, size, _ in product([*SUMS, "", "war"], range(6), range(40)):
        terms = [chance.choice([-13, -1, 0, 0, 1, 2, 9, 12, 20, 144, 2197]) for _ in range(size)]
        with suppress(ValidationError):
            answer = ANSWER.validate_python([1, terms, ["0.5"], "missed", game])
            kept += [answer.marked()] if answer.fits(PRESETS["addition"]) else []
    assert {mark.working.game.name for mark in kept} == set(SUMS)
    assert learning([("Ada", kept)]).learners[0].tally.missed == len(kept)


def test_the_most_answers_fit_in_a_letter():
    longest = Answer(3, (13,) * 4, ("-9999/9999",) * 2, "second-try", "multiplication", "division", 1234.56)
    score = {"finished": True, "winner": 1, "counts": (1, 2), "flips": 1, "wars": 0}
    result = FullResult(ticket=TICKET, answers=(longest,) * MOST_ANSWERS, **score)
    assert len(Report(results=(result,)).model_dump_json()) < MOST_BYTES * 0.9
