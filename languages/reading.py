"""A .po file as any editor saves it. Babel alone would read past a slip, and lose letters or whole forms."""

import gettext
import re
from io import StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po

_LINE = re.compile(r'|#.*|(msg(ctxt|id|id_plural|str|str\[\d\]) +)?"([^"\\]|\\.)*"')


class BrokenFile(ValueError):
    """It names the file, the cause and the mend."""


def entries_of(file: Path) -> Catalog:  # english
    try:
        source = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BrokenFile(f"{file.name} is not in UTF-8. Save it again, with that encoding.") from None
    for number, line in enumerate(source.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):
            mend = 'Write msgid or msgstr, and then the words between " and ", with \\" for a quote inside.'
            raise BrokenFile(f"{file.name}, line {number}: {line.strip()[:60]!r} cannot be read. {mend}")
    try:
        entries = read_po(StringIO(source), locale=file.stem, abort_invalid=True)
        forms = set(map(gettext.c2py(entries.plural_expr), range(201)))
    except PoFileError as error:
        cause = str(error).removesuffix(f" on {error.lineno}")
        raise BrokenFile(f"{file.name}, line {error.lineno + 1}: {cause}.") from None
    except (ValueError, LookupError, ArithmeticError) as error:
        raise BrokenFile(f"{file.name}: its header cannot be read ({error}). {_usual(file.stem)}") from None
    if not forms <= set(range(entries.num_plurals)):
        raise BrokenFile(f"{file.name}: its plural gives more forms than nplurals. {_usual(file.stem)}")
    return entries


def _usual(code: str) -> str:
    return f"This language's usual Plural-Forms is: {Catalog(code).plural_forms}"  # english
