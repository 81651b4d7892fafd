"""Brings each language's file up to date with the source, and lists what is left to do.

python -m tools.messages        every language
python -m tools.messages it     only Italian, whose file is started if there is none
"""

import sys

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog

from languages.catalogue import FOLDER, codes, read_file
from languages.reading import BrokenFile
from tools.messages.files import faults, renewed
from tools.messages.finding import in_the_product


def main() -> None:
    found = in_the_product()
    to_do = [f"{one.file}:{one.line}: outside the catalogue: {one.text}" for one in found if not one.message]
    for code in map(_code, sys.argv[1:] or codes()):
        try:
            entries = read_file(code) if code in codes() else Catalog(code)
        except BrokenFile as error:  # writing it again would lose whatever was misread
            to_do.append(str(error))
            continue
        (FOLDER / f"{code}.po").write_bytes(renewed(code, found, entries))
        read_file.cache_clear()
        to_do += [f"{code}.po: {fault}" for fault in faults(code, found, read_file(code))]
    print("\n".join(to_do) or f"{len({one.message for one in found})} messages, and nothing to do.")
    sys.exit(bool(to_do))


def _code(typed: str) -> str:
    try:
        return str(Locale.parse(typed.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        sys.exit(f"{typed} is not the code of a language. Give one such as it, or pt_BR.")


if __name__ == "__main__":
    main()
