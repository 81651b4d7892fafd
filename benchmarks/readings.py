"""Stores what the reader says of held-out rendered scenes, for the simulator to draw its sightings from.

A row is the true card, and the costs of each rank, of each suit, and of being no face. A cost is
-10 log10 of the chance. A face in plain view that the reader did not report has costs of zero.
"""

import argparse
import gzip
import json
import math
from pathlib import Path

import cv2

from benchmarks.rendered import sightings_by_card, view_of
from referee.cards import SUITS, Card
from referee.inference.reading import RANKS, Reading
from training.held_out import REPORTED, scene_of
from training.scenes import Scene
from vision.language import Language
from vision.reading.reader import Reader
from vision.tracking.scene import RETRIES
from vision.tracking.tracks import Reads

_DEAREST = 70

Row = tuple[str, list[int], list[int], int]


def cost(chance: float) -> int:
    return round(min(_DEAREST, -10 * math.log10(chance + 1e-30)))


def row_of(card: Card, reading: Reading | None) -> Row:
    if not reading:
        return str(card), [0] * len(RANKS), [0] * len(SUITS), 0
    return str(card), [*map(cost, reading.ranks)], [*map(cost, reading.suits)], cost(reading.other)


def looked_at(reader: Reader, scene: Scene, width: float) -> list[Reading | None]:
    """Each card's reading once the eye has done with it: a doubtful one that lies still is read again."""
    reads: dict[int, Reads] = {}
    doubtful = {number for number, laid in enumerate(scene.cards) if view_of(laid)}
    for zoom in (1, *RETRIES):
        if not doubtful:
            break
        for number, seen in enumerate(sightings_by_card(scene, reader.read(scene.picture, width * zoom))):
            if number in doubtful and seen and seen.reading:
                reads.setdefault(number, Reads()).add(seen)
            if (seen and seen.is_sure) or scene.cards[number].smeared:
                doubtful.discard(number)
    return [reads[number].reading if number in reads else None for number in range(len(scene.cards))]


def sample(scenes: int) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {"plain": [], "covered": [], "moving": []}
    readers = {language: Reader(language) for language in Language}
    for scene, width, language in map(scene_of, range(REPORTED, REPORTED + scenes)):
        for laid, reading in zip(scene.cards, looked_at(readers[language], scene, width), strict=True):
            if (view := view_of(laid)) and laid.printed.card and (reading or view == "plain"):
                rows[view].append(row_of(laid.printed.card, reading))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=5000)
    parser.add_argument("--to", type=Path, default=Path("simulator/readings.json.gz"))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rows = sample(options.scenes)
    text = json.dumps({"version": 1, **rows}, separators=(",", ":"))
    options.to.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(*(f"{len(some)} {view}," for view, some in rows.items()), f"{options.to.stat().st_size} bytes")


if __name__ == "__main__":
    main()
