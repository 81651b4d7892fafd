"""Arms over a table, as the arm network sees them: now, a moment before, and on average of late."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulator.limbs import GRIPS, Grip, Joints, Lamp, Limb, bent
from simulator.paint import Picture, rotation
from simulator.props import SKINS, card_corners, lay_card, lay_hand
from training.cards import Printed, random_back, random_card
from training.chance import Chance
from training.clutter import household, table
from training.lens import photograph
from training.material import Material
from vision.arrays import Array
from vision.tracking import thumbnail
from vision.tracking.thumbnail import ARM, BACK, CELL, FACE, SURFACES

WIDTH, HEIGHT = 256, 192  # twice a thumbnail's pixels
NEAR_A_TIP = thumbnail.CHANNELS  # a further label: how much each cell counts for its hand
_STEP = 2 * CELL
_CELLS = (np.arange(WIDTH // _STEP) + 1j * np.arange(HEIGHT // _STEP)[:, None]) * _STEP + (_STEP - 1) / 2 * (
    1 + 1j
)
_ABSENT = complex(-9 * WIDTH, 0)


@dataclass(frozen=True)
class _Card:
    printed: Printed
    at: complex
    angle: float
    moved: complex = 0j
    """Since the moment before."""
    lying: bool = True
    scale: float = 1.0
    narrowed: float = 1.0
    usual: bool = True


@dataclass(frozen=True)
class _Arm:
    limb: Limb | None
    """None is drawn flat, as in a cartoon."""
    joints: Joints
    grip: Grip
    shoulder: complex
    moved: complex
    cards: list[_Card]


class ArmScenes:
    def __init__(self, chance: Chance, material: Material) -> None:
        self._chance, self._material = chance, material
        self._limbs = [Limb(str(chance.random()), Lamp.of(chance), 1) for _ in range(70)]
        self._faces = [random_card(chance, material, 110) for _ in range(90)]
        self._backs = [random_back(chance, material, 110) for _ in range(40)]
        self._width = 1.0

    def sample(self) -> tuple[Picture, Array]:
        """The three pictures in seven layers, and the labels of the first."""
        chance = self._chance
        self._width = width = chance.spread(20, 50) if chance.odds(0.65) else chance.spread(13, 100)
        bare = table(chance, self._material, WIDTH, width)[:HEIGHT]
        household(chance, bare, width)
        back = chance.choice(self._backs)
        cards = [card for _ in range(chance.randint(0, round(200 / width))) for card in self._heap(back)]
        arms: list[_Arm] = []
        for _ in range(chance.choice((0, 1, 1, 1, 2, 2, 2, 2, 3))):
            arms += self._person(back, cards, arms)
        owners, still = np.zeros((HEIGHT, WIDTH), np.uint8), bare.copy()
        self._paint(still, [card for card in cards if card.usual and not card.moved], [], owners)
        now, before, usual = still.copy(), still.copy(), still.copy()
        cards = [card for card in cards if card.moved or not card.usual]
        shutter = chance.choice((0, chance.uniform(0, 0.2), chance.uniform(0, 0.4)))
        self._paint(now, cards, arms, owners, shutter)
        self._paint(before, cards, arms, None, shutter, ago=1)
        gone = self._heap(back) + self._heap(back) if chance.odds(0.5) else []
        self._paint(before, gone * chance.odds(0.15), [], None)
        self._paint(usual, gone, [], None)
        for then, weight in (
            (still, chance.random() ** 2),
            (before, chance.uniform(0, 0.25)),
            (now, chance.random() ** 4),
        ):
            usual = cv2.addWeighted(usual, 1 - weight, then, weight, 0)
        for arm in arms:  # one that rests has become a part of the average
            then = usual.copy()
            self._paint(then, [], [arm], None, 0.5, ago=chance.uniform(-5, 5))
            weight = chance.uniform(0, 0.3) if abs(arm.moved) > 0.1 * width else chance.uniform(0.3, 1)
            usual = cv2.addWeighted(usual, 1 - weight, then, weight, 0)
        before = now.copy() if chance.odds(0.03) else before
        if chance.odds(0.1):  # the bars of a narrow video, or the edge of what is lit
            bar = chance.randint(10, 70)
            for picture in (now, before, usual, owners):
                picture[:, :bar] = 0
        return self._filmed(now, before, usual), _labels(owners, arms, width)

    def _heap(self, back: Printed) -> list[_Card]:
        chance, at, angle = self._chance, self._anywhere(), self._chance.uniform(0, math.tau)
        step = self._near(0, chance.choice((0.1, 0.4, 1.2)))
        cards = [
            _Card(
                self._side(back),
                self._near(at + step * n, 0.1),
                angle + chance.gauss(0, 0.2),
                usual=chance.odds(0.7),
            )
            for n in range(chance.choice((1, 1, 1, 1, 2, 3, 5)))
        ]
        if chance.odds(0.12):  # it was thrown, and slides or has just stopped
            moved = chance.choice((self._near(0, 1.5), _ABSENT))
            cards[-1] = replace(cards[-1], moved=moved, lying=moved == _ABSENT or chance.odds(0.3))
        return sorted(cards, key=lambda card: bool(card.moved) or not card.usual)

    def _person(self, back: Printed, cards: list[_Card], others: list[_Arm]) -> Iterator[_Arm]:
        chance, width = self._chance, self._width
        limb = chance.choice(self._limbs) if chance.odds(0.93) else None
        length = width * chance.uniform(3.8, 7.2)
        outwards = cmath.rect(1, chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.35))
        edge = min(WIDTH / (abs(outwards.real) + 1e-6), HEIGHT / (abs(outwards.imag) + 1e-6)) / 2
        chest = complex(WIDTH, HEIGHT) / 2 + outwards * (edge + length * chance.uniform(0.15, 1.1))
        for left in chance.sample((True, False), chance.choice((1, 1, 2))):
            shoulder = chest + 1j * outwards * length * chance.uniform(0, 0.4) * (1 if left else -1)
            aims = [self._anywhere(), self._near(complex(WIDTH, HEIGHT) / 2 + outwards * (edge - width), 1.5)]
            aims += [self._near(one.at, 0.4) for one in chance.sample(cards, min(2, len(cards)))]
            aims += [self._near(one.joints.grip, 1.2) for one in others[-1:]]
            tip = chance.choice(aims)
            way = (shoulder - tip) / abs(shoulder - tip)
            speed = chance.choice(
                (0, chance.uniform(0, 0.15), chance.uniform(0, 0.8), chance.uniform(0, 2.2))
            )
            moved = way * cmath.rect(speed * width, chance.choice((0, math.pi)) + chance.gauss(0, 0.5))
            held = self._held(back, tip, way, moved)
            grip = chance.choice(("pinch", "loose", *GRIPS) if held else GRIPS)
            joints = bent(tip, shoulder, length, chance.choice((0, chance.uniform(-0.1, 0.6))), left)
            yield _Arm(limb, joints, grip, shoulder, moved, held)

    def _held(self, back: Printed, tip: complex, way: complex, moved: complex) -> list[_Card]:
        chance, luck = self._chance, self._chance.random()
        at = self._near(tip - way * self._width * chance.uniform(-0.5, 0.6), 0.15)
        card = _Card(self._side(back), at, chance.uniform(0, math.tau), moved, lying=False)
        if luck < 0.4:
            return []
        if luck < 0.58 or (luck < 0.8 and abs(moved) < 0.1 * self._width):  # its fingers are on a card
            return [replace(card, moved=chance.choice((0, moved * (abs(moved) < self._width))), lying=True)]
        if luck < 0.8:  # dragged
            return [
                replace(card, at=self._near(at, 0.25 * n), angle=card.angle + n / 4)
                for n in range(chance.randint(1, 3))
            ]
        card = replace(
            card, scale=chance.uniform(1.05, 1.5), narrowed=chance.choice((1, chance.uniform(0.15, 1)))
        )
        if luck < 0.92:
            return [card]
        turns = [cmath.phase(-way) + chance.uniform(0.15, 0.3) * (n - 2) for n in range(chance.randint(2, 7))]
        faces = chance.choices(self._faces, k=len(turns)) if chance.odds(0.7) else [back] * len(turns)
        return [
            _Card(
                face,
                tip + cmath.rect(0.5 * self._width, turn),
                turn + math.pi / 2,
                moved,
                False,
                card.scale**0.5,
            )
            for face, turn in zip(faces, turns, strict=True)
        ]

    def _paint(
        self,
        picture: Picture,
        cards: list[_Card],
        arms: list[_Arm],
        owners: Picture | None,
        shutter: float = 0.0,
        ago: float = 0.0,
    ) -> None:
        """In `owners`, a card is its surface plus 8 if it lies still, and the arms count from 16."""
        for card in cards:
            self._lay(picture, card, owners, shutter, ago)
        for number, arm in enumerate(arms, 16):
            shift, on_top = -arm.moved * ago, arm.grip == "cup" and not any(card.lying for card in arm.cards)
            joints = arm.joints._replace(grip=arm.joints.grip + shift, elbow=arm.joints.elbow + shift)
            if arm.limb:
                arm.limb.cast_shadow(picture, joints, arm.grip, self._width * (0.1 + number % 3 / 2))
            for card in () if on_top else arm.cards:
                self._lay(picture, card, owners, shutter, ago)
            if arm.limb:
                covered = arm.limb.paint(picture, joints, arm.grip, abs(arm.moved) * shutter) > 127
            else:
                free, tip = (
                    np.ones(picture.shape[:2], np.uint8),
                    np.array([joints.grip.real, joints.grip.imag]),
                )
                size, skin = (
                    abs(joints.elbow - joints.grip) / 3.8,
                    SKINS[round(abs(arm.shoulder)) % len(SKINS)],
                )
                lay_hand(picture, tip, cmath.phase(arm.shoulder - joints.grip), size, skin, free)
                covered = free == 0
            if owners is not None:
                owners[covered] = number
            for card in arm.cards if on_top else ():
                self._lay(picture, card, owners, shutter, ago)

    def _lay(self, picture: Picture, card: _Card, owners: Picture | None, shutter: float, ago: float) -> None:
        at, width = card.at - card.moved * ago, self._width * card.scale
        if not (-width < at.real < WIDTH + width and -width < at.imag < HEIGHT + width):
            return
        face = cv2.resize(
            card.printed.picture, (round(width), round(1.4 * width)), interpolation=cv2.INTER_AREA
        )
        if (smear := round(abs(card.moved) * shutter * (not card.lying))) > 1:
            face = cv2.blur(face, (smear, 1 + smear // 2))
        corners = card_corners(0, 0, width, 0) * (card.narrowed, 1) @ rotation(card.angle) + (
            at.real,
            at.imag,
        )
        if card.scale > 1:
            lay_card(
                picture,
                face // 8,
                corners + (card.scale - 1) * width * np.sin([card.angle, 9 * card.scale]),
                opacity=0.3,
            )
        surface = BACK if card.printed.kind == "back" else FACE
        lay_card(picture, face, corners, 0.3, owners, surface + 8 * card.lying)

    def _filmed(self, now: Picture, before: Picture, usual: Picture) -> Picture:
        chance, seed = self._chance, self._chance.getrandbits(32)
        pictures = []
        for age, picture in enumerate((now, before, usual)):
            if age and chance.odds(0.3):  # the camera shook
                shift = np.column_stack([np.eye(2), chance.arrays.normal(0, 0.5 * age, 2)])
                picture = cv2.warpAffine(picture, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
            small = photograph(Chance(seed), cv2.pyrDown(picture), 25, grainy=False)
            light = chance.arrays.normal(
                1, chance.choice((0, 0.02, 0.08)) * age, (2, 3, 1)
            ) * chance.arrays.normal(1, 0.01 * age, 3)
            grain = chance.arrays.normal(0, 0.4 + seed % 5 / 2, small.shape) * (age < 2)
            pictures.append(
                (small * cv2.resize(light, small.shape[1::-1]) + grain).clip(0, 255).astype(np.uint8)
            )
        return np.dstack([pictures[0], cv2.cvtColor(pictures[1], cv2.COLOR_BGR2GRAY), pictures[2]])

    def _side(self, back: Printed) -> Printed:
        return back if self._chance.odds(0.3) else self._chance.choice(self._faces)

    def _anywhere(self) -> complex:
        return complex(self._chance.uniform(0, WIDTH), self._chance.uniform(0, HEIGHT))

    def _near(self, point: complex, widths: float) -> complex:
        return point + cmath.rect(
            self._chance.uniform(0, widths) * self._width, self._chance.uniform(0, math.tau)
        )


def _labels(owners: Picture, arms: list[_Arm], width: float) -> Array:
    def share(mask: Array) -> Array:
        return cv2.resize(mask.astype(np.float32), _CELLS.shape[::-1], interpolation=cv2.INTER_AREA)

    labels = np.zeros((*_CELLS.shape, NEAR_A_TIP + 1), np.float32)
    surfaces = np.where(owners >= 16, ARM, owners % 8)
    for surface in SURFACES:
        labels[..., surface] = share(surfaces == surface)
    labels[..., thumbnail.LYING] = share(owners // 8 == 1) / (labels[..., FACE] + labels[..., BACK] + 1e-6)
    ways, offsets, strongest = np.zeros_like(_CELLS), np.zeros_like(_CELLS), np.zeros(_CELLS.shape)
    for number, arm in enumerate(arms, 16):
        covered, offset = share(owners == number), arm.joints.grip - _CELLS
        heat = np.exp(-((np.abs(offset) / (_STEP + 0.15 * width)) ** 2)) * (
            covered.sum() * _STEP**2 > 0.2 * width**2
        )
        mine = 3 * heat + covered > strongest
        strongest[mine], ways[mine], offsets[mine] = (
            (3 * heat + covered)[mine],
            (arm.shoulder - _CELLS)[mine],
            offset[mine],
        )
        labels[mine, NEAR_A_TIP] = heat[mine]
        labels[mine, thumbnail.HOLDING] = any(not card.lying for card in arm.cards)
        labels[..., thumbnail.TIP] = np.maximum(labels[..., thumbnail.TIP], heat)
    for first, vectors in (
        (thumbnail.TIP_X, offsets / _STEP),
        (thumbnail.WAY_X, ways / (np.abs(ways) + 1e-6)),
    ):
        labels[..., first], labels[..., first + 1] = vectors.real, vectors.imag
    return labels
