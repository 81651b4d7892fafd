"""Whether the class plays Top It, as a table last heard. So a restart brings no word of war back."""

from contextlib import suppress
from pathlib import Path

_MARK = "top-it"  # an empty file, which goes with the folder when the table leaves


def plays_top_it(joined: Path) -> bool:
    return (joined / _MARK).exists()


def remember_top_it(joined: Path, on: bool) -> None:
    with suppress(OSError):  # a full disk is no reason not to play
        if on:
            (joined / _MARK).touch()
        else:
            (joined / _MARK).unlink()
