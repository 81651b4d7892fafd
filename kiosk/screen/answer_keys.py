"""Which key of the keyboard gives which answer to a question."""

from collections import Counter
from collections.abc import Iterator

from referee.table.questions import Answer
from referee.table.state import Table
from referee.text.table_talk import YES_AND_NO

TIE = "0"
_SPARE = "56789"
_BY_KIND = {"replay": "x", "keep": "k", "dont-know": "c"}


def answer_keys(table: Table) -> dict[str, Answer]:
    """In the answers' order. A seat's digit only ever gives an answer in which it wins.

    Four players have more ways to tie than there are digits. Those of three or four are left to a count.
    """
    winners = {answer: table.winners_by(answer) for answer in table.answers}
    ways = Counter(winners.values())

    def wanted(answer: Answer) -> Iterator[str]:
        assert table.question
        if answer.kind != "winner":
            yes, no = YES_AND_NO.get(table.question.kind, ((), ()))
            yield from "y" * (answer.kind in yes) + "n" * (answer.kind in no)
        if answer.kind in _BY_KIND:
            yield _BY_KIND[answer.kind]
            return
        # Among several ways to win, a seat's digit does not say which cards were played.
        if (seats := winners[answer]) and (answer.kind == "winner" or ways[seats] == 1):
            yield TIE if seats[1:] else str(seats[0])
        yield from _SPARE

    keys: dict[str, Answer] = {}
    for answer in winners:
        if key := next((key for key in wanted(answer) if key not in keys), None):
            keys[key] = answer
    return keys
