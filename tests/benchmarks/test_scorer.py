import pytest

from benchmarks import scorer
from benchmarks.rigs.lessons import play
from benchmarks.rigs.tutor import RISKS, Tally
from vision.reading.networks import MODELS
from vision.tracking.weights import load_weights


@pytest.mark.slow
def test_the_scorers_odds_foretell_its_errors_on_games_that_it_was_not_fitted_on():
    tally, weights = Tally(), load_weights(MODELS)
    for seed in range(scorer.REPORTED, scorer.REPORTED + 16):
        tally.update(play(seed, weights).tally)
    for choice in ("same", "play", "whose", "story"):
        made, foretold, found = (
            sum(tally[choice, band, what] for band in range(len(RISKS)))
            for what in ("made", "foretold", "found")
        )
        assert made > 100, choice
        assert found < 2 * foretold + 3 * foretold**0.5 + 1, choice
    assert next(scorer.report(tally)).split() == ["choice", "risk", "made", "foretold", "found"]
