"""All that people have done to a game beside playing it, read from its entries.

An entry is a change unless it is known to be plain play, so a new kind of fact cannot move a card unnoticed.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kiosk.journal import database
from kiosk.journal.archive import Archive
from kiosk.journal.entries import Json
from referee.arguments.changes import Kind
from referee.rulings import Counts

_PLAY = ("started", "flip", "posed", "asked", "tried", "dealt")
_KINDS: dict[str, Kind] = {
    "answered": "answer",
    "recounted": "recount",
    "undone": "undo",
    "corrected": "correction",
    "as-they-lie": "as-they-lie",
    "levelled": "level",
    "revealed": "dispute",
    "argued": "argument",
    "by-taps": "taps",
    "time-up": "finish",
    "stopped": "leave",
}
_SINCE = "WHERE game = ? AND number >= ? ORDER BY number"


class Change(NamedTuple):
    entry: int
    kind: Kind
    flip: int
    """How many had been ruled."""
    before: Counts
    after: Counts
    answers: int
    """How many of the children's answers it bears on."""


class ChangeLog:
    """Follows one game as it is played. Each entry is read once."""

    def __init__(self, journal: Archive, game: int) -> None:
        self._path, self._game = journal.folder / database.FILE_NAME, game
        self._changes: list[Change] = []
        self._last: Json | None = None
        self._is_argued = False
        self._answered: defaultdict[int, set[int]] = defaultdict(set)  # the seats, by flip

    def read(self) -> tuple[Change, ...]:
        with database.reading(self._path) as connection:
            first = self._last["number"] + 1 if self._last else 0
            rows = database.entries(connection, _SINCE, self._game, first) if connection else ()
            entries = [row.content() for row in rows]
        for entry in entries:
            if self._last:
                self._enter(entry, self._last["standing"])
            self._last = entry
        return tuple(self._changes)

    def _enter(self, entry: Json, standing: Json) -> None:
        flips, before = standing["flips"], tuple(standing["counts"])
        if entry["fact"] == "posed":
            self._answered[flips + 1].clear()
        elif entry["fact"] == "tried":
            self._answered[flips + 1].add(entry["seat"])
        elif entry["fact"] == "argued":
            was_open, self._is_argued = self._is_argued, entry["complaint"] is not None
            if was_open:
                return
        if _is_play(entry):
            return
        kind = "swap" if "swapped" in entry else _KINDS.get(entry["fact"], "other")
        answers = sum(len(self._answered[flip]) for flip in _flips_touched(entry, kind, flips))
        # Disputed cards are ruled as read, and so are those that waited behind an answer that names no flip.
        is_as_read = kind == "dispute" or (kind == "answer" and entry["kind"] not in ("cards", "winner"))
        after = before if is_as_read else _counts_after(entry)
        change = Change(entry["number"], kind, flips, before, after, answers)
        if kind != "other" or change.after != before or answers:
            self._changes.append(change)


def _is_play(entry: Json) -> bool:
    match entry["fact"]:
        case "time-up":
            return bool(entry["seconds_left"] == 0)
        case "revealed":
            return not entry["disputed"]
        case fact:
            return fact in _PLAY or entry.get("by") == "camera"


def _flips_touched(entry: Json, kind: Kind, flips: int) -> Iterator[int]:
    if kind == "swap":
        yield from range(1, flips + 1)
    elif kind == "dispute":
        yield flips + 1
    yield from (event["flip"] for event in entry.get("rulings", ()) if event["event"] == "taken-back")


def _counts_after(entry: Json) -> Counts:
    """Without what only followed from it: flips that had waited behind a question, and the game's end."""
    counts, flip = entry["standing"]["counts"], None
    for event in entry.get("rulings", ()):
        flip = flip or event.get("flip")
        if event["event"] == "end" or event.get("flip", flip) != flip:
            break
        counts = event.get("counts", counts)
    return tuple(counts)
