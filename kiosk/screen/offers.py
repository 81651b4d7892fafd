"""What the table offers to put right while play goes on: a trick or a card in the wrong hands."""

from typing import Literal

from kiosk.screen.models import Shown
from kiosk.web.readers import Said
from referee.table.state import Table
from referee.text.table_talk import say_of_a_trick
from referee.text.wording import Wording

_FLIPS_OFFERED = 3


class Offer(Shown):
    """`giver` has what is `taker`'s: a trick just `taken`, one `kept` since, or a `card` that was played."""

    kind: Literal["taken", "kept", "card"]
    text: Said
    flip: int
    giver: int
    taker: int
    many: int
    cards: list[str | None]


def offer(table: Table, wording: Wording) -> Offer | None:
    if table.question or table.outcome:
        return None
    for trick in table.owed[:1]:
        kind: Literal["taken", "kept"] = "taken" if trick.flip == table.game.flips else "kept"
        text = say_of_a_trick(wording, f"call.{kind}", trick)
        return Offer(
            kind=kind,
            text=text,
            flip=trick.flip,
            giver=trick.seat,
            taker=trick.owner,
            many=trick.taken,
            cards=[],
        )
    doubt = table.misplaced
    if not (doubt and doubt.won) or table.game.flips >= doubt.flip + _FLIPS_OFFERED:
        return None
    text = wording.say(doubt)
    return Offer(
        kind="card",
        text=text,
        flip=doubt.flip,
        giver=doubt.seat,
        taker=doubt.won.seat,
        many=1,
        cards=[str(doubt.card)],
    )
