"""Scenes from fonts, decks and textures that were never trained on, and the truth about a sighting in one."""

import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from training.chance import Chance
from training.clutter import table
from training.lens import through_jpeg
from training.material import load_material
from training.scenes import Laid, Scene, random_scene, room
from vision.arrays import Picture
from vision.language import Language
from vision.reading.sighting import Sighting

# The first seeds for each use, far from each other and from those of the training scenes.
REPORTED, FITTED = 1_000_000, 2_000_000
REPORTED_AWKWARD, FITTED_AWKWARD = 1_500_000, 2_500_000


def scene_of(seed: int) -> tuple[Scene, float, Language]:
    """Cards are 70 to 170 pixels wide, and the reader is told their width to within a tenth."""
    chance = Chance(seed)
    width, language = chance.spread(70, 170), chance.choices(list(Language), (4, 1, 1, 1, 1))[0]
    scene = random_scene(chance, load_material(held_out=True), round(3.6 * width), width, language)
    return scene, width * chance.uniform(0.9, 1.1), language


def awkward_scene_of(seed: int) -> tuple[Scene, float | None, Language]:
    """Cards are 28 to 90 pixels wide, near or far, and often among chips on a pale table.

    The reader is told their width to within a fifth, or not at all.
    """
    chance = Chance(seed)
    width, language = chance.spread(28, 90), chance.choices(list(Language), (4, 1, 1, 1, 1))[0]
    told = chance.odds(0.5)
    size = round(width * (3.6 if told else chance.spread(2.5, 8)))
    surface = room if chance.odds(0.3 if told else 0.7) else table
    scene = random_scene(chance, load_material(held_out=True), size, width, language, surface=surface)
    if width < 60:
        scene = replace(scene, picture=_filmed(chance, scene.picture))
    return scene, width * chance.uniform(0.8, 1.2) if told else None, language


def _filmed(chance: Chance, picture: Picture) -> Picture:
    """A scene's blur shrinks with its cards, but a real lens and codec are no kinder to small ones."""
    soft = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.3, 0.7))
    return through_jpeg(soft, chance.randint(65, 95))


def lies_on(seen: Sighting, card: Laid) -> bool:
    outline = card.outline.astype(np.float32)
    slack = 0.1 * math.dist(outline[0], outline[1])
    return any(cv2.pointPolygonTest(outline, point, True) > -slack for point in seen.marks or [seen.centre])


def owner_of(scene: Scene, seen: Sighting) -> Laid | None:
    """What was sighted, by its place alone: the card on top at its indices, or else the nearest."""
    last = len(scene.owners) - 1
    votes = Counter(int(scene.owners[*np.clip([round(y), round(x)], 0, last)]) for x, y in seen.marks)
    misfits = [
        (
            -votes[number],
            math.dist(card.outline.mean(0), seen.centre) / seen.width + abs(card.visible - seen.visible) / 2,
            number,
        )
        for number, card in enumerate(scene.cards, 1)
        if lies_on(seen, card) and (seen.marks or 0.5 < math.dist(*card.outline[:2]) / seen.width < 2)
    ]
    return scene.cards[min(misfits)[-1] - 1] if misfits else None
