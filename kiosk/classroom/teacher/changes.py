"""Which of the changes made at a table the teacher must see before its game counts, and each in words."""

from collections.abc import Sequence
from itertools import dropwhile

from kiosk.classroom.wire import Change, ChangeKind, Position, Result
from languages import Text, in_context, joined, plural
from referee.rulings import Counts

# They say what was done and not why: most changes are honest.
_BY_THE_PUPILS: dict[ChangeKind, Text] = {
    "answer": in_context("change", "the pupils answered the table's question"),
    "recount": in_context("change", "the pupils recounted"),
    "undo": in_context("change", "the pupils took the flip back"),
    "correction": in_context("change", "the pupils changed the ruling"),
    "swap": in_context("change", "the pupils swapped seats"),
    "as-they-lie": in_context("change", "the pupils scored a trick as it lay"),
    "level": in_context("change", "the pupils moved cards to match the score"),
    "dispute": in_context("change", "the pupils queried the next cards"),
    "argument": in_context("change", "the pupils raised an argument"),
    "taps": in_context("change", "the pupils changed from the camera to taps"),
    "finish": in_context("change", "the pupils called time"),
    "leave": in_context("change", "the pupils put the game away"),
    "claim": in_context("change", "a tablet claimed the table"),
    "other": in_context("change", "the pupils changed the game"),
}
_BY_THE_TEACHER: dict[ChangeKind, Text] = {
    "answer": in_context("change", "you answered the table's question"),
    "recount": in_context("change", "you recounted"),
    "undo": in_context("change", "you took the flip back"),
    "correction": in_context("change", "you changed the ruling"),
    "swap": in_context("change", "you swapped seats"),
    "as-they-lie": in_context("change", "you scored a trick as it lay"),
    "level": in_context("change", "you moved cards to match the score"),
    "dispute": in_context("change", "you queried the next cards"),
    "argument": in_context("change", "you raised an argument"),
    "taps": in_context("change", "you changed from the camera to taps"),
    "finish": in_context("change", "you called time"),
    "leave": in_context("change", "you put the game away"),
    "other": in_context("change", "you changed the game"),
}
# By whether any flip came before the change, and whether it altered the score.
_TOLD = {
    (False, False): Text("At the start, {change}."),
    (False, True): Text("At the start, {change}: {before} became {after}."),
    (True, False): Text("After flip {flip}, {change}."),
    (True, True): Text("After flip {flip}, {change}: {before} became {after}."),
}


def must_be_seen(changes: Sequence[Change], result: Result) -> bool:
    """If the pupils have overruled the table, or the win rests on their answers to its questions."""
    if not (theirs := [change for change in changes if not change.by_teacher]):
        return False
    answers = [change for change in theirs if change.kind == "answer"]
    return any(change.overrules for change in theirs) or (result.finished and _decide(answers, result.counts))


def in_words(change: Change) -> Text:
    done = _BY_THE_TEACHER if change.by_teacher else _BY_THE_PUPILS
    told = _TOLD[change.flip > 0, change.before != change.after].format(
        flip=change.flip,
        change=done.get(change.kind, done["other"]),
        before=_score(change.before),
        after=_score(change.after),
    )
    if not change.answers:
        return told
    answers = plural("That concerns {n} maths answer.", "That concerns {n} maths answers.", n=change.answers)
    return joined([told, answers])


def across_a_move(carried: Sequence[Change], opening: Position, since: Sequence[Change]) -> list[Text]:
    """The counts that set the new table up are told as the move itself."""
    later = dropwhile(lambda one: one.by_teacher and one.kind == "recount" and not one.flip, since)
    moved = Text("You moved the game to this table at {score}.", score=_score(opening.counts))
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
