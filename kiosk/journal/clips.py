"""A replay of one flip and its gathering, as it is stored and as the page is sent it."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Literal, NamedTuple

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict

from kiosk.journal.cropping import cut_out, round_cards
from vision.arrays import Array

Point = tuple[int, int]
"""In pixels of the stills. An arm may lie outside them."""

_QUALITY = 70


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class ArmMark(_Part):
    seat: int | None
    root: Point
    tip: Point


class CardMark(_Part):
    seat: int
    card: str | None
    at: Point
    by_hand: bool
    """Otherwise no hand was seen to bring it, and its place said whose it is."""


class Still(_Part):
    seconds: float
    """After the ruling or the question."""
    jpeg: str
    """In base64."""
    arms: tuple[ArmMark, ...]
    cards: tuple[CardMark, ...]


class Clip(_Part):
    version: Literal[1] = 1
    size: Point
    card_width: int
    stills: tuple[Still, ...]


class Shot(NamedTuple):
    """A whole picture, with marks in its own pixels."""

    seconds: float
    jpeg: bytes
    arms: Sequence[tuple[int | None, complex, complex]]
    cards: Sequence[tuple[int, str | None, complex, bool]]


def make_clip(shots: Sequence[Shot], cards: Sequence[Array], card_width: float) -> Clip | None:
    """Only the patch of table with these outlines is kept. None if it is out of the picture."""
    pictures = [cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_COLOR) for shot in shots]
    assert pictures[0] is not None
    kept = round_cards(pictures[0], cards, card_width)
    left, top, width, height = cv2.boundingRect(kept)

    def point(at: complex) -> Point:
        return round(at.real) - left, round(at.imag) - top

    stills = (
        Still(
            seconds=round(shot.seconds, 2),
            jpeg=b64encode(as_jpeg(cut_out(picture, kept))).decode(),
            arms=tuple(ArmMark(seat=seat, root=point(root), tip=point(tip)) for seat, root, tip in shot.arms),
            cards=tuple(
                CardMark(seat=seat, card=card, at=point(at), by_hand=by_hand)
                for seat, card, at, by_hand in shot.cards
            ),
        )
        for shot, picture in zip(shots, pictures, strict=True)
        if picture is not None and picture.shape[:2] == kept.shape
    )
    return Clip(size=(width, height), card_width=round(card_width), stills=tuple(stills)) if width else None


def as_jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
