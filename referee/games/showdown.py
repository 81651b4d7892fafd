"""One flip laid on the table: whether it is the flip that was due, and whose cards are best."""

from collections.abc import Iterable, Sequence

from languages import Text, joined, plural
from referee.cards import Card
from referee.rules import Rules
from referee.rulings import Cards, Seats, Values, War


class PlayError(ValueError):
    """A move that cannot be made in this position. The message says why."""


def no_cards(rules: Rules) -> Cards:
    return (None,) * rules.players * rules.cards_each


def seats_in(rules: Rules, flip: Cards) -> Seats:
    """Those with any card named."""
    return tuple(seat for seat in rules.seats if any(cards_of(rules, seat, flip)))


def check_size(rules: Rules, cards: Sequence[Card | None]) -> None:
    each = rules.cards_each
    if len(cards) != rules.players * each:
        refusal = plural(
            "A flip is {total} cards, one a seat (- for a seat that sits out), not {given}.",
            "A flip is {total} cards, {n} a seat (- for a seat that sits out), not {given}.",
            n=each,
        )
        raise PlayError(refusal.format(total=rules.players * each, given=len(cards)))


def laid(rules: Rules, due: Seats, war: War | None, cards: Sequence[Card | None]) -> Cards:
    """The flip with its standing last cards filled in."""
    if not due:
        raise PlayError(Text("The game is already over."))
    check_size(rules, cards)
    if len(due) == rules.players:
        return tuple(cards)
    flip = list(cards)
    for place, card in enumerate(cards):
        seat = rules.seat_of(place + 1)
        if war and seat in war.standing:
            standing = war.cards[place]
            if card and standing and not _alike(card, standing):
                raise PlayError(
                    Text(
                        "Seat {seat} has no cards left: its {standing} stands, so it cannot be {card}.",
                        seat=seat,
                        standing=standing,
                        card=card,
                    )
                )
            flip[place] = standing or card
        elif card and seat not in due:
            raise PlayError(
                Text(
                    "Seat {seat} takes no part in this flip, so it cannot turn up {card}.",
                    seat=seat,
                    card=card,
                )
            )
    return tuple(flip)


def cards_of(rules: Rules, seat: int, flip: Cards) -> Cards:
    return flip[(seat - 1) * rules.cards_each : seat * rules.cards_each]


def whole_cards(rules: Rules, seat: int, flip: Cards) -> tuple[Card, ...]:
    """A seat's cards if enough is known of each to give their value, or else none."""
    known = tuple(card for card in cards_of(rules, seat, flip) if card and rules.kind.telling(card))
    return known if len(known) == rules.cards_each else ()


def values_in(rules: Rules, flip: Cards) -> Values:
    if not rules.kind.is_maths:
        return ()
    known = (whole_cards(rules, seat, flip) for seat in rules.seats)
    return tuple(rules.kind.value(rules, cards) if cards else None for cards in known)


def best_seats(rules: Rules, seats: Seats, cards: Cards) -> Seats:
    """The seat whose cards are worth most, or all that tie for that."""
    values = []
    for seat in seats:
        read = [card for card in cards_of(rules, seat, cards) if card]
        if len(read) < rules.cards_each:
            raise PlayError(Text("Seat {seat} takes part in this flip, but its card is missing.", seat=seat))
        if rules.kind.by_colour and not whole_cards(rules, seat, cards):
            raise PlayError(
                Text(
                    "Colours count here, so give each card of seat {seat} a suit, or write: red 7.", seat=seat
                )
            )
        values.append(rules.kind.value(rules, read))
    best = rules.kind.best(rules, values)
    if values.count(best) == 1:
        return (seats[values.index(best)],)
    return tuple(seat for seat, value in zip(seats, values, strict=True) if value == best)


def named_seats(rules: Rules, seats: Seats, winners: Iterable[int], cards: Cards) -> tuple[Seats, Cards]:
    """The winners that a person named. A lone unread card that tied gets the rank of one that was read."""
    best = tuple(sorted(set(winners)))
    if not best or not set(best) <= set(seats):
        raise PlayError(
            Text("Name the winner, or all who tied, from seats {seats}.", seats=joined(seats, ", "))
        )
    read = next((card for seat in best if (card := cards[seat - 1])), None)
    if read and not rules.kind.is_maths:
        cards = tuple(
            card or (Card(read.rank) if seat in best else None) for seat, card in enumerate(cards, 1)
        )
    return best, cards


def _alike(one: Card, other: Card) -> bool:
    return one.rank == other.rank and (
        one.suit in ("", other.suit, other.colour) or other.suit in ("", one.colour)
    )
