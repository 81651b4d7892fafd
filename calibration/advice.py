"""Looks at a picture of the table and says, in plain words, what would help the reader."""

from collections.abc import Sequence
from enum import Enum
from statistics import median

import cv2
import numpy as np

from calibration.room import Room, measure
from calibration.slant import slant
from languages import Text
from vision.arrays import Array, Picture
from vision.reading.sighting import Sighting

_NARROWEST = 70  # pixels across a card
_LEEWAY = 1.1  # between the lowest height that will do and the highest, or nobody could find it
_DIM_PAPER, _DIM_TABLE = 85, 55
_WHITED_OUT = 251
_GLARE = 0.012  # share of the picture
_SHARP_AT = 110  # the card width in pixels at which focus is judged
_SOFT_CARD, _SOFT_TABLE = 0.2, 0.09  # the steepest step between pixels, as a share of the contrast
_SOME_CONTRAST = 70
_MOST_SLANT = 57  # degrees from straight down; the reader copes with 55
_OVERHANG = 0.1  # card widths beyond the picture, which is where an index begins to go


class Advice(Enum):
    """Each is a short, fixed sentence, since it is spoken too."""

    DARK = Text("Too dark. Switch on a lamp, or open the curtains.")
    GLARE = Text("Glare. Move the lamp to one side, or lay a cloth on the table.")
    BLURRED = Text("Out of focus. Wipe the lens, then turn its ring or raise the camera.")
    FAR = Text("Lower. Bring the camera down, so that I can read the cards.")
    NEAR = Text("Higher. Raise the camera, so that a war fits in the picture.")
    COARSE = Text(
        "No height will do, because the picture is too coarse. Set the camera to HD, or use another."
    )
    BLOCKED = Text("Something is in the way, or the table ends. Give me more clear table to look at.")
    SLANTED = Text("Too slanted. Raise the camera, and tilt it further down.")
    CUT_OFF = Text("A card is cut off. Slide it into the picture, or turn the camera towards it.")
    UNREAD = Text("I can't read one of these cards. Check the deck's language, or teach it to me.")


def advise(picture: Picture, sightings: Sequence[Sighting], room: Room | None = None) -> list[Advice]:
    """What to change, most pressing first. Nothing means that all is well.

    With no `room`, it is measured here for two players.
    """
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    faces = [seen for seen in sightings if not seen.back and seen.visible > 0.7]
    if np.percentile(grey[::4, ::4], 99.8) < (_DIM_PAPER if sightings else _DIM_TABLE):
        return [Advice.DARK]  # and nothing else can be judged
    if (slant(picture, sightings) or 0) > _MOST_SLANT:
        place: Advice | None = Advice.SLANTED
    else:
        room = room or measure(picture, sightings, seats=2)
        place = placing(room) if room else None
    cut_off = any(_is_cut_off(seen, grey.shape[::-1]) for seen in sightings)
    found = {
        place: True,
        Advice.GLARE: _glares(grey, sightings),
        # Cards that are too small look soft too, and the cure for softness is to go higher.
        Advice.BLURRED: place not in (Advice.FAR, Advice.COARSE) and _is_soft(grey, faces),
        Advice.CUT_OFF: place != Advice.NEAR and cut_off,
    }
    advice = [item for item, applies in found.items() if item and applies]
    return advice or ([Advice.UNREAD] if any(seen.card is None for seen in faces) else [])


def placing(room: Room) -> Advice | None:
    """Going higher trades the cards' size for room, so their product says whether any height will do."""
    readable, fits = room.card_width >= _NARROWEST, room.in_view.wars >= 1
    if not (readable and fits) and room.card_width * room.in_view.wars < _NARROWEST * _LEEWAY:
        return Advice.COARSE
    if not fits:
        return Advice.NEAR
    if not readable:
        return Advice.FAR
    return None if room.clear.wars >= 1 else Advice.BLOCKED


def _is_cut_off(seen: Sighting, size: Sequence[int]) -> bool:
    """Only a face matters: the players' stacks may lie half out of view."""
    beyond = max(-seen.outline.min(), (seen.outline - size).max())
    return not seen.back and bool(beyond > _OVERHANG * seen.width)


def _glares(grey: Picture, sightings: Sequence[Sighting]) -> bool:
    """White paper may burn out harmlessly, so a card that was read is not glare."""
    burnt = (grey >= _WHITED_OUT).astype(np.uint8)
    for seen in sightings:
        if seen.card or seen.back:
            grown = (seen.outline - seen.centre) * 1.15 + seen.centre
            cv2.fillConvexPoly(burnt, grown.astype(np.int32), (0,))
    return cv2.countNonZero(burnt) > _GLARE * burnt.size


def _is_soft(grey: Picture, faces: Sequence[Sighting]) -> bool:
    if not faces:
        # Badly blurred cards are not found at all, but they still stand out from the table.
        return _steepness(grey, 960 / max(grey.shape)) < _SOFT_TABLE
    parts = []
    for seen in faces:
        x, y, width, height = cv2.boundingRect(seen.outline.astype(np.float32))
        parts.append(_steepness(grey[max(0, y) : y + height, max(0, x) : x + width], _SHARP_AT / seen.width))
    return median(parts) < _SOFT_CARD


def _steepness(part: Picture, zoom: float) -> float:
    if zoom < 1:
        part = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    darkest, brightest = np.percentile(part, (1, 99))
    if brightest - darkest < _SOME_CONTRAST:
        return 1.0
    slope: Array = np.hypot(*(cv2.Sobel(part, cv2.CV_32F, dx, 1 - dx) for dx in (0, 1))) / 8
    return float(np.percentile(slope, 99.9) / (brightest - darkest))
