"""Referees the measuring films, as they are and as poorer cameras would give them, and marks the rulings."""

import argparse
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from benchmarks.rigs.recorded_players import RecordedPlayers
from kiosk.errors import InputError
from kiosk.recording.rulings import Truth
from kiosk.station.feeds import watched
from kiosk.station.loop import TableLoop
from kiosk.storage.versioned import MOVE_AWAY, load_file
from referee.rules import PRESETS
from referee.text.table_talk import event_of
from referee.text.wording import Wording
from vision.reading.reader import Reader
from vision.sources import Frame, SourceError, recording
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker
from vision.zones import Zone

Event = dict[str, Any]
ALLOWED_DELAY = 0.4
# Every how-manieth frame is kept, and the frame's width.
VARIANTS = {"30 fps": (1, 1280), "15 fps": (2, 1280), "10 fps": (3, 1280), "640x360": (1, 640)}
_MOST_BYTES = 32_000_000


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
    path = film.with_suffix(".json")
    truth: Event = json.loads(path.read_text(encoding="utf-8"))
    if "version" in truth:  # from `wartable play --record`
        load_file(Truth, path, most_bytes=_MOST_BYTES, remedy=MOVE_AWAY)
    return truth


def referee(frames: Iterable[Frame], truth: Event, reader: Reader | None = None) -> list[Event]:
    zones, card_width = [Zone.parse(zone) for zone in truth.get("zones", ())], truth.get("card_width")
    if "version" in truth:
        recorded = Truth.model_validate(truth)
        players = RecordedPlayers(recorded)
        rules, frames, play = players.rules, players.frames(frames), players.play
        reader = reader or Reader(recorded.language, recorded.taught.examples() if recorded.taught else ())
    else:
        rules = replace(PRESETS[truth["rules"]], players=truth.get("players", 2))
        play = partial(map, TableLoop(rules).step)
    snapshots = play(watched(frames, Eye(reader or Reader(), zones, card_width), Tracker(zones)))
    return [event_of(Wording(rules), news) | {"time": s.time} for s in snapshots for news in s.news]


def compare(events: list[Event], truth: list[Event], allowed_delay: float = ALLOWED_DELAY) -> Verdict:
    """A question is right only at a hidden card, and then nothing may be ruled from there on."""
    rulings = [event for event in events if event["event"] in ("war", "trick")]
    questions = [event for event in events if event["event"] == "question"]
    hidden = next((number for number, event in enumerate(truth) if event.get("hidden")), None)
    grabbed = [number for number, event in enumerate(truth, 1) if event.get("grabbed")]
    calls = [
        one
        for one in events
        if one["event"] == "gathering" and one["trick"] in grabbed and one["kind"] != "handed"
    ]
    faults = [
        f"{event['event']} at {event['time']:.1f} s"
        for event in events
        if event["event"] in ("doubt", "blind", "gathering") and event not in calls
    ]
    called = [call["trick"] for call in calls if call["kind"] == "taken"]
    faults += [f"trick {number} was not called once" for number in grabbed if called.count(number) != 1]
    if questions and hidden and truth[hidden - 1]["time"] < questions[0]["time"] < truth[hidden + 1]["time"]:
        truth = truth[:hidden]
    else:
        faults += [f"asked ({event['kind']}) at {event['time']:.1f} s" for event in questions]
    if len(rulings) != len(truth):
        faults.append(f"{len(rulings)} rulings for {len(truth)}")
    delays = []
    for ruling, true in zip(rulings, truth, strict=False):
        delays.append(ruling["time"] - true["time"])
        keys = true.keys() - {"time", "hidden", "grabbed", "cards"}
        names = zip(ruling["cards"], true.get("cards", ()), strict=False)
        # A card that was not read is not misnamed.
        if any(ruling.get(key) != true[key] for key in keys) or any(
            one not in (None, card) for one, card in names
        ):
            faults.append(f"{ruling['cards']} at {ruling['time']:.1f} s, for {_named(true)}")
        elif delays[-1] > allowed_delay and not true.get("hidden"):
            faults.append(f"{_named(true)} was {delays[-1]:.2f} s late")
    return Verdict(faults, len(rulings), max(delays, default=0), bool(questions))


def _named(true: Event) -> object:
    """Players who name a winner do not name the cards."""
    return true.get("cards") or (f"a trick to seat {true['winner']}" if "winner" in true else "a war")


def _mark(film: Path, variants: list[str] | None, *, no_zones: bool) -> None:
    truth = {**truth_of(film), "zones": []} if no_zones else truth_of(film)
    if not {"rules", "events"} <= {*truth}:
        raise InputError("its JSON file has no rules or no events.")
    for name in variants or (VARIANTS if "zones" in truth and "version" not in truth else ["as it is"]):
        frames = poorer(recording(film), *VARIANTS[name]) if name in VARIANTS else recording(film)
        verdict = compare(referee(frames, truth), truth["events"])
        result = "; ".join(verdict.faults[:4]) or ("true, then a question" if verdict.asked else "true")
        print(
            f"{film.stem:22}{name:9}{verdict.ruled:3} rulings, latest {verdict.latest:+.2f} s: {result}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared/games"))
    parser.add_argument("--variant", choices=VARIANTS, action="append")
    parser.add_argument("--no-zones", action="store_true", help="ignore the zones that a film names")
    options = parser.parse_args()
    if not (films := sorted(options.folder.glob("*.mp4"))):
        parser.error(f"{options.folder} has no .mp4 films")
    for film in films:
        try:
            _mark(film, options.variant, no_zones=options.no_zones)
        except (InputError, SourceError, OSError, json.JSONDecodeError) as error:
            print(f"{film.stem:22}cannot be replayed: {error}", flush=True)


if __name__ == "__main__":
    main()
