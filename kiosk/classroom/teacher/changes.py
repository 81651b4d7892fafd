"""Which of the changes made at a table the teacher must see before its game counts, and each in words."""

from collections.abc import Sequence
from itertools import dropwhile

from kiosk.classroom.wire import Change, Position, Result
from referee.arguments.changes import Kind
from referee.rulings import Counts

# They say what was done and not why: most changes are honest.
_DONE: dict[Kind, str] = {
    "answer": "answered the table's question",
    "recount": "recounted",
    "undo": "took the flip back",
    "correction": "changed the ruling",
    "swap": "swapped seats",
    "as-they-lie": "scored a trick as it lay",
    "level": "moved cards to match the score",
    "dispute": "queried the next cards",
    "argument": "raised an argument",
    "taps": "changed from the camera to taps",
    "finish": "called time",
    "leave": "put the game away",
    "other": "changed the game",
}


def must_be_seen(changes: Sequence[Change], result: Result) -> bool:
    """If the pupils have overruled the table, or the win rests on their answers to its questions."""
    theirs = [change for change in changes if not change.by_teacher]
    answers = [change for change in theirs if change.kind == "answer"]
    return any(change.overrules for change in theirs) or (result.finished and _decide(answers, result.counts))


def in_words(change: Change) -> str:
    when = f"After flip {change.flip}" if change.flip else "At the start"
    text = f"{when}, {'you' if change.by_teacher else 'the pupils'} {_DONE[change.kind]}"
    if change.before != change.after:
        text += f": {_score(change.before)} became {_score(change.after)}"
    if change.answers:
        text += f". That concerns {change.answers} maths answer{'s' * (change.answers > 1)}"
    return f"{text}."


def across_a_move(carried: Sequence[Change], opening: Position, since: Sequence[Change]) -> list[str]:
    """The counts that set the new table up are told as the move itself."""
    later = dropwhile(lambda one: one.by_teacher and one.kind == "recount" and not one.flip, since)
    moved = f"You moved the game to this table at {_score(opening.counts)}."
    return [*map(in_words, carried), moved, *map(in_words, later)]


def _decide(answers: Sequence[Change], counts: Counts) -> bool:
    """Whether a leader would not be ahead, had the cards that the answers gave gone the other way."""
    gains = [sum(one.after[seat] - one.before[seat] for one in answers) for seat in range(len(counts))]
    seats = list(zip(counts, gains, strict=True))
    return any(
        gain > other_gain and count - other <= 2 * (gain - other_gain)
        for count, gain in seats
        if count == max(counts)
        for other, other_gain in seats
    )


def _score(counts: Counts) -> str:
    return "–".join(map(str, counts))
