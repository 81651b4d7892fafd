"""The commands that change a station's camera or its set-up."""

from collections.abc import Callable
from contextlib import closing

from calibration.errors import CalibrationError
from kiosk.station import commands
from kiosk.station.live_state import LiveState
from kiosk.station.page_camera import PageCamera
from kiosk.station.sources import Camera, NoCamera, Source
from kiosk.station.watching import Watch
from referee.games.showdown import PlayError

MakePageCamera = Callable[[str, bool], PageCamera]
"""Given the page that sends the pictures, and whether it is on another device."""


def use_source(
    live: LiveState, watch: Watch, command: commands.UseSource, page_camera: MakePageCamera
) -> None:
    """A stream may take seconds to open, and a camera to close, so neither holds the lock."""
    if not live.source.live:
        raise PlayError("This table is playing a film. To use a camera, run: wartable play")
    source, name = _source_for(live.source, command, page_camera)
    if source is live.source:
        with live.lock:
            watch.set_up.remember(name)
        return
    with live.lock:
        old, live.source, watch.picture = live.source, source, None
    with closing(old), live.lock:
        if isinstance(source, NoCamera) and live.sitting and not live.state.over:
            live.sitting.note_taps()
        watch.aim()
        if live.state.zones:
            watch.ask_for_a_look()
        watch.set_up.remember(name)


def change_set_up(live: LiveState, watch: Watch, command: commands.SetUp) -> None:
    placed = False
    if isinstance(command, commands.Arrange):
        placed = watch.set_up.arrange(command.profile, watch.picture)
    elif isinstance(command, commands.ForgetCards):
        watch.set_up.forget()
    elif watch.picture is None:
        raise CalibrationError("The camera gives no picture. Check its cable or its app.")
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
