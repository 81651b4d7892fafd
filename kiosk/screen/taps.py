"""Play with no camera: what the players may tap, and the flip that a tap stands for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from kiosk.errors import InputError
from kiosk.screen.models import Shown
from kiosk.station import State
from languages import Text
from referee.cards import ACE, Card
from referee.formats.typed_cards import CardError, read_cards
from referee.games.moves import Flip
from referee.games.playing import AnyGame
from referee.games.showdown import PlayError, no_cards, whole_cards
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
    each: int
    """How many cards each of them names."""
    colours: bool
    """A card is named by its colour too, as `7R` or `7B`."""
    cards_only: bool


def taps(state: State) -> Taps | None:
    """None if a camera is watching, or if no flip can be taken now."""
    table = state.table
    if not (state.by_taps and state.in_play and table) or state.riddle:
        return None
    if table.question or table.quiz or table.outcome:
        return None
    return taps_in(table.game)


def taps_in(game: AnyGame) -> Taps:
    rules = game.rules
    return Taps(
        winners=showing(game),
        ties=list(_ties(game)),
        pickers=_pickers(game),
        ranks=[str(Card(rank)) for rank in sorted({card.rank for card in rules.cards}, key=_place(rules))],
        each=rules.cards_each,
        colours=rules.kind.by_colour,
        cards_only=needs_cards(rules),
    )


def needs_cards(rules: Rules) -> bool:
    """The Owl's cards, or the children's sums, wait for the cards to be named."""
    return rules.opponent == "owl" or (rules.kind.is_maths and rules.answers != "none")


def showing(game: AnyGame) -> Seats:
    """The seats with a card in the next flip, whether or not it can be read."""
    return tuple(sorted(game.due + (game.war.standing if game.war else ())))


def may_tie(game: AnyGame) -> list[Seats]:
    """Each group of seats that could tie in the next flip, pairs first."""
    seats = showing(game)
    return [tied for many in range(2, len(seats) + 1) for tied in combinations(seats, many)]


def flip_of_cards(game: AnyGame, codes: Sequence[str | None]) -> Flip:
    """`codes` are in seat order, with None for a seat that turns up no card. Several are joined by +."""
    rules = game.rules
    if len(codes) != rules.players:
        raise InputError(
            f"Give {rules.players} cards in seat order, with null for a seat that has none."
        )  # english
    if any(code is not None for seat, code in enumerate(codes, 1) if seat not in rules.people):
        raise InputError("The Owl turns up its own cards. Give null for its seat.")  # english
    each = rules.cards_each
    cards = tuple(card for code in codes for card in ((None,) * each if code is None else _hand(rules, code)))
    for seat in _pickers(game):
        if codes[seat - 1] is None:
            raise InputError(f"The card of seat {seat} is missing. Give it, or say only who won.")  # english
    return Flip(cards)


def flip_of_winners(game: AnyGame, winners: Seats, rank: str | None = None) -> Flip:
    """Several `winners` have tied, perhaps on a known `rank`."""
    rules = game.rules
    if rules.opponent == "owl":
        raise InputError("The Owl shows its cards only once it has seen yours. Give your cards.")  # english
    if len(set(winners)) < len(winners):
        raise InputError("Name each seat only once.")  # english
    if rank is None:
        return Flip(no_cards(rules), tuple(sorted(winners)))
    if rules.kind.is_maths:
        raise InputError("In a maths game no rank sets the size of a war. Leave the rank out.")  # english
    if len(winners) < 2:
        raise InputError("A rank goes only with a tie. Leave it out, or name all who tied.")  # english
    card = Card(_hand(rules, rank)[0].rank)
    return Flip(tuple(card if seat in winners else None for seat in rules.seats), tuple(sorted(winners)))


def _place(rules: Rules) -> Callable[[int], int]:
    return lambda rank: 1 if rank == ACE and rules.kind.is_maths else rank


def _pickers(game: AnyGame) -> Seats:
    """A last card that stands is named only if nobody has named it yet."""
    rules, war = game.rules, game.war
    return tuple(
        seat
        for seat in showing(game)
        if seat in rules.people and (seat in game.due or not (war and whole_cards(rules, seat, war.cards)))
    )


def _ties(game: AnyGame) -> Iterator[Tie]:
    for tied in may_tie(game):
        try:
            game.decide(tied)
        except PlayError:
            yield Tie(seats=tied, needs_rank=True)
        else:
            yield Tie(seats=tied, needs_rank=False)


def _hand(rules: Rules, code: str) -> tuple[Card, ...]:
    """One seat's cards."""
    try:
        read = read_cards(code)
    except CardError:
        read = ()
    cards, each = tuple(filter(None, read)), rules.cards_each
    if not len(read) == len(cards) == each:
        if each == 1:
            raise InputError(f"{code!r} is not a card. Write one as 7, K, 10H or JOKER.")  # english
        example = "+".join(("3H", "A", "10")[:each])
        raise InputError(f"{code!r} is not {each} cards. Write them as {example}.")  # english
    for card in cards:
        if not rules.copies(card):
            raise InputError(Text("{card} is not in this game's deck. Look at the card again.", card=card))
        if not rules.kind.telling(card):
            raise InputError(
                f"Colours count here, so write {card}R for red, or {card}B for black."
            )  # english
    return cards
