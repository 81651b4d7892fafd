"""One view of one table: the arms over it, and its cards, which are read again only where it has changed."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from statistics import median

import cv2
import numpy as np

from referee.inference.observations import A_MOMENT, LIKELY
from referee.inference.reading import Reading
from vision.arrays import Array, Picture
from vision.reading.reader import Reader
from vision.reading.sighting import Sighting
from vision.tracking.arms import ArmFinder
from vision.tracking.changes import Changes
from vision.tracking.steady import Steady
from vision.tracking.thumbnail import CELL, WHITE, above, grown
from vision.tracking.tracks import WHOLE
from vision.zones import Zone

RETRIES = (0.9, 1.08, 0.82)
"""A doubtful card is read again as if it were of these sizes, so that each reading differs."""

_CARDS_ACROSS = 9  # until one has been measured
_MARGIN = 0.2  # card widths that are read round a card
_SPECK = 0.03  # of a square one card wide: less than an index
_HALF = WHITE * LIKELY

_Box = tuple[int, int, int, int]
"""Left, top, width and height, in the thumbnail."""


class Scene:
    """Places are those of its first frame, however the camera has moved since."""

    def __init__(
        self, reader: Reader, zones: Sequence[Zone], guess: float | None, picture: Picture, thumb: Picture
    ) -> None:
        self.size, self.card_width = (picture.shape[1], picture.shape[0]), guess or 1 / _CARDS_ACROSS
        self.finder, self.steady, self._changes = ArmFinder(thumb, self.size), Steady(), Changes(thumb)
        self._reader, self._zones, self._zoom = reader, zones, picture.shape[1] / thumb.shape[1]
        self._cards: dict[
            Sighting, tuple[Array, float]
        ] = {}  # the pixels under each, and when to read it again
        self._widths: deque[float] = deque(maxlen=_CARDS_ACROSS)
        self._zooms = cycle(RETRIES)
        self._thumb, self._found = thumb, -math.inf
        self.idle = False

    @property
    def sightings(self) -> list[Sighting]:
        return list(self._cards)

    def see(self, thumb: Picture, time: float) -> None:
        before, self._thumb = self._thumb, self.steady.align(thumb, time, above(self.finder.arm, _HALF))
        self._changes.see(self._thumb, time)
        stirred = cv2.countNonZero(self._changes.stirred) > _SPECK * self._unit**2
        if stirred or not self.idle:  # once more after a movement, to see what has come to rest
            self.finder.look(self._thumb, before, time - self._found)
            self._found = time
        self.idle = not stirred

    def read(self, picture: Picture, time: float) -> None:
        changes, finder, unit = self._changes, self.finder, self._unit
        changed, clear = changes.unread(), ~grown(above(finder.arm, _HALF), 1)
        for seen, (pixels, _) in list(self._cards.items()):
            if _share(changed, pixels) > LIKELY or _share(changed & clear, pixels) > LIKELY / 2:
                changes.forget(self._cards.pop(seen)[0])
        # Backs matter little, so they wait. So does all else, in case the network has mistaken a card.
        ready = above(finder.face, _HALF) & (above(finder.lying, _HALF) | ~grown(changes.stirred, 2))
        ready |= ~(grown(changes.since(time - A_MOMENT), 2) | above(finder.table, WHITE * WHOLE))
        wanted = grown(~grown(~(changes.unread() & ready & clear), 1), 1)  # a sliver is only an edge
        retries = [pixels for pixels, due in self._cards.values() if time >= due]
        for pixels in retries:
            wanted.flat[pixels] = WHITE
        if cv2.countNonZero(wanted) > _SPECK * unit**2:
            width = unit * self._zoom * (next(self._zooms) if retries else 1) if self._widths else None
            for box, part in self._parts(wanted & self._watched()):
                self._read_again(picture, box, part, width, time)

    def warp_to(self, picture: Picture) -> Array:
        """The 2 by 3 matrix that takes a sighting's or an arm's pixels to the latest picture's."""
        warp: Array = (
            self.steady.warp * (1, 1, self._zoom) * np.divide(picture.shape[1::-1], self.size)[:, None]
        )
        return warp

    @property
    def _unit(self) -> float:
        """A card's width in the thumbnail."""
        return self.card_width * len(self._thumb[0])

    def _parts(self, wanted: Array) -> Iterator[tuple[_Box, Array]]:
        """Each patch that is wanted, with a box that takes in the whole of any card there."""
        unit, cards = self._unit, above(self.finder.card, _HALF)
        reach = wanted | grown(wanted, unit) & cards
        for pixels, _ in self._cards.values():
            if _share(wanted, pixels) > _SPECK:
                reach.flat[pixels] = WHITE
        outlines = cv2.findContours(grown(reach, _MARGIN * unit), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[
            0
        ]
        for outline in outlines:
            part = cv2.fillPoly(np.zeros_like(wanted), [outline], (WHITE,)) & wanted
            if cv2.countNonZero(part) > _SPECK * unit**2:
                left, top, width, height = cv2.boundingRect(outline)
                yield (left, top, width, height), part

    def _read_again(self, picture: Picture, box: _Box, part: Array, width: float | None, time: float) -> None:
        found = {seen: self._pixels(seen.outline) for seen in self._read_box(picture, box, width)}
        kept = {seen: card for seen, card in self._cards.items() if _share(part, card[0]) <= _SPECK}
        # The edge of the box may cut through a card that has not changed, and is known already.
        found = {
            seen: pixels
            for seen, pixels in found.items()
            if _share(part, pixels) > _SPECK or any(_one_spot(old, seen) for old in self._cards.keys() - kept)
        }
        self._cards = {
            old: card for old, card in kept.items() if not any(_one_spot(old, seen) for seen in found)
        }
        known = [*found.values(), *(pixels for pixels, _ in self._cards.values())]
        found |= {seen: self._pixels(seen.outline) for seen in self._overlooked(part, known)}
        changes, finder = self._changes, self.finder
        fresh = changes.from_the(cv2.convertScaleAbs(finder.usual)) if found else part
        for seen, pixels in found.items():
            card = finder.card.take(pixels) + 1.0
            held = 1 - float(np.average(finder.lying.flat[pixels], weights=card)) / WHITE
            still = float(np.average(changes.stirred.flat[pixels], weights=card)) < _HALF * _MARGIN
            # The longer a doubtful card has lain, the longer it waits for its next reading.
            due = math.inf if seen.is_sure else time + max(A_MOMENT / 2, time - changes.rested(pixels))
            self._cards[replace(seen, held=held, fresh=_share(fresh, pixels), still=still)] = pixels, due
            part.flat[pixels] = WHITE
            if seen.card and seen.visible > WHOLE:
                self._widths.append(seen.width / self.size[0])
                self.card_width = median(self._widths)
        changes.mark_read(part)

    def _overlooked(self, part: Array, known: list[Array]) -> Iterator[Sighting]:
        """A face that is too blurred for the reader still counts, or cards of two flips would be paired."""
        faces, unit = above(self.finder.face, _HALF), self._unit
        for pixels in known:
            faces.flat[pixels] = 0
        solid = cv2.morphologyEx(faces, cv2.MORPH_OPEN, np.ones((1 + round(unit / 2),) * 2, np.uint8))
        for outline in (
            cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0] if self._widths else ()
        ):
            (x, y), (across, down), angle = cv2.minAreaRect(outline)
            corners = cv2.boxPoints(((x, y), (unit, unit * math.sqrt(2)), angle + 90 * (across > down)))
            corners, area = np.roll(corners, -1, axis=0) * self._zoom, cv2.contourArea(outline) / unit**2
            if LIKELY < area < 2 and _share(part, pixels := self._pixels(corners)) > _SPECK:
                unread = replace(Reading.of(None), other=1 - _share(self.finder.face, pixels))
                yield Sighting(corners, visible=min(1.0, area), reading=unread)

    def _read_box(self, picture: Picture, box: _Box, card_width: float | None) -> Iterator[Sighting]:
        if picture.shape[1::-1] != self.size:
            picture = cv2.resize(picture, self.size)
        corner, size = np.multiply(box[:2], self._zoom), np.multiply(box[2:], self._zoom)
        shift = self.warp_to(picture) @ (*(corner + size / 2), 1) - corner - size / 2
        (left, top), (right, bottom) = np.maximum(0, [corner + shift, corner + size + shift]).astype(int)
        part, (x, y) = picture[top:bottom, left:right], ((left, top) - shift).tolist()
        for seen in self._reader.read(part, card_width) if min(part.shape[:2]) > CELL else ():
            marks = tuple((u + x, v + y) for u, v in seen.marks)
            yield replace(seen, outline=np.add(seen.outline, (x, y)), marks=marks)

    def _pixels(self, outline: Array) -> Array:
        """Their numbers in the flattened thumbnail. There is always one."""
        corners = (outline / self._zoom).clip(0, np.subtract(self._thumb.shape[1::-1], 1)).astype(np.int32)
        return np.flatnonzero(cv2.fillConvexPoly(np.zeros(self._thumb.shape[:2], np.uint8), corners, (1,)))

    def _watched(self) -> Array:
        height, width = self._thumb.shape[:2]
        mask = np.full((height, width), 0 if self._zones else WHITE, np.uint8)
        for left, top, right, bottom in self._zones:
            mask[int(top * height) : int(bottom * height), int(left * width) : int(right * width)] = WHITE
        return mask


def _share(mask: Array, pixels: Array) -> float:
    return cv2.sumElems(mask.take(pixels))[0] / WHITE / len(pixels)


def _one_spot(old: Sighting, new: Sighting) -> bool:
    return old.back == new.back and old.distance_to(new) < _MARGIN
