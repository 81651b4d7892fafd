"""An old card that shifts, or comes out from under a hand, may be a new play that looks just like it."""

from collections.abc import Sequence

from referee.cards import Card
from referee.laid import Laid
from referee.observations import Moved, Uncovered, View
from referee.old_cards import OldCards
from referee.table import Table

SETTLED = 0.6  # seconds: a card that shifts sooner than this is only coming to rest


def stirred(
    table: Table, old_cards: OldCards, laid: Sequence[Laid], time: float, seen: Moved | Uncovered
) -> list[Laid]:
    """The suspect that this makes of an old card, if any."""
    old, game = old_cards.get(seen.track), table.game
    if not (old and old.seat):
        return []
    moved = isinstance(seen, Moved)
    seat = seen.seat if isinstance(seen, Moved) else old.seat
    if old.unread or old.card is None:  # one unread face looks like any other
        return [never_ruled(time, seen.track, old.seat)] if seat == old.seat else []
    if game.rules.copies(old.card) <= 1:
        # Its place was never seen bare, but it may have been collected since, and have come straight back.
        if not old.flips or old_cards.rules_out(table, seat, old.card):
            return []
        if moved:
            return [Laid(seen.track, seat, old.card, time, time, needs=View.WHOLE)]
        begun = any(not one.barred for one in laid)
        return [never_ruled(time, seen.track, old.seat, old.card)] if begun else []
    if twins := [one for one in laid if one.card == old.card and one.shown and one.needs is not None]:
        for one in twins:  # both are in view, so neither is the other
            one.needs, one.double = View.WHOLE, False
        return []
    # Arms pass over the tied cards all through a war.
    suspect = seat == old.seat if moved else not game.at_war and not old.flips
    if suspect and time - old.since > SETTLED:
        return hiding_a_double(table, old_cards, time, seen.track, barred=old.flips > 0)
    return []


def hiding_a_double(table: Table, old_cards: OldCards, time: float, track: int, barred: bool) -> list[Laid]:
    old = old_cards.get(track)
    if old and old.card and old.seat and table.ledger.allows(table.game, old.seat, old.card):
        return [Laid(track, old.seat, old.card, time, time, needs=View.ALONE, double=True, barred=barred)]
    return []


def never_ruled(time: float, track: int, seat: int, card: Card | None = None) -> Laid:
    """A suspect that can only be asked about."""
    return Laid(track, seat, card, time, time, View.WHOLE, needs=View.WHOLE, barred=True)
