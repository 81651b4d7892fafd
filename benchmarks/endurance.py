"""Memory over hours of drawn play, through the real reader, tracker, referee, journal and replay."""

import argparse
from multiprocessing import get_context

import cv2

from rigs.endurance import play

_READINGS = 12


def _without_replay(minutes: float, every: float) -> float:
    cv2.setNumThreads(1)
    return next(play(minutes, 1, every, replay=False))[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=180)
    parser.add_argument("--every", type=float, default=0.2, help="seconds between frames")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    with get_context("spawn").Pool(1) as pool:
        baseline = pool.apply(_without_replay, (options.minutes / _READINGS, options.every))
    print(f"{options.minutes / _READINGS:5.0f} min with no replay {baseline:5.1f} MB", flush=True)
    for minutes, tricks, megabytes in play(options.minutes, _READINGS, options.every):
        print(
            f"{minutes:5.0f} min {tricks:5} tricks {megabytes:7.1f} MB  {megabytes / baseline:.3f} of that",
            flush=True,
        )


if __name__ == "__main__":
    main()
