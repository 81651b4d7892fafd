"""Turns frames into looks: each the same way up, and with a reason when it shows nothing of use."""

import math
from collections.abc import Sequence

import cv2

from referee.inference.observations import A_MOMENT, A_WHOLE_FLIP
from vision.arrays import Picture
from vision.reading.reader import Reader
from vision.sources import Frame
from vision.tracking.blindness import PictureCheck
from vision.tracking.scene import Scene
from vision.tracking.thumbnail import sample
from vision.tracking.tracker import BLINK, Look
from vision.tracking.turning import (
    UPRIGHT,
    Way,
    has_been_stretched,
    is_mostly_unchanged,
    on_end,
    turned,
    way_up,
)
from vision.zones import Zone

# Seconds.
LOOK_EVERY = 0.09  # every third frame at 30 a second, and every frame at 10
_NEW_VIEW = 1.0  # a picture unlike the table that lasts this long is the table from now on


class Eye:
    """`card_width`, a fraction of the frame's width, is a first guess: the cards themselves correct it."""

    def __init__(
        self, reader: Reader, zones: Sequence[Zone], card_width: float | None = None, live: bool = False
    ) -> None:
        self._reader, self._zones, self._guess = reader, zones, card_width
        self._check, self._way = PictureCheck(live), UPRIGHT
        self._looked = self._sharp = self._blurred = self._known = -math.inf
        self._scene: Scene | None = None
        self._last: Picture | None = None
        self._stretched = False

    def look(self, frame: Frame) -> Look | None:
        """None for a frame that follows the last look too closely to add anything."""
        picture, time, scene = frame.picture, frame.time, self._scene
        if time - self._looked < LOOK_EVERY:
            return None
        self._looked, size = time, scene.size if scene else (0, 0)
        if picture is None:
            return Look(time, size, blind=frame.missing)
        picture, small, thumb, way = self._in_its_own_shape(picture)
        blind = self._check.check(turned(small, way or self._way), time)
        if blind and (blind != "blurred" or not scene):
            return Look(time, size, blind=blind)
        self._sharp, self._blurred = (self._sharp, time) if blind else (time, self._blurred)
        if not way:
            return self._lost(size, time)
        self._way, picture, thumb = way, turned(picture, way), turned(thumb, way)
        scene = self._scene = scene or Scene(self._reader, self._zones, self._guess, picture, thumb)
        scene.see(thumb, time)
        if blind or not scene.steady.is_adrift:
            self._last, self._known = thumb, time
        elif time - self._known >= BLINK:
            return self._lost(size, time)
        if scene.steady.has_strayed:
            self._scene, self._guess = None, scene.card_width
            return Look(time, size, blind="bumped")
        if time - self._sharp >= A_WHOLE_FLIP:  # it is not just hunting for its focus
            return Look(time, size, blind="blurred", arms=scene.finder.arms)
        scene.read(picture, time)
        surfaces = scene.finder.surfaces
        return Look(
            time,
            scene.size,
            scene.sightings,
            surfaces.is_bare,
            arms=scene.finder.arms,
            hazy=time - self._blurred < A_MOMENT,
            picture=picture,
            warp=scene.warp_to(picture),
            surfaces=surfaces,
        )

    @property
    def way(self) -> Way:
        """How each picture is turned, to keep it the way up that the first was."""
        return self._way

    @property
    def has_a_view(self) -> bool:
        """False from a look that gave up the old view of the table until the first of the new one."""
        return self._scene is not None

    def _in_its_own_shape(self, frame: Picture) -> tuple[Picture, Picture, Picture, Way | None]:
        """The picture, its sample, its thumbnail, and how they are to be turned."""
        picture = on_end(frame) if self._stretched else frame
        thumb = cv2.pyrDown(small := sample(picture))
        if self._last is None or is_mostly_unchanged(self._last, turned(thumb, self._way)):
            return picture, small, thumb, self._way
        if has_been_stretched(self._last, turned(thumb, self._way)):
            self._stretched = not self._stretched
            picture = on_end(frame) if self._stretched else frame
            thumb = cv2.pyrDown(small := sample(picture))
        return picture, small, thumb, way_up(self._last, thumb, self._way)

    def _lost(self, size: tuple[int, int], time: float) -> Look:
        """Someone may only be leaning over the table. If not, nothing that was known of it holds."""
        if time - self._known < _NEW_VIEW:
            return Look(time, size, blind="bumped")
        self._scene = self._last = None
        self._zones, self._guess, self._way = (), None, UPRIGHT
        return Look(time, size, blind="bumped", turned=True)
