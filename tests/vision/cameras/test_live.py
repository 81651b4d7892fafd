"""A camera that does as the test says, on a clock that the test moves."""

from contextlib import closing
from queue import Queue
from threading import Event

import numpy as np
import pytest

from tests.firmware_bridge.clock import Clock
from vision.cameras import Live, Mode, SourceError
from vision.cameras.live import STUCK_AFTER

NEVER = 60  # seconds; reached only when a test is failing


class Puppet:
    mode = Mode(16, 16, "")

    def __init__(self):
        self.closed, self._asked, self._given = Event(), Queue(), Queue()

    def picture(self):
        self._asked.put(None)
        return self._given.get()

    def close(self):
        self.closed.set()

    def await_read(self):
        self._asked.get(timeout=NEVER)

    def offer(self, level):
        self._given.put(np.full((16, 16, 3), level, np.uint8))

    def fail(self):
        self._given.put(None)


@pytest.fixture
def rig():
    clock, first, second = Clock(), Puppet(), Puppet()
    plugged_in = iter([first, None, second])

    def connect():
        if (camera := next(plugged_in, None)) is None:
            raise SourceError("unplugged")
        return camera

    with closing(Live(connect, clock, silence=0.01)) as live:
        first.await_read()
        yield iter(live), clock, first, second
        first.fail()
        second.fail()


def show(camera, *levels):
    for level in levels:
        camera.offer(level)
        camera.await_read()


def test_only_the_newest_frame_is_kept_and_it_bears_the_time_of_capture(rig):
    frames, clock, camera, _ = rig
    clock.now = 1
    show(camera, 1, 2, 3)
    clock.now = 2
    newest, gap = next(frames), next(frames)
    assert (newest.time, newest.picture.max(), gap.time, gap.picture) == (1, 3, 2, None)


def test_an_unplugged_camera_is_released_and_tried_until_it_is_back(rig):
    frames, _, first, second = rig
    first.fail()
    second.await_read()
    show(second, 7)
    assert first.closed.is_set()
    assert next(frames).picture.max() == 7


def test_a_read_that_blocks_is_left_behind_and_its_late_picture_is_dropped(rig):
    frames, clock, first, second = rig
    clock.now += STUCK_AFTER
    assert next(frames).picture is None
    second.await_read()
    show(second, 7)
    first.offer(1)
    assert first.closed.wait(NEVER)
    assert next(frames).picture.max() == 7


def test_a_camera_that_repeats_its_last_picture_is_reopened(rig):
    _, clock, first, second = rig
    show(first, 1)
    clock.now += STUCK_AFTER
    show(first, 2)
    assert not first.closed.is_set()
    clock.now += STUCK_AFTER
    first.offer(2)
    second.await_read()
    assert first.closed.is_set()
