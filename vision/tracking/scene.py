"""One view of one table: the hands over it, and its cards, which are read again only where it has changed."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import cycle
from operator import or_
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from referee.inference.reading import ALIKE
from vision.arrays import Array, Picture
from vision.reading.reader import Reader
from vision.reading.sighting import Hand, Sighting
from vision.tracking.hands import Arms, blobs_in, like_paper
from vision.tracking.masks import Box, above, boxes_round, copy_where, count, grown, patches, shrunk
from vision.tracking.steady import Steady
from vision.tracking.tabletop import Tabletop, differs
from vision.zones import Zone

# Seconds.
_SEARCH_EVERY = 0.3  # between reads at every scale, until the size of a card is known
_RETRY_EVERY = 0.35  # the thumbnail is too coarse to show the focus coming back
RETRIES = (0.9, 1.08, 0.82)
"""A doubtful card is read again as if it were of these sizes, so that each reading differs."""

# Card widths.
_MARGIN = 0.2  # read round a change
_REACH = 0.8  # by which a card in a zone may stick out of it
_SPECK = 0.08  # of area

_COVERED = 0.5  # with this share of a card changed, it may no longer be there
_MEASURABLE = 0.85  # with this much of a card in view, its width can be trusted
_MOST_SHIFT = 0.12  # of the frame


class _Change(NamedTuple):
    """Masks of the thumbnail."""

    cells: Array
    """All that differs from when it was last read."""
    plain: Array
    """... and is clear of any arm."""
    hidden: Array
    doubtful: Array
    """What was read with doubt, and is due to be read again."""


class Scene:
    """Places are those of its first frame, however the camera has moved since."""

    def __init__(
        self,
        reader: Reader,
        zones: Sequence[Zone],
        width: float | None,
        picture: Picture,
        thumb: Picture,
        time: float,
    ) -> None:
        self.size, self.card_width = (picture.shape[1], picture.shape[0]), width
        self.tabletop = Tabletop(thumb, thumb.shape[1] / picture.shape[1], time)
        self.sightings: list[Sighting] = []
        self.hands: list[Hand] = []
        self.idle = False
        self._reader, self._zones, self._steady, self._finder = reader, zones, Steady(), Arms()
        self._zoom = picture.shape[1] / thumb.shape[1]
        self._thumb = thumb
        self._read_as = thumb.copy()  # each part as it was when it was last read
        self._armless = thumb.copy()  # ... and when no arm was over it
        self._arms = self._busy = self._pale = np.zeros(thumb.shape[:2], np.uint8)
        self._retries = self._arms.copy()
        self._widths: deque[float] = deque(maxlen=15)
        self._zooms = cycle(RETRIES)
        self._papers = [np.full(3, 255.0), 0.8 * _palest(thumb, 100)]  # until a card has shown its colour
        self._searched = self._retried = -math.inf

    @property
    def has_strayed(self) -> bool:
        return bool(np.abs(self._steady.warp[:, 2]).max() > _MOST_SHIFT * max(self._thumb.shape))

    @property
    def is_adrift(self) -> bool:
        return self._steady.is_adrift

    @property
    def _unit(self) -> float:
        """A card's width in the thumbnail."""
        return (self.card_width or 0.11) * len(self._thumb[0])

    def see(self, thumb: Picture, time: float) -> bool:
        """Whether this still looks like the table."""
        tabletop, self._thumb = self.tabletop, self._steady.align(thumb, time, self._busy)
        tabletop.see(self._thumb, time)
        if count(tabletop.occupied) > 0.6 * tabletop.occupied.size:
            return False
        self._busy = tabletop.occupied
        self._find_hands()
        return True

    def _find_hands(self) -> None:
        tabletop = self.tabletop
        blobs = blobs_in(tabletop.marked & differs(self._thumb, self._armless), self._unit)
        if blobs:
            self._pale = reduce(or_, (like_paper(paper, self._thumb) for paper in self._papers))
        self._arms = self._finder.find(blobs, self._thumb, self._unit, self._pale, tabletop.stirred)
        self.hands = [
            Hand(self._pixel(root), self._pixel(tip), vague) for root, tip, vague in self._finder.found
        ]
        copy_where(~self._arms, self._thumb, self._armless)

    def read(self, picture: Picture, time: float, hazy: bool) -> None:
        changed: Array = differs(self._thumb, self._read_as, slack=self.tabletop.slack) & self._watched()
        changed &= above(cv2.blur(changed, (3, 3)), 60)  # one cell is noise
        if self._searched == -math.inf:
            self._search(picture, time)
        retry = not hazy and time - self._retried >= _RETRY_EVERY and count(self._retries) > 0
        self.idle = not (retry or count(changed))
        if not self.idle:
            self._read_changes(picture, changed, time, hazy, retry)
        for sighting in self.sightings:
            self.tabletop.hold(sighting, time)

    def warp_to(self, picture: Picture) -> Array:
        """The 2 by 3 matrix that takes a sighting's or a hand's pixels to the latest picture's."""
        warp: Array = (
            self._steady.warp * (1, 1, self._zoom) * np.divide(picture.shape[1::-1], self.size)[:, None]
        )
        return warp

    def outlines_in(self, picture: Picture) -> dict[Sighting, Array]:
        """Where the cards are in the latest picture. A back is remembered under an arm, but is not in it."""
        warp = self.warp_to(picture)
        return {
            seen: seen.outline @ warp[:, :2].T + warp[:, 2]
            for seen in self.sightings
            if not (seen.back and self.tabletop.share(self._arms, seen) > _COVERED)
        }

    def _read_changes(self, picture: Picture, changed: Array, time: float, hazy: bool, retry: bool) -> None:
        tabletop, before, near = self.tabletop, self.sightings, grown(self._arms, 2)
        # Anything as pale as a card is read, even in a hand.
        change = _Change(
            changed, changed & ~near, near & ~self._pale, above(self._retries, 0) * retry & ~near
        )
        stale = [seen for seen in before if self._is_stale(seen, change)]
        kept, lying = [seen for seen in before if seen not in stale], tabletop.mask(stale)
        if retry:
            self._retries, self._retried = self._retries - (self._retries > 0), time
        wanted = self._wanted(change, stale, kept)
        if not (boxes := self._boxes(wanted)):
            self.sightings = kept
        elif self._widths or not self._boxes(wanted & ~self._arms):
            self.sightings, width = kept, self._unit * self._zoom * (next(self._zooms) if retry else 1)
            for box in boxes if self.card_width else ():
                self._add(self._read_part(picture, box, width))
        elif time - self._searched >= _SEARCH_EVERY:
            self._search(picture, time)
        else:
            return
        copy_where(grown(change.plain | wanted, 2) & ~change.hidden, self._thumb, self._read_as)
        if stale:  # what could not be read of them is read once it shows
            copy_where(lying & (change.hidden | tabletop.stirred & ~wanted), self._thumb ^ 128, self._read_as)
        if boxes:
            self._retries[(wanted & (grown(changed, 3) | 255 * hazy)) > 0] = len(RETRIES)
            self._note([seen for seen in self.sightings if seen not in before], hazy)

    def _is_stale(self, seen: Sighting, change: _Change) -> bool:
        def share(mask: Array) -> float:
            return self.tabletop.share(mask, seen)

        if share(change.doubtful) > 0.2:
            return True
        if seen.back:
            return share(change.plain) > 0.1 or share(change.cells & self._pale) > 0.4
        news = change.plain if seen.card else change.cells & ~change.hidden
        return share(news) > 0.012 or share(change.cells) > _COVERED

    def _wanted(self, change: _Change, stale: list[Sighting], kept: list[Sighting]) -> Array:
        """Known faces are followed as they move. Any other card in a hand is read once it lies still."""
        tabletop = self.tabletop
        held = change.cells & self._pale & ~tabletop.stirred
        if not stale and count(change.plain | held | change.doubtful) < _SPECK * self._unit**2 / 3:
            return change.plain
        shows = tabletop.marked & ~change.hidden
        unknown = shows & ~tabletop.mask(kept, 1.2)
        followed = [seen for seen in stale if seen.card or tabletop.share(tabletop.stirred, seen) < _COVERED]
        wanted: Array = change.plain & shows & ~tabletop.mask([seen for seen in kept if not seen.back], 1.1)
        wanted |= self._patches(held & unknown, 1.5) | self._patches(change.doubtful & unknown, 3)
        wanted |= self._patches(tabletop.mask(followed) & (shows | ~change.cells), 2.5)
        # The rest of a card may have been in view all along.
        wanted |= grown(self._patches(wanted, 0.3), round(self._unit * 0.6)) & unknown
        return wanted

    def _note(self, new: list[Sighting], hazy: bool) -> None:
        self._retries &= ~self.tabletop.mask([seen for seen in new if seen.is_sure and not hazy], 1.2)
        if named := [seen for seen in new if seen.card]:
            self._measure(named[-1])
            # A card that has been read is no part of the arm that lies on it.
            paper = shrunk(grown(like_paper(self._papers[0], self._thumb), 3), 2)
            copy_where(paper & self.tabletop.mask(named, 1.15), self._thumb, self._armless)
            self._find_hands()

    def _patches(self, mask: Array, specks: float) -> Array:
        return patches(mask, round(self._unit * 0.8), specks * _SPECK * self._unit**2)

    def _boxes(self, wanted: Array) -> list[Box]:
        return boxes_round(wanted, round(_MARGIN * self._unit), _SPECK * self._unit**2)

    def _add(self, found: Iterator[Sighting]) -> None:
        known = self.sightings
        new = [
            seen for seen in filter(self._is_laid, found) if not any(_is_part_of(seen, old) for old in known)
        ]
        gone = [old for old in known if any(_is_part_of(old, seen) or _hides(seen, old) for seen in new)]
        self.sightings = [old for old in known if old not in gone] + new

    def _is_laid(self, seen: Sighting) -> bool:
        """A stack, or a picture on a mat, is a part of the table."""
        return bool(seen.card) or self.tabletop.share(self.tabletop.marked, seen) > 0.03

    def _search(self, picture: Picture, time: float) -> None:
        self._searched = time
        found = list(self._read_part(picture, (0, 0, *self._thumb.shape[1::-1]), None))
        self.sightings = list(filter(self._is_laid, found))
        whole = [seen.width for seen in found if seen.visible > _MEASURABLE]
        self.card_width = self.card_width or (median(whole) / self.size[0] if whole else None)
        for seen in (seen for seen in self.sightings if seen.card):
            self._measure(seen)

    def _measure(self, card: Sighting) -> None:
        if card.visible > _MEASURABLE:
            self._widths.append(card.width / self.size[0])
            self.card_width = median(self._widths)
        if card.visible > 0.6 and (cells := self._thumb[self.tabletop.cells(card, 0.7)]).size:
            self._papers = [_palest(cells, 8)]

    def _read_part(
        self, picture: Picture, box: Sequence[int], card_width: float | None
    ) -> Iterator[Sighting]:
        if (picture.shape[1], picture.shape[0]) != self.size:
            picture = cv2.resize(picture, self.size)
        middle = np.add(box[:2], box[2:]) / 2
        dx, dy = np.round((self._steady.warp @ (*middle, 1) - middle) * self._zoom).astype(int).tolist()
        edges = zip(box, (dx, dy, dx, dy), strict=True)
        left, top, right, bottom = (max(0, round(edge * self._zoom) + shift) for edge, shift in edges)
        part, x, y = picture[top:bottom, left:right], left - dx, top - dy
        for seen in self._reader.read(part, card_width) if part.size else ():
            marks = tuple((u + x, v + y) for u, v in seen.marks)
            still = any(map(self.tabletop.is_still, marks))
            yield replace(seen, outline=np.add(seen.outline, (x, y)), marks=marks, still=still)

    def _pixel(self, cell: complex) -> tuple[float, float]:
        return (cell.real + 0.5) * self._zoom, (cell.imag + 0.5) * self._zoom

    def _watched(self) -> Array:
        height, width = self._thumb.shape[:2]
        mask, reach = np.full((height, width), 0 if self._zones else 255, np.uint8), _REACH * self._unit
        for left, top, right, bottom in self._zones:
            start = int(left * width - reach), int(top * height - reach)
            cv2.rectangle(mask, start, (int(right * width + reach), int(bottom * height + reach)), (255,), -1)
        return mask


def _palest(cells: Picture, one_in: int) -> Array:
    colours = cells.reshape(-1, 3)
    palest: Array = colours[np.argsort(colours.min(axis=1))[-1 - len(colours) // one_in :]].mean(axis=0)
    return palest


def _hides(seen: Sighting, old: Sighting) -> bool:
    """Two cards cannot both be in full view on one spot, however differently they were read."""
    return min(seen.visible, old.visible) > _MEASURABLE and seen.distance_to(old) < 0.1


def _is_part_of(seen: Sighting, other: Sighting) -> bool:
    """The edge of a read may cut through a card that has not changed, and is known already."""
    if seen.distance_to(other) > (1.2 if seen.card and seen.visible < 0.3 else 0.5):
        return False
    if seen.odds.likeness(other.odds) > ALIKE and seen.confidence <= other.confidence + 0.04:
        return not (seen.card and other.card) or seen.visible <= other.visible + 0.3
    return not seen.card and seen.visible <= other.visible and seen.back >= other.back
