from contextlib import ExitStack
from dataclasses import replace

import pytest

from benchmarks.rigs.still_table import PROFILE, StillTable
from kiosk.errors import InputError
from kiosk.journal import marks_of
from kiosk.station import Agree, Arrange, Finish, NextGame, Pause, SetTimer, Start, Station, TakeAnswers
from referee.formats.typed_cards import read_cards
from referee.games.moves import Count, Flip
from referee.quizzing.levels import Child, Level, Sum
from referee.rules import PRESETS
from referee.table.facts import Revealed, Seated, Tried, Undone, WentOn

ADA = Child("a" * 16, Level("counting"), "fr", (Sum("addition", (2, 3)), Sum("compare", (4,))))
BEN = Child("b" * 16, Level(), None, (Sum("multiplication", (7, 8)),))
RULES = replace(PRESETS["addition"], minutes=5, wrong_answer="trick")
FLIP = Flip(read_cards("3H 4S 5D 6C"))


class Room:
    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self.switch_on()
        self.station.do(Arrange(PROFILE))

    def switch_on(self):
        self._stack.close()
        self.stage = StillTable()
        self.station = self.stage.station = self._stack.enter_context(Station(self.stage, self._folder))
        self.do(TakeAnswers(), 0.5)

    def do(self, *steps):
        """A number is a wait."""
        for step in steps:
            self.stage.wait(step) if isinstance(step, int | float) else self.station.do(step)

    def start(self, rules=RULES):
        self.do(Agree(rules, ("Ada", "Ben"), (ADA, BEN)), Start())

    @property
    def table(self):
        return self.station.state.table

    @property
    def marks(self):
        assert marks_of(self.station.journal.history(self.station.state.game)) == self.table.marks
        return self.table.marks


@pytest.fixture
def room(home):
    with ExitStack() as stack:
        yield Room(stack, home)


def test_each_warms_up_at_their_own_pace_and_it_costs_no_card_and_no_time(room):
    room.start()
    room.do(1, Tried(2, 54), Tried(1, 5), 2, Tried(1, 4))
    warm_up = room.table.warm_up
    assert (warm_up.waiting, list(warm_up.missed), warm_up.problems[2].text) == ((), [2], "7 × 8 = 56")
    with pytest.raises(InputError, match="in already"):
        room.do(Tried(2, 56))
    assert room.station.state.snapshot.seconds_left == 300
    room.do(WentOn(2), 1)
    assert [(one.flip, one.seat, one.form, one.verdict) for one in room.marks] == [
        (0, 2, "keypad", "missed"),
        (0, 1, "counting", "right"),
        (0, 1, "counting", "right"),
    ]
    assert [one.seconds for one in room.marks] == pytest.approx([1, 1, 2], abs=0.11)
    assert (room.table.warm_up, room.table.game.counts) == (None, (20, 20))
    assert room.station.state.snapshot.seconds_left < 300


@pytest.mark.parametrize("end", [Revealed(), FLIP, Count((22, 18)), Finish(), SetTimer(0.2, shared=True)])
def test_a_warm_up_that_is_cut_short_keeps_its_answers_and_never_comes_back(room, end):
    room.start()
    room.do(Tried(1, 5), end, 1)
    assert (room.table.warm_up, len(room.marks), bool(room.table.quiz)) == (None, 1, end is FLIP)
    room.switch_on()
    assert not (room.table and room.table.warm_up)


def test_a_flip_that_the_camera_sees_in_the_warm_up_is_not_lost(room):
    room.start(PRESETS["compare"])
    room.do(0.5)
    room.stage.flip("3H", "9S")
    assert (room.table.warm_up, room.table.quiz.flip.cards) == (None, read_cards("3H 9S"))


def test_a_warm_up_survives_a_pause_and_a_restart(room):
    room.start()
    room.do(Tried(1, 5), Pause(), 1)
    room.switch_on()
    room.do(Start(), 4, Tried(1, 4))
    assert (room.table.warm_up.waiting, room.table.question) == ((2,), None)
    assert [mark.seconds for mark in room.marks] == [0, None]
    assert [child.id for child in room.station.state.agreed.children] == [ADA.id, BEN.id]


def test_there_is_no_warm_up_after_an_undo_a_new_level_or_in_a_later_game(room):
    room.start(replace(RULES, best_of=3))
    room.do(
        FLIP, Tried(1, 7), Tried(2, 11), Undone(), Seated((ADA, replace(BEN, level=Level("missing")))), 0.2
    )
    assert room.table.warm_up is None
    room.do(FLIP, Finish(), NextGame(), Seated((ADA, replace(BEN, level=Level("choices")))), 0.2, FLIP)
    assert (room.table.warm_up, room.table.quiz.deal, room.table.quiz.problems[2].form) == (
        None,
        2,
        "choices",
    )


@pytest.mark.parametrize(
    ("rules", "has_screen"),
    [(RULES, False), (replace(RULES, answers="none"), True), (PRESETS["bicycle"], True)],
)
def test_there_is_no_warm_up_where_no_answers_are_taken(room, rules, has_screen):
    room.do(TakeAnswers(has_screen))
    room.start(rules)
    assert room.table.warm_up is None


def test_the_time_to_the_first_try_leaves_out_pauses_and_arguments(room):
    room.start(replace(RULES, wrong_answer="second-try"))
    room.do(Revealed(), 1, FLIP, 1, Tried(1, 6), Pause(), 2, Start(), 1, Pause(argument=True), 2, Start(), 1)
    room.do(Tried(1, 7), Tried(2, 11))
    assert [mark.seconds for mark in room.marks] == pytest.approx([1, 3], abs=0.11)


def test_a_new_level_is_kept_over_a_restart_and_nobody_else_can_take_the_seat(room):
    room.start()
    room.do(Seated((ADA, replace(BEN, level=Level("missing")))))
    assert room.table.warm_up.waiting == (1, 2)
    with pytest.raises(InputError, match="same children"):
        room.do(Seated((BEN, ADA)))
    room.switch_on()
    assert room.station.state.agreed.children[1].level == room.table.child(2).level == Level("missing")


def test_children_are_for_every_seat_or_none(room):
    with pytest.raises(InputError, match="each of the 2 seats"):
        room.do(Agree(RULES, ("Ada", "Ben"), (ADA,)))
