"""Where a table keeps its saved settings, and how they are written."""

import os
import re
from pathlib import Path

from platformdirs import user_config_path

from kiosk.errors import InputError, UsageError
from kiosk.storage.causes import cannot_save, cause_of
from languages import Text


def home() -> Path:
    return Path(os.environ.get("WARTABLE_HOME") or user_config_path("wartable", appauthor=False))


def use_station(name: str) -> None:
    """From now on, this program's home is that station's own folder."""
    if not re.fullmatch(r"[a-zA-Z0-9][a-zA-Z0-9_-]{0,31}", name):
        raise UsageError(  # english
            "--station: a name is up to 32 plain letters, digits and dashes, such as left."
        )
    os.environ["WARTABLE_HOME"] = str(home() / "stations" / name.lower())


def save(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a pulled plug leaves the old one or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(cannot_save(path, error)) from error


def make_private(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            Text(
                "Cannot make {folder}: {cause}. Check that its place is writable.",
                folder=folder,
                cause=cause_of(error),
            )
        ) from error
