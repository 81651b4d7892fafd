"""For each network: how a batch is drawn from the samples, and how its answer is marked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from training.arm_scenes import NEAR_A_TIP
from training.networks import Arms, Compass, Finder, body_network, index_network
from training.samples import CARD_WEIGHT, INDEX_WEIGHT, MARGIN, NO_LABEL, POSE_WEIGHT
from vision.arrays import Array
from vision.reading import tensors
from vision.tracking import bearings, thumbnail

Random = np.random.Generator
_MIRRORED = 0.5
_SHARPNESS = 15  # of a true bearing, which is then spread over about 15 degrees each way


@dataclass(frozen=True)
class Lesson:
    network: Callable[[], nn.Module]
    vary: Callable[[Random, Array, Array], tuple[Array, Array]]
    mark: Callable[[Any, Tensor], dict[str, Tensor]]
    outputs: tuple[str, ...]
    batch: int
    steps: int


def _recolour(random: Random, picture: Array) -> Array:
    colourful = random.uniform(0.8, 1.15)
    gains = np.exp(random.normal(-0.03, 0.1) + random.normal(0, 0.04, (3, 1)))
    return cv2.transform(picture, (np.eye(3) * colourful + (1 - colourful) / 3) * gains)


def _vary_scene(random: Random, picture: Array, labels: Array) -> tuple[Array, Array]:
    labels = labels.astype(np.float32)
    if random.random() < _MIRRORED:
        picture, labels = cv2.flip(picture, 1), labels[:, ::-1]
        for vector in (tensors.INDEX_OFFSET, tensors.INDEX_DIRECTION, tensors.CARD_OFFSET):
            labels[..., vector.start] *= -1
        labels[..., tensors.CARD_SHAPE] *= (1, -1, 1, 1, -1)
    for _ in range(random.integers(4)):
        picture, labels = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE), np.rot90(labels, -1)
        for vector in (tensors.INDEX_OFFSET, tensors.INDEX_DIRECTION, tensors.CARD_OFFSET):
            labels[..., vector] = labels[..., vector][..., ::-1] * (-1, 1)
        labels[..., tensors.CARD_SHAPE][..., :2] *= -1
    return _recolour(random, picture), labels


def _vary_arms(random: Random, pictures: Array, labels: Array) -> tuple[Array, Array]:
    labels = labels.astype(np.float32)
    for axis in (0, 1):
        if random.random() < _MIRRORED:
            pictures, labels = cv2.flip(pictures, axis), np.flip(labels, axis)
            labels[..., [thumbnail.TIP_Y - axis, thumbnail.WAY_Y - axis]] *= -1
    # Under a coloured lamp skin is any colour.
    mix = np.eye(3) + random.normal(0, random.choice((0.02, 0.06, 0.2)), (3, 3))
    mix = mix[::-1] if random.random() < 0.08 else mix
    blue, green, red, before, *usual = cv2.split(pictures)
    now, average = (cv2.transform(cv2.merge(parts), mix) for parts in ([blue, green, red], usual))
    then, grey = (cv2.cvtColor(one, cv2.COLOR_BGR2GRAY) for one in (cv2.merge([blue, green, red]), now))
    before = cv2.subtract(cv2.add(before, cv2.subtract(grey, then)), cv2.subtract(then, grey))
    return thumbnail.layers(now, before, average), labels


def _jiggle(
    random: Random, crop: Array, size: tuple[int, int], shift: float, turn: float
) -> tuple[Array, Array]:
    """Misplace a crop as the finder would. Also gives the warp from the true crop to the new one."""
    doubt = random.choice((0.3, 0.7, 1, 1, 1.7))
    angle, zoom, squeeze = random.normal(0, doubt, 3) * (turn, 0.85 * turn, 0.05)
    cos, sin = np.cos(angle), np.sin(angle)
    linear = np.exp(zoom) * np.array([[cos, -sin], [sin, cos]]) * (np.exp(squeeze), 1)
    middle = (np.array(size) - 1) / 2
    warp = np.column_stack([linear, middle - linear @ middle + random.normal(0, shift * doubt, 2)])
    stored = np.column_stack([linear, warp @ (-MARGIN, -MARGIN, 1)])
    return _recolour(random, cv2.warpAffine(crop, stored, size, borderMode=cv2.BORDER_REPLICATE)), warp


def _vary_index(random: Random, crop: Array, labels: Array) -> tuple[Array, Array]:
    crop = cv2.flip(crop, 1) if random.random() < _MIRRORED else crop
    crop, warp = _jiggle(random, crop, tensors.INDEX_SIZE, 1.8, 0.12)
    middle = (np.array(tensors.INDEX_SIZE) - 1) / 2
    pose = (warp @ (*middle, 1) - middle) / tensors.INDEX_PIXELS, warp[:, 1] - (0, 1)
    return crop, np.concatenate([labels, *pose])


def _vary_body(random: Random, crop: Array, labels: Array) -> tuple[Array, Array]:
    corners = labels[3:].reshape(4, 2)
    outlined = corners.any()
    if random.random() < 0.5:
        crop, corners = cv2.flip(crop, -1), np.array(tensors.BODY_SIZE) - 1 - np.roll(corners, 2, axis=0)
    if random.random() < _MIRRORED:
        crop, corners = cv2.flip(crop, 1), corners[[1, 0, 3, 2]] * (-1, 1) + (tensors.BODY_SIZE[0] - 1, 0)
    crop, warp = _jiggle(random, crop, tensors.BODY_SIZE, 1.8, 0.07)
    error = (corners @ warp[:, :2].T + warp[:, 2] - tensors.BODY_CORNERS) / tensors.BODY_SIZE[0]
    return crop, np.concatenate([labels[:3], [outlined], error.ravel()])


def _miss(answer: Tensor, truth: Tensor, weight: Tensor, beta: float = 0.05) -> Tensor:
    return (smooth_l1_loss(answer, truth, reduction="none", beta=beta).sum(-1) * weight).sum() / (
        weight.sum() + 1
    )


def _choice(logits: Tensor, truth: Tensor) -> Tensor:
    labelled = (truth != NO_LABEL).sum().clamp(min=1)
    return cross_entropy(logits, truth.long(), ignore_index=NO_LABEL, reduction="sum") / labelled


def _mark_finder(cells: Tensor, labels: Tensor) -> dict[str, Tensor]:
    cells = cells.permute(0, 2, 3, 1)
    here = labels[..., tensors.IS_INDEX]
    weight = labels[..., INDEX_WEIGHT] * (1 + here)
    found = binary_cross_entropy_with_logits(cells[..., tensors.IS_INDEX], here, weight, reduction="sum")
    pose = slice(tensors.INDEX_OFFSET.start, tensors.INDEX_LOG_LENGTH + 1)
    card = slice(tensors.CARD_OFFSET.start, tensors.CARD_SHAPE.stop)
    pose_scale, card_scale = torch.tensor([1, 1, 1, 1, 1.5]), torch.tensor([2, 2, 1, 1, 2, 2, 1])
    return {
        "index": found / (here.sum() + 10),
        "pose": _miss(
            cells[..., pose] * pose_scale, labels[..., pose] * pose_scale, labels[..., POSE_WEIGHT]
        ),
        "surface": 2
        * cross_entropy(
            cells[..., tensors.SURFACE].flatten(0, 2), labels[..., tensors.SURFACE].flatten(0, 2)
        ),
        "card": 0.6
        * _miss(cells[..., card] * card_scale, labels[..., card] * card_scale, labels[..., CARD_WEIGHT]),
    }


def _mark_arms(cells: Tensor, labels: Tensor) -> dict[str, Tensor]:
    def whether(channel: int, weight: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(
            cells[..., channel], labels[..., channel], weight, reduction="sum"
        )

    cells, surfaces = cells.permute(0, 2, 3, 1), len(thumbnail.SURFACES)
    near, on_cards = labels[..., NEAR_A_TIP], labels[..., thumbnail.FACE] + labels[..., thumbnail.BACK]
    tip, way = slice(thumbnail.TIP_X, thumbnail.WAY_X), slice(thumbnail.WAY_X, thumbnail.CHANNELS)
    return {
        "surface": 3
        * cross_entropy(cells[..., :surfaces].flatten(0, 2), labels[..., :surfaces].flatten(0, 2)),
        "lying": whether(thumbnail.LYING, on_cards) / (on_cards.sum() + 1),
        "tip": 0.5 * whether(thumbnail.TIP, torch.ones_like(near)) / (near.sum() + 10),
        "holding": 0.4 * whether(thumbnail.HOLDING, near) / (near.sum() + 1),
        "offset": 0.2 * _miss(cells[..., tip], labels[..., tip], near**2, 0.3),
        "way": 1.2 * _miss(cells[..., way], labels[..., way], near + 0.15 * labels[..., thumbnail.ARM], 0.2),
    }


def _mark_index(answer: tuple[Tensor, ...], labels: Tensor) -> dict[str, Tensor]:
    glyph, suit, pose = answer
    return {
        "glyph": _choice(glyph, labels[:, 0]),
        "suit": _choice(suit, labels[:, 1]),
        "pose": _miss(pose, labels[:, 3:], labels[:, 2], 0.02),
    }


def _mark_body(answer: tuple[Tensor, ...], labels: Tensor) -> dict[str, Tensor]:
    kind, body, suit, corners = answer
    return {
        "kind": _choice(kind, labels[:, 0]),
        "body": 0.5 * _choice(body, labels[:, 1]),
        "suit": 0.5 * _choice(suit, labels[:, 2]),
        "corners": 1.5 * _miss(corners, labels[:, 4:], labels[:, 3], 0.02),
    }


def _vary_bearing(random: Random, patch: Array, way: Array) -> tuple[Array, Array]:
    """Mirrored and turned. The way is x and y, of length 1."""
    across, down, turned = (random.random(3) < _MIRRORED).tolist()
    x, y = -1 if across else 1, -1 if down else 1
    patch, way = patch[::y, ::x], way * (x, y)
    return (patch.swapaxes(0, 1), way[::-1]) if turned else (patch, way)


def _mark_bearing(logits: Tensor, ways: Tensor) -> dict[str, Tensor]:
    points = torch.arange(bearings.POINTS) * 2 * torch.pi / bearings.POINTS
    wanted = (_SHARPNESS * ways @ torch.stack([points.cos(), points.sin()])).softmax(1)
    return {"bearing": cross_entropy(logits, wanted)}


LESSONS = {
    "arms": Lesson(Arms, _vary_arms, _mark_arms, ("cells",), 24, 24_000),
    "finder": Lesson(Finder, _vary_scene, _mark_finder, ("cells",), 16, 20_000),
    "index": Lesson(index_network, _vary_index, _mark_index, ("glyph", "suit", "pose"), 128, 30_000),
    "body": Lesson(body_network, _vary_body, _mark_body, ("kind", "body", "suit", "corners"), 96, 14_000),
    "bearings": Lesson(Compass, _vary_bearing, _mark_bearing, ("bearings",), 128, 10_000),
}
