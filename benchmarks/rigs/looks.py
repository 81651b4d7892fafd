"""The children's table as the tracker gets it: from glimpses, or from drawn frames through the real eye."""

import gzip
import math
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from referee.inference.observations import Arm
from simulator.arms import Arms, Hand
from simulator.camera import STEADY, Camera
from simulator.children import Children, Scene
from simulator.film import Film
from simulator.glimpses import Glimpse, Glimpser
from simulator.motion import in_view
from simulator.other_games import OtherGame
from simulator.seating import Point, Seating
from vision.arrays import Array
from vision.reading.reader import Reader
from vision.reading.sighting import Sighting
from vision.sources import Frame
from vision.tracking.eye import Eye
from vision.tracking.tracker import Look
from vision.zones import Zone

Looks = Iterator[tuple[Scene, Look]]

_PIXELS = 100  # to a card's width
_HAZY = 0.25  # of the depth of a hunt for focus
_NOTICED = 0.03  # card widths that the picture drifts before the eye reads its cards again
_MIDDLE = ((0, 0), (-0.25, -0.35), (0.25, -0.35), (0.25, 0.35), (-0.25, 0.35))


class Glimpses:
    """Turns glimpses into looks. As with the real eye, an unchanged one gives the very same sighting."""

    def __init__(self, seating: Seating, camera: Camera = STEADY) -> None:
        self._size = round(seating.width * _PIXELS), round(seating.height * _PIXELS)
        self._known: dict[int, tuple[Glimpse, Sighting]] = {}
        self._camera, self._drift = camera, (0.0, 0.0)

    def look(
        self, scene: Scene, glimpses: list[Glimpse], hands: Sequence[Hand] = (), hazy: bool = False
    ) -> Look:
        if self._camera.moves and math.dist(drift := self._camera.drift(scene.time), self._drift) > _NOTICED:
            self._drift, self._known = drift, {}
        known, drift = self._known, self._drift
        self._known = {id(one): known.get(id(one)) or (one, _sighting(one, drift)) for one in glimpses}
        (width, height), frame, shift = self._size, complex(*self._size), complex(*drift)
        sightings = [
            s for _, s in self._known.values() if 0 < s.centre[0] < width and 0 < s.centre[1] < height
        ]
        arms = [
            Arm.towards((one.tip + shift) * _PIXELS, one.way, frame, one.holding, one.sure) for one in hands
        ]
        bare = partial(_is_bare, scene) if drift == (0, 0) else partial(_is_bare, scene, drift=drift)
        return Look(scene.time, self._size, sightings, bare, arms=arms, hazy=hazy)


def zones_of(children: Children | OtherGame) -> tuple[Zone, ...]:
    return tuple(Zone(*zone) for zone in children.seating.zones)


def glimpsed(
    children: Children,
    glimpser: Glimpser,
    every: float = 0.1,
    arms: Arms | None = None,
    camera: Camera = STEADY,
    hands_hide: bool = True,
) -> Looks:
    """If no `hands_hide` them, cards seem to come and go by themselves."""
    glimpses, blurs = Glimpses(children.seating, camera), bool(camera.hunts_every or camera.jolts_every)
    for scene in children.scenes(every):
        hazy = blurs and camera.haze(scene.time) > _HAZY
        cards = scene if hands_hide else _at_rest(scene)
        yield (
            scene,
            glimpses.look(cards, glimpser.glimpses(cards, hazy), arms.seen(scene) if arms else (), hazy),
        )


def glimpsed_at(camera: Camera, time: float) -> Array:
    """The 3 by 3 matrix that takes a place on the table to the pixels of a glimpsed look."""
    x, y = camera.drift(time)
    return np.array([(_PIXELS, 0, x * _PIXELS), (0, _PIXELS, y * _PIXELS), (0, 0, 1)])


def filmed(
    children: Children | OtherGame,
    film: Film,
    reader: Reader,
    every: float = 0.1,
    kept: Path | None = None,
    hands_hide: bool = True,
    zones: bool = True,
) -> Looks:
    """Drawing is slow, so the looks may be `kept` in a file, and taken from there the next time."""
    if kept and kept.exists():
        looks: dict[float, Look] = pickle.loads(gzip.decompress(kept.read_bytes()))
        yield from ((scene, looks[scene.time]) for scene in children.scenes(every) if scene.time in looks)
        return
    eye, looks = Eye(reader, zones_of(children) * zones), {}
    for scene in children.scenes(every):
        if look := eye.look(Frame(scene.time, film.draw(scene if hands_hide else _at_rest(scene)))):
            if kept:
                looks[look.time] = replace(look, picture=None)
            yield scene, look
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".part").write_bytes(gzip.compress(pickle.dumps(looks), 1))
        kept.with_suffix(".part").replace(kept)


def _at_rest(scene: Scene) -> Scene:
    return scene._replace(
        pieces=[
            (piece, pose) for piece, pose in scene.pieces if piece.card and not (pose.speed or pose.height)
        ]
    )


def _sighting(glimpse: Glimpse, drift: Point) -> Sighting:
    outline, card, back, visible, marks, reading, still, held, fresh = glimpse
    across, down = drift
    corners = np.array([((x + across) * _PIXELS, (y + down) * _PIXELS) for x, y in outline])
    sure = reading.likeliest[1] if reading else 1.0
    indices = tuple([_pixel(mark, drift) for mark in marks])
    return Sighting(
        corners, None if back else card, sure, back, visible, indices, reading, still, held, fresh
    )


def _pixel(point: Point, drift: Point) -> Point:
    return (point[0] + drift[0]) * _PIXELS, (point[1] + drift[1]) * _PIXELS


def _is_bare(scene: Scene, place: Sighting, drift: Point = (0, 0)) -> bool:
    x, y = place.centre[0] - drift[0] * _PIXELS, place.centre[1] - drift[1] * _PIXELS
    points = [(x / _PIXELS + across, y / _PIXELS + down) for across, down in _MIDDLE]
    return len(in_view(points, scene.pieces)) == len(points)
