"""The voice: recorded clips, strung together to make each sentence. Nothing is synthesised at the table."""

import re
from collections.abc import Container
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

RECORDINGS = Path(__file__).with_name("voice.zip")
LARGEST_WHOLE = 54
"""Larger numbers are said in parts."""
_MOST_DIGITS = 6
_FRACTION = re.compile(r"(\d+)/(\d+)")
_ONE_PART = "whole half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
PARTS = {
    str(under): (name, "halves" if name == "half" else f"{name}s")
    for under, name in enumerate(_ONE_PART.split(), 1)
}
"""By denominator: one part, and several."""


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text.strip())


def words(text: str) -> list[str]:
    text = _FRACTION.sub(_as_a_teacher_says, text.lower()).replace("/", " over ").replace("−", " minus ")
    return [part for word in re.findall(r"\d+(?:\.\d+)?|[a-z']+", text) for part in _in_parts(word)]


def clip_name(spoken: list[str]) -> str:
    return f"{sha256(' '.join(spoken).encode()).hexdigest()[:12]}.mp3"


@lru_cache(maxsize=2048)
def clips_for(text: str) -> tuple[tuple[str, ...], ...]:
    """The clips of each sentence. One that cannot be said whole has none, and is left to the caption."""
    return tuple(_fewest_clips(words(sentence), _recorded()) for sentence in sentences(text))


def read_clip(name: str) -> bytes | None:
    """An MP3."""
    return _recorded().get(name)


def _as_a_teacher_says(fraction: re.Match[str]) -> str:
    over, under = fraction.groups()
    return f"{over} {PARTS[under][over != '1']}" if under in PARTS else fraction[0]


def _in_parts(word: str) -> list[str]:
    if not word.isdecimal() or len(word) > _MOST_DIGITS or int(word) <= LARGEST_WHOLE:
        return [word]
    thousands, rest = divmod(int(word), 1000)
    if thousands:
        return [*_in_parts(str(thousands)), "thousand", *(_in_parts(str(rest)) if rest else ())]
    hundreds, rest = divmod(int(word), 100)
    parts = [rest] if rest <= LARGEST_WHOLE else [rest // 10 * 10, rest % 10]
    return ([str(hundreds), "hundred"] if hundreds else []) + [str(part) for part in parts if part]


def _fewest_clips(spoken: list[str], recorded: Container[str]) -> tuple[str, ...]:
    """The longer the clips, the more natural the sentence."""
    best: dict[int, tuple[str, ...]] = {0: ()}
    for end in range(1, len(spoken) + 1):
        ways = [
            (*way, name) for start, way in best.items() if (name := clip_name(spoken[start:end])) in recorded
        ]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(spoken), ())


@cache
def _recorded() -> dict[str, bytes]:
    with ZipFile(RECORDINGS) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
