"""`play --record`: what refuses it, and how it is started."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from kiosk.errors import InputError
from kiosk.recording.recorder import Recorder
from kiosk.station import Station
from kiosk.storage.home import home, make_private
from kiosk.storage.tables import has_joined
from kiosk.terminal.closing import closing_as_ctrl_c
from kiosk.terminal.streams import warn


def _folder(typed: str) -> Path:
    """An unset shell variable must not put films of children wherever the shell happens to be."""
    if not typed.strip():
        raise typer.BadParameter("it is empty. Name a folder.")
    return Path(typed)


RecordOption = Annotated[
    Path | None,
    typer.Option(
        "--record",
        metavar="FOLDER",
        parser=_folder,
        help="Keep each game's video and rulings there, up to 2 GB in all. Not in a classroom.",
    ),
]


def check_recording(folder: Path) -> None:
    if has_joined(home()):
        raise InputError(
            "This table is in a classroom, and pupils are never filmed. "
            "Leave out --record, or first run: wartable classroom leave"
        )
    try:
        make_private(folder)
        TemporaryFile(dir=folder).close()
    except (InputError, OSError) as error:
        fault = error.__cause__ or error
        cause = (
            "it is not a folder" if isinstance(fault, FileExistsError) else getattr(fault, "strerror", error)
        )
        raise InputError(
            f"Cannot record in {folder}: {cause}. Give a folder that you can write to."
        ) from error


@contextmanager
def recording_to(folder: Path | None, station: Station) -> Iterator[None]:
    if folder is None:
        yield
        return
    with closing_as_ctrl_c(), Recorder(station, folder, warn, lambda: has_joined(station.folder)).running():
        yield
