"""The names of a class list that are not shaped like the rest, wherever they stand.

Nothing tells "Mary Jane" from "Nut Allergy". So among first names, both are a question.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kiosk.classroom.teacher.list_names import is_initial, is_wide, word_count

How = Literal["script", "longer", "shorter"]


class Unlike(NamedTuple):
    how: How
    is_rare: bool
    """Names of the usual shape outnumber those of this one by three to one."""


class _Shape(NamedTuple):
    script: str
    length: int


def unlike_the_rest(names: Sequence[str], kept: Sequence[str]) -> dict[str, Unlike]:
    """`kept` are the pupils whom these names will join."""
    shapes = {name: _shape(name) for name in (*names, *kept)}
    counts = Counter(shapes[name] for name in (*names, *kept))
    usual = max(counts, key=lambda shape: (counts[shape], -shape.length), default=_Shape("", 0))
    unlike = {}
    how: How
    for name in names:
        shape = shapes[name]
        # "Sam B" is at home among first names and among whole ones.
        lengths = (1, 2) if shape.length == 1 and is_initial(name.split()[-1]) else (shape.length,)
        if shape.script != usual.script:
            how = "script"
        elif usual.length not in lengths:
            how = "longer" if shape.length > usual.length else "shorter"
        else:
            continue
        unlike[name] = Unlike(how, 3 * counts[shape] <= counts[usual])
    return unlike


def _shape(name: str) -> _Shape:
    letters = [sign for sign in name if unicodedata.category(sign) in ("Lu", "Ll", "Lo")]  # english
    if letters and is_wide(letters[0]):  # Japanese mixes its scripts, and a name may have no spaces
        return _Shape("wide", len(name.split()) if " " in name else len(letters))
    return _Shape(unicodedata.name(letters[0], "").partition(" ")[0] if letters else "", word_count(name))
