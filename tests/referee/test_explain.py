"""The accounts of a table, from faces given directly."""

import pytest

from referee.cards import Card
from referee.inference.explain import explain
from referee.inference.faces import Face
from referee.inference.odds import Weights
from referee.inference.reading import Reading
from referee.inference.seats import Seats
from referee.rules import PRESETS


@pytest.mark.parametrize(
    ("code", "preset", "believed"),
    [("8C", "bicycle", True), ("7D", "bicycle", False), ("7D", "casino", True)],
)
def test_a_later_face_begins_no_flip_if_the_only_such_card_is_in_view(code, preset, believed):
    weights = {}
    for track, (name, seat, since, idle) in enumerate([("7D", 1, 0, 0), ("JC", 2, 0, 0), (code, 1, 1, 0.01)]):
        face = Face(track, Reading.of(Card.from_code(name)), since, since, seat, twins=set(range(track)))
        weights[face] = Weights({seat: 1.0, 3 - seat: 1e-4}, 1.0, {1: 1.0, 2: 1.0}, idle + 1e-6)
    assert bool(explain(weights, PRESETS[preset], (1, 2), Seats(), 1.1)[0].later) == believed
