"""The commands that change a station's camera or its set-up."""

from collections.abc import Callable
from contextlib import ExitStack

from calibration.errors import CalibrationError
from kiosk.station import commands, loop
from kiosk.station.live_state import LiveState
from kiosk.station.page_camera import PageCamera
from kiosk.station.sources import Camera, NoCamera, Source
from kiosk.station.watching import Watch
from languages import Text
from referee.games.showdown import PlayError

MakePageCamera = Callable[[str, bool], PageCamera]
"""Given the page that sends the pictures, and whether it is on another device."""


def use_source(
    live: LiveState, watch: Watch, command: commands.UseSource, page_camera: MakePageCamera
) -> None:
    """A stream may take seconds to open, and a camera to close, so neither holds the lock."""
    if not live.source.live:
        raise PlayError(Text("This table is playing a film. To use a camera, run: wartable play"))
    source, name = _source_for(live.source, command, page_camera)
    with ExitStack() as afterwards, live.lock:
        old, live.source, state = live.source, source, live.state
        if source is not old:
            afterwards.callback(old.close)
        if source is not old or state.camera_aside:
            found = isinstance(command, commands.UseCamera) and command.found
            _watch_afresh(live, watch, aside=found and (state.stage == "game" or state.camera_aside))
        watch.set_up.remember(name)


def set_camera_aside(live: LiveState, watch: Watch) -> None:
    if not live.source.live:
        raise PlayError(Text("This table is playing a film. To play by taps, run: wartable play"))
    if live.state.stage not in ("agreed", "game"):
        raise PlayError(Text("No game is being played."))
    if not live.state.by_taps:
        _watch_afresh(live, watch, aside=True)


def take_camera_back(live: LiveState, watch: Watch) -> None:
    if isinstance(live.source, NoCamera):
        raise PlayError(Text("I have no camera. Choose one under Set-up."))
    if live.state.camera_aside:
        _watch_afresh(live, watch, aside=False)


def _watch_afresh(live: LiveState, watch: Watch, *, aside: bool) -> None:
    """Nothing that was known of the view holds, nor of who sits where in it."""
    was, watch.picture = live.state, None
    live.note(camera_aside=aside, camera_is_back=False)
    watch.set_up.mark_taps(aside)
    by_taps = aside or isinstance(live.source, NoCamera)
    if live.sitting and not was.over and by_taps and not was.by_taps:
        live.sitting.note_taps()
    watch.aim()
    if live.state.zones:
        watch.ask_for_a_look()
    elif was.stage == "game" and not was.over and was.by_taps and not by_taps:
        # Cards that lie there may have been tapped or not. A paused table asks, and does not rule.
        live.step(loop.Pause(live.source.now()))


def change_set_up(live: LiveState, watch: Watch, command: commands.SetUp) -> None:
    placed = False
    if isinstance(command, commands.Arrange):
        placed = watch.set_up.arrange(command.profile, watch.picture)
    elif isinstance(command, commands.ForgetCards):
        watch.set_up.forget()
    elif watch.picture is None:
        raise CalibrationError(Text("The camera gives no picture. Check its cable or its app."))
    else:
        watch.set_up.teach(command.card, watch.picture)
    watch.aim()
    if placed:
        live.publish(moved=False)
    elif live.source.live:
        watch.check_the_view(bumped=False)  # the last eye may have been following a shift


def _source_for(now: Source, command: commands.UseSource, page_camera: MakePageCamera) -> tuple[Source, str]:
    """The one in use, if it is what is asked for, and the name to remember it by."""
    match command:
        case commands.UseCamera(name):
            return now if isinstance(now, Camera) and now.name == name else Camera(name), name
        case commands.UsePage(sender, remote):
            same = isinstance(now, PageCamera) and now.sender == sender
            name = PageCamera.REMOTE_NAME if remote else PageCamera.NAME
            return now if same else page_camera(sender, remote), name
        case commands.UseTaps():
            return now if isinstance(now, NoCamera) else NoCamera(), NoCamera.NAME
