"""`wartable play`: the live kiosk."""

from contextlib import closing
from typing import Annotated

import typer

from kiosk.feeds import Inbox, watched
from kiosk.loop import TableLoop
from kiosk.options import JsonOption, RulesOption, SetOption, resolve_rules
from kiosk.outputs import Terminal
from kiosk.printer import Printer
from kiosk.running import (
    BoardOption,
    LanguageOption,
    ZoneOption,
    board_outputs,
    resolve_zones,
    run,
    source_errors,
    warn,
)
from kiosk.saved_table import load_profile, load_taught
from vision.eye import Eye
from vision.reader import Reader
from vision.sources import is_live, open_source
from vision.watcher import Watcher

SourceOption = Annotated[
    str,
    typer.Option(
        "--source", metavar="CAMERA|URL|FILE", help="A camera's number, a phone's MJPEG stream or a video."
    ),
]


def play(
    source: SourceOption = "0",
    rules: RulesOption = None,
    settings: SetOption = None,
    language: LanguageOption = None,
    zone: ZoneOption = None,
    board: BoardOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a game at the table. Ctrl-C stops it."""
    agreed, profile = resolve_rules(rules, settings), load_profile()
    zones = resolve_zones(zone, agreed.players) if zone else profile.zones_for(agreed.players)
    eye = Eye(Reader(language or profile.language, load_taught()), zones, profile.card_width, is_live(source))
    with source_errors(), closing(open_source(source)) as frames, board_outputs(board) as outputs:
        warn("Deal the cards, and flip when you are ready.")
        inputs = watched(frames, eye, Watcher(zones))
        loop = TableLoop(agreed, [*outputs, Terminal(Printer(agreed, as_json=as_json))])
        if is_live(source):
            inbox = Inbox()
            inbox.feed(inputs)
            run(loop, inbox)
        else:
            run(loop, inputs)
