import pytest

from referee.rules import PRESETS


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_played_out(wartable, preset):
    (summary,) = wartable("simulate", "--rules", preset, "--games", 5, "--json").lines
    assert summary["won"] + summary["drawn"] == sum(bar["games"] for bar in summary["histogram"]) == 5


def test_the_report_answers_the_question(wartable):
    out = wartable("simulate", "--rules", "tod-und-leben", "--games", 50, "--within", 2).out
    assert out.startswith("50 games at 4 seconds a round: 100% end within 2 minutes.")
    assert "█" in out


def test_loops_are_reported_even_when_no_game_ends(wartable):
    out = wartable("simulate", "--games", 1, "--pick-up", "seat", "--seed", 1).out
    assert "100.0% loop for ever" in out


@pytest.mark.parametrize("options", [["--games", 0], ["--seconds", "nan"], ["--within", -1]])
def test_bad_usage(wartable, options):
    assert wartable("simulate", *options).status == 2


def test_a_game_that_is_dealt_again_is_reported_by_the_deal(wartable):
    out = wartable("simulate", "--rules", "two-digit", "--set", "out_of_cards=deal-again", "--games", 5).out
    assert "for one deal" in out
