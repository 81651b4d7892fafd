"""Real hands: the cards that `wartable track` says were laid, and the arms against model-made masks."""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from kiosk.tracing.trace import Event, Trace, trace
from vision.reading.reader import Reader
from vision.sources import recording
from vision.tracking.thumbnail import ARM

_SECONDS, _SHARE = 0.5, 0.08  # by which a time and a place may be off


def mark(events: list[Event], truth: list[dict[str, Any]]) -> Counter[str]:
    """Only cards laid face up are listed in the truth."""
    left, marks = (
        [one for one in events if one.event == "laid" and one.card != "back"],
        Counter(lays=len(truth)),
    )
    for true in truth:
        near = [
            one
            for one in left
            if abs(one.time - true["time"]) <= _SECONDS
            and math.dist((one.x, one.y), (true["x"], true["y"])) <= _SHARE
        ]
        if found := min(
            near, key=lambda one: (one.card != true["card"], abs(one.time - true["time"])), default=None
        ):
            left.remove(found)
            named = (
                "named"
                if found.card == true["card"]
                else "unread"
                if found.card in (None, true["card"][:-1])
                else "misnamed"
            )
            marks.update(["found", named, "right edge" if found.edge == true["from"] else "wrong edge"])
    return marks + Counter(false=len(left))


def overlaps(found: Trace, masks: Path) -> Iterator[float]:
    """Intersection over union with each mask, which is a picture named for its time in seconds."""
    for file in sorted(masks.glob("*.png")):
        look, size, _ = found.at(float(file.stem) + 1e-3)
        assert look.surfaces and look.warp is not None
        cells, side = look.surfaces
        ours = (
            cv2.warpAffine(
                cv2.resize((cells == ARM).astype(np.float32), None, fx=side, fy=side), look.warp, size
            )
            > 0.5
        )
        theirs = np.asarray(cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)) > 127
        yield int((ours & theirs).sum()) / max(1, int((ours | theirs).sum()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared/real"))
    parser.add_argument(
        "--masks", type=Path, help="a folder of masks for each clip, such as MASKS/gin/2.20.png"
    )
    options, total = parser.parse_args(), Counter[str]()
    for clip in sorted(options.folder.rglob("*.mp4")):
        found, truth = trace(recording(clip), Reader()), clip.with_suffix(".json")
        result = (
            " ".join(f"{one.card}/{one.edge}" for one in found.events if one.event == "laid")
            or "nothing laid"
        )
        if truth.exists():
            total += (marks := mark(found.events, json.loads(truth.read_text(encoding="utf-8"))["laid"]))
            result += f": {dict(marks)}"
        if options.masks and (shares := list(overlaps(found, options.masks / clip.stem))):
            result += f"; arms overlap {np.mean(shares):.2f} in {len(shares)} frames"
        print(f"{clip.stem:12}{result}")
    print(f"{'all':12}{dict(total)}")


if __name__ == "__main__":
    main()
