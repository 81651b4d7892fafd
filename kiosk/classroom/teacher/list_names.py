"""What a pupil's name looks like in a list, in any language."""

import re
import unicodedata
from collections.abc import Sequence
from math import ceil

from referee.formats.record import LONGEST_NAME

_NUMBERING = re.compile(r"^(\d{1,4}\s*[.):、]\s*|\d{1,4}\s+([-–]\s+)?|[-*–]\s+|[•·◦▪☐\uf0b7]\s*)(?=[^\W\d])")
_SECOND_OF_THE_NAME = re.compile(r" \(\d{1,2}\)$")
_SIGNS = " ,.'’‘`´-‐‑·・\u200c\u200d׳״"
# The small words of a name, which have no capital.
_PARTICLE = re.compile(
    "v[ao]n|de[lnr]?|della|d[aiou]|d[ao]s|l[aeo]s?|[ae]l|bint?i?|ben|ibn|zu[mr]?|te[nr]?|het|op|[aeiy]|'t|a[fpv]"
    "|mac|nic|ní|ó"
)
_MOST_WORDS = 6
_NO_PUPIL = re.compile(
    r"\b(class|clase|classe|klasse|curso|grupo|groupe|gruppe|total|effectif|gesamt|insgesamt|summe)\b"
    r"|^(year|grade|nivel|niveau|année|jahrgang|stufe)\b"
    r"|^(mrs?|ms|miss|mx|dr|mme|mlle|madame|monsieur|maîtresse|enseignante?|frau|herr|(klassen)?lehrer(in)?"
    r"|sra?|srta|señor(a|ita)?|doña|dña|profe(sora?)?|maestr[oa]|tutora?)\b\.? ",
    re.IGNORECASE,
)


def unnumbered(cell: str) -> str:
    return _NUMBERING.sub("", cell)


def could_be_name(text: str) -> bool:
    """A few words of letters, as a date, a sum, an address or a sentence is not."""
    name = _SECOND_OF_THE_NAME.sub("", text)
    letters = all(sign in _SIGNS or unicodedata.category(sign)[0] in "LM" for sign in name)
    # Without capitals, only its length tells a name from a note.
    most_words = _MOST_WORDS if is_capitalised(name) else 2
    has_remark = name.count(",") > 1 or re.search(" [-‐‑]|[-‐‑] ", name)
    return letters and not has_remark and 0 < word_count(name) <= most_words and fits(text)


def fits(name: str) -> bool:
    return len(name) <= LONGEST_NAME


def is_title_or_adult(name: str) -> bool:
    return bool(_NO_PUPIL.search(name))


def is_capitalised(name: str) -> bool:
    """True of any name in a script that has no capitals."""
    words = name.replace(",", " ").split()
    return not any(word.islower() and not _PARTICLE.fullmatch(word) for word in words) and not name.islower()


def has_word_in_capitals(name: str) -> bool:
    """As a title or an abbreviated note has. "AJ" and "Henry III" are names."""
    words = [word for word in name.replace(",", " ").split() if word.isalpha() and word.isupper()]
    return any(len(word) > 2 and word != "III" for word in words)


def word_count(name: str) -> int:
    """Particles and later initials do not count. A script with no spaces has a word in five signs."""
    words = [word for word in re.findall(r"[^\s,]+", name) if any(map(str.isalpha, word))]
    later = [word for word in words[1:] if not is_initial(word)]
    if not name.islower():  # only the capitals round it mark a particle
        later = [word for word in later if not _PARTICLE.fullmatch(word)]
    return sum(ceil(len(word) / 5) if is_wide(word[0]) else 1 for word in words[:1] + later)


def holds_names(column: Sequence[str]) -> bool:
    """Most of its cells could be names, and differ, as genders and houses do not."""
    filled = [unnumbered(cell) for cell in column if cell]
    names = {cell for cell in filled if has_word(cell) and could_be_name(cell)}
    return 2 * len(names) > len(filled)


def has_word(cell: str) -> bool:
    letters = sum(unicodedata.category(sign)[0] in "LM" for sign in cell)
    return "@" not in cell and (letters > 1 or any(map(is_wide, cell)))


def is_initial(word: str) -> bool:
    return len(word.rstrip(".")) == 1 and word[0].isalpha() and not is_wide(word[0])


def is_wide(sign: str) -> bool:
    return unicodedata.east_asian_width(sign) == "W"
