"""Which real cards must go to whom, so that the stacks on the table are those that the referee counts."""

from typing import Literal, NamedTuple

from referee.games.moves import play
from referee.games.playing import AnyGame
from referee.games.showdown import cards_of
from referee.rulings import Cards, Counts, Out, Rulings, Trick, War
from referee.table.state import Table

StepKind = Literal[
    "lift-backs",  # those laid for a war that is no longer to be fought
    "lay-out",
    "lay-out-any",  # nobody saw whether it was picked up
    "put-back",
    "stay",
    "take",
    "hand",
    "hand-some",  # the trick's own cards can no longer be found
    "hand-any",  # nobody saw who took it
    "hand-card",
    "war",
    "no-move",
    "clear",
    "leave",
    "level",
    "shuffle",
    "lift",
    "points",
]


class Step(NamedTuple):
    """A `giver` or `taker` of None is the table, or everyone."""

    kind: StepKind
    giver: int | None = None
    taker: int | None = None
    many: int = 0
    cards: Cards = ()
    """The faces among them."""
    counts: Counts = ()


Remedy = tuple[Step, ...]
"""One that does not apply is empty."""


def to_undo(table: Table, *, lies_there: bool = False) -> Remedy:
    """Of the latest flip, which the camera may show still `lies_there`."""
    (before, _, flip), was = table.latest[-1], _plain_ruling(table)
    if not before.rules.tricks_are_real:
        return (Step("lift"),)
    if not was:
        return _recounted(before)
    steps = [*_lifted(table.game), *(() if lies_there else _laid_out(table, was))]
    for seat in before.due:
        up = cards_of(before.rules, seat, flip.cards)
        steps.append(Step("put-back", None, seat, len(up) + before.face_down[seat - 1], up))
    return (*steps, Step("stay", many=before.pot)) if before.pot else tuple(steps)


def to_correct(table: Table, mended: Table, *, lies_there: bool = False) -> Remedy:
    """`mended` is `table` with its latest flip ruled another way."""
    if not table.game.rules.tricks_are_real:
        return (Step("points"),)
    was, now = _plain_ruling(table), _plain_ruling(mended)
    if not (was and now):
        return _recounted(mended.game)
    giver = _holder(table, was) if isinstance(was, Trick) and not lies_there else None
    if isinstance(now, War):
        return (*_lifted(table.game), *(() if lies_there else _laid_out(table, was)), Step("war"))
    if giver == now.winner:
        return (Step("no-move"),)
    moved = Step("hand" if giver else "take", giver, now.winner, now.taken, _faces(mended))
    return (*_lifted(table.game), moved)


def to_hand_over(table: Table) -> Remedy:
    """The oldest trick that is owed, or else the latest, if nobody saw who took it."""
    if not table.owed:
        won, seen = table.last_ruling, table.gathered
        if not isinstance(won, Trick) or (seen and seen.flip == won.flip):
            return ()
        return (Step("hand-any", None, won.winner, won.taken, _faces(table)),)
    if table.game.flips > (trick := table.owed[0]).flip:
        return (Step("hand-some", trick.seat, trick.owner, trick.taken),)
    return (Step("hand", trick.seat, trick.owner, trick.taken, _faces(table)),)


def to_give_back(table: Table) -> Remedy:
    """The latest flip had a card that is another seat's. Other cards may have strayed with it."""
    doubt = table.misplaced
    if not (doubt and doubt.won and table.latest and doubt.flip == table.game.flips):
        return ()
    before = table.latest[-1].game
    if not _plain_ruling(table):
        return _recounted(before)
    handed = Step("hand-card", doubt.seat, doubt.won.seat, 1, (doubt.card,))
    return (*to_undo(table), handed, Step("level", counts=before.counts))


def to_level(table: Table) -> Remedy:
    """For when nobody knows which cards have strayed, or how many."""
    return (*_lifted(table.game), *_recounted(table.game))


def to_shuffle(table: Table) -> Remedy:
    return (*_lifted(table.game), Step("shuffle"))


def _recounted(game: AnyGame) -> Remedy:
    return Step("leave", many=game.pot) if game.pot else Step("clear"), Step("level", counts=game.counts)


def _lifted(game: AnyGame) -> Remedy:
    return (Step("lift-backs"),) if any(game.face_down) and not game.outcome else ()


def _plain_ruling(table: Table) -> Trick | War | None:
    """None if the latest flip also had cards forfeited or shared, which no child could sort out again."""
    rulings: Rulings = play(table.latest[-1].game, table.latest[-1].flip)[1]
    first = rulings[0]
    if any(isinstance(one, Out) and one.forfeited for one in rulings):
        return None
    return first if isinstance(first, Trick) or (isinstance(first, War) and first.due) else None


def _laid_out(table: Table, was: Trick | War) -> Remedy:
    if not isinstance(was, Trick):
        return ()
    if table.gathered and table.gathered.flip == was.flip:
        return (Step("lay-out", _holder(table, was), None, was.taken, _faces(table)),)
    return (Step("lay-out-any", None, None, was.taken, _faces(table)),)


def _holder(table: Table, trick: Trick) -> int:
    return next((one.seat for one in table.owed if one.flip == trick.flip), trick.winner)


def _faces(table: Table) -> Cards:
    return tuple(card for one in table.latest for card in one.flip.cards if card)
