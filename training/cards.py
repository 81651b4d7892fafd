"""Assembles cards from mixed parts, so that no two look alike."""

from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from referee.cards import ACE, FULL_DECK, JACK, JOKER, KING, QUEEN, RANK_CODES, Card
from simulator.faces import DEMO_DESIGN, Design, Face, draw_face
from simulator.lettering import Pen
from simulator.paint import Picture, Points, blank, oval, resize, stamp, stroke, trim
from simulator.suits import star, suit_sign
from training.chance import Chance
from training.clutter import card_back, lookalike, scribble, snapshot
from training.decks import middle
from training.material import Material
from vision.layout import GLYPHS

_COURTS = {"en": "AJQK", "fr": "1VDR", "de": "ABDK", "nl": "ABVH", "ru": "ТBДK"}
_UNKNOWN = "CEFGLMNPSUWXYZЖЛФЯЧШ#%&?§"
_FOREIGN = "ΓΔΘΞΣΦΨΩλξπЩЮЭЫЦЪ£¥€¶@*+=kfhmxß"
_NO_INDICES = np.zeros((0, 4))


@dataclass(frozen=True)
class Printed:
    """A card, or something like one. `indices` is None where their places are not known."""

    picture: Picture
    kind: str
    indices: Points | None
    card: Card | None = None
    glyph: str = "nothing"


def random_card(chance: Chance, material: Material, width: int, language: str | None = None) -> Printed:
    luck = chance.random()
    if luck < 0.13:
        return Printed(card_back(chance, material, width), "back", _NO_INDICES)
    if luck < 0.19:
        return Printed(lookalike(chance, material, width), "other", _NO_INDICES)
    if luck < 0.245:
        return _joker(chance, material, width)
    card = chance.choice(FULL_DECK)
    if chance.odds(0.18):
        card = Card(chance.randint(JACK, ACE), card.suit)
    decks = [
        d
        for d in material.decks
        if not language or d.glyphs[card.rank] in (*RANK_CODES.values(), *_COURTS[language])
    ]
    if chance.odds(0.5 if material.held_out else 0.16) and decks:
        deck = chance.choice(decks)
        face, glyph = _scaled(deck.faces[card], width), deck.glyphs[card.rank]
    else:
        language = language or chance.choices(list(_COURTS), (5, 2, 1, 1.5, 1.5))[0]
        glyph = (RANK_CODES | dict(zip((ACE, JACK, QUEEN, KING), _COURTS[language], strict=True)))[card.rank]
        design = random_design(chance, material)
        if design is not DEMO_DESIGN and chance.odds(0.14 if card.rank > 10 else 0.02):
            glyph = chance.choice(_UNKNOWN)
        face = draw_face(card, design, width, glyph, _art(chance, material, card, design))
    known = glyph if glyph in GLYPHS else "unknown"
    return Printed(_worn(chance, face.picture), "face", face.indices, card, known)


def odd_card(chance: Chance, material: Material, width: int) -> Printed:
    """As often as not, a card whose rank is a scrawl or a foreign letter, which the reader must refuse."""
    design = random_design(chance, material)
    if chance.odds(0.55) or design is DEMO_DESIGN:
        return random_card(chance, material, width)
    card = chance.choice(FULL_DECK)
    foreign = chance.choice(material.fonts)(chance.choice(_FOREIGN)) if chance.odds(0.3) else None
    mask = _scrawl(chance) if foreign is None else foreign
    face = draw_face(
        card, replace(design, letter=lambda _: mask), width, art=_art(chance, material, card, design)
    )
    return Printed(face.picture, "face", face.indices, card, "unknown")


def _scrawl(chance: Chance) -> Picture:
    mask, weight = np.zeros((110, 90), np.uint8), chance.uniform(6, 15)
    for _ in range(chance.randint(3, 5)):
        if chance.odds(0.25):
            line = oval(
                chance.uniform(30, 60), chance.uniform(30, 80), chance.uniform(10, 25), chance.uniform(10, 25)
            )
            line = np.roll(line, chance.randrange(40), axis=0)[: chance.randint(15, 40)]
        else:
            ends = chance.choice((((8, None), (82, None)), ((None, 8), (None, 102))))
            line = np.array([(x or chance.uniform(8, 82), y or chance.uniform(8, 102)) for x, y in ends])
        stroke(mask, line, (255, 255, 255), weight)
    return trim(mask)


def random_design(chance: Chance, material: Material) -> Design:
    if not material.held_out and chance.odds(0.03):
        return DEMO_DESIGN
    between = chance.uniform
    size = chance.choices((between(0.115, 0.2), between(0.2, 0.31), between(0.31, 0.45)), (66, 28, 6))[0]
    letter_width = size * between(0.5, 0.85)
    index_x = letter_width / 2 + between(0.015, 0.06)
    height = between(1.35, 1.6)
    jumbo = size > 0.2
    across = max(0.08, 0.5 - index_x - letter_width / 2 - between(0.005, 0.04))
    down = height / 2 - (between(0.15, 0.36) if jumbo else between(0.08, 0.2))
    pip = across * between(0.55, 0.9)
    deck = chance.choice(material.decks)
    drawn = partial(suit_sign, plump=chance.random())
    own_signs = not material.held_out and chance.odds(0.25)
    return Design(
        letter=partial(_letter, chance, material),
        index_sign=drawn if own_signs else chance.choice((deck.index_signs, deck.pip_signs)).__getitem__,
        pip_sign=drawn if own_signs else deck.pip_signs.__getitem__,
        height=height,
        paper=chance.near(chance.choice([(248, 248, 248)] * 3 + [(222, 238, 246)]), 6),
        red=chance.near(chance.choice(((35, 30, 205), (55, 40, 170), (50, 65, 232), (80, 55, 220))), 20),
        black=chance.near(chance.choice(((22, 22, 22), (55, 45, 42))), 12),
        corners=4 if chance.odds(0.3) and size < 0.3 else 2,
        index_x=index_x,
        index_top=between(0.035, 0.1),
        letter_height=size,
        letter_width=letter_width,
        gap=between(0.008, 0.05),
        sign_height=size * between(0.5, 0.9),
        pip_height=pip,
        pip_spread=(across - pip * between(0.3, 0.55), down - pip * between(0.5, 0.7)),
        panel=(across + (between(0, 0.1) if chance.odds(0.3) else 0), down),
        framed_courts=chance.odds(0.7),
        pip_panel=chance.near((205, 235, 240), 16) if jumbo and chance.odds(0.5) else None,
        eight_in_columns=chance.odds(0.2),
    )


def _letter(chance: Chance, material: Material, text: str) -> Picture:
    between = chance.uniform
    pen = Pen(
        between(0.4, 0.7), between(0.08, 0.21), between(0.15, 0.55), chance.odds(0.7), chance.randrange(12)
    )
    luck = chance.random()
    if luck < 0.25 and text not in _UNKNOWN and not material.held_out:
        return pen.write(text)
    mask = chance.choice(material.decks).letters.get(text) if luck < 0.5 else None
    while mask is None:
        font = chance.choice(material.fonts)
        mask = font(text)
        if text == "10" and chance.odds(0.6) and (zero := font("0")) is not None:
            one = np.zeros((len(zero), chance.randint(16, 26)), np.uint8)
            one[:, : chance.randint(8, 13)] = 255
            mask = np.hstack([one, zero])
        if text == "1" and chance.odds(0.3):
            mask = font("I")
    mask = resize(mask, 64 * mask.shape[1] / mask.shape[0] * between(0.7, 1.15), 64)
    bolder = chance.choice((1, 1, 1, 2, 3, 4))
    return trim(cv2.dilate(np.pad(mask, 4), np.ones((bolder, bolder), np.uint8)))


def _art(chance: Chance, material: Material, card: Card, design: Design) -> Picture | None:
    if design is DEMO_DESIGN:
        return None
    if chance.odds(0.09):  # a souvenir deck
        return snapshot(chance, material, 120, 180)
    if card.rank == ACE:
        return (
            _fancy_ace(chance, material, card, design)
            if chance.odds(0.7 if card.suit == "S" else 0.15)
            else None
        )
    if card.rank < JACK:
        return None
    art = chance.choice(material.decks).art[Card(chance.randint(JACK, KING), card.suit)]
    return np.ascontiguousarray(art[:, ::-1]) if chance.odds(0.5) else art


def _fancy_ace(chance: Chance, material: Material, card: Card, design: Design) -> Picture:
    art = blank(130, 220, (255, 255, 255))
    size = chance.uniform(60, 128)
    sign = resize(design.pip_sign(card.suit), size, size * 1.15)
    if chance.odds(0.7):
        engraving = cv2.cvtColor(card_back(chance, material, 100), cv2.COLOR_BGR2GRAY)
        inner = cv2.erode(np.pad(sign, 1), np.ones((7, 7), np.uint8))[1:-1, 1:-1]
        sign = cv2.subtract(sign, cv2.min(inner, resize(engraving, *sign.shape[::-1])))
    stamp(art, sign, 65, 100, design.ink(card))
    for y in chance.sample((14, 180, 194, 208), chance.randint(0, 3)):
        words = scribble(chance, material, chance.randint(5, 14))
        stamp(art, resize(words, chance.uniform(50, 120), chance.uniform(6, 16)), 65, y, design.ink(card))
    return art


def _joker(chance: Chance, material: Material, width: int) -> Printed:
    whole = chance.choice(chance.choice(material.decks).jokers)
    if chance.odds(0.25):
        return Printed(
            resize(whole, width, width * chance.uniform(1.38, 1.55)), "joker", None, JOKER, "joker"
        )
    design = random_design(chance, material)
    ink = chance.choice((design.black, design.black, design.red, chance.colour(0, 160)))
    size = chance.uniform(0.065, 0.14)
    design = replace(
        design, black=ink, letter_height=size * 2, sign_height=size, gap=chance.uniform(0.008, 0.03)
    )
    font = chance.choice(material.fonts)
    word = chance.choice(["JOKER"] * 8 + ["Joker", "JOLLY", "ДЖОКЕР"])
    narrow = chance.uniform(0.6, 1.1)
    masks = [mask for character in word if (mask := font(character)) is not None]
    marks = [resize(mask, size * width * narrow, size * width) for mask in masks]
    emblem = resize(_emblem(chance), *(chance.uniform(0.1, 0.19) * width,) * 2)
    style = chance.choices(("word", "big J", "star", "star and word", "bare"), (50, 17, 15, 8, 10))[0]
    if style == "big J":
        small = [resize(mask, size * width * 0.7, size * width * 0.7) for mask in masks]
        tall = chance.uniform(0.14, 0.26) * width
        marks = [resize(design.letter("J"), tall * 0.6, tall), *chance.choice((small, small[1:], [emblem]))]
        design = replace(design, letter_height=tall / width)
    else:
        marks = {"word": marks, "star": [emblem], "star and word": [emblem, *marks], "bare": []}[style]
    art = middle(whole, 46)
    art = np.ascontiguousarray(art[:, ::-1][..., chance.sample(range(3), 3)]) if chance.odds(0.6) else art
    if chance.odds(0.12) and marks:
        art = snapshot(chance, material, 120, 180)
    face = draw_face(JOKER, design, width, art=art, marks=marks)
    return Printed(_worn(chance, face.picture), "joker", face.indices, JOKER, "joker")


def _emblem(chance: Chance) -> Picture:
    mask = np.pad(resize(star(chance.choice((5, 5, 5, 6))), 60, 60), 8)
    if chance.odds(0.5):
        ring = oval(38, 40, 34, 34)
        stroke(mask, ring, (255, 255, 255), 5, closed=True)
        if chance.odds(0.5):
            disc = np.zeros_like(mask)
            cv2.circle(disc, (38, 39), 37, (255,), -1, cv2.LINE_AA)
            mask = cv2.subtract(disc, np.pad(resize(star(), 56, 56), 10))
    return trim(mask)


def _scaled(face: Face, width: int) -> Face:
    scale = width / face.picture.shape[1]
    return Face(resize(face.picture, width, len(face.picture) * scale), face.indices * scale)


def _worn(chance: Chance, picture: Picture) -> Picture:
    """Scratches, creases and rubbed ink."""
    if chance.odds(0.12):
        for _ in range(chance.randint(1, 6)):
            ends = chance.arrays.uniform(0, 1, (2, 2)) * picture.shape[1::-1]
            stroke(picture, ends, chance.near((215, 220, 225), 15), 1)
        rub = resize(chance.arrays.random((40, 28), np.float32) ** 4, *picture.shape[1::-1])[..., None] * 0.5
        picture = (picture * (1 - rub) + 225 * rub).astype(np.uint8)
    return picture
