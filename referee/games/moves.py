"""The moves of a game as values, so that they can be written down and played again."""

from dataclasses import dataclass, field
from typing import assert_never

from languages import Text, joined
from referee.games.playing import AnyGame, showing_in
from referee.games.showdown import PlayError, best_seats, laid
from referee.games.war import Game
from referee.rulings import Cards, Counts, Rulings, Seats


@dataclass(frozen=True, slots=True)
class _Move:
    line: int = field(default=0, compare=False, kw_only=True)
    """Where a record has it."""
    time: float = field(default=0.0, compare=False, kw_only=True)
    """When a camera saw it."""


@dataclass(frozen=True, slots=True)
class Flip(_Move):
    """`winners` is a person's word, for a flip with a card that nobody read."""

    cards: Cards
    winners: Seats = ()
    missed: Seats = ()
    """Those whose wrong answers cost them this flip."""
    unsure: Seats = field(default=(), compare=False, kw_only=True)
    """Those whose cards the camera named, but not surely enough to mark a child wrong."""


@dataclass(frozen=True, slots=True)
class Buzzer(_Move):
    in_hand: bool = False


@dataclass(frozen=True, slots=True)
class Count(_Move):
    counts: Counts
    swapped: Seats = field(default=(), compare=False, kw_only=True)
    """Two players who had each been scored as the other."""
    skips_flips: bool = field(default=False, compare=False, kw_only=True)
    """It stands for flips of a one-pass game that were never ruled."""


@dataclass(frozen=True, slots=True)
class Surrender(_Move):
    pass


Move = Flip | Buzzer | Count | Surrender


@dataclass(frozen=True, slots=True)
class Deal(_Move):
    """In a record, the next game of a match. A flip implies it, but a count or the buzzer does not."""


def play(game: AnyGame, move: Move) -> tuple[AnyGame, Rulings]:
    match move:
        case Flip() if move.missed:
            best = move.winners or _best_of_the_rest(game, move)
            assert isinstance(game, Game)
            return game.decide(best, move.cards, by="wrong_answer")
        case Flip():
            return game.decide(move.winners, move.cards) if move.winners else game.flip(move.cards)
        case Buzzer():
            return game.time_up(move.in_hand)
        case Count():
            return game.recount(move.counts)
        case Surrender():
            return game.surrender()
        case _:
            assert_never(move)


def _best_of_the_rest(game: AnyGame, flip: Flip) -> Seats:
    rules, showing = game.rules, showing_in(game)
    if rules.wrong_answer != "trick":
        raise PlayError(
            Text("A missed answer costs the trick only under wrong_answer=trick. Set that, or leave it out.")
        )
    if not set(flip.missed) <= set(showing):
        raise PlayError(Text("Name those who missed from seats {seats}.", seats=joined(showing, ", ")))
    rest = tuple(seat for seat in showing if seat not in flip.missed)
    return best_seats(rules, rest or showing, laid(rules, game.due, game.war, flip.cards))
