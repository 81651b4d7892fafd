"""Renders the simulator's bank of hands and forearms, as height maps, from the rigged body in `anny`."""

import math
from pathlib import Path

import cv2
import numpy as np
import torch

from simulator.limbs import BANK, ELBOW, GRIP, GRIPS, SPRITE, VARIANTS
from training.chance import Chance
from vision.arrays import Array

# Degrees. The bend of the first finger's joints and of the other fingers', and the roll of the forearm.
_BENDS = {
    "flat": ((-15, 5), (-15, 5), (-20, 20)),
    "loose": ((0, 30), (5, 40), (-25, 55)),
    "pinch": ((15, 45), (5, 70), (-10, 80)),
    "point": ((-15, 10), (50, 85), (-15, 50)),
    "fist": ((45, 80), (50, 85), (-20, 80)),
    "cup": ((5, 45), (10, 50), (70, 170)),
}
_STEPS = 16  # points along each side of a triangle


def render_bank(path: Path = BANK) -> None:
    import anny  # half a gigabyte, which nothing else needs

    body, chance = anny.Anny(skinning_method="lbs").float(), Chance(0)
    bones = {name.removesuffix(".R"): at for at, name in enumerate(body.bone_labels) if name.endswith(".R")}
    below_elbow = (body.vertex_bone_indices >= bones["lowerarm01"]) & (
        body.vertex_bone_indices <= bones["finger5-3"]
    )
    on_arm = ((body.vertex_bone_weights * below_elbow).sum(1) > 0.6).numpy()
    triangles = body.faces.numpy()[on_arm[body.faces.numpy()].all(axis=1)]
    rows = []
    for grip in GRIPS:
        row = []
        for _ in range(VARIANTS):
            turns = torch.eye(4).repeat(1, len(body.bone_labels), 1, 1)
            for bone, degrees in _joints(chance, grip).items():
                turns[0, bones[bone], :3, :3] = torch.from_numpy(cv2.Rodrigues(np.radians(degrees))[0])
            build = {name: chance.uniform(0.1, 0.9) for name in body.phenotype_labels}
            with torch.no_grad():
                posed = body(turns, build)
            joints = {name: posed["bone_poses"][0, at, :3, 3].numpy() for name, at in bones.items()}
            points = _from_above(chance, grip, posed["vertices"][0].numpy(), joints)
            row.append(_heights(points[triangles]))
        rows.append(np.vstack(row))
    cv2.imwrite(str(path), np.hstack(rows), [cv2.IMWRITE_PNG_COMPRESSION, 9])


def _joints(chance: Chance, grip: str) -> dict[str, tuple[float, float, float]]:
    first, others = (chance.uniform(*bends) for bends in _BENDS[grip][:2])
    spread = chance.uniform(-3 if grip in ("flat", "loose") else 5, 13)
    joints = {"wrist": (chance.uniform(-25, 25), 0.0, chance.uniform(-25, 25))}
    for finger in range(2, 6):
        bend = first + (others - first) * (min(1, finger - 2) if grip == "point" else (finger - 2) / 3)
        for joint, share in enumerate((0.9, 1.15, 0.7), 1):
            sideways = spread * (3.3 - finger) * (joint == 1)
            joints[f"finger{finger}-{joint}"] = (bend * share + chance.gauss(0, 5), 0, sideways)
    tucked = chance.uniform(-5, 35) if grip in ("flat", "loose", "cup") else chance.uniform(10, 45)
    for joint in (1, 2, 3):
        joints[f"finger1-{joint}"] = (tucked * chance.uniform(0.3, 1), 0, chance.gauss(0, 12) * (joint == 1))
    return joints


def _from_above(chance: Chance, grip: str, points: Array, joints: dict[str, Array]) -> Array:
    """In a sprite's pixels, with the fingertips at its grip and the elbow at its elbow."""
    ends = {n: 2 * joints[f"finger{n}-3"] - joints[f"finger{n}-2"] for n in (1, 2, 3)}
    tip = (
        ends[2] if grip == "point" else (ends[1] + ends[2]) / 2 if grip == "pinch" else sum(ends.values()) / 3
    )
    along = joints["lowerarm01"] - tip
    length = float(np.linalg.norm(along))
    along /= length
    up = np.cross(along, joints["finger5-1"] - joints["finger2-1"])
    up /= np.linalg.norm(up)
    roll = cv2.Rodrigues(-along * math.radians(chance.uniform(*_BENDS[grip][2])))[0]
    axes = np.array([along, roll @ np.cross(along, up), roll @ up])
    placed: Array = (points - tip) @ axes.T * (ELBOW - GRIP).real / length + (GRIP.real, GRIP.imag, 0)
    return placed


def _heights(triangles: Array) -> Array:
    """Two levels to a pixel of height. Zero is no arm."""
    shares = np.array([(a, b, _STEPS - a - b) for a in range(_STEPS + 1) for b in range(_STEPS + 1 - a)])
    x, y, z = (shares / _STEPS @ triangles).reshape(-1, 3).T
    heights = np.zeros(SPRITE[::-1])
    cells = y.round().clip(0, SPRITE[1] - 1).astype(int), x.round().clip(0, SPRITE[0] - 1).astype(int)
    np.maximum.at(heights, cells, (128 + 2 * z).clip(1, 255))
    return cv2.medianBlur(heights.round().astype(np.uint8), 3)
