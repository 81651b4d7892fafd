"""The children's table as the watcher gets it: from glimpses, or from drawn frames through the real eye."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from referee.cards import Card
from simulator.children import Children, Scene
from simulator.film import Film
from simulator.glimpses import Glimpse, Glimpser
from simulator.motion import in_view
from vision.eye import Eye
from vision.reader import Reader
from vision.sighting import Sighting
from vision.sources import Frame
from vision.watcher import Look
from vision.zones import Zone

Looks = Iterator[tuple[Scene, Look]]

_PIXELS = 100  # to a card's width
_MIDDLE = ((0, 0), (-0.25, -0.35), (0.25, -0.35), (0.25, 0.35), (-0.25, 0.35))


def zones_of(children: Children) -> tuple[Zone, ...]:
    return tuple(Zone(*zone) for zone in children.seating.zones)


def glimpsed(children: Children, glimpser: Glimpser, every: float = 0.1) -> Looks:
    size = round(children.seating.width * _PIXELS), round(children.seating.height * _PIXELS)
    known: dict[int, tuple[Glimpse, Sighting]] = {}
    for scene in children.scenes(every):
        known = {id(one): known.get(id(one)) or (one, _sighting(one)) for one in glimpser.glimpses(scene)}
        yield scene, Look(scene.time, size, [seen for _, seen in known.values()], partial(_is_bare, scene))


def filmed(children: Children, film: Film, reader: Reader, every: float = 0.1) -> Looks:
    eye = Eye(reader, zones_of(children))
    for scene in children.scenes(every):
        if look := eye.look(Frame(scene.time, film.draw(scene))):
            yield scene, look


def _sighting(glimpse: Glimpse) -> Sighting:
    card: Card | None = None if glimpse.back else glimpse.card
    marks = tuple([(x * _PIXELS, y * _PIXELS) for x, y in glimpse.marks])
    return Sighting(np.array(glimpse.outline) * _PIXELS, card, 1.0, glimpse.back, glimpse.visible, marks)


def _is_bare(scene: Scene, place: Sighting) -> bool:
    x, y = place.centre
    points = [(x / _PIXELS + across, y / _PIXELS + down) for across, down in _MIDDLE]
    return len(in_view(points, scene.pieces)) == len(points)
