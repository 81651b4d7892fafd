import pytest

from firmware_bridge import BoardState


@pytest.mark.parametrize(
    ("fields", "named"),
    [({"front": "26"}, "8 digits"), ({"back": "8" * 16}, "8 digits"), ({"brightness": 16}, "brightness")],
)
def test_a_state_that_could_not_be_sent_cannot_be_made(fields, named):
    with pytest.raises(ValueError, match=named):
        BoardState.of(**{"front": "26    26"} | fields)
