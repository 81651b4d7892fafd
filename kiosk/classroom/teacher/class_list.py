"""Which cells of a class list are names.

A plain list is one column of names that look alike, or such names under known headings. It raises no doubt.
Anything else gets the likeliest ticks, and a doubt that says what to check.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kiosk.classroom.teacher.list_cells import Grid, Row, plain
from kiosk.classroom.teacher.list_doubts import (
    left_out,
    marked_rows,
    other_columns,
    taken_in,
    unsaved_formulas,
)
from kiosk.classroom.teacher.list_headings import (
    heading_row,
    is_pupil_heading,
    named_columns,
    optional_columns,
)
from kiosk.classroom.teacher.list_names import could_be_name, has_word, holds_names, unnumbered, word_count
from kiosk.classroom.teacher.list_rows import NO_NAME, odd_rows
from kiosk.errors import InputError
from languages import Text, plural
from referee.formats.record import LONGEST_NAME

MOST_BYTES = 256 * 1024
MOST_PUPILS = 1000

_SIDE_BY_SIDE = Text("Several columns have the same heading. I took each of their cells for a pupil.")
_NOTHING_TICKED = Text('"{row}" has nothing in the ticked columns.')


class Ticks(NamedTuple):
    columns: Sequence[int]
    """In the order in which they are joined."""
    rows: Sequence[int]
    each: bool
    """Each ticked cell is a pupil. Otherwise a row's cells are joined into one name."""


class Guess(NamedTuple):
    ticks: Ticks
    reasons: dict[int, Text]
    """Why each other row is not ticked, as a sentence with a place for the `row`."""
    doubts: list[Text]


def guess(grid: Grid, columns: Sequence[int] | None, each: bool | None, kept: Sequence[str]) -> Guess:
    """`columns` and `each` are the teacher's choices, if she has made them. The list will join `kept`."""
    width = len(grid.cells[0])
    heading = heading_row({at: row for at, row in enumerate(grid.cells) if at not in grid.hidden_rows})
    titles = [""] * width if heading is None else grid.cells[heading]
    reasons = dict(_outside_the_list(grid, heading))
    body = {at: row for at, row in enumerate(grid.cells) if at not in reasons}
    table = [[row[at] for row in body.values()] for at in range(width)]

    likeliest, side_by_side = _likeliest_columns(titles, table, grid.hidden_columns, each)
    is_layout_guessed, each = each is None, side_by_side if each is None else each
    ticked = likeliest if columns is None else [at for at in columns if at < width]
    found = names_by_row(grid.cells, Ticks(ticked, list(body), each))
    reasons |= {at: _NOTHING_TICKED for at in body if not found[at]}
    if each:
        reasons |= {at: NO_NAME for at in body if found[at] and not any(map(could_be_name, found[at]))}
    else:
        given = {at: found[at][0] for at in body if found[at]}
        reasons |= odd_rows(grid, given, ticked, optional_columns(titles), kept)
    pupils = {at: row for at, row in body.items() if at not in reasons}
    names = {at: found[at] for at in pupils}

    doubts = [
        *unsaved_formulas(table[at] for at in ticked),
        *(
            other_columns(titles, pupils, ticked, [row[0] for row in names.values()])
            if columns is None
            else ()
        ),
        *([_SIDE_BY_SIDE] if each and is_layout_guessed else ()),
        *left_out(grid.cells, {at: reason for at, reason in reasons.items() if at != heading}),
        *taken_in(grid, pupils, names, kept),
        *marked_rows(titles, pupils, ticked, names),
    ]
    return Guess(Ticks(ticked, list(pupils), each), reasons, doubts)


def names_by_row(cells: Sequence[Row], ticks: Ticks) -> list[list[str]]:
    found, ticked = [], set(ticks.rows)
    for at, row in enumerate(cells):
        parts = [unnumbered(row[column]) for column in ticks.columns if column < len(row)]
        parts = list(filter(None, parts)) if at in ticked else []
        found.append(parts if ticks.each or not parts else [" ".join(parts)])
    return found


def checked_names(typed: Iterable[str]) -> list[str]:
    """Tidied, and with a number for a second pupil of the same name."""
    names: dict[str, str] = {}
    for name in filter(None, map(plain, typed)):
        if len(name) > LONGEST_NAME:
            raise InputError(
                plural(
                    '"{name}…" is longer than a name\'s {n} letter. Shorten it.',
                    '"{name}…" is longer than a name\'s {n} letters. Shorten it.',
                    name=name[:30],
                    n=LONGEST_NAME,
                )
            )
        if len(names) == MOST_PUPILS:
            raise InputError(
                plural(
                    "A class is at most {n} pupil. Is it the right list?",
                    "A class is at most {n} pupils. Is it the right list?",
                    n=MOST_PUPILS,
                )
            )
        unique, number = name, 1
        while unique.casefold() in names:
            number += 1
            unique = f"{name[: LONGEST_NAME - 7]} ({number})"
        names[unique.casefold()] = unique
    return list(names.values())


def _outside_the_list(grid: Grid, heading: int | None) -> Iterator[tuple[int, Text]]:
    for at, row in enumerate(grid.cells):
        if at in grid.hidden_rows:
            yield at, Text('"{row}" is hidden in the workbook.')
        elif at in grid.struck_rows:
            yield at, Text('"{row}" is struck out in the workbook.')
        elif heading is not None and at <= heading:
            yield (
                at,
                Text('"{row}" is the heading.') if at == heading else Text('"{row}" is above the heading.'),
            )
        elif heading is not None and row == grid.cells[heading]:
            yield at, Text('"{row}" is the heading again, so another list may begin there.')


def _likeliest_columns(
    titles: Row, table: Sequence[Row], hidden: set[int], each: bool | None
) -> tuple[list[int], bool]:
    """Those headed as names, or else the first that holds names, and whether lists stand side by side."""
    shown = [at for at in range(len(titles)) if at not in hidden] or [0]
    with_names = [at for at in shown if holds_names(table[at])]
    # Beside a "Student" with names under it, a "Name" is more likely a contact's.
    theirs = [
        at for at in with_names if is_pupil_heading(titles[at]) and word_count(max(table[at], key=len)) > 1
    ]
    named = theirs or named_columns([title if at in shown else "" for at, title in enumerate(titles)])
    distinct = [at for at in named if titles.index(titles[at]) == at]
    worded = max(shown, key=lambda at: len(set(filter(has_word, table[at]))))
    side_by_side = len(distinct) == 1 < len(named)
    if side_by_side if each is None else each:
        return named or with_names or [worded], side_by_side
    return distinct or with_names[:1] or [worded], side_by_side
