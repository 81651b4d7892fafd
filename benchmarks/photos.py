"""Reads the labelled photographs of real cards, and prints the score by set."""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Picture
from vision.files.pictures import load_picture
from vision.language import Language
from vision.reading.reader import Reader

ENGLISH, FRENCH, DEGRADED = "English indices", "French sets", "Clear English, degraded"
MIRRORED_ENGLISH, MIRRORED_FRENCH = "English indices, mirrored", "French sets, mirrored"


@dataclass
class Score:
    cards: int = 0
    read: int = 0
    wrong: int = 0
    faults: list[str] = field(default_factory=list)

    def add(self, name: str, truth: list[str], reported: list[str]) -> None:
        missed, extra = Counter(truth) - Counter(reported), Counter(reported) - Counter(truth)
        self.cards += len(truth)
        self.read += len(truth) - missed.total()
        self.wrong += extra.total()
        if missed or extra:
            self.faults.append(f"{name}: missed {list(missed.elements())}, wrong {list(extra.elements())}")


def degrade(picture: Picture, seed: int) -> Picture:
    """Half the size, 45% of the brightness, noise of sigma 3, JPEG quality 70."""
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    noisy = small * 0.45 + np.random.default_rng(seed).normal(0, 3, small.shape)
    packed = cv2.imencode(
        ".jpg", noisy.clip(0, 255).round().astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 70]
    )[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def measure(folder: Path, every: int = 1) -> dict[str, Score]:
    readers = {language: Reader(language) for language in (Language.EN, Language.FR)}
    scores: dict[str, Score] = defaultdict(Score)
    for seed, line in enumerate((folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()[::every]):
        label = json.loads(line)
        picture, _ = load_picture(folder / label["image"])
        english = label["language"] == "en"
        trials = [(picture, [label["image"].split("/")[0], ENGLISH if english else FRENCH])]
        trials.append((cv2.flip(picture, 1), [MIRRORED_ENGLISH if english else MIRRORED_FRENCH]))
        if english and label["tier"] == "clear":
            trials.append((degrade(picture, seed), [DEGRADED]))
        for trial, names in trials:
            reported = [str(seen.card) for seen in readers[label["language"]].read(trial) if seen.card]
            for name in names:
                scores[name].add(label["image"], label["cards"], reported)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared/photos"))
    parser.add_argument("--faults", action="store_true", help="also list each miss and misread")
    options = parser.parse_args()
    scores = measure(options.folder)
    totals = [ENGLISH, FRENCH, DEGRADED, MIRRORED_ENGLISH, MIRRORED_FRENCH]
    print(f"{'set':32}{'cards':>6}{'read':>6}{'':>8}{'wrong':>6}")
    for name in sorted(scores.keys() - totals) + totals:
        score = scores[name]
        share = f"{score.read / score.cards:.1%}" if score.cards else ""
        print(f"{name:32}{score.cards:6}{score.read:6}{share:>8}{score.wrong:6}")
        if options.faults and name in totals:
            print(*(f"    {fault}" for fault in score.faults), sep="\n")


if __name__ == "__main__":
    main()
