"""A real loop on a real journal, driven by hand."""

from itertools import count

import numpy as np

from benchmarks.rigs.told import gone, laid
from kiosk.station.loop import Observed, Pause, Said, TableLoop, Tick
from referee.formats.typed_cards import read_cards
from referee.games.moves import Flip

GREY = np.full((90, 160, 3), 90, np.uint8)


def flip(text, time=0.0, winners=()):
    return Flip(read_cards(text), winners, time=time)


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


class Sitting:
    """Its clock starts at zero, as a loop's does after a reboot."""

    def __init__(self, writer, **options):
        self.writer, self.game, self.now, self.snapshots = writer, writer.game, 0.0, []
        self.loop = TableLoop(writer.rules, [self.snapshots.append], journal=writer, **options)
        self._tracks = count()
        self.wait(0)

    @property
    def last(self):
        return self.snapshots[-1]

    @property
    def news(self):
        return [news for snapshot in self.snapshots for news in snapshot.news]

    def wait(self, seconds):
        self.now += seconds
        return self.loop.step(Tick(self.now))

    def say(self, *facts):
        for fact in facts:
            self.loop.step(Said(self.now, flip(fact, self.now) if isinstance(fact, str) else fact))

    def pause(self, paused=True):
        self.loop.step(Pause(self.now, paused))

    def see(self, observations=(), picture=GREY):
        self.now += 1.5
        return self.loop.step(Observed(self.now, observations, picture))

    def lay(self, text, picture=GREY):
        """A flip as the tracker reports it: it lands, rests and is collected. `-` is an unread card."""
        landed = laid(self._tracks, tuple(read_cards(text)), self.now + 1.5)
        for observations in (landed, (), gone(landed, self.now + 4.5)):
            self.see(observations, picture)
