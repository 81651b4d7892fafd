"""`wartable track`: say what was laid and taken in a film of any card game."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import cv2
import typer

from kiosk.commands.camera_options import LanguageOption, source_errors
from kiosk.commands.options import JsonOption
from kiosk.errors import InputError
from kiosk.recording.video import Video
from kiosk.storage.saved_table import load_taught
from kiosk.terminal.closing import closing_as_ctrl_c
from kiosk.tracing.drawing import annotated, words
from kiosk.tracing.trace import Event, Trace, trace
from vision.language import Language
from vision.reading.reader import Reader
from vision.sources import SourceError, recording


def track(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", readable=False, help="A film of any card game.")],
    annotate: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help="Also write an MP4 with the arms, cards and events drawn on it.",
        ),
    ] = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say which cards were laid and taken in a film, and from which side."""
    cv2.setNumThreads(1)  # between frames its other threads spin for longer than they have worked
    reader = Reader(language or Language.EN, load_taught())
    with source_errors(), closing(recording(video)) as frames, _draft(annotate, video) as draft:
        first_two = list(islice(frames, 2))
        if len(first_two) < 2:
            raise InputError(f"{video} is one picture, not a film. Use: wartable read")
        found = trace(chain(first_two, frames), reader)
        if draft:
            _annotate(video, found, draft)
    for event in found.events:
        clock = f"{int(event.time // 60):3}:{event.time % 60:04.1f}"
        typer.echo(_as_json(event) if as_json else f"{clock}  {words(event)}")
    if not (found.events or as_json):
        typer.echo("No card was laid or taken.")
    if found.damage:
        raise InputError(f"{found.damage} {annotate} ends there too." if annotate else str(found.damage))


def _as_json(event: Event) -> str:
    place = {"x": round(event.x, 3), "y": round(event.y, 3), "from": event.edge}
    return json.dumps({"event": event.event, "time": round(event.time, 2), "card": event.card, **place})


@contextmanager
def _draft(path: Path | None, video: Path) -> Iterator[Path | None]:
    """A bad name is refused before the film is read. An older file stays until the drawing is done."""
    if path is None:
        yield None
        return
    try:
        if path.suffix.lower() != ".mp4" or path.is_dir():
            raise InputError(
                f"--annotate writes an MP4, and {path} is not the name of one. Try: --annotate drawn.mp4"
            )
        if path.exists() and path.samefile(video):
            raise InputError(f"--annotate would replace the film itself, {video}. Give another name.")
        with closing_as_ctrl_c(), TemporaryDirectory(prefix="drawing-", dir=path.parent) as folder:
            yield (draft := Path(folder, "draft.mp4"))
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another name or folder.") from None


def _annotate(video: Path, found: Trace, path: Path) -> None:
    frames = recording(video)
    first = next(frames)
    assert first.picture is not None
    # A film that is damaged is drawn as far as it goes.
    with closing(Video(path, first.picture)) as film, suppress(SourceError):
        for frame in chain([first], frames):
            film.add(frame.time, annotated(frame, found))
