"""Weighs a card's corners and its pips into odds that can be taken at their word.

The networks are surer than they are right, and a card's corners share their print and their blur. So each
of four questions (which rank, which suit, is it a joker, is it a face at all) is answered by a weighted sum
of clues. `training.calibrate` fits the weights, which lie beside the networks.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from referee.cards import ACE, JACK, JOKER, KING, QUEEN, RANK_CODES, SUITS, Card
from referee.inference.reading import Reading
from vision.arrays import Array
from vision.language import Language
from vision.reading.grouping import Group
from vision.reading.networks import MODELS, softmax
from vision.reading.tensors import BODIES, GLYPHS

# English letters are known in every language, since decks get mixed.
_LETTERS = {
    Language.EN: {},
    Language.FR: {"V": JACK, "D": QUEEN, "R": KING, "1": ACE},
    Language.DE: {"B": JACK, "D": QUEEN},
    Language.NL: {"B": JACK, "V": QUEEN, "H": KING},
    Language.RU: {"B": JACK, "Д": QUEEN, "Т": ACE},
}
WEIGHTS = "weights.json"
MOST_CORNERS = 2  # a third and a fourth make a reading steadier, but no surer
_BODY_OF_RANK = [BODIES.index("court" if JACK <= rank <= KING else code) for rank, code in RANK_CODES.items()]
_SHARE_OF_BODY = 1 / np.bincount(_BODY_OF_RANK)[_BODY_OF_RANK]
_JOKER = GLYPHS.index("joker")
# Each chance counts three times, held above a different floor each time. The fit blends them.
_INDEX_FLOORS = np.array([1e-2, 1e-7, 1e-6])[:, None, None]
_PIP_FLOORS = np.array([3e-2, 1e-4, 1e-3])[:, None]
_PIP_POWERS = np.array([1.0, 2, 8])[:, None]
_LEAST = 1e-6  # no rank or suit is ever ruled out
_SIZE_SLACK = 0.15  # near cards are larger than far ones
_TINY = 42  # pixels across a card, below which a stroke of its index is thinner than one
_DOUBT_A_PIXEL, _MOST_DOUBT = 0.02, 0.2


class Clues(NamedTuple):
    corners: int  # up to MOST_CORNERS; each count has its own weights
    ranks: Array  # a row for each clue, and a column for each rank but the joker
    suits: Array
    kinds: Array  # of being a joker, and of being a face


class Weights(NamedTuple):
    """A row for each count of corners, and a column for each clue."""

    ranks: Array
    suits: Array
    joker: Array  # for a joker, against any other face
    face: Array  # for any other face, against no face

    @classmethod
    def load(cls, models: Path) -> "Weights":
        """Networks that come without weights borrow the shipped ones."""
        path = (models if (models / WEIGHTS).exists() else MODELS) / WEIGHTS
        stored = json.loads(path.read_text(encoding="utf-8"))
        return cls(*(np.array(stored[name]) for name in cls._fields))


def weigh(clues: Clues, weights: Weights) -> Reading:
    row = clues.corners
    for_joker = float(weights.joker[row] @ clues.kinds)
    for_face = weights.face[row] @ clues.kinds + np.logaddexp(0, for_joker)
    joker = _chance(for_joker)
    ranks = [share * (1 - joker) for share in _shares(weights.ranks[row] @ clues.ranks)]
    suits = [share * (1 - joker) + joker / len(SUITS) for share in _shares(weights.suits[row] @ clues.suits)]
    return Reading((*ranks, joker), tuple(suits), _chance(-for_face))


def doubt_if_tiny(reading: Reading, width: float) -> Reading:
    """A real camera can turn a tiny 7 into a plain 4. The scenes do not, so no fit allows for it."""
    if width >= _TINY:
        return reading
    doubt = min(_MOST_DOUBT, _DOUBT_A_PIXEL * (_TINY - width))
    ranks, suits = (
        tuple(share * (1 - doubt) + doubt / len(odds) for share in odds)
        for odds in (reading.ranks, reading.suits)
    )
    return Reading(ranks, suits, reading.other)


def name(group: Group, reading: Reading, language: Language) -> tuple[Card, float]:
    """The likeliest card, and the chance that it has been read. Only a joker can do without its letter."""
    card, chance = reading.likeliest
    if card == JOKER:
        return card, chance
    known = _known(language)
    unknown = math.prod(1 - float(corner.glyphs[:-1] @ known) / corner.real for corner in group.corners)
    return card, chance * (1 - unknown)


def clues_of(group: Group, every: list[Group], card_width: float | None, language: Language) -> Clues:
    """`every` is all that was found in the picture, and `card_width` is what the reader was told."""
    ranks, suits = np.zeros((6, len(RANK_CODES))), np.zeros((6, len(SUITS)))
    if group.corners:
        glyphs = np.array([corner.glyphs for corner in group.corners])
        real = 1 - glyphs[:, -1:]
        joker = glyphs[:, _JOKER, None] / real
        signs = np.array([corner.suits for corner in group.corners]) * (1 - joker) + joker / len(SUITS)
        ranks[:3] = _index_clues(glyphs[:, :-1] @ _meanings(language) / real, real)
        suits[:3] = _index_clues(signs, real)
    if body := group.body:
        # A finger hides a pip, so pips count for more as the last of the card comes into view.
        worth = body.chance_of("face") * body.visible**_PIP_POWERS
        ranks[3:] = worth * np.log(body.ranks[_BODY_OF_RANK] * _SHARE_OF_BODY + _PIP_FLOORS)
        suits[3:] = worth * np.log(body.suits + _PIP_FLOORS)
    kinds = np.array(_kind_clues(group) + _size_clues(group, every, card_width))
    return Clues(min(len(group.corners), MOST_CORNERS), ranks, suits, kinds)


def _index_clues(chances: Array, real: Array) -> Array:
    """The last allows that the index is partly covered: most of an 8 is a 3."""
    guarded = chances * real + (1 - real) / chances.shape[1]
    clues: Array = np.log(np.array([chances, chances, guarded]) + _INDEX_FLOORS).sum(axis=1) / len(chances)
    return clues


def _kind_clues(group: Group) -> list[float]:
    """Any print can pass for a joker's word spelt downwards, so that is a clue apart from a rank's letter."""
    letter = word = scrawl = found = 0.0
    for corner in group.corners:
        joker, unknown, nothing = corner.glyphs[_JOKER:].tolist()
        letter += _sureness(1 - joker - unknown - nothing)
        word += _sureness(joker)
        scrawl += _sureness(unknown)
        found += corner.spot.score
    corners = [clue / max(1, len(group.corners)) for clue in (letter, word, scrawl, found)]
    if not (body := group.body):
        return [1, *corners, 0, 0, 0, 0, 0, 0, 0]
    face, joker, back, other = body.kinds.tolist()
    odds = _log_odds(joker, face), _log_odds(face + joker, back + other)
    seen = body.visible
    return [1, *corners, 1, seen, body.back_showing, *odds, seen * odds[0], seen * odds[1]]


def _size_clues(group: Group, every: list[Group], card_width: float | None) -> list[float]:
    """Whether any size would do, and how far this is from the size of the other cards.

    At some size, a table or a huddle of chips looks like a joker.
    """
    widths = (
        [card_width] if card_width else [one.width for one in every if one is not group and _lettered(one)]
    )
    misfit = min((abs(math.log(group.width / width)) for width in widths), default=0)
    return [not card_width, min(1, max(0, misfit - _SIZE_SLACK))]


def _lettered(group: Group) -> bool:
    return any(corner.clarity > 0.9 and not corner.is_joker for corner in group.corners)


def _sureness(chance: float) -> float:
    return -math.log(max(0, 1 - chance) + 1e-5)


def _log_odds(chance: float, against: float) -> float:
    return math.log((chance + 1e-5) / (against + 1e-5))


def _chance(log_odds: float) -> float:
    return min(1 - _LEAST, _LEAST + (1 + math.tanh(log_odds / 2)) / 2)


def _shares(logits: Array) -> list[float]:
    return [share * (1 - _LEAST * len(logits)) + _LEAST for share in softmax(logits).tolist()]


@cache
def _known(language: Language) -> Array:
    known: Array = (_meanings(language).max(axis=1) == 1).astype(float)
    return known


@cache
def _meanings(language: Language) -> Array:
    """For each glyph, its share of each rank. Another language's letter is some court card or an ace."""
    known = {code: rank for rank, code in RANK_CODES.items()} | _LETTERS[language]
    ranks = np.array(list(RANK_CODES))
    letters = [ranks == known[glyph] if glyph in known else ranks >= JACK for glyph in GLYPHS[:_JOKER]]
    meanings = np.array([*letters, ranks > 0, ranks > 0])
    shares: Array = meanings / meanings.sum(axis=1, keepdims=True)
    return shares
