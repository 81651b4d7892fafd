"""The children's table as the watcher gets it: from glimpses, or from drawn frames through the real eye."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from simulator.children import Children, Scene
from simulator.film import Film
from simulator.glimpses import Glimpse, Glimpser
from simulator.motion import in_view
from simulator.seating import Seating
from vision.eye import Eye
from vision.reader import Reader
from vision.sighting import Sighting
from vision.sources import Frame
from vision.watcher import Look
from vision.zones import Zone

Looks = Iterator[tuple[Scene, Look]]

_PIXELS = 100  # to a card's width
_MIDDLE = ((0, 0), (-0.25, -0.35), (0.25, -0.35), (0.25, 0.35), (-0.25, 0.35))


class Glimpses:
    """Turns glimpses into looks. As with the real eye, an unchanged one gives the very same sighting."""

    def __init__(self, seating: Seating) -> None:
        self._size = round(seating.width * _PIXELS), round(seating.height * _PIXELS)
        self._known: dict[int, tuple[Glimpse, Sighting]] = {}

    def look(self, scene: Scene, glimpses: list[Glimpse]) -> Look:
        self._known = {id(one): self._known.get(id(one)) or (one, _sighting(one)) for one in glimpses}
        sightings = [seen for _, seen in self._known.values()]
        return Look(scene.time, self._size, sightings, partial(_is_bare, scene))


def zones_of(children: Children) -> tuple[Zone, ...]:
    return tuple(Zone(*zone) for zone in children.seating.zones)


def glimpsed(children: Children, glimpser: Glimpser, every: float = 0.1) -> Looks:
    glimpses = Glimpses(children.seating)
    for scene in children.scenes(every):
        yield scene, glimpses.look(scene, glimpser.glimpses(scene))


def filmed(children: Children, film: Film, reader: Reader, every: float = 0.1) -> Looks:
    eye = Eye(reader, zones_of(children))
    for scene in children.scenes(every):
        if look := eye.look(Frame(scene.time, film.draw(scene))):
            yield scene, look


def _sighting(glimpse: Glimpse) -> Sighting:
    card = None if glimpse.back else glimpse.card
    marks = tuple([(x * _PIXELS, y * _PIXELS) for x, y in glimpse.marks])
    return Sighting(np.array(glimpse.outline) * _PIXELS, card, 1.0, glimpse.back, glimpse.visible, marks)


def _is_bare(scene: Scene, place: Sighting) -> bool:
    x, y = place.centre
    points = [(x / _PIXELS + across, y / _PIXELS + down) for across, down in _MIDDLE]
    return len(in_view(points, scene.pieces)) == len(points)
