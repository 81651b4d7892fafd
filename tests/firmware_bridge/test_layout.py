import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rigs.emulator.parts import GLYPHS, Reading
from firmware_bridge import BoardState, segments
from firmware_bridge.layout import Phase, Score, of_score, of_words

modules = st.sampled_from([1, 2])


@st.composite
def scores(draw):
    seats = draw(st.integers(2, 4))
    return Score(
        counts=draw(st.tuples(*[st.integers(0, 1100)] * seats)),
        seconds_left=draw(st.none() | st.integers(0, 86_400)),
        phase=draw(st.sampled_from(Phase)),
        seat=draw(st.none() | st.integers(1, seats)),
        stake=draw(st.integers(0, 420)),
        wins=draw(st.just(()) | st.tuples(*[st.integers(0, 50)] * seats)),
        points=draw(st.booleans()),
        hint=draw(st.sampled_from(["", "NO LIGHT"])),
    )


@pytest.mark.slow
@given(scores(), modules)
def test_every_score_fills_the_digits_exactly(score, modules):
    assert len(BoardState.of(*of_score(score, modules)).front) == 8 * modules


@pytest.mark.slow
@given(st.text(), st.integers(0, 999), modules)
def test_any_name_can_be_shown(name, value, modules):
    faces = of_words("RULES", str(value), segments.spelled(name), modules)
    assert len(BoardState.of(*faces).back) == 8 * modules


def test_a_name_loses_its_accents_and_keeps_its_letters():
    assert segments.spelled("Zoë's 2.ж") == "ZOE_S 2__"


def test_the_font_is_the_one_that_the_data_sheet_gives():
    glyphs = "8.".join(GLYPHS.values())
    assert Reading(0, segments.lit(glyphs)).text == segments.read(segments.lit(glyphs)) == glyphs
