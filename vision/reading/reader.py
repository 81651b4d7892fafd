"""The card reader: a picture in, physical cards out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from referee.cards import Card
from referee.inference.reading import Reading
from vision.arrays import Picture
from vision.language import Language
from vision.reading.bodies import read_bodies
from vision.reading.corners import read_corners
from vision.reading.finder import find
from vision.reading.grouping import Group, group
from vision.reading.networks import MODELS, Network
from vision.reading.overlooked import overlooked
from vision.reading.pale_cards import pale_cards
from vision.reading.sighting import Sighting
from vision.reading.taught import Example, TaughtDeck
from vision.reading.tensors import xy
from vision.reading.verdict import Weights, clues_of, doubt_if_tiny, name, weigh

THRESHOLD = 0.95
_NO_FACE = 0.3  # what is this likely to be something else is not reported
_SMALLEST_CARD = 56.0
_MOST_CARDS_ACROSS = 22
_SCALE_STEP = 1.45
_THRIFT = 1.07  # at a known size, the finder does as well on a slightly smaller picture


class Reader:
    def __init__(
        self,
        language: Language = Language.EN,
        taught: Sequence[Example] = (),
        threshold: float = THRESHOLD,
        models: Path = MODELS,
    ) -> None:
        self._language, self._threshold = language, threshold
        self._weights = Weights.load(models)
        self._taught = TaughtDeck(taught)
        self._finder, self._index, self._body = (
            Network(models / f"{n}.onnx") for n in ("finder", "index", "body")
        )

    def read(self, picture: Picture, card_width: float | None = None) -> list[Sighting]:
        """Without a card width in pixels, every size is tried, at about ten times the cost."""
        every = self.locate(picture, card_width)
        sightings = [seen for card in every if (seen := self._sight(picture, card, every, card_width))]
        sightings = sightings if card_width else _without_clutter(sightings)
        return _without_echoes(sightings + self._odd_cards(picture, sightings))

    def locate(self, picture: Picture, card_width: float | None = None) -> list[Group]:
        """All that may be a card, with what the networks say of it."""
        widths = [card_width * _THRIFT] if card_width else _possible_widths(picture)
        index_spots, card_spots = find(self._finder, picture, widths)
        bodies, corners = read_bodies(self._body, card_spots), read_corners(self._index, picture, index_spots)
        groups = group(bodies, corners)
        if more := [spot for card in groups for spot in overlooked(card)]:
            found = read_corners(self._index, picture, more, corners)
            groups = groups if found == corners else group(bodies, found)
        return groups

    def _odd_cards(self, picture: Picture, sightings: list[Sighting]) -> list[Sighting]:
        """Taught cards that the finder passed over."""
        found = []
        for seen in map(Sighting, pale_cards(picture) if self._taught else ()):
            known = any(other.card and seen.covers(other.centre) for other in sightings)
            if not known and (taught := self._as_taught(picture, seen)):
                found.append(taught)
        return found

    def _as_taught(self, picture: Picture, seen: Sighting) -> Sighting | None:
        match = self._taught.recognise(picture, seen.outline)
        return match and replace(seen, card=match[0], confidence=match[1], reading=Reading.of(match[0]))

    def _sight(
        self, picture: Picture, found: Group, every: list[Group], card_width: float | None
    ) -> Sighting | None:
        if self._taught and found.body and (taught := self._as_taught(picture, sighting_of(found))):
            return taught
        if found.is_bare_back:
            return sighting_of(found, back=True)
        reading = weigh(clues_of(found, every, card_width, self._language), self._weights)
        if not found.body:  # real tables have more logos than the scenes, and any may pass for a joker's sign
            reading = replace(reading, other=max(reading.other, reading.ranks[-1] / 2))
        reading = doubt_if_tiny(reading, found.width)
        card, confidence = name(found, reading, self._language)
        if confidence >= self._threshold:
            return sighting_of(found, card, confidence, reading)
        if found.body and found.body.is_back:
            return sighting_of(found, back=True)
        shows = found.corners or found.visible > 0.5
        return sighting_of(found, reading=reading) if shows and reading.other < _NO_FACE else None


def sighting_of(
    found: Group,
    card: Card | None = None,
    confidence: float = 0.0,
    reading: Reading | None = None,
    back: bool = False,
) -> Sighting:
    marks = tuple(xy(corner.spot.centre) for corner in found.corners)
    return Sighting(found.outline, card, confidence, back, found.visible, marks, reading)


def _possible_widths(picture: Picture) -> list[float]:
    short, long = sorted(picture.shape[:2])
    widths = [max(_SMALLEST_CARD, long / _MOST_CARDS_ACROSS)]
    while widths[-1] * 1.15 < min(short, long / 1.3):
        widths.append(widths[-1] * _SCALE_STEP)
    return widths


def _without_clutter(sightings: list[Sighting]) -> list[Sighting]:
    """When any size will do, boxes and books pass for cards. What was not read must look like what was.

    If nothing was read, it must look like what is whole.
    """
    widths = [seen.width for seen in sightings if seen.card]
    widths = widths or [seen.width for seen in sightings if seen.visible > 0.9]

    def is_a_card(seen: Sighting) -> bool:
        in_scale = not widths or 0.7 * min(widths) < seen.width < 1.4 * max(widths)
        return in_scale and (seen.visible > 0.65 or (bool(seen.marks) and not seen.back))

    return [seen for seen in sightings if seen.card or is_a_card(seen)]


def _without_echoes(sightings: list[Sighting]) -> list[Sighting]:
    """Drop what was not read and lies within something better seen: it is the same card, found twice."""
    if len(sightings) < 2:
        return sightings
    kept: list[Sighting] = []
    for seen in sorted(sightings, key=lambda seen: (seen.card is None, -seen.visible * seen.width)):
        hosts = (other for other in kept if other.visible > 0.5 or other.card)
        if seen.card or not any(
            other.covers(seen.marks[0] if seen.marks else seen.centre) and not _on_top(seen, other)
            for other in hosts
        ):
            kept.append(seen)
    return sorted(kept, key=lambda seen: seen.centre)


def _on_top(seen: Sighting, other: Sighting) -> bool:
    return seen.visible > other.visible + 0.2 and seen.width > 0.75 * other.width
