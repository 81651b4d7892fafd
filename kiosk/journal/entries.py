"""One row of the journal: a line of JSON that names its own place and carries its own checksum."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from kiosk.journal.errors import Damaged

Json = dict[str, Any]

_PLACE = re.compile(rb'\{"game":(\d{1,18}),"number":(\d{1,18}),')
_SEALED = re.compile(rb'(\{"game":(\d+),"number":(\d+),[ -~]*?),"crc":"([0-9a-f]{8})"\}')


class Entry(NamedTuple):
    game: int
    number: int
    line: bytes

    @classmethod
    def seal(cls, game: int, number: int, content: Json) -> "Entry":
        body = json.dumps({"game": game, "number": number, **content}, separators=(",", ":")).encode()[:-1]
        return cls(game, number, b'%s,"crc":"%08x"}' % (body, zlib.crc32(body)))

    @property
    def is_whole(self) -> bool:
        return isinstance(self.line, bytes) and list(entries_in(self.line)) == [self]

    def content(self) -> Json:
        if not self.is_whole:
            raise Damaged
        content: Json = json.loads(self.line)
        return content


def places_in(raw: bytes) -> set[tuple[int, int]]:
    """The game and number of each entry that begins among these bytes, whole or not."""
    return {(int(game), int(number)) for game, number in _PLACE.findall(raw)}


def entries_in(raw: bytes) -> Iterator[Entry]:
    """The whole entries among any bytes, such as those of a file that SQLite can no longer open."""
    for found in _SEALED.finditer(raw):
        if zlib.crc32(found[1]) == int(found[4], 16):
            yield Entry(int(found[2]), int(found[3]), found[0])
