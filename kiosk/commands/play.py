"""`wartable play`: the live kiosk."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from calibration.profile import Profile
from kiosk.board.opening import board_outputs, opened_board
from kiosk.buttons import Panel
from kiosk.commands.camera_options import LanguageOption, ZoneOption, resolve_zones, source_errors
from kiosk.commands.certificate_options import CertOption, KeyOption, given_certificate
from kiosk.commands.in_class import following_the_teacher, is_the_teachers_game, joined_classroom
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
from kiosk.commands.recording import RecordOption, check_recording, recording_to
from kiosk.commands.running import game_outputs, run_with_page, run_without_page, tell_notices
from kiosk.errors import InputError
from kiosk.journal import Journal, JournalError
from kiosk.station import Agree, Camera, FilmSource, Leave, NoCamera, Source, Start, Station, UseCamera
from kiosk.station.cameras import first_camera, looking_for, page_or_taps
from kiosk.storage.home import home
from kiosk.storage.saved_table import load_profile
from kiosk.terminal.streams import optional_terminal, warn
from kiosk.web.only_page import running_page
from languages import why
from referee.rules import Rules
from vision.sources import SourceError, is_live, recording

_BROWSER_STARTS = 5.0  # seconds

SourceOption = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="CAMERA|URL|FILE",
        show_default="the camera used last time",
        help="A camera's number, a phone's MJPEG stream or a video.",
    ),
]


def play(
    source: SourceOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    language: LanguageOption = None,
    zone: ZoneOption = None,
    board: BoardOption = None,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
    no_screen: NoScreenOption = False,
    as_json: JsonOption = False,
    cert: CertOption = None,
    key: KeyOption = None,
    record: RecordOption = None,
) -> None:
    """Referee games at the table, with a page for a screen. Ctrl-C stops it."""
    agreed, saved = resolve_rules(rules, settings), load_profile()
    profile = saved.model_copy(update={"language": language or saved.language})
    if zone:
        profile = profile.with_places(resolve_zones(zone, agreed.players))
    if record:
        check_recording(record)
    # With neither a page nor a board, a game that cannot be printed is shown to nobody.
    only_printed = (as_json or no_screen) and board in (None, "none")
    with source_errors(), nullcontext() if only_printed else optional_terminal():
        from_the_buttons = board not in (None, "none") and (source is None or is_live(source))
        if as_json or (no_screen and not from_the_buttons):
            _in_the_terminal(source, agreed, profile, board, record, as_json=as_json)
            return
        certificate = given_certificate(cert, key)
        with ExitStack() as stack:
            if source and not is_live(source):
                recording(Path(source)).close()  # a bad video is refused, whatever else is running
            if not no_screen and (address := stack.enter_context(running_page(home()))):
                if record:
                    raise InputError(
                        f"The table is already running at {address}, so --record cannot start. "
                        "Quit it there, under Grown-ups, and run this again."
                    )
                unused = any((source, rules, settings, language, zone, board, port, cert))
                _go_to(address, browser=not no_browser, unused=unused)
                return
            opened, missing = (
                (_open(source, profile), None) if no_screen else _open_for_the_page(source, profile)
            )
            stack.enter_context(closing(opened))
            link = stack.enter_context(opened_board(board or "auto"))
            station = Station(opened, home(), game_outputs([]), None if profile == saved else profile)
            stack.enter_context(station)
            stack.enter_context(recording_to(record, station))
            stack.enter_context(Panel(station, link, warn).running() if link else nullcontext())
            stack.enter_context(following_the_teacher(station))
            if missing:
                stack.enter_context(looking_for(source or profile.camera or "0", station))
                if source or profile.camera:
                    station.journal.notices.append(why(missing))
            if source and isinstance(opened, Camera):
                with suppress(InputError):  # a full disk is no reason not to play
                    station.do(UseCamera(opened.name))

            def offer_the_rules() -> None:
                if (rules or settings) and station.state.stage == "idle":
                    station.do(Agree(agreed))
                elif rules or settings:
                    warn("An unfinished game comes first, under its own rules. Finish or leave it.")

            def has_board() -> bool:
                return bool(link and link.working)

            if no_screen:
                tell_notices(station)
                offer_the_rules()
                warn("Deal the cards, and press Start on the board.")
                with suppress(KeyboardInterrupt):
                    station.run()
            else:
                run_with_page(
                    station,
                    port=port,
                    browser=not no_browser,
                    board=has_board,
                    begin=offer_the_rules,
                    certificate=certificate,
                )


def _go_to(address: str, *, browser: bool, unused: bool) -> None:
    from kiosk.web import desktop

    typer.echo(f"The table is at {address} (it was already running)")
    if unused:
        warn("It keeps its own options. To change them, use the page, or quit there and start again.")
    if browser and (opening := desktop.open_page(address)):
        opening.join(_BROWSER_STARTS)


def _open_for_the_page(source: str | None, profile: Profile) -> tuple[Source, SourceError | None]:
    """The page opens with no camera too, and offers the ways to get one."""
    try:
        return (not source and page_or_taps(profile.camera)) or _open(source, profile), None
    except SourceError as error:
        if source and not is_live(source):
            raise
        return NoCamera(), error


def _in_the_terminal(
    source: str | None,
    rules: Rules,
    profile: Profile,
    board: str | None,
    record: Path | None,
    *,
    as_json: bool,
) -> None:
    """Nobody can press Start, so a match begins at once. In a classroom, the teacher's games follow."""
    joined = joined_classroom(home()) is not None
    with (
        closing(_open(source, profile, speed=1 if joined else math.inf)) as opened,
        board_outputs(board) as outputs,
        _any_journal() as (journal, is_kept),
        Station(opened, home(), (), profile, journal=journal, on_places_lost=_places_lost) as station,
        recording_to(record, station),
    ):
        in_class = joined and is_kept
        tell_notices(station)
        if not (in_class and is_the_teachers_game(station)):
            _begin_afresh(station, rules)
        for output in game_outputs(outputs, as_json=as_json):
            station.listen(output)
        warn("Deal the cards, and flip when you are ready.")
        try:
            if in_class:
                with following_the_teacher(station):
                    run_without_page(station)
            else:
                run_without_page(station, lambda state: state.over or _has_ended(opened))
        finally:
            if not (in_class and is_the_teachers_game(station)):
                station.do(Leave())  # it was announced as ended, so the page must not take it up


def _begin_afresh(station: Station, rules: Rules) -> None:
    if station.state.game:
        warn(f"Game {station.state.game} was unfinished. It is kept among the past games.")
    for command in Leave(), Agree(rules), Start():
        station.do(command)


def _places_lost() -> None:
    warn("The camera has moved, so the saved places are not used. To set them: wartable calibrate")


@contextmanager
def _any_journal() -> Iterator[tuple[Journal, bool]]:
    """And whether it is the table's own. Printed games may run side by side, or with no home to write to."""
    try:
        journal = Journal.open()
    except JournalError as error:
        warn(f"This game will not be kept. {error}")
        with TemporaryDirectory(prefix="wartable-") as folder, Journal.open(Path(folder)) as journal:
            yield journal, False
    else:
        with journal:
            yield journal, True


def _open(source: str | None, profile: Profile, speed: float = 1) -> Source:
    if source is None:
        return first_camera(profile.camera)
    if is_live(source):
        return Camera(source)
    # Opened once now, so that a bad file is refused before anything starts.
    films = chain([recording(Path(source))], map(recording, repeat(Path(source))))
    return FilmSource(lambda _: next(films), speed)


def _has_ended(source: Source) -> bool:
    return isinstance(source, FilmSource) and source.ended
