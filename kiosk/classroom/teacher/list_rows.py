"""The rows of a class list that differ from the rest, and how. They may be titles, totals or notes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from kiosk.classroom.teacher.list_cells import Grid, Row
from kiosk.classroom.teacher.list_headings import has_heading_word
from kiosk.classroom.teacher.list_names import (
    could_be_name,
    fits,
    has_word,
    has_word_in_capitals,
    is_capitalised,
    is_title_or_adult,
    unnumbered,
    word_count,
)
from kiosk.classroom.teacher.list_shapes import How, unlike_the_rest
from languages import Text

Odd = Iterator[tuple[int, Text]]
"""Rows, each with a sentence that has a place for the `row`."""
Names = Mapping[int, str]

NO_NAME = Text('"{row}" does not look like a name.')
_UNLIKE = Text('"{row}" is not written like the other names.')
_RARE: dict[How, Text] = {
    "script": Text('"{row}" is in another script than most of the names.'),
    "longer": Text('"{row}" has more parts than most of the names.'),
    "shorter": Text('"{row}" has fewer parts than most of the names.'),
}


def odd_rows(
    grid: Grid, names: Names, columns: Sequence[int], optional: set[int], kept: Sequence[str]
) -> dict[int, Text]:
    """`names` is what each row would give, from these columns. Each check sees only what is still left."""
    odd: dict[int, Text] = {}
    # A row with a number and a date beside its name is a pupil's, wherever it stands.
    bare = {
        at
        for at in names
        if len(optional | {column for column, cell in enumerate(grid.cells[at]) if cell}) < 3
    }
    checks: list[Callable[[Names], Odd]] = [
        _not_names,
        lambda left: _filled_differently({at: grid.cells[at] for at in left}, columns, optional),
        lambda left: _styled_differently(left, grid, columns[0]),
        lambda left: _standing_apart(list(left), grid.after_gap, bare),
        lambda left: _of_a_rare_shape(left, kept, bare),
        _repeated,
    ]
    for check in checks:
        if left := {at: name for at, name in names.items() if at not in odd}:
            odd = dict(check(left)) | odd
    return odd


def _not_names(names: Names) -> Odd:
    # If nearly all are alike, as "Ann 3B" and "Ben 3B" are, they are the likeliest pupils that there are.
    has_plain_names = 3 * sum(map(could_be_name, names.values())) >= len(names)
    for at, name in names.items():
        if not fits(name):
            yield at, Text('"{row}" is too long for a name.')
        elif not could_be_name(name) and (has_plain_names or not has_word(name) or name.startswith("=")):
            yield at, NO_NAME
        elif is_title_or_adult(name) or (has_plain_names and has_heading_word(name)):
            yield at, Text('"{row}" looks like a title, a heading or a grown-up.')


def _filled_differently(rows: Mapping[int, Row], columns: Sequence[int], optional: set[int]) -> Odd:
    first, last = min(rows), max(rows)
    table = list(zip(*rows.values(), strict=True))
    filled = [0 if at in optional else sum(map(bool, column)) for at, column in enumerate(table)]
    usual = [at for at, count in enumerate(filled) if count >= (0.5 if at in columns else 0.66) * len(rows)]
    others = [at for at in usual if at not in columns]
    # The name's own parts, and a number before it, are never missing from a pupil's row.
    needed = [at for at in usual if at <= max(columns) and (at in columns or at == 0)]
    for at, row in rows.items():
        if any(not row[column] and not _holds_particles(table[column]) for column in needed) or (
            2 * sum(not row[column] for column in others) > len(others)
        ):
            yield at, Text('"{row}" lacks what the other rows have.')
    for top, *below in (table[at] for at in others if len(rows) > 2):
        if top and not re.search(r"[\d@]", top) and all(re.search(r"[\d@]|^$", cell) for cell in below):
            yield first, Text('"{row}" looks like a heading.')
    if any(_ends_in_total(table[at]) for at in others):
        yield last, Text('"{row}" looks like a total.')


def _holds_particles(column: Iterable[str]) -> bool:
    return all(cell.islower() for cell in column if cell)


def _ends_in_total(column: Sequence[str]) -> bool:
    """Or in an average."""
    if len(column) < 4 or not all(re.fullmatch(r"\d{1,9}([.,]\d+)?", cell) for cell in column):
        return False
    *above, last = (float(cell.replace(",", ".")) for cell in column)
    is_mean = len(set(above)) > 1 and abs(last - fmean(above)) <= (0 if last.is_integer() else 0.05)
    return is_mean or last == sum(above) > max(above)


def _styled_differently(names: Names, grid: Grid, column: int) -> Odd:
    usual_styles: list[Callable[[int], bool]] = [
        lambda at: is_capitalised(names[at]),
        lambda at: not has_word_in_capitals(names[at]),
        lambda at: at not in grid.bold_rows,
    ]
    either_styles: list[Callable[[int], bool]] = [
        lambda at: "," in names[at],
        lambda at: unnumbered(grid.cells[at][column]) != grid.cells[at][column],
    ]
    for style in usual_styles + either_styles:
        having = set(filter(style, names))
        if 2 * len(having) >= len(names) + (style in either_styles):
            yield from ((at, _UNLIKE) for at in names if at not in having)
        elif style in either_styles:
            yield from ((at, _UNLIKE) for at in having)


def _standing_apart(rows: Sequence[int], after_gap: set[int], bare: set[int]) -> Odd:
    """One or two rows, above or below a longer list."""
    starts = [0, *(index for index, at in enumerate(rows) if index and at in after_gap), len(rows)]
    blocks = [rows[start:end] for start, end in pairwise(starts)]
    longest = max(map(len, blocks))
    for block in (blocks[0], blocks[-1]):
        if len(block) <= 2 and longest >= 3 * len(block):
            yield from ((at, Text('"{row}" stands apart from the list.')) for at in block if at in bare)


def _of_a_rare_shape(names: Names, kept: Sequence[str], bare: set[int]) -> Odd:
    unlike = unlike_the_rest(list(names.values()), kept)
    for at, name in names.items():
        if at in bare and name in unlike and unlike[name].is_rare:
            yield at, _RARE[unlike[name].how]


def _repeated(names: Names) -> Odd:
    """Two pupils often share a first name, but seldom a whole one."""
    seen: Counter[str] = Counter()
    for at, name in names.items():
        seen[name.casefold()] += 1
        if seen[name.casefold()] > 1 and word_count(name) > 1:
            yield at, Text('"{row}" is in the list already.')
