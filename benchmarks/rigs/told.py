"""Flips as the tracker would tell of them, for trials that need no picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.inference.observations import Laid, Place
from referee.inference.reading import Reading
from referee.rulings import Cards

_WIDTH = 100


def laid(tracks: Iterator[int], cards: Cards, time: float) -> list[Laid]:
    """Each in its seat's zone, in plain view, with no hand seen. None is a card that cannot be read."""
    frame = complex(2 * len(cards) + 5, 5) * _WIDTH
    places = (Place(complex(2 * seat + 1.5, 2) * _WIDTH, _WIDTH, frame, zoned=True) for seat in range(1, 5))
    return [
        Laid(next(tracks), place, Reading.of(card), time - 0.2, zone=seat, held=0.005)
        for seat, (card, place) in enumerate(zip(cards, places, strict=False), 1)
    ]


def gone(cards: Sequence[Laid], time: float) -> list[Laid]:
    return [replace(card, hidden=time, gone=time) for card in cards]
