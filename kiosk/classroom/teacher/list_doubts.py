"""What makes a class list a question, in sentences that say what to check."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kiosk.classroom.teacher.list_cells import Grid, Row, row_text
from kiosk.classroom.teacher.list_names import could_be_name, has_word, is_capitalised, is_initial, word_count
from kiosk.classroom.teacher.list_shapes import How, unlike_the_rest
from languages import Text, in_context, joined, listed, plural

_Rows = Mapping[int, Row]
_Names = Mapping[int, list[str]]

_GENDERS = re.compile(  # each in the alphabet's order
    "f m|m w|d m w|female male|boy girl"
    "|h m|m v|hombre mujer|femenino masculino|niña niño|chica chico"
    "|f g|f h|féminin masculin|fille garçon"
    "|j m|männlich weiblich|divers männlich weiblich|junge mädchen"
)
_TICKED_ANYWAY: dict[How, Text] = {
    "script": Text('"{name}" is in another script than most of the names, but I ticked it.'),
    "longer": Text('"{name}" has more parts than most of the names, but I ticked it.'),
    "shorter": Text('"{name}" has fewer parts than most of the names, but I ticked it.'),
}
_MOST_HAVE = plural(
    'Under {column}, {n} row has "{cell}", unlike {pupils}.',
    'Under {column}, {n} rows have "{cell}", unlike {pupils}.',
)
_MOST_LACK = plural(
    "Under {column}, {n} row has nothing, unlike {pupils}.",
    "Under {column}, {n} rows have nothing, unlike {pupils}.",
)
_MOST_COLUMNS_TOLD = 3


def unsaved_formulas(columns: Iterable[Row]) -> Iterator[Text]:
    if any(2 * sum(cell.startswith("=") for cell in column) > sum(map(bool, column)) for column in columns):
        yield Text(
            "The names are formulas, and the file does not have their values. "
            "Open it in Excel and save it again, or use the columns that they are made from."
        )


def other_columns(titles: Row, pupils: _Rows, ticked: Sequence[int], names: Sequence[str]) -> Iterator[Text]:
    """A column that is not ticked may have more pupils, the rest of their names, or the real pupils."""
    for at, title in enumerate(titles):
        words = [row[at] for row in pupils.values() if has_word(row[at])]
        initials = [row[at] for row in pupils.values() if is_initial(row[at])]
        may_be_initials = len(set(initials)) > 2 and not _are_whole(names)  # two letters may be genders
        if at not in ticked and (may_be_initials or (words and (not title or _may_be_names(words, names)))):
            doubt = (
                Text(
                    'I cannot tell whether "{cell}", under "{heading}", '
                    "is a pupil, part of a name, or neither."
                )
                if title
                else Text('I cannot tell whether "{cell}" is a pupil, part of a name, or neither.')
            )
            yield doubt.format(cell=(words or initials)[0][:40], heading=title[:40])
            return
    across = [title for at, title in enumerate(titles) if at not in ticked and could_be_name(title)]
    if names and len(across) >= 3 * len(names):
        yield Text(
            'The pupils may run along the top, from "{name}". If so, give each a line.', name=across[0]
        )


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


def left_out(cells: Sequence[Row], reasons: Mapping[int, Text]) -> Iterator[Text]:
    if rows := sorted(reasons):
        others = plural(
            "I left it out, and one other row.", "I left it out, and {n} other rows.", n=len(rows) - 1
        )
        reason = reasons[rows[0]].format(row=row_text(cells[rows[0]]))
        yield joined([reason, others if rows[1:] else Text("I left it out.")])


def taken_in(grid: Grid, pupils: _Rows, names: _Names, kept: Sequence[str]) -> Iterator[Text]:
    """What is ticked because it is more likely a pupil than not, but is not plainly one."""
    every = [name for row in names.values() for name in row]
    if unlike := [name for name in every if not could_be_name(name)]:
        yield Text('"{name}" does not look like a name, but I ticked it.', name=unlike[0])
    elif 0 < len(every) < 3 and (long := [name for name in every if word_count(name) > 3]):
        yield Text('"{name}" may be several pupils. If so, give each a line.', name=long[0])
    elif len(every) > 3 and 2 * len(set(every)) <= len(every):
        ((commonest, _),) = Counter(every).most_common(1)
        yield Text('"{name}" is there so often that these may not be the names.', name=commonest)
    shapes = unlike_the_rest(every, kept)
    for how in dict.fromkeys(one.how for one in shapes.values()):
        first, *others = (name for name, one in shapes.items() if one.how == how)
        too = Text("The same goes for {names}.", names=_some(list(map(_quoted, others)))) if others else ""
        check = Text("Check that each is just a pupil's name.")
        yield joined([_TICKED_ANYWAY[how].format(name=first), too, check])
    # Where a name has nothing beside it, nothing tells it from the title of a group.
    starts = [at for at in list(pupils)[1:] if at in grid.after_gap]
    bare = [at for at in starts if sum(map(bool, pupils[at])) == 1]
    if bare and 3 * (len(starts) + 1) <= len(pupils):
        yield Text(
            'The list begins again at "{name}". Check that each row is a pupil of this class.',
            name=names[bare[0]][0],
        )


def marked_rows(titles: Row, pupils: _Rows, ticked: Sequence[int], names: _Names) -> Iterator[Text]:
    """A column that sorts the rows into groups may say who has left, or who is in another class."""
    columns = {at: Counter(row[at] for row in pupils.values()) for at in range(len(titles))}
    marking = [at for at, cells in columns.items() if at not in ticked and _makes_groups(cells)]
    marking.sort(key=lambda at: len(columns[at]))  # marks out of ten say less than "Left" does
    labels = [_quoted(titles[at]) if titles[at] else Text("column {place}", place=at + 1) for at in marking]
    for column, label in zip(marking[:_MOST_COLUMNS_TOLD], labels, strict=False):
        ((usual, count),) = columns[column].most_common(1)
        marked = [
            joined([names[at][0], " (", _quoted(row[column]), ")"], "")
            for at, row in pupils.items()
            if row[column] != usual
        ]
        yield (_MOST_HAVE if usual else _MOST_LACK).format(
            column=label, n=count, cell=usual[:40], pupils=_some(marked)
        )
    if marking:
        untold = labels[_MOST_COLUMNS_TOLD:]
        also = Text("The rows also differ under {columns}.", columns=_some(untold)) if untold else ""
        yield joined([also, Text("Untick anyone who is not in this class.")])


def _makes_groups(cells: Counter[str]) -> bool:
    """As birthdays and addresses do not: few of those are shared."""
    shared = sum(count for count in cells.values() if count > 1)
    are_genders = _GENDERS.fullmatch(" ".join(sorted(set(map(str.casefold, cells)))))
    return len(cells) > 1 and 3 * shared >= cells.total() and not are_genders


def _quoted(cell: str) -> Text:
    return Text('"{cell}"', cell=cell[:40]) if cell else in_context("in an empty cell", "nothing")


def _some(texts: Sequence[Text]) -> Text:
    if len(texts) <= 6:
        return listed(texts)
    return listed([*texts[:5], plural("{n} other", "{n} others", n=len(texts) - 5)])
