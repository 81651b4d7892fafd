"""Casino War, for points only: seat 1 plays against the dealer in seat 2, through one shoe."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from languages import Text
from referee.cards import Card
from referee.games.showdown import PlayError, best_seats, laid, named_seats
from referee.rules import Rules
from referee.rulings import Cards, Counts, End, Recount, Ruling, Rulings, Seats, TimeUp, Trick, War, leader

PLAYER, DEALER = 1, 2
_BURNED = 3
TIE_BET_PAYS = 10


class CasinoGame(NamedTuple):
    """The moves of `Game`. `counts` are the points that each side has won."""

    rules: Rules
    shoe: int
    counts: Counts = (0, 0)
    pot: int = 0
    war: War | None = None
    flips: int = 0
    rung: bool = False
    outcome: End | None = None

    @property
    def net(self) -> float:
        """The player's gain so far, in stakes."""
        return (self.counts[0] - self.counts[1]) / self.rules.stake

    @property
    def at_war(self) -> bool:
        return self.war is not None

    @property
    def due(self) -> Seats:
        return () if self.outcome else (PLAYER, DEALER)

    @property
    def still_in(self) -> Seats:
        return self.due

    @property
    def face_down(self) -> Counts:
        """The dealer burns cards before a war."""
        return self.war.face_down if self.war else (0, 0)

    def flip(self, cards: Sequence[Card | None]) -> tuple["CasinoGame", Rulings]:
        flip = laid(self.rules, self.due, self.war, cards)
        return self._rule(flip, best_seats(self.rules, self.due, flip))

    def decide(
        self, winners: Iterable[int], cards: Sequence[Card | None] | None = None
    ) -> tuple["CasinoGame", Rulings]:
        flip = laid(self.rules, self.due, self.war, cards or (None, None))
        best, flip = named_seats(self.rules, self.due, winners, flip)
        return self._rule(flip, best)

    def surrender(self) -> tuple["CasinoGame", Rulings]:
        """Give up half the stake instead of fighting the war that was just called."""
        if self.war is None:
            raise PlayError(Text("The player can surrender only just after a tie."))
        return self._settle(self.war.cards, DEALER, -0.5, "tie=surrender", after_tie=True)

    def time_up(self, in_hand: bool = False) -> tuple["CasinoGame", Rulings]:
        if self.outcome or self.rung:
            return self, ()
        game = self._replace(rung=True)
        ruling = TimeUp(in_hand or self.at_war, self.rules.setting("minutes"))
        return (game, (ruling,)) if ruling.finishing else game._close(ruling)

    def recount(self, counts: Sequence[int]) -> tuple["CasinoGame", Rulings]:
        """Put the points right. A war goes on."""
        if len(counts) != 2 or min(counts) < 0:
            raise PlayError(Text("A count is two numbers: the player's points and the dealer's."))
        game = self._replace(counts=tuple(counts), outcome=None)
        return game._close(Recount(game.counts)) if self.outcome else (game, (Recount(game.counts),))

    def _rule(self, cards: Cards, best: Seats) -> tuple["CasinoGame", Rulings]:
        drawn = 2 + sum(self.face_down)
        game = self._replace(shoe=self.shoe - drawn, pot=self.pot + drawn, flips=self.flips + 1, war=None)
        if len(best) > 1:
            return game._second_tie(cards) if self.war else game._tie(cards)
        stakes = 1 if best == (PLAYER,) else -2 if self.war else -1
        return game._settle(cards, best[0], stakes, "game=casino", after_tie=self.at_war)

    def _tie(self, cards: Cards) -> tuple["CasinoGame", Rulings]:
        both = (PLAYER, DEALER)
        if self.rules.tie == "surrender" or self.shoe < _BURNED + 2:
            rule = "tie=surrender" if self.rules.tie == "surrender" else "shoe"
            game, rulings = self._settle(cards, DEALER, -0.5, rule, after_tie=True)
            return game, (self._unfought(cards, rule), *rulings)
        war = War(self.flips, cards, both, both, (), (0, _BURNED), self.pot + _BURNED + 2, "tie=war")
        return self._replace(war=war), (war,)

    def _second_tie(self, cards: Cards) -> tuple["CasinoGame", Rulings]:
        rule = self.rules.setting("bonus")
        game, rulings = self._settle(
            cards, PLAYER, 2 if self.rules.bonus == "yes" else 1, rule, after_tie=True
        )
        return game, (self._unfought(cards, rule), *rulings)

    def _unfought(self, cards: Cards, rule: str) -> War:
        return War(self.flips, cards, (PLAYER, DEALER), (), (), (0, 0), self.pot, rule)

    def _settle(
        self, cards: Cards, winner: int, stakes: float, rule: str, *, after_tie: bool
    ) -> tuple["CasinoGame", Rulings]:
        if self.rules.tie_bet == "yes":
            stakes += TIE_BET_PAYS if after_tie else -1
        points = round(stakes * self.rules.stake)
        counts = (self.counts[0] + max(points, 0), self.counts[1] + max(-points, 0))
        trick = Trick(self.flips, cards, winner, self.pot, counts, rule, stakes)
        return self._replace(counts=counts, pot=0, war=None)._close(trick)

    def _close(self, ruling: Ruling) -> tuple["CasinoGame", Rulings]:
        if self.rung:
            end = End("time", leader(self.counts), self.counts, self.rules.setting("minutes"))
        elif self.shoe < 2:
            end = End("shoe", leader(self.counts), self.counts, "shoe")
        else:
            return self, (ruling,)
        return self._replace(outcome=end), (ruling, end)
