"""Plays a film as a live camera, in real time, to a table whose reader is slowed to stand in for a Pi."""

import argparse
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2

from benchmarks.films import Event, compare, truth_of
from calibration.profile import Profile
from kiosk.station import Agree, Start, State, Station
from referee.rules import PRESETS
from referee.text.table_talk import event_of
from referee.text.wording import Wording
from vision.arrays import Picture
from vision.cameras.capture import Mode
from vision.cameras.live import Live
from vision.reading.reader import Reader
from vision.reading.sighting import Sighting
from vision.sources import Frame, recording
from vision.zones import Zone


class SlowReader(Reader):
    slowdown = 10.0

    def read(self, picture: Picture, card_width: float | None = None) -> list[Sighting]:
        start = time.thread_time()
        sightings = super().read(picture, card_width)
        time.sleep((self.slowdown - 1) * (time.thread_time() - start))
        return sightings


class FilmCamera:
    """Gives each frame when its time comes, whether or not anyone is ready for it."""

    mode = Mode(1280, 720, "")

    def __init__(self, frames: Iterator[Frame]) -> None:
        self._frames = frames
        self.start, self.given = time.monotonic(), 0

    def picture(self) -> Picture | None:
        if (frame := next(self._frames, None)) is None:
            return None
        time.sleep(max(0, self.start + frame.time - time.monotonic()))
        self.given += 1
        return frame.picture

    def close(self) -> None:
        """The film is closed when it runs out."""


class LiveFilm:
    """A station's source. `captured` is the time of the frame that it has in hand."""

    live = True

    def __init__(self, camera: FilmCamera) -> None:
        self._live, self.captured = Live(lambda: camera), 0.0

    def now(self) -> float:
        return time.monotonic()

    def frames(self) -> Iterator[Frame]:
        for frame in self._live:
            self.captured = frame.time
            yield frame

    def follow(self, state: State) -> None:
        """The film rolls whatever the game does."""

    def close(self) -> None:
        self._live.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path, nargs="?", default=Path("../shared/games/hurried.mp4"))
    film = parser.parse_args().film
    cv2.setNumThreads(1)
    truth = truth_of(film)
    rules, zones = PRESETS[truth["rules"]], tuple(map(Zone.parse, truth["zones"]))
    camera = FilmCamera(recording(film))
    source = LiveFilm(camera)
    events: list[Event] = []
    ages: list[float] = []

    def note(state: State) -> None:
        now = time.monotonic()
        for told in state.snapshot.news if state.snapshot else ():
            events.append(event_of(Wording(rules), told) | {"time": now - camera.start})
        # The main thread only keeps time.
        if threading.current_thread() is not threading.main_thread():
            ages.append(now - source.captured)

    with TemporaryDirectory() as home, Station(source, Path(home), [note], Profile(zones=zones)) as station:
        station.set_up.reader = SlowReader()
        station.do(Agree(rules))
        station.do(Start())
        station.run(until=lambda _: time.monotonic() - camera.start > truth["seconds"])
    verdict = compare(events, truth["events"], allowed_delay=float("inf"))
    print(
        f"{verdict.ruled} rulings, latest {verdict.latest:+.2f} s: {'; '.join(verdict.faults[:4]) or 'true'}"
    )
    print(f"looked at {len(ages)} of {camera.given} frames")
    for name, part in (("first", ages[: len(ages) // 3]), ("last", ages[-len(ages) // 3 :])):
        print(f"age of a frame when judged, {name} third: median {1000 * median(part):.0f} ms")
    if verdict.faults:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
