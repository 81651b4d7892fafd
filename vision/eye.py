"""Turns frames into looks, reading only the parts of the zones that have changed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from vision.blindness import Vigil
from vision.layout import Array, Picture
from vision.reader import Reader
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tabletop import THUMB_WIDTH, Tabletop, differs, halve, sample
from vision.tracks import WHOLE
from vision.watcher import Look
from vision.zones import Zone

LOOK_EVERY = 0.09  # seconds: every third frame at 30 a second, and every frame at 10
_IDLE_LOOK_EVERY = 0.14  # to the nearest frame, while all is still or no face is in view
_SEARCH_EVERY = 0.25  # between reads at every scale, until the size of a card is known
_MARGIN = 0.15  # card widths read round a change
_REACH = 0.8  # card widths by which a card in a zone may stick out of it
_BACK_REMEMBERED = 0.35  # seconds
_MEASURABLE = 0.85  # with this much of a card in view, its width can be trusted
_HANDLED = 0.7
_BLINK = 0.25  # seconds for which a blur may be only hurried hands
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Eye:
    """`card_width`, a fraction of the frame's width, is a first guess: the cards themselves correct it."""

    def __init__(
        self, reader: Reader, zones: Sequence[Zone], card_width: float | None = None, live: bool = False
    ) -> None:
        self._reader, self._zones = reader, zones
        self._vigil = Vigil(live)
        self._guess = card_width
        self._widths: deque[float] = deque(maxlen=15)
        self._looked = self._offered = self._searched = self._sharp = float("-inf")
        self._size = (0, 0)
        self._tabletop: Tabletop | None = None
        self._read_as: Picture = np.zeros(0)  # the thumbnail as it was when each part was last read
        self._sightings: list[Sighting] = []
        self._backs: list[tuple[Sighting, float]] = []
        self._settled = False

    def look(self, frame: Frame) -> Look | None:
        """None for a frame that adds nothing: it follows the last look too closely, or is a passing blur."""
        picture, time = frame.picture, frame.time
        gap, self._offered = time - self._offered, time
        idle = self._settled or not any(seen.card or seen.marks for seen in self._sightings)
        if time - self._looked < max(LOOK_EVERY, _IDLE_LOOK_EVERY - gap / 2 if idle else 0):
            return None
        self._looked = time
        if picture is None:
            self._tabletop = None
            return Look(time, self._size, blind="no-camera")
        small, size = sample(picture), (picture.shape[1], picture.shape[0])
        if blind := self._vigil.check(small, time):
            self._tabletop = None if blind == "bumped" else self._tabletop
            self._settled = False
            return (
                None if blind == "blurred" and time - self._sharp < _BLINK else Look(time, size, blind=blind)
            )
        self._sharp = time
        thumb = halve(small)
        if self._tabletop is None or size != self._size:
            self._size, self._sightings, self._settled = size, [], False
            self._tabletop, self._read_as = Tabletop(thumb, THUMB_WIDTH / size[0], time), thumb.copy()
        self._tabletop.see(thumb, time)
        self._refresh(self._tabletop, picture, thumb, time)
        self._keep_backs(time)
        for sighting in self._sightings:
            self._tabletop.hold(sighting, time)
        return Look(time, size, self._sightings, self._tabletop.is_bare)

    def _keep_backs(self, time: float) -> None:
        """With a face's edges showing round it, a back can pass for an unread face from look to look."""
        self._backs = [(back, seen_at) for back, seen_at in self._backs if time - seen_at < _BACK_REMEMBERED]

        def was_a_back(seen: Sighting) -> bool:
            unread = not (seen.card or seen.back or seen.marks)
            return unread and any(
                seen.distance_to(b) < 0.15 and seen.turn_from(b) < 0.15 for b, _ in self._backs
            )

        self._sightings = [replace(seen, back=True) if was_a_back(seen) else seen for seen in self._sightings]
        self._backs += [(seen, time) for seen in self._sightings if seen.back]

    def _refresh(self, tabletop: Tabletop, picture: Picture, thumb: Picture, time: float) -> None:
        watched, before = self._watched(thumb, self._guess or 0.1), self._sightings
        changed = cv2.bitwise_and(differs(thumb, self._read_as), watched)
        # One stray cell is noise.
        changed = cv2.bitwise_and(
            changed, cv2.threshold(cv2.blur(changed, (3, 3)), 60, 255, cv2.THRESH_BINARY)[1]
        )
        stirring = cv2.countNonZero(changed) > 0
        if not stirring and self._settled:
            return
        if not self._widths and time - self._searched >= _SEARCH_EVERY and not (stirring and self._guess):
            self._searched, self._sightings = time, self._reader.read(picture)
            whole = [
                seen.width
                for seen in self._sightings
                if seen.card or (seen.visible > _MEASURABLE and not self._guess)
            ]
            self._guess = median(whole) / picture.shape[1] if whole else self._guess
            wanted = watched
        elif not self._guess:
            return
        elif stirring:
            stale = [seen for seen in self._sightings if changed[tabletop.cells(seen)].any()]
            wanted = cv2.bitwise_and(changed, tabletop.occupied)
            for seen in stale:
                if not tabletop.is_bare(seen):
                    wanted[tabletop.cells(seen)] = 255
            kept = [seen for seen in self._sightings if seen not in stale]
            found = self._read(picture, cv2.bitwise_and(wanted, watched), self._guess, kept)
            self._sightings = [old for old in kept if not any(_is_part_of(old, new) for new in found)] + found
        else:
            # Once all is still, everything is read afresh: what a partial read missed does not stay missed.
            self._sightings, wanted = self._read(picture, watched, self._guess, []), watched
        self._sightings = [self._minding_hands(tabletop, seen, before) for seen in self._sightings]
        self._settled = not stirring
        cv2.copyTo(thumb, cv2.bitwise_or(cv2.dilate(changed, _NEIGHBOURS), wanted), self._read_as)
        self._widths.extend(
            s.width / picture.shape[1] for s in self._sightings if s.card and s.visible > _MEASURABLE
        )
        self._guess = median(self._widths) if self._widths else self._guess

    def _minding_hands(self, tabletop: Tabletop, seen: Sighting, before: list[Sighting]) -> Sighting:
        """Fingers can hide both indices and little else, or slip one card exactly onto another."""
        if seen.back or seen.visible < WHOLE:
            return seen
        swapped = any(old.card not in (None, seen.card) and seen.distance_to(old) < 0.1 for old in before)
        handled = (seen.card is None or swapped) and tabletop.is_handled(seen, self._sightings)
        return replace(seen, visible=_HANDLED) if handled else seen

    def _read(self, picture: Picture, wanted: Array, width: float, kept: list[Sighting]) -> list[Sighting]:
        zoom = picture.shape[1] / THUMB_WIDTH
        found: list[Sighting] = []
        for box in _boxes(wanted, round(_MARGIN * width * THUMB_WIDTH)):
            left, top, right, bottom = (round(edge * zoom) for edge in box)
            for seen in self._reader.read(picture[top:bottom, left:right], width * picture.shape[1]):
                marks = tuple((x + left, y + top) for x, y in seen.marks)
                seen = replace(seen, outline=np.add(seen.outline, (left, top)), marks=marks)
                if not any(_is_part_of(seen, other) for other in kept):
                    found.append(seen)
        return found

    def _watched(self, thumb: Picture, card_width: float) -> Array:
        mask = np.zeros(thumb.shape[:2], np.uint8)
        height, reach = len(mask), _REACH * card_width * THUMB_WIDTH
        for zone in self._zones:
            start = int(zone.left * THUMB_WIDTH - reach), int(zone.top * height - reach)
            cv2.rectangle(
                mask,
                start,
                (int(zone.right * THUMB_WIDTH + reach), int(zone.bottom * height + reach)),
                (255,),
                -1,
            )
        return mask


def _boxes(wanted: Array, margin: int) -> list[tuple[int, int, int, int]]:
    """Rectangles round the wanted cells, none overlapping another."""
    mask = cv2.dilate(wanted, np.ones((2 * margin + 1,) * 2, np.uint8))
    boxes: list[tuple[int, int, int, int]] = []
    while True:
        rectangles = map(
            cv2.boundingRect, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        )
        merged = [(x, y, x + width, y + height) for x, y, width, height in rectangles]
        if len(merged) in (1, len(boxes)):
            return merged
        boxes = merged
        for left, top, right, bottom in boxes:
            mask[top:bottom, left:right] = 255


def _is_part_of(seen: Sighting, other: Sighting) -> bool:
    """The edge of a read may cut through a card that has not changed, and is known already."""
    if seen.card:
        return seen.card == other.card and seen.distance_to(other) < 0.5
    return seen.distance_to(other) < 0.5 and seen.visible <= other.visible
