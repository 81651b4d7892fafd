"""The English voice of a device that has none of its own: clips, found by the messages that they say."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from kiosk.screen.speech import Sentence, sentences_of
from languages.text import ENGLISH, Language

RECORDINGS = Path(__file__).with_name("voice.zip")
INDEX = "index.json"
"""In the archive: the clip for each key."""
LARGEST_WHOLE = 54
"""Larger numbers are said in parts."""
_MOST_DIGITS = 6

Clips = tuple[str, ...]


def clips_of(text: str, language: Language) -> tuple[Clips, ...]:
    """For each sentence. One that cannot be said whole has none, and is left to the caption."""
    return tuple(_by_keys(keys_of(sentence)) for sentence in sentences_of(text, language, animals=True))


def keys_of(sentence: Sentence) -> tuple[str, ...]:
    return tuple(key for piece in sentence if piece.key for key in _in_parts(piece.key))


def key_of(keys: Sequence[str]) -> str:
    """Of pieces that were recorded in one breath."""
    return " + ".join(keys)


def clip_name(spoken: Sequence[str]) -> str:
    """By its words, so that messages share a recording, and keep it when they are reworded elsewhere."""
    return f"{sha256(' '.join(spoken).encode()).hexdigest()[:12]}.mp3"


def words(text: str) -> list[str]:
    found = re.findall(r"−[\d/]*|\d*/\d*|\d+(?:\.\d+)?|[a-z']+", text.lower())
    said = " ".join(map(_spelt_out, found))
    return [part for word in said.split() for part in _in_parts(word)]


def clips_for(text: str) -> tuple[Clips, ...]:
    """For a caller's own English, which has no message to go by."""
    return tuple(
        _fewest(words(sentence), lambda run: name if (name := clip_name(run)) in _archive() else None)
        for sentence in split(text)
    )


def split(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text.strip())


def read_clip(name: str) -> bytes | None:
    """An MP3."""
    return _archive().get(name) if name != INDEX else None


@cache
def index() -> dict[str, str]:
    return dict(json.loads(_archive()[INDEX]))


def _spelt_out(word: str) -> str:
    return "".join(piece.words for sentence in sentences_of(word, ENGLISH) for piece in sentence)


def _in_parts(word: str) -> list[str]:
    if decimal := re.fullmatch(r"(\d+)\.(\d+)", word):
        return [*_in_parts(decimal[1]), "point", *decimal[2]]
    if not word.isdecimal() or len(word) > _MOST_DIGITS or int(word) <= LARGEST_WHOLE:
        return [word]
    thousands, rest = divmod(int(word), 1000)
    if thousands:
        return [*_in_parts(str(thousands)), "thousand", *(_in_parts(str(rest)) if rest else ())]
    hundreds, rest = divmod(int(word), 100)
    parts = [rest] if rest <= LARGEST_WHOLE else [rest // 10 * 10, rest % 10]
    return ([str(hundreds), "hundred"] if hundreds else []) + [str(part) for part in parts if part]


@lru_cache(maxsize=2048)
def _by_keys(keys: tuple[str, ...]) -> Clips:
    return _fewest(keys, lambda run: index().get(key_of(run)))


def _fewest(pieces: Sequence[str], clip_of: Callable[[Sequence[str]], str | None]) -> Clips:
    """The longer the clips, the more natural the sentence."""
    best: dict[int, Clips] = {0: ()}
    for end in range(1, len(pieces) + 1):
        if ways := [(*way, name) for start, way in best.items() if (name := clip_of(pieces[start:end]))]:
            best[end] = min(ways, key=len)
    return best.get(len(pieces), ())


@cache
def _archive() -> dict[str, bytes]:
    with ZipFile(RECORDINGS) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
