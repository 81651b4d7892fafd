"""Takes the free decks of Debian's gnome-cards-data apart into letters, signs and pictures."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from referee.cards import ACE, JACK, KING, QUEEN, RANK_CODES, Card
from simulator.faces import Face
from simulator.paint import Picture, trim

SHEETS = Path("/usr/share/aisleriot/cards")
_WIDTH = 240
_RANKS = (ACE, *range(2, 14))

# Each deck's letters for ace, jack, queen and king.
TRAINING_DECKS = {
    "ancient_french": "1VDR",
    "anglo": "AJQK",
    "anglo_modern": "AJQK",
    "anglo_poker": "AJQK",
    "atlasnye": "AJQK",
    "bellot": "AJQK",
    "berlin": "ABDK",
    "dondorf": "AJQK",
    "gnomangelo_bitmap": "AJQK",
    "orell": "AJQK",
    "ornamental": "AJQK",
    "paris": "AJQK",
    "plastic": "AJQK",
    "simplistic": "AJQK",
    "slavic_costumes": "ТBДK",
    "tango": "AJQK",
    "tarocco": "AFDR",
    "Атласные": "ТBДK",
}
HELD_OUT_DECKS = {"lattmann": "ABDK", "neoclassical": "AJQK", "rheinland": "ABDK", "tigullio": "AJQK"}


@dataclass
class Deck:
    name: str
    back: Picture
    jokers: list[Picture]
    faces: dict[Card, Face] = field(default_factory=dict)
    glyphs: dict[int, str] = field(default_factory=dict)
    letters: dict[str, Picture] = field(default_factory=dict)
    index_signs: dict[str, Picture] = field(default_factory=dict)
    pip_signs: dict[str, Picture] = field(default_factory=dict)
    art: dict[Card, Picture] = field(default_factory=dict)


def load_deck(name: str, courts: str, cache: Path) -> Deck:
    sheet = _render(name, cache)
    tall = len(sheet) / 5

    def cut(row: int, column: int) -> Picture:
        # The sheets outline their cards; real cards have no outline.
        inside = sheet[round(row * tall) :, column * _WIDTH :][6 : int(tall) - 6, 6 : _WIDTH - 6].copy()
        paper = np.percentile(inside.reshape(-1, 3)[::7], 95, axis=0)
        for view in (inside, inside[::-1], inside[:, ::-1], inside[::-1, ::-1]):
            view[:10, :10][np.add.outer(range(10), range(10)) < 10] = paper
        return cv2.copyMakeBorder(inside, 7, 7, 7, 7, cv2.BORDER_CONSTANT, value=paper.tolist())

    deck = Deck(name, cut(4, 2)[8:-8, 8:-8], [cut(4, 0), cut(4, 1)])
    deck.glyphs = RANK_CODES | dict(zip((ACE, JACK, QUEEN, KING), courts, strict=True))
    for row, suit in enumerate("CDHS"):
        two = _ink(cut(row, 1))
        letter, sign = _index_boxes(two)
        deck.index_signs[suit] = trim(_within(two, sign))
        deck.pip_signs[suit] = trim(_within(two, (_WIDTH * 0.31, 8, _WIDTH * 0.69, len(two) / 2)))
        x, broad = (letter[0] + letter[2]) / 2, max(letter[2] - letter[0], sign[2] - sign[0])
        for column, rank in enumerate(_RANKS):
            picture = cut(row, column)
            height, width = picture.shape[:2]
            upright = [
                (at, letter[1], sign[3], broad) for at in (x, width - x)[: 2 if name == "dondorf" else 1]
            ]
            indices = upright + [(width - at, height - y0, height - y1, w) for at, y0, y1, w in upright]
            card = Card(rank, suit)
            deck.faces[card] = Face(picture, np.array(indices))
            if rank > 10:
                deck.art[card] = middle(picture, round(x + broad / 2 + 5))
            if suit == "S":
                mask = _letter(_ink(picture), letter, sign)
                if mask is not None:
                    deck.letters[deck.glyphs[rank]] = mask
    return deck


def middle(picture: Picture, margin: int) -> Picture:
    """A card's picture on white, without the columns that hold its indices."""
    inside = picture[margin // 2 : -margin // 2, margin:-margin]
    whitened: Picture = np.clip(inside * (255 / np.maximum(picture[2, 2], 1)), 0, 255).astype(np.uint8)
    return whitened


def _render(name: str, cache: Path) -> Picture:
    path = cache / f"{name}.png"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        command = ["rsvg-convert", "-b", "white", "-w", str(13 * _WIDTH), str(SHEETS / f"{name}.svgz")]
        path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR))


_Box = tuple[float, float, float, float]


def _ink(picture: Picture) -> Picture:
    darkness = 1 - picture[..., 1] / picture[2, 2, 1]
    ink: Picture = np.clip((darkness - 0.15) / 0.5 * 255, 0, 255).astype(np.uint8)
    return ink


def _within(ink: Picture, edges: _Box) -> Picture:
    left, top, right, bottom = (max(0, round(edge)) for edge in edges)
    return ink[top:bottom, left:right]


def _blobs(ink: Picture) -> list[_Box]:
    stats = cv2.connectedComponentsWithStats((ink > 127).astype(np.uint8))[2][1:]
    return [(x, y, x + w, y + h) for x, y, w, h, area in stats.tolist() if area > 40 and h > 14]


def _index_boxes(two: Picture) -> tuple[_Box, _Box]:
    """The letter and the sign in the top left corner of a two, which has nothing else nearby."""
    corner = [
        b for b in _blobs(two) if b[0] < _WIDTH * 0.14 and b[3] < len(two) * 0.45 and b[2] < _WIDTH * 0.35
    ]
    letter, sign = sorted(corner, key=lambda edges: edges[1])[:2]
    return letter, sign


def _letter(ink: Picture, two: _Box, sign: _Box) -> Picture | None:
    """The letter that stands where the two's does, unless it touches the artwork."""
    height = two[3] - two[1]
    parts = [
        b
        for b in _blobs(ink)
        if b[0] < two[2] + 3 and abs(b[1] - two[1]) < 6 and 0.8 * height < b[3] - b[1] and b[3] <= sign[1] + 3
    ]
    if not parts:
        return None
    edges = (*np.min(parts, axis=0)[:2], *np.max(parts, axis=0)[2:])
    return _within(ink, edges) if edges[2] - edges[0] < 1.4 * height else None
