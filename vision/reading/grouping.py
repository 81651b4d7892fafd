"""Decides which corners are printed on which card. Geometry decides: a shoe holds the same card twice."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading.bodies import Body
from vision.reading.corners import Corner
from vision.reading.tensors import xy

CARD = np.array([[0, 0], [1, 0], [1, 1.4], [0, 1.4]], np.float32)
_FITS = 0.19  # how far, in card widths, an index may lie from where that card would have it
_SNUG = 0.09
_CLEAR = 0.98
_SHORTEST_ROW, _LONGEST_COLUMN = 0.48, 0.85  # as lengths of an index, in card widths
_SAME_DECK = 0.8  # cards that overlap are of one size, to within this ratio
_WHOLE = 0.7  # a card this visible has an outline that can be trusted
_UNCOVERED = 0.85


@dataclass(eq=False)
class Group:
    """One physical card. A card that only peeps out has corners but no body."""

    outline: Array
    body: Body | None
    corners: list[Corner] = field(default_factory=list)

    @cached_property
    def width(self) -> float:
        return math.dist(*self.outline[:2].tolist())

    @cached_property
    def centre(self) -> tuple[float, float]:
        x, y = self.outline.sum(axis=0).tolist()
        return x / 4, y / 4

    @property
    def visible(self) -> float:
        return self.body.visible if self.body else 0.0

    @property
    def is_bare_back(self) -> bool:
        """With no index to say otherwise, a fair chance of a back is enough."""
        body = self.body
        return bool(body and not self.corners and (body.is_back or body.chance_of("back") > 0.15))

    def depth(self, point: tuple[float, float]) -> float:
        """How far inside the outline a point lies, in card widths; negative outside."""
        return cv2.pointPolygonTest(self.outline.astype(np.float32), point, True) / self.width


def group(bodies: list[Body], corners: list[Corner]) -> list[Group]:
    points = np.array([(*corner.spot.ends, xy(sum(corner.spot.outline) / 4)) for corner in corners])
    fits = {Group(body.outline, body): _fits(body, points) for body in bodies}
    groups = _without_phantoms(fits)
    taken: set[tuple[int, int]] = set()
    loose = dict(enumerate(corners))
    for misfit, slot, c, g in sorted((*fit, g) for g, card in enumerate(groups) for fit in fits[card]):
        if c in loose and (g, slot) not in taken and not _is_a_neighbours(corners[c], misfit, groups[g]):
            taken.add((g, slot))
            groups[g].corners.append(loose.pop(c))
    whole = [card for card in groups if card.visible > _UNCOVERED and card.corners]
    peeping = [corner for corner in loose.values() if not any(_is_printed_on(card, corner) for card in whole)]
    return _rejoin(groups + [Group(np.array([*map(xy, one.spot.outline)]), None, [one]) for one in peeping])


def _is_printed_on(card: Group, corner: Corner) -> bool:
    """No index shows through a card that lies on top. That is its artwork, or half a row of its own."""
    centre, down = corner.spot.centre, corner.spot.down
    if abs(down) > _SHORTEST_ROW * card.width:
        return any(card.depth(xy(centre + 0.3 * way * down)) > 0.06 for way in (1, 1j, -1, -1j))
    return corner.clarity <= _CLEAR and card.depth(xy(centre)) > 0.06


def _is_a_neighbours(corner: Corner, misfit: float, card: Group) -> bool:
    """In a fan or a heap, one card's index lies just where another's could be.

    Two plain readings that differ are two cards. Only at the two ends of a whole card are they a misreading.
    """
    if corner.clarity < _CLEAR:
        return False
    if not card.corners and card.body:
        return misfit > _SNUG and (card.body.back_showing or card.body.belies(corner.suits))
    rivals = [own for own in card.corners if own.clarity > _CLEAR and not _alike(own, corner)]
    if card.visible > 0.9 and misfit < _SNUG:
        return any(own.spot.facing(corner.spot) > 0 for own in rivals)
    return bool(rivals)


def _fits(body: Body, points: Array) -> list[tuple[float, int, int]]:
    """For each index that could be this card's: how badly it fits, at which corner, and its number.

    `points` holds each index's top and foot, and the finder's guess at the middle of its card.
    """
    if not len(points) or body.chance_of("back") > 0.9:
        return []
    flatten = cv2.getPerspectiveTransform(body.outline.astype(np.float32), CARD)
    fits = []
    for number, ((x, y), (foot_x, foot_y), guess) in enumerate(
        cv2.perspectiveTransform(points, flatten).tolist()
    ):
        upside_down = foot_y < y
        length = math.hypot(foot_x - x, foot_y - y)
        across, down = (x + foot_x) / 2, (y + foot_y) / 2
        inset = min(across, 1 - across), 1.4 - down if upside_down else down
        off_place = min(math.dist(inset, place) for place in index_places(length))
        off_line = abs(foot_x - x) / max(length, 1e-6)
        misfit = off_place + 0.2 * off_line + 0.15 * math.dist(guess, (0.5, 0.7))
        if misfit < _FITS:
            fits.append((misfit, 2 * upside_down + (x > 0.5), number))
    return fits


def index_places(length: float) -> list[tuple[float, float]]:
    """How far from a card's side and from its top the middle of an index lies, all in card widths.

    The suit stands below the rank, or else beside it, in a row that is nearly as wide as the index is long.
    """
    column = 0.03 + 0.22 * length, 0.06 + length / 2
    row = min(0.5, 0.06 + 0.42 * length), 0.06 + 0.2 * length
    return [column] * (length < _LONGEST_COLUMN) + [row] * (length > _SHORTEST_ROW)


def _without_phantoms(fits: dict[Group, list[tuple[float, int, int]]]) -> list[Group]:
    """At the wrong scale, part of a card or a huddle of cards looks like one card of another size."""

    def evidence(card: Group) -> float:
        assert card.body
        return len(fits[card]) + card.visible * (1 - card.body.chance_of("other"))

    kept: list[Group] = []
    for card in sorted(fits, key=evidence, reverse=True):
        if not fits[card] and any(_lies_on_a_table(other, card) for other in fits):
            continue
        sizes = (sorted((card, other), key=lambda group: group.width) for other in kept)
        if not any(
            small.width < _SAME_DECK * large.width and large.depth(small.centre) > 0 for small, large in sizes
        ):
            kept.append(card)
    return kept


def _lies_on_a_table(card: Group, table: Group) -> bool:
    """A pale table is much like a card with no index, but nothing printed on a card is plainly a back."""
    assert card.body
    plain = card.visible > _WHOLE and card.body.chance_of("back") > 0.9
    return plain and card.width < table.width / 2.5 and table.depth(card.centre) > 0


def _rejoin(groups: list[Group]) -> list[Group]:
    """Outlines of covered cards are rough, so corners that read alike get the benefit of the doubt."""
    joined: list[Group] = []
    for new in sorted(groups, key=lambda card: -card.visible):
        twin = next((old for old in joined if _one_card(old, new)), None)
        if twin:
            twin.corners += new.corners
        else:
            joined.append(new)
    # A corner that has joined a card may match one that was turned away before it.
    return _rejoin(joined) if 1 < len(joined) < len(groups) else joined


def _one_card(old: Group, new: Group) -> bool:
    pairs = [(one, other) for one in old.corners for other in new.corners]
    if not any(_alike(*pair) for pair in pairs):
        return False
    apart = math.dist(old.centre, new.centre) / old.width
    depth = min(old.depth(xy(corner.spot.centre)) for corner in new.corners)
    if new.visible > _WHOLE:
        # Side by side, two whole cards have no corner within the other's outline.
        return apart < 0.6 or depth > 0
    crowded = any(abs(one.spot.centre - other.spot.centre) < 0.55 * old.width for one, other in pairs)
    # Nothing shows through an uncovered card, and a copy just beneath it would show an index beside its own.
    if (depth > 0 and old.visible > _UNCOVERED) or (apart < 0.3 and not crowded):
        return True
    if pairs[0][0].is_joker:  # any part of its word may pass for an index
        return apart < 1
    if not all(_share_a_card(*pair) for pair in pairs):
        return False
    if old.visible <= _WHOLE:
        return True
    return depth > (-0.05 if crowded else -0.6)


def _alike(one: Corner, other: Corner) -> bool:
    return bool(one.glyphs @ other.glyphs * (1 if one.is_joker else one.suits @ other.suits) > 0.02)


def _share_a_card(one: Corner, other: Corner) -> bool:
    """Whether two indices lie as two corners of one card do: side by side, or pointing at each other."""
    long, short = sorted((one.spot, other.spot), key=lambda spot: -abs(spot.down))
    offset, facing = (short.centre - long.centre) / long.down, long.facing(short)
    along, across = offset.real, abs(offset.imag)
    width = max(abs(spot.outline[1] - spot.outline[0]) for spot in (long, short)) / abs(long.down)
    # The bounds are wide because a tilted camera skews a card.
    if facing > 0:
        return facing > 0.6 and 0.9 < across < 1.3 * width and abs(along) < across
    return facing < -0.6 and along > -0.5 * across and abs(offset) < 2.2 * width
