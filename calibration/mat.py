"""The printable mat: one sheet a seat, found by the ArUco markers in its corners."""

import io
from collections.abc import Sequence
from enum import StrEnum

import cv2
import numpy as np
from PIL import Image, ImageDraw

from calibration.errors import CalibrationError
from calibration.lettering import fitted
from calibration.profile import Profile, checked_zones
from languages import Text, plural
from languages.text import ENGLISH, Language
from vision.arrays import Array, Picture
from vision.zones import Zone


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


# Millimetres from the middle of a sheet. The drawing is the same on both papers, and clears their margins.
SHEETS = {Paper.A4: (210.0, 297.0), Paper.LETTER: (215.9, 279.4)}
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
_MARKER_AT, _MARKER = (82, 114), 26
_WORDS = 126  # between two markers, which need white round them
_PLACE = (95, 96)
_CARD = 63.0
_DOTS = 6  # a millimetre
_MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def draw_sheet(seat: int, title: str, paper: Paper, language: Language = ENGLISH) -> Image.Image:
    sheet = Image.new("L", (round(SHEETS[paper][0] * _DOTS), round(SHEETS[paper][1] * _DOTS)), 255)
    pen = ImageDraw.Draw(sheet)

    def at(x: float, y: float) -> tuple[int, int]:
        return round(sheet.width / 2 + x * _DOTS), round(sheet.height / 2 + y * _DOTS)

    # A tint, so that a white card has an edge.
    pen.rounded_rectangle([at(-_PLACE[0], -_PLACE[1]), at(*_PLACE)], 8 * _DOTS, fill=200)
    for corner in range(4):
        marker = cv2.aruco.generateImageMarker(_MARKERS, 4 * (seat - 1) + corner, _MARKER * _DOTS)
        sheet.paste(Image.fromarray(marker), at(*_marker_corners(corner)[0]))
    for y, size, text in (
        (-114, 13, Text("{who} flips here", who=title)),
        (110, 5, Text("Lay the sheets side by side, square to the camera.")),
        (118, 5, Text("Keep your stack off the paper.")),
    ):
        lines, font = fitted(text.said_in(language), size * _DOTS, _WORDS * _DOTS, size * _DOTS)
        pen.text(at(0, y), "\n".join(lines), fill=90, font=font, anchor="mm", align="center")
    return sheet


def mat_pdf(titles: Sequence[str], paper: Paper, language: Language = ENGLISH) -> bytes:
    first, *others = (draw_sheet(seat, title, paper, language) for seat, title in enumerate(titles, 1))
    pdf = io.BytesIO()
    first.save(pdf, "PDF", save_all=True, append_images=others, resolution=_DOTS * 25.4, quality=92)
    return pdf.getvalue()


def find_mat(picture: Picture, seats: int) -> Profile | None:
    """None if no sheet is in view. Any two of a sheet's markers are enough, so a hand may cover the rest."""
    quads, ids, _ = cv2.aruco.ArucoDetector(_MARKERS).detectMarkers(picture)
    seen = {} if ids is None else {int(key): quad for key, quad in zip(np.ravel(ids), quads, strict=True)}
    sheets = [_sheet(seen, seat) for seat in range(1, seats + 1)]
    found = [sheet for sheet in sheets if sheet is not None]
    if not found:
        return None
    if len(found) < seats:
        raise CalibrationError(
            plural(
                "I see {found} of the mat's {n} sheet. Bring it into view.",
                "I see {found} of the mat's {n} sheets. Bring them all into view.",
                found=len(found),
                n=seats,
            )
        )
    height, width = picture.shape[:2]
    try:
        zones = checked_zones([_upright_within(place / (width, height)) for place in found])
    except ValueError:
        raise CalibrationError(Text("Lay the mat's sheets side by side, square to the camera.")) from None
    millimetre = np.mean([np.linalg.norm(place[1] - place[0]) for place in found]) / (2 * _PLACE[0])
    return Profile(zones=zones, card_width=round(float(_CARD * millimetre / width), 4), mat=True)


def _marker_corners(corner: int) -> Array:
    corners: Array = _CORNERS[corner] * _MARKER_AT + _CORNERS * _MARKER / 2
    return corners


def _sheet(seen: dict[int, Array], seat: int) -> Array | None:
    """The corners of a seat's place, in pixels."""
    quads = {corner: seen[key] for corner in range(4) if (key := 4 * (seat - 1) + corner) in seen}
    if len(quads) < 2:
        return None
    printed = np.concatenate([_marker_corners(corner) for corner in quads])
    pictured = np.concatenate([quad.reshape(4, 2) for quad in quads.values()])
    # Two small markers fix a slant well enough, but not a full perspective.
    warp = np.linalg.lstsq(np.column_stack([printed, np.ones(len(printed))]), pictured, rcond=None)[0]
    place: Array = np.column_stack([_CORNERS * _PLACE, np.ones(4)]) @ warp
    return place


def _upright_within(corners: Array) -> Zone:
    (_, left, right, _), (_, top, bottom, _) = np.sort(corners.clip(0, 1), axis=0).T.round(3).tolist()
    return Zone(left, top, right, bottom)
