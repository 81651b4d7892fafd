"""What light and a cheap camera do to a scene."""

import cv2
import numpy as np

from simulator.paint import Picture, fill, oval, rotation
from training.chance import Chance

_COARSE = 32


def photograph(chance: Chance, scene: Picture, card_width: float, *, grainy: bool = True) -> Picture:
    size = scene.shape[1], scene.shape[0]
    exposure = chance.spread(0.22, 0.7) if chance.odds(0.3) else chance.uniform(0.7, 1.2)
    warmth = chance.gauss(0, 0.13)
    tint = np.exp(np.array([-warmth, 0, warmth]) + chance.arrays.normal(0, 0.04, 3))
    light = cv2.resize(chance.arrays.normal(1, chance.spread(0.02, 0.2), (3, 3)), (_COARSE, _COARSE))
    if chance.odds(0.25):
        light = light * (1 - _patch(chance, 0.3, 1.2) * chance.uniform(0.2, 0.6))
    gain = np.clip(light[..., None] * tint * exposure * 128, 0, 255).astype(np.uint8)
    picture = cv2.multiply(scene, cv2.resize(gain, size), scale=1 / 128)
    if chance.odds(0.22):
        glare = cv2.blur(_patch(chance, 0.05, 0.3), (5, 5)) * chance.uniform(0.3, 0.92) * 255
        sheen = cv2.cvtColor(cv2.resize(glare.astype(np.uint8), size), cv2.COLOR_GRAY2BGR)
        picture = cv2.add(picture, cv2.multiply(255 - picture, sheen, scale=1 / 255))
    colourful = chance.uniform(0.55, 1.25)
    picture = cv2.transform(picture, np.eye(3) * colourful + (1 - colourful) / 3)
    haze, gamma = chance.choice((0, 0, chance.uniform(0, 0.3) * exposure)), chance.spread(0.75, 1.35)
    curve = (haze + (1 - haze) * np.linspace(0, 1, 256) ** gamma) * 255
    picture = _blurred(chance, cv2.LUT(picture, curve.astype(np.uint8)), card_width)
    if exposure > 0.7 and chance.odds(0.15):  # burnt out after the blur, which thins the print
        picture = cv2.convertScaleAbs(picture, alpha=chance.uniform(1.1, 1.5))
    if not grainy:
        return picture
    grain = chance.arrays.integers(-100, 101, picture.shape, np.int8)
    picture = cv2.addWeighted(picture, 1, grain, chance.spread(0.6, 7) / 58, 0, dtype=cv2.CV_8U)
    return through_jpeg(picture, chance.randint(45, 95)) if chance.odds(0.8) else picture


def through_jpeg(picture: Picture, quality: int) -> Picture:
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _patch(chance: Chance, smallest: float, largest: float) -> Picture:
    mask = np.zeros((_COARSE, _COARSE), np.uint8)
    shape = oval(0, 0, chance.spread(smallest, largest), chance.spread(smallest, largest))
    fill(mask, (shape @ rotation(chance.uniform(0, 3)) + chance.arrays.random(2)) * _COARSE, (255, 255, 255))
    return mask / 255


def _blurred(chance: Chance, picture: Picture, card_width: float) -> Picture:
    unit = (card_width / 100) ** 0.8
    if chance.odds(0.7):
        picture = cv2.GaussianBlur(picture, (0, 0), chance.spread(0.35, 1.25) * unit)
    if chance.odds(0.12):
        picture = smear(chance, picture, chance.uniform(2, 4.5) * unit)
    if chance.odds(0.3):
        amount = chance.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 0), -amount, 0)
    return picture


def smear(chance: Chance, picture: Picture, length: float) -> Picture:
    side = int(length) | 1
    kernel = np.zeros((side + 2, side + 2), np.float32)
    line = np.linspace(-0.5, 0.5, 4 * side)[:, None] * (length, 0) @ rotation(chance.uniform(0, np.pi))
    np.add.at(kernel, tuple(np.round(line + side // 2 + 1).astype(int).T), 1 / len(line))
    return cv2.filter2D(picture, -1, kernel)
