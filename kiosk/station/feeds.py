"""Drives a bare table loop from frames, with no station and no journal, as `watch` does."""

from collections.abc import Iterable, Iterator

from kiosk.station.loop import Input, Observed, TableLoop, Tick
from vision.sources import Frame, SourceError
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker


def watched(frames: Iterable[Frame], eye: Eye, tracker: Tracker) -> Iterator[Input]:
    for frame in frames:
        if look := eye.look(frame):
            observations = tracker.observe(look)
            yield Observed(
                frame.time, observations, look.picture, cards=tracker.on_the_table(look), warp=look.warp
            )
        else:
            yield Tick(frame.time)


def run(loop: TableLoop, inputs: Iterable[Input]) -> None:
    """Until the match is decided, the input ends or Ctrl-C is pressed. The last word is always `end`."""
    try:
        for event in inputs:
            if loop.step(event).table.standing.over:
                break
    except KeyboardInterrupt:
        pass
    except SourceError:
        loop.stop()
        raise
    loop.stop()
