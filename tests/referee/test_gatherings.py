"""Who takes a trick, from faces and arms given directly."""

import pytest

from referee.cards import Card
from referee.games.moves import Flip
from referee.inference.faces import Face
from referee.inference.gathering import Gatherings
from referee.inference.observations import Arm, Place, Reach
from referee.inference.reading import Reading
from referee.inference.shoulders import Shoulders
from referee.rules import Rules
from referee.table.facts import Misgathered
from referee.table.folding import after
from referee.table.state import Table

SIDES = {1: 300j, 2: 1200 + 300j}


def face(seat, code, since=0.0):
    place = Place(200 * seat + 300 + 300j, 100, 1200 + 600j)
    return Face(0, Reading.of(Card.from_code(code)), since, since, None, place, (Reach(SIDES[seat], 1),))


def reached_for_by_the_loser():
    faces, shoulders, gatherings = {1: face(1, "AS"), 2: face(2, "3H")}, Shoulders(), Gatherings()
    table, _ = after(Table.start(Rules()), Flip(tuple(one.name for one in faces.values())))
    shoulders.learn(faces)
    gatherings.watch(table.last_ruling, list(faces.values()))
    faces[1].hidden, faces[2].hidden, faces[2].gone = 1.0, 1.1, 1.3
    for nth, tip in enumerate((740, 720, 700, 710, 700)):
        gatherings.see(1 + nth / 10, [Arm(SIDES[2], tip + 300j)], [], [])
    return gatherings, table, shoulders, faces


@pytest.mark.parametrize(("rests", "called"), [(1.4, False), (1.6, True)])
def test_a_card_that_goes_just_as_the_next_lands_on_it_was_not_taken_by_that_hand(rests, called):
    gatherings, table, shoulders, _ = reached_for_by_the_loser()
    landed = [face(1, "9C", rests), face(2, "4D", rests)]
    gatherings.see(1.7, [Arm(SIDES[2], 1150 + 300j)], landed, [])
    assert list(gatherings.facts(table, shoulders)) == [Misgathered(1, 2, 1, 2)] * called


@pytest.mark.parametrize(("tip", "called"), [(1150 + 750j, True), (720 + 300j, False)])
def test_an_arm_that_swings_aside_has_gone_home_once_it_is_short(tip, called):
    gatherings, table, shoulders, faces = reached_for_by_the_loser()
    faces[1].gone = 1.3
    gatherings.see(1.5, [Arm(1200 + 480j, 720 + 300j)], [], [])
    gatherings.see(1.6, [Arm(1200 + 660j, tip)], [], [])
    assert list(gatherings.facts(table, shoulders)) == [Misgathered(1, 2, 1, 2)] * called
