"""What makes a class list a question, in sentences that say what to check."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kiosk.classroom.teacher.list_cells import Grid, Row, row_text
from kiosk.classroom.teacher.list_names import could_be_name, has_word, is_capitalised, is_initial, word_count
from kiosk.classroom.teacher.list_rows import NO_NAME
from kiosk.classroom.teacher.list_shapes import unlike_the_rest

_Rows = Mapping[int, Row]
_Names = Mapping[int, list[str]]

_GENDERS = ({"m", "f"}, {"m", "w"}, {"male", "female"}, {"boy", "girl"})
_MOST_COLUMNS_TOLD = 3


def unsaved_formulas(columns: Iterable[Row]) -> Iterator[str]:
    if any(2 * sum(cell.startswith("=") for cell in column) > sum(map(bool, column)) for column in columns):
        yield (
            "The names are formulas, and the file does not have their values. "
            "Open it in Excel and save it again, or use the columns that they are made from."
        )


def other_columns(titles: Row, pupils: _Rows, ticked: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    """A column that is not ticked may have more pupils, the rest of their names, or the real pupils."""
    for at, title in enumerate(titles):
        words = [row[at] for row in pupils.values() if has_word(row[at])]
        initials = [row[at] for row in pupils.values() if is_initial(row[at])]
        may_be_initials = len(set(initials)) > 2 and not _are_whole(names)  # two letters may be genders
        if at not in ticked and (may_be_initials or (words and (not title or _may_be_names(words, names)))):
            cell, under = (words or initials)[0][:40], title and f', under "{title[:40]}",'
            yield f'I cannot tell whether "{cell}"{under} is a pupil, part of a name, or neither.'
            return
    across = [title for at, title in enumerate(titles) if at not in ticked and could_be_name(title)]
    if names and len(across) >= 3 * len(names):
        yield f'The pupils may run along the top, from "{across[0]}". If so, give each a line.'


def _may_be_names(words: Sequence[str], names: Sequence[str]) -> bool:
    """Whether the words of a headed column are like names, and not like genders, houses or notes."""
    has_capitals = any(map(is_capitalised, names))
    alike = [word for word in words if could_be_name(word) and (is_capitalised(word) or not has_capitals)]
    different = len(set(alike))
    if _are_whole(alike):
        return 2 * different > len(words)
    if 2 * len(alike) <= len(names):
        return False
    if _are_whole(names):
        return different == len(names) or different > max(2, len(names) / 2)
    # These may be the other halves of the names, and a few family names can be very common.
    return different > 2 or 2 * different > len(names)


def _are_whole(names: Sequence[str]) -> bool:
    return 2 * sum(word_count(name) > 1 for name in names) > len(names)


def left_out(cells: Sequence[Row], reasons: Mapping[int, str]) -> Iterator[str]:
    if rows := sorted(reasons):
        others = {1: "", 2: ", and one other row"}.get(len(rows), f", and {len(rows) - 1} other rows")
        yield f'"{row_text(cells[rows[0]])}" {reasons[rows[0]]}. I left it out{others}.'


def taken_in(grid: Grid, pupils: _Rows, names: _Names, kept: Sequence[str]) -> Iterator[str]:
    """What is ticked because it is more likely a pupil than not, but is not plainly one."""
    every = [name for row in names.values() for name in row]
    if unlike := [name for name in every if not could_be_name(name)]:
        yield f'"{unlike[0]}" {NO_NAME}, but I ticked it.'
    elif 0 < len(every) < 3 and (long := [name for name in every if word_count(name) > 3]):
        yield f'"{long[0]}" may be several pupils. If so, give each a line.'
    elif len(every) > 3 and 2 * len(set(every)) <= len(every):
        yield f'"{Counter(every).most_common(1)[0][0]}" is there so often that these may not be the names.'
    shapes = unlike_the_rest(every, kept)
    for how in dict.fromkeys(one.how for one in shapes.values()):
        first, *others = (f'"{name}"' for name, one in shapes.items() if one.how == how)
        too = f" The same goes for {_some(others)}." if others else ""
        yield f"{first} {how}, but I ticked it.{too} Check that each is just a pupil's name."
    # Where a name has nothing beside it, nothing tells it from the title of a group.
    starts = [at for at in list(pupils)[1:] if at in grid.after_gap]
    bare = [at for at in starts if sum(map(bool, pupils[at])) == 1]
    if bare and 3 * (len(starts) + 1) <= len(pupils):
        yield f'The list begins again at "{names[bare[0]][0]}". Check that each row is a pupil of this class.'


def marked_rows(titles: Row, pupils: _Rows, ticked: Sequence[int], names: _Names) -> Iterator[str]:
    """A column that sorts the rows into groups may say who has left, or who is in another class."""
    columns = {at: Counter(row[at] for row in pupils.values()) for at in range(len(titles))}
    marking = [at for at, cells in columns.items() if at not in ticked and _makes_groups(cells)]
    marking.sort(key=lambda at: len(columns[at]))  # marks out of ten say less than "Left" does
    labels = [_quoted(titles[at]) if titles[at] else f"column {at + 1}" for at in marking]
    for column, label in zip(marking[:_MOST_COLUMNS_TOLD], labels, strict=False):
        ((usual, count),) = columns[column].most_common(1)
        marked = [
            f"{names[at][0]} ({_quoted(row[column])})" for at, row in pupils.items() if row[column] != usual
        ]
        yield f"Under {label}, {count} rows have {_quoted(usual)}, unlike {_some(marked)}."
    if marking:
        untold = labels[_MOST_COLUMNS_TOLD:]
        also = f"The rows also differ under {_some(untold)}. " if untold else ""
        yield f"{also}Untick anyone who is not in this class."


def _makes_groups(cells: Counter[str]) -> bool:
    """As birthdays and addresses do not: few of those are shared."""
    shared = sum(count for count in cells.values() if count > 1)
    return len(cells) > 1 and 3 * shared >= cells.total() and set(map(str.casefold, cells)) not in _GENDERS


def _quoted(cell: str) -> str:
    return f'"{cell[:40]}"' if cell else "nothing"


def _some(texts: Sequence[str]) -> str:
    *first, last = texts if len(texts) <= 6 else [*texts[:5], f"{len(texts) - 5} others"]
    return f"{', '.join(first)} and {last}" if first else last
