"""`wartable watch`: referee a recording."""

from pathlib import Path
from typing import Annotated

import cv2
import typer

from kiosk.board.opening import board_outputs
from kiosk.commands.camera_options import LanguageOption, ZoneOption, resolve_zones, source_errors
from kiosk.commands.options import BoardOption, JsonOption, RulesOption, SetOption, resolve_rules
from kiosk.station.feeds import run, watched
from kiosk.station.loop import TableLoop
from kiosk.storage.saved_table import load_taught
from kiosk.terminal.printer import Printer
from kiosk.terminal.terminal import Terminal
from vision.language import Language
from vision.reading.reader import Reader
from vision.sources import recording
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker


def watch(
    video: Annotated[
        Path, typer.Argument(metavar="VIDEO", readable=False, help="A film of a game, from an even deal.")
    ],
    rules: RulesOption = None,
    settings: SetOption = None,
    language: LanguageOption = None,
    zone: ZoneOption = None,
    board: BoardOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a recorded game, as fast as it can be read."""
    cv2.setNumThreads(1)  # between frames its other threads spin for longer than they have worked
    agreed = resolve_rules(rules, settings)
    zones = resolve_zones(zone, agreed.players) if zone else ()
    with source_errors():
        frames = recording(video)
        eye = Eye(Reader(language or Language.EN, load_taught()), zones)
        with board_outputs(board) as outputs:
            loop = TableLoop(agreed, [*outputs, Terminal(Printer(agreed, as_json=as_json))])
            run(loop, watched(frames, eye, Tracker(zones)))
