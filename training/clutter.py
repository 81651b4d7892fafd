"""Everything in a scene that is not a card's face: tables, backs, print, dice and other games."""

import string

import cv2
import numpy as np

from simulator.faces import draw_back
from simulator.paint import (
    Colour,
    Picture,
    Points,
    blank,
    blend,
    box,
    fill,
    oval,
    resize,
    rotation,
    stamp,
    stroke,
)
from simulator.props import SKINS
from simulator.suits import star, suit_sign
from training.chance import Chance
from training.material import Material

_WHITE = (245, 247, 248)
_TABLES = ((40, 70, 120), (110, 165, 210), (50, 100, 30), (30, 30, 30), (225, 230, 232), (130, 130, 130))


def snapshot(chance: Chance, material: Material, width: int, height: int) -> Picture:
    """A random part of a photograph, recoloured."""
    picture = chance.choice(material.pictures)
    picture = picture.transpose(1, 0, 2) if chance.odds(0.5) else picture
    share = chance.uniform(0.25, 1) * min(picture.shape[1] / width, picture.shape[0] / height)
    wide, tall = int(width * share), int(height * share)
    x, y = chance.randint(0, picture.shape[1] - wide), chance.randint(0, picture.shape[0] - tall)
    part = cv2.resize(np.ascontiguousarray(picture[y : y + tall, x : x + wide]), (width, height))
    mix = np.eye(3)[chance.sample(range(3), 3)] * chance.arrays.uniform(0.6, 1.4, (3, 1))
    return cv2.transform(part, mix)


def cartoon(
    chance: Chance, material: Material, width: int, height: int, paper: Colour = (255, 255, 255)
) -> Picture:
    """One drawn figure in the middle of plain paper."""
    side = round(width * chance.uniform(0.6, 1))
    tall = min(height, round(side * chance.uniform(0.8, 1.5)))
    figure = resize(chance.choice(material.cartoons), side, tall)
    inks = np.ascontiguousarray(
        figure[..., chance.choice(([0, 1, 2], chance.sample(range(3), 3), [1, 1, 1]))]
    )
    picture = blank(width, height, paper)
    blend(picture[(height - tall) // 2 :, (width - side) // 2 :][:tall, :side], inks, figure[..., 3])
    return picture


def scribble(chance: Chance, material: Material, length: int) -> Picture:
    font = chance.choice(material.fonts)
    alphabet = chance.choice((string.ascii_uppercase + string.digits, string.ascii_lowercase, string.digits))
    masks = [mask for _ in range(length) if (mask := font(chance.choice(alphabet))) is not None]
    return np.hstack([np.pad(mask[-110:], ((max(0, 110 - len(mask)), 0), (4, 4))) for mask in masks])


def table(chance: Chance, material: Material, size: int, card_width: float) -> Picture:
    luck = chance.random()
    colour = chance.near(chance.choice(_TABLES), 22) if chance.odds(0.7) else chance.colour()
    if luck < 0.25:
        picture = snapshot(chance, material, size, size)
    elif luck < 0.37:
        picture = _pattern(chance, size, size, card_width * chance.spread(0.08, 1))
    elif luck < 0.44:
        picture = _newsprint(chance, material, size, size, card_width)
    else:
        across, down = chance.choice(((4, 4), (3, 90), (120, 4), (150, 150), (30, 30)))
        grain = chance.arrays.normal(1, chance.spread(0.01, 0.22), (down, across, 1)) * colour
        picture = cv2.resize(
            np.clip(grain, 0, 255).astype(np.uint8), (size, size), interpolation=cv2.INTER_CUBIC
        )
    for _ in range(chance.choice((0, 0, 1, 2, 4, 7))):
        _strew(chance, material, picture, card_width)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), chance.uniform(0, 360), 1)
    return cv2.warpAffine(picture, turn, (size, size), borderMode=cv2.BORDER_REFLECT)


def _strew(chance: Chance, material: Material, picture: Picture, unit: float) -> None:
    x, y = chance.uniform(0, len(picture)), chance.uniform(0, len(picture))
    colour = chance.choice((chance.colour(), (20, 20, 20), _WHITE, (40, 30, 200)))
    thing = chance.choice(("line", "cable", "words", "page", "die", "blob", "sign"))
    if thing in ("line", "cable"):
        steps = chance.arrays.normal(0, unit * 2, 2) + chance.arrays.normal(
            0, unit * 3 * (thing == "cable"), (12, 2)
        )
        stroke(picture, np.cumsum(steps, axis=0) / 6 + (x, y), colour, unit * chance.spread(0.01, 0.15))
    elif thing == "blob":
        shape = oval(0, 0, unit * chance.spread(0.1, 0.9), unit * chance.spread(0.1, 0.9))
        fill(picture, shape[:: chance.choice((1, 1, 10))] @ rotation(chance.uniform(0, 3)) + (x, y), colour)
    elif thing == "die":
        half = unit * chance.uniform(0.1, 0.2)
        fill(picture, box(x - half, y - half, x + half, y + half), _WHITE)
        for i, j in chance.sample([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)], chance.randint(1, 6)):
            fill(picture, oval(x + i * half * 0.55, y + j * half * 0.55, half / 5, half / 5), (20, 20, 20))
    elif thing == "sign":
        side = unit * chance.spread(0.1, 0.5)
        stamp(
            picture,
            resize(chance.choice((suit_sign(chance.choice("SHDC")), star())), side, side),
            x,
            y,
            colour,
        )
    else:
        tall, lines = unit * chance.spread(0.06, 0.4), 1
        if thing == "page":
            half = unit * chance.uniform(0.8, 2)
            fill(picture, box(x - half, y - half, x + half, y + half * 1.4), chance.near(_WHITE, 10))
            colour, lines = chance.choice(((25, 25, 25), (25, 25, 25), (40, 30, 200))), chance.randint(0, 5)
        for line in range(lines):
            words = scribble(chance, material, chance.randint(1, 10))
            stamp(picture, resize(words, tall * words.shape[1] / 110, tall), x, y + (line - 2) * tall, colour)


def household(chance: Chance, picture: Picture, unit: float) -> None:
    """Covers a table with boards or a checked cloth, or not, and leaves cups, chips and toys on it."""
    height, width = picture.shape[:2]
    luck = chance.random()
    if luck < 0.3:
        y, x = np.mgrid[:height, :width] / (unit * chance.spread(0.15, 1.2))
        turn = chance.choice((0, chance.uniform(0, np.pi)))
        across, down = ((x * np.cos(way) + y * np.sin(way)) % 1 for way in (turn, turn + np.pi / 2))
        share = chance.choice((0.5, 0.5, 0.08))
        checks = ((across < share) / 2 + (down < share) / 2)[..., None]
        paper, ink = chance.choice((_WHITE, chance.colour())), chance.colour()
        if luck < 0.18:  # wood, which is the colour of skin
            grain = cv2.resize(
                chance.arrays.random(chance.choice(((60, 3), (3, 60), (5, 5)))), (width, height)
            )
            paper = chance.near(chance.choice(SKINS), 20)
            checks, ink = grain[..., None] * chance.uniform(0.1, 0.6), (10, 25, 50)
        picture[:] = checks * ink + (1 - checks) * paper
    if chance.odds(0.2):  # the table's edge
        side = box(-9 * width, chance.uniform(0.25, 0.5) * height, 9 * width, 9 * height)
        fill(picture, side @ rotation(chance.uniform(0, 7)) + (width / 2, height / 2), chance.colour(0, 200))
    for _ in range(chance.choice((0, 0, 0, 1, 2, 5, 12))):
        at = chance.arrays.random(2) * (width, height)
        round_thing(chance, picture, at, unit * chance.choice((0.3, chance.spread(0.15, 1.6))))


def round_thing(chance: Chance, picture: Picture, at: Points, radius: float) -> None:
    """A poker chip, a cup, a plate or a block, seen from above."""
    rim, inside = (chance.choice((_WHITE, chance.colour(), chance.colour(0, 120))) for _ in range(2))
    ring = oval(0, 0, radius, radius)[:: chance.choice((1, 1, 1, 10))] @ rotation(chance.uniform(0, 7))
    fill(picture, ring * 1.05 + at + radius / 12, (25, 25, 25))
    fill(picture, ring + at, rim)
    for start in range(0, len(ring) * chance.odds(0.6), 5):
        fill(picture, np.vstack([ring[start : start + 3], ring[start : start + 3][::-1] * 0.8]) + at, inside)
    fill(picture, ring * chance.uniform(0.45, 0.8) + at, inside)
    if chance.odds(0.4):
        sign = chance.choice((suit_sign(chance.choice("SHDC")), star()))
        stamp(picture, resize(sign, radius * 0.7, radius * 0.7), at[0], at[1], rim)


def _newsprint(chance: Chance, material: Material, width: int, height: int, unit: float) -> Picture:
    """Headlines, small print and logos on pale paper."""
    page, y = blank(width, height, chance.near(chance.choice((_WHITE, (205, 215, 220))), 8)), 0.0
    while y < height:
        tall = unit * chance.spread(0.05, 0.3)
        ink = chance.choice(((25, 25, 25),) * 4 + (chance.colour(0, 220),))
        words = scribble(chance, material, chance.randint(3, 14))
        line, x = resize(words, tall * words.shape[1] / 110, tall), chance.uniform(0, width)
        for _ in range(chance.randint(1, 6) if tall < unit * 0.1 else 1):
            stamp(page, np.roll(line, chance.randrange(line.shape[1]), axis=1), x, y, ink)
            y += tall * 1.1
        if chance.odds(0.15):
            fill(
                page, oval(x - line.shape[1] / 2 - tall, y - tall, tall / 2, tall / 2), chance.colour(0, 220)
            )
        y += unit * chance.spread(0.02, 0.4)
    return page


def _pattern(chance: Chance, width: int, height: int, pitch: float) -> Picture:
    """A repeating ornament in one ink."""
    tile = cv2.resize(
        chance.arrays.random((chance.randint(2, 6),) * 2), (24, 24), interpolation=cv2.INTER_CUBIC
    )
    tile = np.pad(tile + tile.T * chance.randint(0, 1), ((0, 24), (0, 24)), "symmetric")
    mask = resize(
        (tile > np.quantile(tile, chance.uniform(0.4, 0.8))).astype(np.uint8) * 255, *(max(3, pitch),) * 2
    )
    mask = np.tile(mask, (height // len(mask) + 1, width // len(mask) + 1))[:height, :width]
    ink = chance.near(chance.choice(((140, 60, 30), (40, 30, 180), (90, 50, 50), chance.colour(0, 200))), 25)
    picture = blank(width, height, ink)
    stamp(picture, mask, width / 2, height / 2, _WHITE if chance.odds(0.75) else chance.colour())
    return picture


def _tartan(chance: Chance, width: int, height: int) -> Picture:
    """Bold checks, stripes or diamonds in several inks, out to the edge."""
    y, x = np.mgrid[:height, :width] - np.array([height, width])[:, None, None] / 2
    across, down = x / (width * chance.spread(0.15, 0.7)), y / (width * chance.spread(0.15, 0.9))
    if chance.odds(0.65):
        across, down = across + down, across - down
    picture = blank(width, height, chance.colour(0, 170))
    for _ in range(chance.randint(1, 3)):
        share, shift = chance.choice((0.5, chance.uniform(0.04, 0.5))), chance.choice((0, 0.25, 0.5))
        one, other = ((np.abs((axis + shift) % 1 - 0.5) < share / 2) for axis in (across, down))
        picture[chance.choice((one | other, one & other, one ^ other, one))] = chance.colour(20, 240)
    return picture


def card_back(chance: Chance, material: Material, width: int) -> Picture:
    height = round(width * chance.uniform(1.38, 1.56))
    luck = chance.random()
    if luck < 0.06:
        return draw_back(width, colour=chance.choice(((140, 70, 30), chance.colour(0, 190))))
    if luck < 0.22 and not material.held_out:
        back = _tartan(chance, width, height)
    elif luck < 0.45:
        back = resize(chance.choice(material.decks).back, width, height)
        back = np.ascontiguousarray(back[..., chance.sample(range(3), 3)])
    elif luck < 0.6:
        back = snapshot(chance, material, width, height)
    elif luck < 0.68 and material.cartoons:
        back = cartoon(chance, material, width, height, chance.colour(0, 200))
    else:
        back = _pattern(chance, width, height, width * chance.spread(0.02, 0.5))
        ink = chance.colour(0, 160) if chance.odds(0.6) else _WHITE
        for y in chance.choice(((), (0.5,), (0.3, 0.7))):
            ring = oval(width / 2, height * y, width * 0.18, width * 0.18)
            fill(back, ring, ink) if chance.odds(0.5) else stroke(back, ring, ink, width / 30, closed=True)
        if chance.odds(0.25):
            words = resize(scribble(chance, material, chance.randint(2, 7)), width * 0.7, width * 0.22)
            stamp(back, words, width / 2, height / 2, chance.colour())
    if not material.held_out and chance.odds(0.2):  # a pale print
        back = cv2.convertScaleAbs(
            back, alpha=(strength := chance.uniform(0.4, 0.8)), beta=250 * (1 - strength)
        )
    if chance.odds(0.55):
        stroke(back, box(0, 0, width, height), _WHITE, width * chance.uniform(0.03, 0.18), closed=True)
    return back


def lookalike(chance: Chance, material: Material, width: int) -> Picture:
    """A card from some other game: coloured with numerals, or white with shapes or print."""
    height = round(width * chance.uniform(1.35, 1.6))
    bright = ((30, 30, 220), (30, 200, 240), (60, 160, 40), (190, 100, 20), (130, 40, 110), (25, 25, 25))
    colour = chance.near(chance.choice(bright), 25)
    card = blank(width, height, _WHITE)
    centre = np.array([width, height]) / 2
    luck = chance.random()
    if luck < 0.55:
        coloured = chance.odds(0.8)
        if coloured:
            fill(card, box(0.07 * width, 0.07 * width, 0.93 * width, height - 0.07 * width), colour)
            ring = oval(0, 0, width * 0.33, height * 0.42) @ rotation(chance.uniform(0.2, 0.6)) + centre
            fill(card, ring, _WHITE) if chance.odds(0.6) else stroke(
                card, ring, _WHITE, width / 25, closed=True
            )
        numeral = chance.choice(material.fonts)(chance.choice([*string.digits, "+2", "+4", "Ø"]))
        if numeral is not None:
            ink = chance.choice((colour, _WHITE)) if coloured else colour
            stamp(card, resize(numeral, width * 0.35, width * 0.5), width / 2, height / 2, ink)
            for _ in range(2):
                small = resize(numeral, width * 0.13, width * 0.18)
                stamp(card, small, width * 0.19, width * 0.21, _WHITE if coloured else colour)
                card = cv2.flip(card, -1)
    elif luck < 0.8:
        count, step, solid = chance.randint(1, 3), chance.choice((1, 1, 10, 13)), chance.odds(0.5)
        for i in range(count):
            shape = oval(
                width / 2, height / 2 + (i - (count - 1) / 2) * width * 0.4, width * 0.35, width * 0.15
            )
            fill(card, shape[::step], colour) if solid else stroke(
                card, shape[::step], colour, width / 50, True
            )
    elif luck < 0.87 and material.cartoons:
        card = cartoon(chance, material, width, height, _WHITE)
    elif luck < 0.94:
        card = cv2.rotate(_newsprint(chance, material, height, width, width), cv2.ROTATE_90_CLOCKWISE)
    else:
        for line in range(chance.randint(0, 8)):
            words = resize(scribble(chance, material, chance.randint(5, 14)), width * 0.8, width * 0.1)
            stamp(card, words, width / 2, width * (0.2 + 0.14 * line), chance.choice((colour, (25, 25, 25))))
    return card
