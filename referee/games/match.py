"""A match of `best_of` games, or of as many as there is time for, each from an even deal."""

from dataclasses import dataclass

from languages import Text
from referee.games.playing import AnyGame, new_game
from referee.games.showdown import PlayError
from referee.rules import Rules
from referee.rulings import Counts, End, leader


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    games: tuple[End, ...] = ()

    @property
    def wins(self) -> Counts:
        winners = [game.winner for game in self.games]
        return tuple(map(winners.count, self.rules.seats))

    @property
    def totals(self) -> Counts:
        return tuple(sum(game.counts[seat - 1] for game in self.games) for seat in self.rules.seats)

    @property
    def over(self) -> bool:
        """Whether every game is played, or the leader can no longer be caught."""
        if self.rules.deals_again:
            return bool(self.games) and self.games[-1].cause == "time"
        left = self.rules.best_of - len(self.games)
        first, second, *_ = sorted(self.wins, reverse=True)
        return left == 0 or first > second + left

    @property
    def winner(self) -> int | None:
        """Most wins, and among those most cards. None until the match is over, and if it is drawn."""
        if not self.over:
            return None
        if self.rules.deals_again:
            return leader(self.totals)
        if self.rules.best_of == 1:
            return self.games[0].winner
        most = max(self.wins)
        return leader(tuple(t if w == most else -1 for w, t in zip(self.wins, self.totals, strict=True)))

    def after(self, game: End) -> "Match":
        self._check_open()
        return Match(self.rules, (*self.games, game))

    def next_game(self) -> AnyGame:
        self._check_open()
        return new_game(self.rules)

    def _check_open(self) -> None:
        if self.over:
            raise PlayError(Text("The match is already over."))
