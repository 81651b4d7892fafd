"""Renders scenes once, and cuts each into samples for the three networks."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.cards import ACE, SUITS
from simulator.paint import rotation
from simulator.props import card_corners
from training.arm_scenes import ArmScenes
from training.chance import Chance
from training.material import load_material
from training.scenes import Laid, Scene, random_scene
from vision.arrays import Array, Picture
from vision.reading import tensors
from vision.reading.tensors import BODIES, CELL, GLYPHS, KINDS

SCENES_A_SHARD = 1000
FINDER_SIDE = 160
MARGIN = 8  # spare pixels round a stored crop, so that training can jiggle it
NO_LABEL = -100
# After the finder's own channels: how much each cell counts in each part of the loss.
INDEX_WEIGHT, POSE_WEIGHT, CARD_WEIGHT = range(tensors.FINDER_CHANNELS, tensors.FINDER_CHANNELS + 3)

_Sample = tuple[Picture, list[float]]


def render_shard(path: Path, seed: int, scenes: int = SCENES_A_SHARD) -> None:
    cv2.setNumThreads(1)
    chance, material = Chance(seed), load_material()
    parts: dict[str, list[Array]] = defaultdict(list)
    for _ in range(scenes):
        # A few cards are far too large or small, so that the finder can tell a wrong scale.
        seen = chance.choices(
            (chance.spread(35, 66), chance.spread(66, 140), chance.spread(22, 35)), (90, 7, 3)
        )[0]
        width = max(seen, chance.spread(52, 150) * min(1, seen / 35))
        scene = random_scene(chance, material, round(FINDER_SIDE * width / seen), width)
        parts["finder"].append(tensors.reduce(scene.picture, FINDER_SIDE / len(scene.picture)))
        parts["finder_labels"].append(finder_labels(scene).astype(np.float16))
        _add_crops(chance, scene, width, parts)
    save(path, parts)


def render_close_ups(path: Path, seed: int, scenes: int = SCENES_A_SHARD) -> None:
    """Extra samples for the networks that read crops."""
    cv2.setNumThreads(1)
    chance, material = Chance(seed), load_material()
    parts: dict[str, list[Array]] = defaultdict(list)
    for _ in range(scenes):
        width = chance.spread(60, 190)
        scene = random_scene(chance, material, round(1.9 * width), width, close_up=True)
        _add_crops(chance, scene, width, parts)
    save(path, parts)


def render_arms(path: Path, seed: int, scenes: int = SCENES_A_SHARD) -> None:
    cv2.setNumThreads(1)
    maker = ArmScenes(Chance(seed), load_material())
    pictures, labels = zip(*(maker.sample() for _ in range(scenes)), strict=True)
    save(path, {"arms": list(pictures), "arms_labels": [one.astype(np.float16) for one in labels]})


def _add_crops(chance: Chance, scene: Scene, width: float, parts: dict[str, list[Array]]) -> None:
    for name, cut in (("index", _indices), ("body", _bodies)):
        for crop, labels in cut(chance, scene, width):
            parts[name].append(crop)
            parts[f"{name}_labels"].append(np.array(labels, np.float32))


def save(path: Path, parts: dict[str, list[Array]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **{name: np.stack(rows) for name, rows in parts.items()})
    draft.replace(path)


def finder_labels(scene: Scene) -> Array:
    cells, scale = FINDER_SIDE // CELL, FINDER_SIDE / len(scene.picture)
    centres = np.stack(np.meshgrid(range(cells), range(cells)), -1) * CELL + (CELL - 1) / 2
    owners = cv2.resize(scene.owners, (cells, cells), interpolation=cv2.INTER_NEAREST_EXACT)
    labels = np.zeros((cells, cells, CARD_WEIGHT + 1), np.float32)
    labels[..., INDEX_WEIGHT] = 1
    nearest = np.full((cells, cells), 9.0)
    for number, card in enumerate(scene.cards, 1):
        if card.printed.indices is None or card.smeared:
            labels[owners == number, INDEX_WEIGHT] = 0
    for number, card in enumerate(scene.cards, 1):
        for index in card.indices:
            if index.visible < 0.45 or card.smeared:
                continue
            offset = (index.centre + 0.5) * scale - 0.5 - centres
            distance, length = np.hypot(*offset.transpose(2, 0, 1)), np.hypot(*index.down)
            mine = distance < nearest
            nearest[mine] = distance[mine]
            core = mine & (distance < 6) & (index.visible > 0.8)
            owners[core] = number
            labels[mine, tensors.IS_INDEX] = labels[mine, INDEX_WEIGHT] = core[mine]
            labels[mine, POSE_WEIGHT] = np.where(core[mine], 1, 0.3)
            labels[mine, tensors.INDEX_OFFSET] = offset[mine] / CELL
            labels[mine, tensors.INDEX_DIRECTION] = index.down / length
            labels[mine, tensors.INDEX_LOG_LENGTH] = np.log(length * scale / tensors.INDEX_LENGTH)
    surface = np.zeros((cells, cells), int)
    for number, card in enumerate(scene.cards, 1):
        if card.printed.kind != "other":
            mine, outline = owners == number, (card.outline + 0.5) * scale - 0.5
            surface[mine] = 2 if card.printed.kind == "back" else 1
            labels[mine, tensors.CARD_OFFSET] = (outline.mean(axis=0) - centres[mine]) / tensors.REACH
            labels[mine, tensors.CARD_SHAPE] = tensors.shape_of(outline)
            labels[mine, CARD_WEIGHT] = 1 + 3 * labels[mine, tensors.IS_INDEX]
    labels[..., tensors.SURFACE] = np.eye(3)[surface]
    return labels


def _stored(picture: Picture, warp: Array, size: tuple[int, int]) -> Picture:
    wider = np.column_stack([warp[:, :2], warp @ (-MARGIN, -MARGIN, 1)])
    return tensors.cut(picture, wider, (size[0] + 2 * MARGIN, size[1] + 2 * MARGIN))


def _suit(card: Laid) -> int:
    printed = card.printed.card
    return SUITS.index(printed.suit) if printed and printed.suit else NO_LABEL


def _indices(chance: Chance, scene: Scene, width: float) -> Iterator[_Sample]:
    """Labels: glyph, suit, and whether the crop is centred on an index."""

    def crop(centre: Array, down: Array) -> Picture:
        return _stored(scene.picture, tensors.index_warp(centre, down), tensors.INDEX_SIZE)

    every = [index for card in scene.cards for index in card.indices]
    for card in scene.cards:
        for index in chance.sample(card.indices, len(card.indices))[:3]:
            # One that is partly covered keeps its label, to teach that what looks like a 3 may be an 8.
            if index.visible >= 0.7 and not card.smeared:
                yield crop(index.centre, index.down), [GLYPHS.index(card.printed.glyph), _suit(card), 1]
            elif 0.3 < index.visible < 0.7 or (card.smeared and index.visible > 0.85):
                yield crop(index.centre, index.down), [GLYPHS.index("nothing"), NO_LABEL, 0]
    for _ in range(2):
        centre, down = _decoy(chance, scene, width)
        unlabelled = any(
            card.printed.indices is None and np.hypot(*(card.outline.mean(axis=0) - centre)) < width
            for card in scene.cards
        )
        near = any(
            np.hypot(*(i.centre - centre)) < np.hypot(*i.down) * 0.45
            and i.down @ down > 0
            and i.down @ i.down < 3 * down @ down
            for i in every
        )
        if not (near or unlabelled) and centre.min() > 0 and centre.max() < len(scene.picture):
            yield crop(centre, down), [GLYPHS.index("nothing"), NO_LABEL, 0]


def _decoy(chance: Chance, scene: Scene, width: float) -> tuple[Array, Array]:
    """A place that the finder might mistake for an index."""
    length = width * (chance.spread(0.2, 0.55) if chance.odds(0.88) else chance.spread(0.55, 1.1))
    if not scene.cards or chance.odds(0.25):
        return chance.arrays.random(2) * len(scene.picture), (0, length) @ rotation(chance.uniform(0, 7))
    card = max(chance.choices(scene.cards, k=2), key=lambda card: card.printed.kind == "other")
    if card.indices and chance.odds(0.35):
        index = chance.choice(card.indices)
        shift = chance.choice((0, chance.uniform(-0.7, 0.7)))
        return index.centre + index.down * shift, index.down @ rotation(
            chance.choice((2, 2, 2, 1, 3)) * np.pi / 2
        )
    corner, beside, _, below = np.roll(card.outline, chance.choice((0, 2)), axis=0)
    x, y = (
        (chance.uniform(0.08, 0.22), chance.uniform(0.1, 0.25))
        if chance.odds(0.4)
        else chance.arrays.random(2)
    )
    down = (below - corner) / np.hypot(*(below - corner)) * length
    turn = chance.choice((0, 0, np.pi, chance.uniform(0, 7)))
    return corner + (beside - corner) * x + (below - corner) * y, down @ rotation(turn)


def _bodies(chance: Chance, scene: Scene, width: float) -> Iterator[_Sample]:
    """Labels: kind, body, suit, then the four corners in the crop, or zeros."""
    for card in scene.cards:
        if card.visible > 0.55 or (card.visible > 0.25 and chance.odds(0.4)):
            warp = tensors.body_warp(card.outline)
            corners = (card.outline - warp[:, 2]) @ np.linalg.inv(warp[:, :2]).T
            body = NO_LABEL
            if card.printed.kind == "face" and card.printed.card:
                rank = card.printed.card.rank
                body = BODIES.index("A" if rank == ACE else "court" if rank > 10 else str(rank))
            labels = [KINDS.index(card.printed.kind), body, _suit(card), *corners.ravel()]
            yield _stored(scene.picture, warp, tensors.BODY_SIZE), labels
    x, y = chance.arrays.uniform(0.25, 0.75, 2) * len(scene.picture)
    outline = card_corners(x, y, width * chance.spread(0.4, 1.3), chance.uniform(0, 7))
    if chance.odds(0.4) and all(
        np.hypot(*(c.outline.mean(axis=0) - (x, y))) > 0.6 * width for c in scene.cards
    ):
        labels = [KINDS.index("other"), NO_LABEL, NO_LABEL, *[0.0] * 8]
        yield _stored(scene.picture, tensors.body_warp(outline), tensors.BODY_SIZE), labels
