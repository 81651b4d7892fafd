"""Draws arms, cards and events on a frame."""

import cv2
import numpy as np

from kiosk.tracing.trace import Event, Trace
from vision.arrays import Picture
from vision.sources import Frame
from vision.tracking.thumbnail import ARM
from vision.tracking.turning import turned

_ARM, _CARD, _HELD, _LAID, _TAKEN = (
    (0, 170, 255),
    (90, 230, 90),
    (200, 200, 200),
    (255, 255, 0),
    (255, 120, 255),
)
_SHOWN_FOR = 1.2  # seconds
_STALE = 0.5  # ... after the last look, when the eye must be blind


def words(event: Event) -> str:
    card = {None: "an unread card", "back": "a face-down card"}.get(event.card, event.card)
    side = (
        f"{'from' if event.event == 'laid' else 'to'} the {event.edge}" if event.edge else "by an unseen hand"
    )
    return f"{card} {event.event} {side}"


def annotated(frame: Frame, trace: Trace) -> Picture | None:
    if frame.picture is None or not trace.looks or abs(frame.time - trace.at(frame.time).look.time) > _STALE:
        return frame.picture
    traced = trace.at(frame.time)
    look, picture = traced.look, cv2.resize(turned(frame.picture, traced.way), traced.size)
    thick = max(1, round(max(traced.size) / 500))

    def pixel(at: complex) -> tuple[int, int]:
        x, y = traced.place(at)
        return round(x * traced.size[0]), round(y * traced.size[1])

    if look.surfaces and look.warp is not None:
        cells, side = look.surfaces
        mask = cv2.resize((cells == ARM).astype(np.float32), None, fx=side, fy=side)
        on_an_arm = cv2.warpAffine(mask, look.warp, traced.size) > 0.5
        picture[on_an_arm] = picture[on_an_arm] * 0.65 + np.multiply(_ARM, 0.35)
    for arm in look.arms:
        cv2.line(picture, pixel(arm.root), pixel(arm.tip), _ARM, thick, cv2.LINE_AA)
        cv2.circle(picture, pixel(arm.tip), 4 * thick, _ARM, -1, cv2.LINE_AA)
    for seen in look.sightings:
        colour, corners = _HELD if seen.held > 0.5 else _CARD, [pixel(complex(*one)) for one in seen.outline]
        cv2.polylines(picture, [np.array(corners)], True, colour, thick, cv2.LINE_AA)
        _write(
            picture,
            "back" if seen.back else str(seen.odds.name or "?"),
            pixel(complex(*seen.centre)),
            colour,
            thick,
        )
    recent = [event for event in trace.events if 0 <= frame.time - event.time < _SHOWN_FOR]
    for line, event in enumerate(recent, 1):
        colour, at = _LAID if event.event == "laid" else _TAKEN, np.multiply((event.x, event.y), traced.size)
        cv2.circle(picture, at.round().astype(int).tolist(), 16 * thick, colour, thick, cv2.LINE_AA)
        _write(picture, words(event), (6 * thick, 16 * thick * line), colour, thick)
    return picture


def _write(
    picture: Picture, text: str, at: tuple[int, int], colour: tuple[int, int, int], thick: int
) -> None:
    (width, height), foot = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.4 * thick, thick)
    cv2.rectangle(
        picture, (at[0] - thick, at[1] - height - thick), (at[0] + width + thick, at[1] + foot), (0, 0, 0), -1
    )
    cv2.putText(picture, text, at, cv2.FONT_HERSHEY_SIMPLEX, 0.4 * thick, colour, thick, cv2.LINE_AA)
