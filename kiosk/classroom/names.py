"""Finding a deleted pupil's games at a table, with no need to keep or send the name."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable


def prints_of(names: Iterable[str]) -> set[str]:
    """A hash of each word, since pupils type "zoe" for Zoë Clark. Initials are left out."""
    prints = set()
    for name in names:
        letters = unicodedata.normalize("NFKD", name.casefold())
        plain = "".join(letter for letter in letters if not unicodedata.category(letter).startswith("M"))
        for word in re.findall(r"[^\W\d_]{2,}", plain) or [plain]:
            prints.add(hashlib.blake2b(word.encode(errors="replace"), digest_size=8).hexdigest())
    return prints
