"""Referees a measuring film, and compares the rulings with its true ones."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

from kiosk.station.feeds import watched
from kiosk.station.loop import TableLoop
from referee.rules import PRESETS
from referee.text.table_talk import event_of
from referee.text.wording import Wording
from vision.reading.reader import Reader
from vision.sources import Frame
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker
from vision.zones import Zone

Event = dict[str, Any]
ALLOWED_DELAY = 0.4
# Every how-manieth frame is kept, and the frame's width.
VARIANTS = {"30 fps": (1, 1280), "15 fps": (2, 1280), "10 fps": (3, 1280), "640x360": (1, 640)}


@dataclass(frozen=True)
class Verdict:
    faults: list[str]
    ruled: int
    latest: float
    asked: bool


def poorer(frames: Iterable[Frame], every: int, width: int) -> Iterator[Frame]:
    for number, frame in enumerate(frames):
        if number % every == 0 and frame.picture is not None:
            scale = width / frame.picture.shape[1]
            yield Frame(
                frame.time, cv2.resize(frame.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            )


def truth_of(film: Path) -> Event:
    truth: Event = json.loads(film.with_suffix(".json").read_text(encoding="utf-8"))
    return truth


def referee(frames: Iterable[Frame], truth: Event, reader: Reader | None = None) -> list[Event]:
    rules = replace(PRESETS[truth["rules"]], players=truth.get("players", 2))
    zones = [Zone.parse(zone) for zone in truth.get("zones", ())]
    loop = TableLoop(rules)
    snapshots = map(loop.step, watched(frames, Eye(reader or Reader(), zones), Tracker(zones)))
    return [event_of(Wording(rules), news) | {"time": s.time} for s in snapshots for news in s.news]


def compare(events: list[Event], truth: list[Event], allowed_delay: float = ALLOWED_DELAY) -> Verdict:
    """A question is right only at a hidden card, and then nothing may be ruled from there on."""
    rulings = [event for event in events if event["event"] in ("war", "trick")]
    questions = [event for event in events if event["event"] == "question"]
    hidden = next((number for number, event in enumerate(truth) if event.get("hidden")), None)
    faults = [
        f"{event['event']} at {event['time']:.1f} s"
        for event in events
        if event["event"] in ("doubt", "blind", "gathering")
    ]
    if questions and hidden and truth[hidden - 1]["time"] < questions[0]["time"] < truth[hidden + 1]["time"]:
        truth = truth[:hidden]
    else:
        faults += [f"asked ({event['kind']}) at {event['time']:.1f} s" for event in questions]
    if len(rulings) != len(truth):
        faults.append(f"{len(rulings)} rulings for {len(truth)}")
    delays = []
    for ruling, true in zip(rulings, truth, strict=False):
        delays.append(ruling["time"] - true["time"])
        if any(ruling.get(key) != value for key, value in true.items() if key not in ("time", "hidden")):
            faults.append(f"{ruling['cards']} at {ruling['time']:.1f} s, for {true['cards']}")
        elif delays[-1] > allowed_delay and not true.get("hidden"):
            faults.append(f"{true['cards']} was {delays[-1]:.2f} s late")
    return Verdict(faults, len(rulings), max(delays, default=0), bool(questions))
