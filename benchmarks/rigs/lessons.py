"""The games that the scorer is fitted on: every kind of table, family, camera and mistake."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from benchmarks.rigs.bystander import Bystander, Marks
from benchmarks.rigs.games import SUMS, TABLES, set_up
from benchmarks.rigs.looks import filmed, glimpsed, glimpsed_at, zones_of
from benchmarks.rigs.truth import Truth
from benchmarks.rigs.tutor import Tally, Tutor
from kiosk.station.loop import Observed, TableLoop
from referee.games.showdown import PlayError
from referee.inference.seats import Seats
from referee.rules import Rules
from simulator.arms import Arms
from simulator.camera import Camera
from simulator.children import Children
from simulator.glimpses import FLAWLESS, MEASURED, Glimpser, ReaderErrors
from simulator.habits import EVERYDAY, GRABBY, MISPLAYS, Habits, family
from simulator.open_tables import open_table, rearranged
from simulator.other_games import OtherGame
from training.choices import Choices
from vision.happenings import Happenings
from vision.reading.reader import Reader
from vision.tracking.tracker import Tracker
from vision.tracking.weights import Weights

_ASTRAY = 6  # faults, after which a game is unlike any that people would go on with


Kind = Literal["any", "brief", "dealt"]
"""Any game; a few flips with no arm in view; or a few that a dealer spreads over the table."""


class Learned(NamedTuple):
    choices: dict[str, Choices]
    tally: Tally
    marks: Marks


def play(
    seed: int,
    weights: Mapping[str, Weights],
    films: Path | None = None,
    is_filmed: bool = False,
    kind: Kind = "any",
) -> Learned:
    """A filmed game's looks are kept in the folder `films`."""
    chance, luck = Random(f"lesson {seed}"), Random(f"sight {seed}")
    children, camera, style, sudden, zones = _table(seed, chance, luck, is_filmed, kind)
    rules = children.rules
    every = chance.choice((0.1, 0.1, 0.1, 2 / 15, 2 / 15, 2 / 15, 0.12, chance.uniform(0.1, 0.25)))
    if is_filmed:
        from benchmarks.rigs.untrained import untrained_film  # only this level needs the training material

        film = untrained_film(children.seating, seed, camera, chance.choice((640, 800, 960, 960, 1280)))
        looks = filmed(children, film, Reader(), every, films and films / f"{seed}.gz", not sudden, zones)
        to_pixels = film.to_pixels
    else:
        errors, to_pixels = _errors(chance, sudden), partial(glimpsed_at, camera)
        glimpser, arms = (
            Glimpser(seed, errors, children.seating.mirrored),
            Arms(children.seating, seed, errors),
        )
        looks = glimpsed(children, glimpser, every, arms, camera, not sudden or luck.random() < 0.5)
    truth = Truth(to_pixels)
    tutor = Tutor(weights, truth, seed)
    loop, tracker = (
        TableLoop(rules, owls_deal=children.owls_deck, scorer=tutor),
        Tracker(zones_of(children) * zones, tutor),
    )
    loop.quizzing, happenings = chance.random() < 0.3, Happenings(tutor)
    bystander = Bystander(loop, {}, f"seed {seed} ({style})", chance.choice((0.5, 1, 1, 2, 5)))
    forgetful, flips = (
        chance.choice((0, 0, 0.05, 0.3)) * (0.3 if children.seating.landing == "anywhere" else 1),
        0,
    )
    for scene, look in looks:
        truth.see(scene, look)
        # A game has only one first flip, which is too few to learn from.
        if loop.table.game.flips > flips and loop.inference.table_is_clear:
            flips = loop.table.game.flips
            loop.inference.seats = Seats(tutor) if chance.random() < forgetful else loop.inference.seats
        with suppress(PlayError):  # a count that the table's game does not allow
            bystander.attend(scene)
        happenings.hear(look.time, observations := tracker.observe(look))
        truth.settle()
        bystander.mark(loop.step(Observed(look.time, observations)))
        marks = bystander.marks
        if len(marks.blots) > _ASTRAY or marks.counts["wrong"] or marks.counts["missed"]:
            break
    for _ in looks if is_filmed else ():  # a film is kept only when it is whole
        pass
    if is_filmed and not (zones or sudden) and seed % 3 == 0:  # or War would outweigh all other games
        happenings.in_order()
    return Learned(dict(tutor.choices), tutor.tally, bystander.marks)


def watch(seed: int, weights: Mapping[str, Weights], films: Path | None = None) -> Learned:
    """A film of some other game, which only the tracker learns from."""
    from benchmarks.rigs.untrained import untrained_film

    chance, game = Random(f"lesson {seed}"), OtherGame(seed)
    film = untrained_film(game.seating, seed, Camera.of(seed), chance.choice((480, 640, 960, 960)))
    tutor = Tutor(weights, truth := Truth(film.to_pixels), seed)
    tracker, happenings = Tracker((), tutor), Happenings(tutor)
    for scene, look in filmed(
        game, film, Reader(), chance.choice((0.1, 0.12)), films and films / f"{seed}.gz"
    ):
        truth.see(scene, look)
        happenings.hear(look.time, tracker.observe(look))
        truth.settle()
    happenings.in_order()
    return Learned(dict(tutor.choices), tutor.tally, Marks())


def _table(
    seed: int, chance: Random, luck: Random, is_filmed: bool, kind: Kind
) -> tuple[Children, Camera, str, bool, bool]:
    """Also whether cards seem to come and go by themselves, with no arm seen, and whether it has zones."""
    sudden = luck.random() < (1 if kind == "brief" else 0.06 if is_filmed else 0.75)
    rules, in_places = _rules(chance), chance.random() < (0.5 if sudden else 0.12 if is_filmed else 0.3)
    if kind == "brief":
        rules, in_places = _briefly(chance), in_places and luck.random() < 0.7
    habits, zones = (
        _habits(chance, rules, 1 if is_filmed or sudden else 3),
        in_places and luck.random() < 0.55,
    )
    if kind == "dealt":
        habits = replace(family(seed), spreading=0.8, staggered=0.7, one_gatherer=0, face_up_piles=0.2)
        seating = open_table(2, seed, chance.choice(("dealer", "dealer", "left-right")), "own")
        children = Children(Rules(minutes=0.35), seed, habits, rearranged(seating, seed))
        return children, Camera.of(seed), kind, False, False
    if not is_filmed:  # far more slips than there are, or there would be none to learn from
        habits = replace(habits, racing=0.5, unnoticed=0.6, faults={**habits.faults, "face-up": 0.08})
    children, camera, style = set_up(rules, seed, _tidier(habits, luck) if sudden else habits, in_places)
    if sudden and children.seating.landing == "anywhere":  # nobody could tell whose card is whose
        children = Children(rules, seed, _tidier(habits, luck), children.seating._replace(landing="own"))
    return children, camera, style, sudden, zones


def _rules(chance: Random) -> Rules:
    luck, minutes = chance.random(), chance.choice((0.3, 0.3, 0.5, 0.8, 1.5, 3))
    if luck < 0.18:
        return replace(
            chance.choice([*SUMS.values()]), minutes=minutes, opponent="owl" if luck < 0.02 else "people"
        )
    if luck < 0.25:  # so few cards that they soon come back, and a player may run out
        return Rules(
            deck=32,
            face_down=chance.choice((1, 3)),
            minutes=1 + 2 * minutes,
            out_of_cards=chance.choice(("lose", "last-card")),
        )
    if luck < 0.45:
        return Rules(face_down=chance.choice((1, 3)), minutes=minutes)
    return replace(chance.choice([*TABLES.values()]), minutes=minutes)


def _briefly(chance: Random) -> Rules:
    kinds = (
        chance.choice([*SUMS.values()]),
        chance.choice([*TABLES.values()]),
        Rules(deck=32),
        TABLES["casino"],
    )
    return replace(chance.choice(kinds), minutes=0.3)


def _habits(chance: Random, rules: Rules, greed: float) -> Habits:
    often = chance.choice((0, 0, 0, 1, 1, 8))
    faults = {fault: often * rate for fault, rate in MISPLAYS.items() if fault != "out-of-view"}
    varied, is_grabby = chance.random() < 0.8, chance.random() < 0.2
    return replace(
        EVERYDAY,
        varied=varied,
        faults=faults | {fault: greed * rate for fault, rate in GRABBY.faults.items() if is_grabby},
        one_gatherer=GRABBY.one_gatherer,
        thinking=chance.choice((0, 2, 2)) if rules.cards_each > 1 else chance.choice((0, 0, 0, 0, 0.5, 2)),
        staggered=chance.choice((0.1, 0.3, 0.8)),
        piling=chance.choice((0.02, 0.05, 0.05, 0.5)),
        same_spot=chance.choice((0.1, 0.4, 0.9)),
        nudged=chance.choice((0.05, 0.1, 0.4)),
    )


def _tidier(habits: Habits, chance: Random) -> Habits:
    """With no hands to go by, a trick that stops on its way passes for a flip, so that is made rare."""
    calm = replace(
        habits,
        varied=False,
        pace=chance.uniform(0.3, 1.3),
        thinking=habits.thinking or chance.choice((0, 0.5, 2)),
    )
    return replace(calm, dawdling=0.02, flashes=0.1) if chance.random() < 0.7 else calm


def _errors(chance: Random, sudden: bool) -> ReaderErrors:
    """Some readers are much poorer than the real one, and some much better."""
    errors = FLAWLESS if chance.random() < (0.8 if sudden else 0.35) else MEASURED
    if errors is FLAWLESS or chance.random() < 0.25:
        errors = replace(
            errors, unreadable=chance.choice((0.01, 0.05, 0.15)), misread=1e-4, unreadable_joker=0.1
        )
    errors = replace(errors, missed_face=chance.choice((0, 0, 0.002, 0.03)))
    return replace(
        errors, missed_hand=1 if sudden else chance.choice((errors.missed_hand, errors.missed_hand, 0.3))
    )
