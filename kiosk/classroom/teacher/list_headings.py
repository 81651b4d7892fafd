"""The headings that say which columns of a class list hold names. Any other heading makes a question."""

import re
import unicodedata
from collections.abc import Mapping

from kiosk.classroom.teacher.list_cells import Row

# Without their accents and spaces, in the order in which their parts of a name are said.
_WHOSE = "(?:(?:student|pupil|child|learner|legal|preferred|full|display)s?)*"
_OF_THE_PUPIL = (
    "(?:del?(?:la)?(?:alumn[oa]a?|estudiante)|del(?:eleve|enfant)|de[sr](?:schuler(?:s|in)|kindes))?"
)
_HEADINGS = {
    "given": f"{_WHOSE}((first|given|fore)(names?)?|christiannames?)|voornaam|roepnaam|nome|imie|jmeno"
    f"|(prenoms?|vornamen?|rufname|nombres?(depila)?){_OF_THE_PUPIL}|fornamn|fornavn|имя",
    "particle": "tussenvoegsels?|voorvoegsels?",
    "whole": f"{_WHOSE}names?|nameof(student|pupil|child)|namen|naam|namn|navn|фио|schulername"
    "|(noms?|name|nomcomplet|noms?(et)?prenoms?|prenoms?(et)?noms?|nombrecompleto|nombres?y?apellidos?"
    "|apellidos?y?nombres?|vollstandigername|(nach)?name(und)?vorname|vor(name)?(und)?(nach|zu)name)"
    f"{_OF_THE_PUPIL}",
    "family": f"{_WHOSE}(last|family|sur)(name)?|achternaam|cognome|sobrenome|apelido|nazwisko|prijmeni"
    "|(nomdefamille|(nach|familien|zu)namen?|(primer|1er|1º?)?apellidos?(1º?|paterno)?)"
    f"{_OF_THE_PUPIL}|efternamn|efternavn|фамилия",
    "second family": "(segundo|2º?|2do)apellido|apellido(2º?|materno)",
    "pupil": "students?|pupils?|children|learners?|eleves?|enfants?|schue?ler(in|innen)?|kinder"
    "|leerling(en)?|alumn(oa|osas|[oa]s?|ado)|estudiantes?|alunos?|ученик|ученица",
}
_ANY_HEADING = re.compile("|".join(_HEADINGS.values()))
_PLAIN_NAME = re.compile(f"(name|noms?|naam){_OF_THE_PUPIL}")
_ALSO_NAMES = ("given", "last", "sur", "fore", "schuler", "schueler", "kinder", "enfant")


def heading_row(rows: Mapping[int, Row]) -> int | None:
    """Of the rows that name most columns, the last: one above it is a form, such as "Name: Mrs Smith"."""

    def headed(row: Row) -> int:
        # A word that other rows have in its column, such as "Student", is no heading.
        named = named_columns(row)
        return sum(all(other[at] != row[at] or other == row for other in rows.values()) for at in named)

    top = list(rows.items())[:30]
    if top and len(top[0][1]) == 1:  # one column has no form above it, and only a few titles
        return next((at for at, row in top[:3] if headed(row)), None)
    most, last = max(((headed(row), at) for at, row in top), default=(0, 0))
    return next(at for at, row in top if row == rows[last]) if most else None


def named_columns(row: Row) -> list[int]:
    """Those that a heading row calls names. "Preferred name" beside "Name" is no part of it."""
    words = list(map(_bare, row))
    given, particle, whole, family, second_family, pupil = (
        [at for at, word in enumerate(words) if re.fullmatch(pattern, word)] for pattern in _HEADINGS.values()
    )
    # Beside "Vorname" or "Prénom", a plain "Name" or "Nom" is the family's. "Student" may head the numbers.
    bare = [at for at in whole if _PLAIN_NAME.fullmatch(words[at])]
    parts = (given, particle, family or bare) if given else (whole or pupil, family)
    return [at for part in (*parts, second_family) for at in part if words[at] == words[part[0]]]


def optional_columns(row: Row) -> set[int]:
    """Those that a pupil's row may leave empty: not everybody has a second surname."""
    return {at for at, cell in enumerate(row) if re.fullmatch(_HEADINGS["second family"], _bare(cell))}


def is_pupil_heading(cell: str) -> bool:
    return bool(re.fullmatch(_HEADINGS["pupil"], _bare(cell)))


def has_heading_word(cell: str) -> bool:
    """As "Pupil List" and "Liste des élèves" have."""
    words = (word for word in map(_bare, re.split(r"[\s,/'’]", cell)) if word not in _ALSO_NAMES)
    return any(map(_ANY_HEADING.fullmatch, words))


def _bare(cell: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", cell.casefold())))
