"""Play with no camera: what the players may tap, and the flip that a tap stands for."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from kiosk.errors import InputError
from kiosk.screen.models import Shown
from kiosk.station import State
from referee.cards import Card
from referee.formats.typed_cards import CardError, read_cards
from referee.games.playing import AnyGame
from referee.games.showdown import PlayError
from referee.moves import Flip
from referee.rules import Rules
from referee.rulings import Seats


class Tie(Shown):
    seats: Seats
    needs_rank: bool
    """The rank that tied sets the size of the war."""


class Taps(Shown):
    winners: Seats
    """The seats that may win this flip."""
    ties: list[Tie]
    pickers: Seats
    """The seats whose cards must be named, if the flip is given by its cards."""
    ranks: list[str]


def taps(state: State) -> Taps | None:
    """None if a camera is watching, or if no flip can be taken now."""
    table = state.table
    if not (state.by_taps and state.in_play and table) or state.riddle or table.question or table.outcome:
        return None
    return taps_in(table.game)


def taps_in(game: AnyGame) -> Taps:
    return Taps(
        winners=showing(game),
        ties=list(_ties(game)),
        pickers=_pickers(game),
        ranks=[str(Card(rank)) for rank in sorted({card.rank for card in game.rules.cards})],
    )


def showing(game: AnyGame) -> Seats:
    """The seats with a card in the next flip, whether or not it can be read."""
    return tuple(sorted(game.due + (game.war.standing if game.war else ())))


def may_tie(game: AnyGame) -> list[Seats]:
    """Each group of seats that could tie in the next flip, pairs first."""
    seats = showing(game)
    return [tied for many in range(2, len(seats) + 1) for tied in combinations(seats, many)]


def flip_of_cards(game: AnyGame, codes: Sequence[str | None]) -> Flip:
    """`codes` are in seat order, with None for a seat that turns up no card."""
    if len(codes) != game.rules.players:
        raise InputError(
            f"Give {game.rules.players} cards in seat order, with null for a seat that has none."
        )
    cards = tuple(None if code is None else _card(game.rules, code) for code in codes)
    for seat in _pickers(game):
        if not cards[seat - 1]:
            raise InputError(f"The card of seat {seat} is missing. Give it, or say only who won.")
    return Flip(cards)


def flip_of_winners(game: AnyGame, winners: Seats, rank: str | None = None) -> Flip:
    """Several `winners` have tied, perhaps on a known `rank`."""
    if len(set(winners)) < len(winners):
        raise InputError("Name each seat only once.")
    if rank is not None and len(winners) < 2:
        raise InputError("A rank goes only with a tie. Leave it out, or name all who tied.")
    card = None if rank is None else Card(_card(game.rules, rank).rank)
    return Flip(tuple(card if seat in winners else None for seat in game.rules.seats), tuple(sorted(winners)))


def _pickers(game: AnyGame) -> Seats:
    """A last card that stands is named only if nobody has named it yet."""
    return tuple(
        seat for seat in showing(game) if seat in game.due or not (game.war and game.war.cards[seat - 1])
    )


def _ties(game: AnyGame) -> Iterator[Tie]:
    for tied in may_tie(game):
        try:
            game.decide(tied)
        except PlayError:
            yield Tie(seats=tied, needs_rank=True)
        else:
            yield Tie(seats=tied, needs_rank=False)


def _card(rules: Rules, code: str) -> Card:
    try:
        cards = read_cards(code)
    except CardError:
        cards = ()
    if len(cards) != 1 or not cards[0]:
        raise InputError(f"{code!r} is not a card. Write one as 7, K, 10H or JOKER.")
    if not rules.copies(cards[0]):
        raise InputError(f"{cards[0]} is not in this game's deck. Look at the card again.")
    return cards[0]
