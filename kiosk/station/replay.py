"""Keeps the last few flips in memory, as small pictures taken only while something moves."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from kiosk.journal.clips import Clip, Shot, as_jpeg, make_clip
from kiosk.station.loop import Observed
from referee.inference.faces import Face
from referee.inference.flips import Shown
from referee.inference.observations import Arm, Reaching, arms_in
from vision.arrays import Array

_FLIPS = 8
_STILLS = 30  # on each side of a ruling
_LONGEST_SIDE = 640  # pixels

# Seconds.
_EVERY = 0.15
_BRINGING = 1.0  # before a card lands

# Card widths.
_STIRS = 0.3
_NEARBY = 3.0  # a war's other cards lie this near to its last


class _Picture(NamedTuple):
    time: float
    jpeg: bytes
    warp: Array
    """From where the tracker has things to where they are in this picture."""
    arms: tuple[tuple[int | None, Arm], ...]
    outlines: Sequence[Array]

    def point(self, at: complex) -> complex:
        return complex(*(self.warp @ (at.real, at.imag, 1)))


@dataclass(eq=False)
class _Flip:
    laid: Shown
    before: list[_Picture]
    after: list[_Picture]


class Replay:
    def __init__(self) -> None:
        self._flips: deque[_Flip] = deque(maxlen=_FLIPS)
        self._recent: deque[_Picture] = deque(maxlen=_STILLS)
        self._laid: Shown | None = None

    @property
    def times(self) -> list[float]:
        """Those of the flips and questions that can be shown."""
        return [flip.laid.time for flip in self._flips]

    def forget(self) -> None:
        self._flips.clear()
        self._recent.clear()

    def see(self, seen: Observed, laid: Shown | None, whose: Callable[[Arm], int | None]) -> None:
        """`laid` is the latest flip that was ruled or asked about."""
        fresh, self._laid = laid is not self._laid, laid
        if seen.picture is None or seen.warp is None or not (fresh or self._has_stirred(seen)):
            return
        scale = min(1.0, _LONGEST_SIDE / max(seen.picture.shape[:2]))
        picture = _Picture(
            seen.time,
            as_jpeg(cv2.resize(seen.picture, None, fx=scale, fy=scale)),
            seen.warp * scale,
            tuple((whose(arm), arm) for arm in arms_in(seen.observations)),
            [outline * scale for outline in seen.cards or ()],
        )
        self._recent.append(picture)
        latest = self._flips[-1] if self._flips else None
        if latest and laid and laid.time == latest.laid.time:
            latest.laid = laid  # a question is brought up to date, or answered by the cards
        elif fresh and laid:
            self._begin(laid, latest)
            return
        if latest and len(latest.after) < _STILLS:
            latest.after.append(picture)

    def clip(self, time: float) -> Clip | None:
        flip = next((flip for flip in self._flips if flip.laid.time == time), None)
        places = [face.laid.place for face in flip.laid.faces] if flip else []
        if not (flip and places):
            return None
        ruled = flip.before[-1]
        width = abs(ruled.point(places[0].at + places[0].width) - ruled.point(places[0].at))
        centres = np.array([ruled.point(place.at) for place in places])
        outlines = [
            outline
            for picture in flip.before
            for outline in picture.outlines
            if np.abs(centres - complex(*outline.mean(axis=0))).min() < _NEARBY * width
        ]
        outlines += [np.array([(at.real, at.imag)]) for at in centres]
        shots = [_shot(picture, flip.laid, ruled.time) for picture in flip.before + flip.after]
        return make_clip(shots, outlines, width)

    def _has_stirred(self, seen: Observed) -> bool:
        last = self._recent[-1] if self._recent else None
        if last and seen.time - last.time < _EVERY:
            return False
        if any(not isinstance(one, Reaching) for one in seen.observations):
            return True
        arms, before = arms_in(seen.observations), [arm for _, arm in last.arms] if last else []
        width = self._laid.faces[0].laid.place.width if self._laid else 0.0
        return len(arms) != len(before) or any(
            min(abs(arm.tip - old.tip) for old in before) > _STIRS * width for arm in arms
        )

    def _begin(self, laid: Shown, latest: _Flip | None) -> None:
        """A war's replay goes back to its tie, to show the cards that were laid face down."""
        landed = min(face.since for face in laid.faces)
        start = latest.laid.time if latest and laid.at_war else landed - _BRINGING
        if latest and not laid.at_war:
            gathered = max(face.laid.gone for face in latest.laid.faces)
            latest.after = [one for one in latest.after if one.time <= max(start, gathered + _BRINGING / 2)]
        self._flips.append(
            _Flip(laid, [one for one in self._recent if one.time >= min(start, laid.time - 0.01)], [])
        )


def _shot(picture: _Picture, laid: Shown, ruled: float) -> Shot:
    arms = [(seat, picture.point(arm.root), picture.point(arm.tip)) for seat, arm in picture.arms]
    cards = [
        (seat, face.name and str(face.name), picture.point(face.laid.place.at), face.was_brought)
        for seat, row in sorted(laid.rows.items())
        for face in row
        if _lies_there(face, picture.time, ruled)
    ]
    return Shot(picture.time - ruled, picture.jpeg, arms, cards)


def _lies_there(face: Face, time: float, ruled: float) -> bool:
    return face.since <= time <= max(ruled, face.laid.hidden)
