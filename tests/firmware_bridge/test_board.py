import pytest

from firmware_bridge import BoardState


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"counts": ()}, "number of counts"),
        ({"counts": (1, 2, 3, 4, 5)}, "number of counts"),
        ({"counts": (40_000, 0)}, "a count"),
        ({"seconds_left": -1}, "seconds_left"),
        ({"seconds_left": 59.5}, "seconds_left"),
        ({"seat": 0}, "seat"),
        ({"seat": 3}, "seat"),
        ({"stake": -1}, "stake"),
        ({"brightness": 16}, "brightness"),
    ],
)
def test_a_state_that_could_not_be_sent_cannot_be_made(fields, named):
    with pytest.raises(ValueError, match=named):
        BoardState(**{"counts": (26, 26)} | fields)
