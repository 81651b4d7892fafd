"""Games of simulated children, put before the real tracker and referee while a bystander marks them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple
from zlib import crc32

from benchmarks.rigs.bystander import Bystander, Marks
from benchmarks.rigs.looks import Looks, filmed, glimpsed, zones_of
from kiosk.station.loop import Observed, TableLoop
from referee.cards import Card
from referee.formats.settings import with_settings
from referee.rules import PRESETS, Rules
from simulator.arms import Arms
from simulator.camera import STEADY, Camera
from simulator.children import Children
from simulator.glimpses import MEASURED, Glimpser, ReaderErrors
from simulator.habits import EVERYDAY, WORKING, Habits, family
from simulator.motion import Piece
from simulator.open_tables import open_table, rearranged
from vision.reading.reader import Reader
from vision.tracking.tracker import Tracker

TABLES = {name: rules for name, rules in PRESETS.items() if rules.needs_version == 1} | {
    "three-seats": Rules(players=3, face_down=3, fighters="tied"),
    "four-seats": Rules(players=4, face_down=3, out_of_cards="last-card"),
}


SUMS = {name: rules for name, rules in PRESETS.items() if rules.cards_each == 2 and rules.needs_version == 2}
"""The maths games that the scorer was fitted on. Each has two cards a seat."""

_GRAVEST_FIRST = (
    "wrong",
    "mismarked",
    "missed",
    "false",
    "spoiled",
    "needless",
    "doubt",
    "misnamed",
    "unread",
)


class Game(NamedTuple):
    """All that `referee` needs. Its looks can be gone through once."""

    children: Children
    looks: Looks
    steady_errors: Mapping[Piece, Card | None]
    name: str


def table_for(seed: int) -> tuple[str, Rules]:
    name = list(TABLES)[seed % len(TABLES)]
    return f"{name}, seed {seed}", TABLES[name]


def referee(
    children: Children,
    looks: Looks,
    steady_errors: Mapping[Piece, Card | None],
    name: str,
    answers: bool = True,
) -> Marks:
    loop, tracker = TableLoop(children.rules, owls_deal=children.owls_deck), Tracker(zones_of(children))
    loop.quizzing = answers
    bystander = Bystander(loop, steady_errors, name)
    for scene, look in looks:
        bystander.attend(scene)
        snapshot = loop.step(Observed(look.time, tracker.observe(look)))
        if snapshot.news:
            bystander.mark(snapshot)
    bystander.leave([game.winner for game in children.match.games])
    return bystander.marks


def glimpsed_game(
    seed: int,
    habits: Habits = EVERYDAY,
    errors: ReaderErrors = MEASURED,
    every: float = 0.1,
    rules: Rules | None = None,
    zones: bool = False,
) -> Game:
    name, agreed = (f"seed {seed}", rules) if rules else table_for(seed)
    children, camera, style = set_up(agreed, seed, habits, zones)
    glimpser, arms = Glimpser(seed, errors, children.seating.mirrored), Arms(children.seating, seed, errors)
    looks = glimpsed(children, glimpser, every, arms, camera)
    return Game(children, looks, glimpser.steady_errors, f"{name} ({style})")


def filmed_game(
    seed: int,
    habits: Habits = EVERYDAY,
    every: float = 0.1,
    minutes: float = 2.5,
    zones: bool = False,
    rules: Rules | None = None,
    kept: Path | None = None,
) -> Game:
    """A short timed game, so that many designs get their turn. Its looks may be `kept` in a folder."""
    from benchmarks.rigs.untrained import untrained_film  # only this level needs the training material

    name, rules = (f"seed {seed}", rules) if rules else table_for(seed)
    children, camera, style = set_up(replace(rules, minutes=minutes), seed, habits, zones)
    film = untrained_film(children.seating, seed, camera, 1280)
    file = kept and kept / f"{seed}-{crc32(repr((children.rules, habits, every, zones)).encode()):08x}.gz"
    return Game(children, filmed(children, film, Reader(), every, file), {}, f"{name} ({style})")


def from_sightings(
    seed: int,
    habits: Habits = EVERYDAY,
    errors: ReaderErrors = MEASURED,
    every: float = 0.1,
    rules: Rules | None = None,
    zones: bool = False,
) -> Marks:
    return referee(*glimpsed_game(seed, habits, errors, every, rules, zones))


def from_frames(
    seed: int,
    habits: Habits = EVERYDAY,
    every: float = 0.1,
    minutes: float = 2.5,
    zones: bool = False,
    kept: Path | None = None,
) -> Marks:
    return referee(*filmed_game(seed, habits, every, minutes, zones, kept=kept))


def sums(
    seed: int,
    filmed: bool,
    settings: Sequence[str] = (),
    answers: bool = True,
    zones: bool = False,
    kept: Path | None = None,
    presets: Sequence[str] = tuple(SUMS),
) -> Marks:
    """Each of the presets in turn. The children work a flip out before they take it."""
    rules = with_settings(PRESETS[presets[seed % len(presets)]], settings)
    if filmed:
        return referee(*filmed_game(seed, WORKING, rules=rules, zones=zones, kept=kept), answers=answers)
    return referee(*glimpsed_game(seed, WORKING, rules=rules, zones=zones), answers=answers)


def set_up(rules: Rules, seed: int, habits: Habits, zones: bool) -> tuple[Children, Camera, str]:
    habits = family(seed, habits) if habits.varied else habits
    if zones:
        return Children(rules, seed, habits), STEADY, "zones"
    seating, camera = open_table(rules.players, seed), Camera.of(seed)
    seating = rearranged(seating, seed) if habits.varied else seating
    style = [seating.name, seating.landing, *["mirrored"] * seating.mirrored, *camera.style]
    return Children(rules, seed, habits, seating), camera, ", ".join(style)


def report_calls(marks: Marks) -> Iterator[str]:
    counts = marks.counts
    for fault, label in (("wrong-taker", "taken and kept"), ("handed-back", "taken, handed over")):
        called = ", ".join(f"{counts[f'called {when} {fault}']} {when}" for when in ("at once", "late"))
        yield f"{label:<20}{counts[f'tricks {fault}']}, called {called}"
    yield f"hand-overs          {counts['handed seen']} seen, {counts['false hand-over']} imagined"
    yield f"false calls         {counts['false call']} in {counts['tricks honest']} honest tricks"


def report(marks: Marks) -> Iterator[str]:
    counts = marks.counts

    def kinds(prefix: str) -> dict[str, int]:
        return {key.split()[1]: many for key, many in sorted(counts.items()) if key.startswith(f"{prefix} ")}

    def listed(found: dict[str, int]) -> str:
        rate = f", 1 in {counts['flips'] // sum(found.values())} flips" if found else ""
        return f"{sum(found.values())}{rate} {found or ''}"

    def gravity(blot: str) -> int:
        return _GRAVEST_FIRST.index(blot.split(" s: ")[1].split()[0])

    asked = sum(kinds("needless").values()) + sum(kinds("unread").values())
    rate = f", 1 in {(counts['flips'] - counts['misplays']) // asked} flips" if asked else ""
    yield from sorted(marks.blots, key=gravity)[:20]
    yield f"games               {counts['games']}"
    yield f"flips               {counts['flips']}"
    yield f"wrong rulings       {counts['wrong']}"
    yield f"wrong by a misread  {counts['spoiled']}"
    yield f"missed in silence   {counts['missed']}"
    yield f"misnamed            {counts['misnamed']}"
    yield f"questions           {asked}{rate} with no misplay"
    yield f"  needless          {listed(kinds('needless'))}"
    yield f"  on unread cards   {listed(kinds('unread'))}"
    yield f"after a misplay     {listed(kinds('fair'))}"
    yield f"ledger's doubts     {listed(kinds('doubt'))}"
    yield (
        f"after {counts['shuffles']} shuffles: ".ljust(20) + f"{counts['shuffle doubt']} doubts, "
        f"{counts['shuffle count']} counts asked for, {counts['shuffle recount']} counts made"
    )
    yield "gatherer            " + ", ".join(
        f"{counts[f'gathered {way}']} {way}" for way in ("right", "wrong", "absent")
    )
    yield from report_calls(marks)
    if answers := sum(kinds("answers").values()) + counts["mismarked"]:
        unmarked = counts["answers unmarked"]
        yield f"right answers       {answers}, {counts['mismarked']} marked wrong, {unmarked} left unmarked"
        yield f"guesses checked     {counts['guesses']}"
    if marks.delays.total() > 1:
        cuts = quantiles(marks.delays.elements(), n=100)
        slow = f"9 in 10 within {cuts[89]:.0f} ms, 99 in 100 within {cuts[98]:.0f} ms"
        yield f"ruling delay        median {cuts[49]:.0f} ms, {slow}"
    for mishap, many in kinds("mishap").items():
        yield f"{mishap:<20}{many}, of which the ledger caught {counts[f'caught {mishap}']}"
