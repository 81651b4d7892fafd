"""Finding a deleted pupil's games at a table, with no need to keep or send the name.

The teacher works out each way in which the name may have been typed, and sends a hash of it: its print.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from itertools import product

_ACCENTS = re.compile("[\u0300-\u036f]")  # and not the marks that are vowels in other scripts
_LATIN_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])\b")
_MOST_WORDS = 5


class Fit(IntEnum):
    NONE = 0
    LAST_NAME = 1
    SHORTENED = 2
    WHOLE = 3


def as_typed(name: str) -> str:
    """Whatever its case, accents and punctuation."""
    return _print(" ".join(words_of(name)))


def as_dealt(name: str) -> str:
    """Letter for letter."""
    return _print(f"={name}")


def prints_of(name: str) -> dict[str, Fit]:
    """Pupils type "zoe" or "Zoe C" for Zoë Clark. A namesake's number may be left out."""
    if not (words := [word for word in words_of(name) if not word.isdigit()]):
        return {as_typed(name): Fit.WHOLE, as_dealt(name): Fit.WHOLE}
    first, *rest = words
    forms = {words[-1]: Fit.LAST_NAME, f"{first[0]} {words[-1]}": Fit.LAST_NAME}
    for later in product(*((word, word[0], "") for word in rest[-_MOST_WORDS:])):
        forms[" ".join(filter(None, (first, *later)))] = Fit.SHORTENED
    named = {form: fit for form, fit in forms.items() if max(map(len, form.split())) > 1}  # not by initials
    whole = (" ".join(words), " ".join([*rest[-1:], *words[:-1]]), name)
    return (
        {_print(form): fit for form, fit in named.items()}
        | dict.fromkeys(map(as_typed, whole), Fit.WHOLE)
        | {as_dealt(name): Fit.WHOLE}
    )


def only_theirs(theirs: Mapping[str, Fit], others: Iterable[Mapping[str, Fit]]) -> set[str]:
    """A name that fits another pupil as well may be that pupil's, whose games must not be lost."""
    taken = {one for other in others for one, fit in other.items() if fit >= theirs.get(one, Fit.NONE)}
    return theirs.keys() - taken


def words_of(name: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())).replace("-", " ")
    kept = (sign for sign in plain if sign.isspace() or unicodedata.category(sign)[0] in "LMN")
    return "".join(map(_bare, kept)).split() or plain.split()


def _bare(sign: str) -> str:
    """Unicode does not part the stroke from ł or ø, but their names give the letter that pupils type."""
    found = _LATIN_LETTER.match(unicodedata.name(sign, ""))
    return found[1].lower() if found else sign


def _print(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
