"""Films a station's games on a thread of its own. Any trouble stops the recording, and never the game."""

import math
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from queue import Empty, Full, Queue

from kiosk.family import Family
from kiosk.recording.film import PREFIX, Film, Shot
from kiosk.station import Station
from kiosk.station.state import Recording
from languages import Text
from vision.sources import Frame

MOST_BYTES = 2_000_000_000  # of all the folder's recordings
_LEAST_FREE = 200_000_000  # bytes, so that the journal always has room
_MOST_WAITING = 20  # frames

# Seconds.
_EVERY = 0.06  # every second frame at 30 a second
_SAVE_EVERY = 5.0
AFTER_THE_END, _LONGEST_PAUSE = 3.0, 60.0
_REST, _PATIENCE = 0.5, 10.0

_ON = Recording(True, Text("Recording: each game is kept on video"))
_BY_TAPS = Recording(False, Text("Not recording: there is no camera"))
_IN_CLASS = Text("Recording stopped: this table is in a class")
_AT_ITS_LIMIT = Text("Recording stopped: it reached its {size} GB limit")
_MOVED = Text("Recording stopped: its video was moved or deleted")
_DISK_FULL = Text("Recording stopped: the disk is nearly full")
_UNSAVED = Text("Recording stopped: the video cannot be saved")


class Recorder:
    def __init__(
        self,
        station: Station,
        folder: Path,
        say: Callable[[str], None],
        in_class: Callable[[], bool],
        now: Callable[[], datetime] = datetime.now,
    ) -> None:
        self._station, self._folder, self._say, self._in_class = station, folder, say, in_class
        self._now, self._shots = now, Queue[Shot](_MOST_WAITING)
        self._films: list[Film] = []  # those whose rulings may yet change
        self._rolling: Film | None = None
        self._seen_at = self._played_at = self._saved_at = self._checked_at = -math.inf
        self._stopped = False
        station.viewers.append(self._see)
        self.work()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Leave it before the station is closed."""
        done = threading.Event()

        def run() -> None:
            while not done.is_set():
                self.work(_REST)
            self.close()

        thread = threading.Thread(target=run, name="recorder", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(_PATIENCE)

    def work(self, wait: float = 0.0) -> None:
        """Takes the next frame, if one comes in time."""
        with self._stopping_on_trouble():
            try:
                shot = self._shots.get(timeout=wait)
            except Empty:
                shot = None
            state, now = self._station.state, self._station.source.now()
            if not self._stopped and (not shot or now - self._checked_at >= _REST):
                self._checked_at = now
                self._check()
            if shot and not self._stopped:
                self._film(shot)
            left = not shot and any(film.setting.game != state.game for film in self._films)
            if left or (state.by_taps and not shot):
                self._cut()
            if left or now - self._saved_at >= _SAVE_EVERY:
                self._saved_at = now
                self._save()

    def close(self) -> None:
        while not self._shots.empty():
            self.work()
        with self._stopping_on_trouble():
            self._cut()
            self._save()

    def _see(self, frame: Frame) -> None:
        """On the reader's thread. A camera's frame is dropped if the encoder is behind. A video can wait."""
        if self._stopped or frame.time - self._seen_at < _EVERY:
            return
        self._seen_at = frame.time
        if shot := Shot.of(frame, self._station):
            with suppress(Full):
                self._shots.put(shot, not shot.setting.source.live, _REST)

    def _film(self, shot: Shot) -> None:
        time, picture, over = shot.frame.time, shot.frame.picture, shot.table.standing.over
        in_play = not (shot.paused or over)
        self._played_at = time if in_play else self._played_at
        is_idle = time - self._played_at > (AFTER_THE_END if over else _LONGEST_PAUSE)
        if self._rolling and (is_idle or not self._rolling.takes(shot)):
            self._cut()
        if not self._rolling and in_play and picture is not None:
            self._rolling = Film(self._folder, self._station, shot, picture, self._now())
            self._films.append(self._rolling)
            if ids := {child.id for child in shot.table.children} - {""}:
                Family(self._station.folder, self._station.journal).note_video(self._rolling.path, ids)
            self._saved_at = -math.inf
            self._say(f"Recording to {self._rolling.path}")  # english
        if self._rolling:
            self._rolling.add(shot)

    def _cut(self) -> None:
        film, self._rolling = self._rolling, None
        if film:
            film.close()

    def _save(self) -> None:
        films, game = self._films, self._station.state.game
        self._films = [film for film in films if film is self._rolling or film.setting.game == game]
        for film in films:
            film.save_rulings()

    def _check(self) -> None:
        if self._in_class():
            self._stop(_IN_CLASS, "Pupils are never filmed. Run: wartable classroom leave")  # english
        elif sum(path.stat().st_size for path in self._folder.glob(f"{PREFIX}*.mp4")) >= MOST_BYTES:
            self._stop(
                _AT_ITS_LIMIT.format(size=MOST_BYTES / 1e9), f"Move videos out of {self._folder}"
            )  # english
        elif self._rolling and not self._rolling.path.exists():
            self._stop(_MOVED, f"Check {self._folder}")  # english
        elif shutil.disk_usage(self._folder).free < _LEAST_FREE:
            self._stop(_DISK_FULL, f"Make room for {self._folder}")  # english
        elif (status := _BY_TAPS if self._station.state.by_taps else _ON) != self._station.state.recording:
            self._station.show_recording(status)
            self._say(f"{status.text}.")

    @contextmanager
    def _stopping_on_trouble(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = str(getattr(error, "strerror", error)).partition(". Check")[0]  # english
            self._stop(_UNSAVED, f"{cause}. Check {self._folder} and its disk")  # english

    def _stop(self, banner: Text, fix: str) -> None:
        """Only the terminal is told the fix."""
        if not self._stopped:
            self._stopped = True
            with suppress(Exception):
                self._cut()
            self._station.show_recording(Recording(False, banner))
            self._say(f"{banner}. {fix}, then start the table again. Play goes on meanwhile.")  # english
