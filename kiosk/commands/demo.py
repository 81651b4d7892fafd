"""`wartable demo`: the whole kiosk, with a drawn table for a camera and a virtual board."""

import math
import random
from typing import Annotated

import typer

from firmware_bridge import VirtualBoard
from kiosk.board.opening import board_outputs
from kiosk.board.scoreboard import Scoreboard
from kiosk.commands.options import (
    BoardOption,
    JsonOption,
    NoBrowserOption,
    NoScreenOption,
    PortOption,
    RulesOption,
    SetOption,
    resolve_rules,
)
from kiosk.commands.running import game_outputs, run_with_page, run_without_page
from kiosk.demo.drawn_table import DrawnTable
from kiosk.demo.short_game import SHORT_GAME, eventful_seed
from kiosk.demo.station import DemoStation
from kiosk.errors import UsageError
from kiosk.station.loop import Snapshot
from kiosk.terminal.streams import warn
from referee.games.match import Match
from referee.text.mascots import default_names


def demo(
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The same seed gives the same game.")
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    board: BoardOption = None,
    speed: Annotated[
        float, typer.Option(metavar="X", help="Play this many times as fast as children.")
    ] = 2.0,
    fast: Annotated[
        bool, typer.Option("--fast", help="Play as fast as the frames can be read, with no screen.")
    ] = False,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
    no_screen: NoScreenOption = False,
    as_json: JsonOption = False,
) -> None:
    """Watch the table referee a drawn game. No camera, cards or board are needed.

    It is a timed game that takes about a minute, unless you give other rules.
    """
    agreed = resolve_rules(rules, settings) if rules or settings else SHORT_GAME
    if not speed >= 0.01:
        raise UsageError(f"--speed is a number from 0.01 up, such as 4, not {speed:g}.")
    if seed is None:
        seed = random.randrange(10_000)
        seed = eventful_seed(seed) if agreed == SHORT_GAME else seed
    table = DrawnTable(agreed, seed)
    with board_outputs(board) as outputs:
        if not as_json:
            typer.secho(
                f"Drawn children play deal {seed}. The referee sees only pictures. Ctrl-C stops.", dim=True
            )
            outputs.append(_Digits())
        shown = game_outputs(outputs, as_json=as_json)
        with DemoStation(agreed, table, seed, math.inf if fast else speed, shown) as drawn:
            if fast or no_screen or as_json:
                drawn.begin()
                run_without_page(drawn.station, drawn.is_done)
            else:
                run_with_page(
                    drawn.station,
                    port=port,
                    browser=not no_browser,
                    board=lambda: board not in (None, "none"),
                    begin=lambda: drawn.begin(default_names(agreed)),
                    done=drawn.is_done,
                )
    if drawn.standing and (verdict := _verdict(table, drawn.standing, seed)):
        (warn if as_json else typer.echo)(verdict)


class _Digits:
    """Prints what the virtual board shows, and the sounds that it makes, under each piece of news."""

    def __init__(self) -> None:
        self._board = VirtualBoard()
        self._scoreboard = Scoreboard(self._board)

    def __call__(self, snapshot: Snapshot) -> None:
        self._scoreboard(snapshot)
        if self._board.sounds:
            sounds = ", ".join(sound.name.lower().replace("_", " ") for sound in self._board.sounds)
            digits = typer.style(f"[{self._board.digits}]", fg="red", bold=True)
            typer.echo(f"{'':10}{digits} {typer.style(f'sound: {sounds}', dim=True)}")
            self._board.sounds.clear()


def _verdict(table: DrawnTable, standing: Match, seed: int) -> str | None:
    if not (standing.over or table.finished):
        return None
    agrees = "agrees" if table.agrees_with(standing) else "does NOT agree"
    return f"The referee {agrees} with the simulator's own score of deal {seed}. Questions: {table.answers}."
