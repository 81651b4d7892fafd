"""How far the players may move the score on their own word, before a grown-up must agree."""

from collections.abc import Callable
from operator import add, sub

from kiosk.station import State
from referee.rulings import Counts

_A_SLIP = 6  # cards in one game, beyond those of a war whose tie was seen


class Leeway:
    """It adds up, since any child can make the table ask, by covering its camera."""

    def __init__(self) -> None:
        self._game: object = None
        self._gains: Counts = ()

    def spend(self, state: State, counts: Counts, grown_up: Callable[[], None]) -> None:
        """The counts are to become these. `grown_up` is called if that is too much, and may raise."""
        assert state.table
        game, this_game = state.table.game, (state.sitting, len(state.table.match.games))
        gains = tuple(map(sub, counts, game.counts))
        at_stake = game.war.at_stake if game.war and any(game.war.cards) else 0
        gains = tuple(max(0, gain - at_stake) if gain > 0 else gain for gain in gains)
        gains = tuple(map(add, gains, self._gains)) if this_game == self._game else gains
        if max(gains, default=0) > _A_SLIP:
            grown_up()
            gains = (0,) * len(gains)
        self._game, self._gains = this_game, gains
