"""Lays random cards on a random table, and keeps the truth about each."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from simulator.faces import ROW_LENGTH
from simulator.paint import Picture, Points, blend, box, fill, oval, resize, rotation
from simulator.props import SKINS, card_corners, card_warp, lay_card, lay_hand
from training.cards import Printed, odd_card, random_back, random_card
from training.chance import Chance
from training.clutter import household, round_thing, snapshot, table
from training.lens import photograph, smear
from training.material import Material
from training.signs import print_on


@dataclass(frozen=True)
class Index:
    centre: Points
    down: Points
    visible: float


@dataclass(frozen=True)
class Laid:
    printed: Printed
    outline: Points
    indices: list[Index]
    visible: float
    smeared: bool


@dataclass(frozen=True)
class Scene:
    """`owners` numbers the card on top at each pixel, from 1."""

    picture: Picture
    owners: Picture
    cards: list[Laid]


def random_scene(
    chance: Chance,
    material: Material,
    size: int,
    card_width: float,
    language: str | None = None,
    close_up: bool = False,
    surface: Callable[[Chance, Material, int, float], Picture] = table,
) -> Scene:
    """With no `language`, each card has its own. A close-up has one card, often an odd one."""
    picture = surface(chance, material, size, card_width)
    if chance.odds(0.12):
        print_on(chance, material, picture, card_width)
    owners = np.zeros((size, size), np.uint8)
    count = 1 if close_up else chance.choice((0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6))
    view = _viewpoint(chance, size, card_width)
    placed = []
    manner = chance.choices(("apart", "grid", "heap", "war", "fan"), (44, 16, 15, 15, 10))[0]
    for number, (x, y, angle) in enumerate(_places(chance, manner, count, size, card_width), 1):
        drawn_at = round(min(240, max(110, card_width * 1.25)))
        if close_up:
            printed, (x, y) = odd_card(chance, material, drawn_at), (size / 2, size / 2)
        elif manner == "war" and number > 1 and chance.odds(0.45):
            printed = random_back(chance, material, drawn_at)
        else:
            printed = random_card(chance, material, drawn_at, language)
        tall, wide = printed.picture.shape[:2]
        outline = _through(view, card_corners(x, y, card_width, angle, tall / wide))
        smeared = chance.odds(0.035)
        # Warping alone would alias a card that is drawn much larger than it lies.
        drawn = cv2.GaussianBlur(printed.picture, (0, 0), max(0.1, 0.4 * wide / card_width - 0.2))
        if smeared:
            drawn = smear(chance, cv2.blur(drawn, (wide // 16,) * 2), wide * chance.uniform(0.08, 0.2))
        drawn = cv2.convertScaleAbs(drawn, alpha=chance.uniform(0.92, 1.02))
        lay_card(picture, drawn, outline, chance.uniform(0.08, 0.6), owners, number)
        placed.append((printed, outline, smeared))
    for _ in range(chance.choice((0, 0, 0, 0, 0, 1, 1, 2))):
        tip, skin = chance.arrays.uniform(0.1, 0.9, 2) * size, chance.near(chance.choice(SKINS), 18)
        if placed and chance.odds(0.4):  # as a card is laid
            tip = placed[-1][1].mean(axis=0) + chance.arrays.normal(0, 0.35 * card_width, 2)
        lay_hand(picture, tip, chance.uniform(0, 7), card_width * chance.uniform(0.8, 1.4), skin, owners)
    cards = [_measure(*card, owners, number) for number, card in enumerate(placed, 1)]
    return Scene(photograph(chance, picture, card_width), owners, cards)


def room(chance: Chance, material: Material, size: int, card_width: float) -> Picture:
    """A pale table with things on it, often seen whole against the floor, when it is much like a joker."""
    picture = table(chance, material, size, card_width)
    household(chance, picture, card_width)
    grain = chance.arrays.normal(1, chance.spread(0.005, 0.05), (chance.choice((4, 40)), 5, 1))
    top = resize((grain * chance.near((220, 228, 232), 18)).clip(0, 255).astype(np.uint8), size, size)
    for _ in range(chance.choice((0, 0, 1, 3, 8))):  # the print of a cloth, or a mat
        motif = np.zeros((size, size), np.uint8)
        at, reach = chance.arrays.random(2) * size, card_width * chance.spread(0.1, 0.6)
        for _ in range(chance.randint(1, 12)):
            leaf = oval(reach / 2, 0, reach / 2, reach * chance.spread(0.04, 0.3))
            fill(motif, leaf @ rotation(chance.uniform(0, 7)) + at, (255, 255, 255))
            at = at + chance.arrays.normal(0, reach / 3, 2)
        blend(top, snapshot(chance, material, size, size), motif)
    for _ in range(chance.choice((0, 1, 1, 2, 4))):  # chips lie in huddles
        at, radius = chance.arrays.uniform(0.15, 0.85, 2) * size, card_width * chance.uniform(0.15, 0.35)
        for _ in range(chance.randint(1, 9)):
            round_thing(chance, top, at + chance.arrays.normal(0, 1.5 * radius, 2), radius)
    half = size * (chance.uniform(0.2, 0.45) if chance.odds(0.65) else 1)
    edges = box(-half, -half, half, half) * (chance.uniform(0.65, 1), 1)
    mask = np.zeros((size, size), np.uint8)
    fill(mask, edges @ rotation(chance.choice((0, chance.uniform(0, 7)))) + size / 2, (255, 255, 255))
    blend(picture, top, mask)
    return picture


def _places(
    chance: Chance, manner: str, count: int, size: int, width: float
) -> list[tuple[float, float, float]]:
    angle = chance.uniform(0, 2 * np.pi) if chance.odds(0.7) else chance.randrange(4) * np.pi / 2
    spot = chance.arrays.uniform(0.3, 0.7, 2) * size
    pitch = np.array([chance.uniform(1.02, 1.3), chance.uniform(1.55, 1.8)]) * width
    places: list[tuple[float, float, float]] = []
    for i in range(count):
        if manner == "grid":
            x, y = spot + (np.array([i % 3 - 1, i // 3 - 0.4]) * pitch) @ rotation(angle)
            turn = angle + chance.gauss(0, 0.04)
        elif manner == "fan" and i < 4:
            spot = spot + np.array([chance.uniform(0.2, 0.6), chance.gauss(0, 0.12)]) * width @ rotation(
                angle
            )
            angle += chance.uniform(-0.05, 0.3)
            (x, y), turn = spot, angle
        elif manner == "heap" and i < 4:
            (x, y), turn = spot + chance.arrays.normal(0, 0.25 * width, 2), angle + chance.gauss(0, 0.5)
        elif manner == "war" and i < 3:  # each card all but hides the last
            loose = chance.spread(0.03, 0.2)
            (x, y), turn = spot + chance.arrays.normal(0, loose * width, 2), angle + chance.gauss(0, loose)
        else:
            tries = chance.arrays.uniform(0.12, 0.88, (8, 2)) * size
            x, y = max(tries, key=lambda at: min((np.hypot(*(at - p[:2])) for p in places), default=0))
            turn = chance.uniform(0, 2 * np.pi)
        places.append((x, y, turn))
    return places


def _viewpoint(chance: Chance, size: int, card_width: float) -> Points:
    """The table as seen by a camera tilted by up to 50 degrees."""
    tilt = np.radians(chance.uniform(0, 20) if chance.odds(0.55) else chance.uniform(20, 50))
    distance = max(card_width * chance.spread(3.5, 14), 1.2 * size)
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    lean[:2] /= np.cos(tilt) ** 0.3
    around = np.eye(3)
    around[:2] = np.column_stack([rotation(chance.uniform(0, 2 * np.pi)), (size / 2, size / 2)])
    view: Points = around @ lean @ np.linalg.inv(around)
    return view


def _through(warp: Points, points: Points) -> Points:
    return cv2.perspectiveTransform(np.asarray(points, np.float64)[None], warp)[0]  # type: ignore[no-any-return]


def _measure(printed: Printed, outline: Points, smeared: bool, owners: Picture, number: int) -> Laid:
    warp = card_warp(printed.picture, outline)

    def visible(left: float, top: float, right: float, bottom: float) -> float:
        grid = np.stack(np.meshgrid(np.linspace(left, right, 6), np.linspace(top, bottom, 10)), -1)
        x, y = np.round(_through(warp, grid.reshape(-1, 2))).astype(int).T
        inside = (x >= 0) & (y >= 0) & (x < len(owners)) & (y < len(owners))
        return float((owners[y[inside], x[inside]] == number).sum() / len(x))

    indices = []
    for x, top, bottom, width in [] if printed.indices is None else printed.indices:
        start, end = _through(warp, np.array([(x, top), (x, bottom)]) - 0.5)
        # The ink of an index in a row fills only the middle of its length.
        spare = (bottom - top) * 0.32 * math.isclose(abs(bottom - top), ROW_LENGTH * width)
        ink = x - width * 0.4, top + spare, x + width * 0.4, bottom - spare
        indices.append(Index((start + end) / 2, end - start, visible(*ink)))
    tall, wide = printed.picture.shape[:2]
    return Laid(
        printed, outline, indices, visible(wide * 0.06, tall * 0.05, wide * 0.94, tall * 0.95), smeared
    )
