"""The games that the scorer is fitted on: every kind of table, family, camera and mistake."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from benchmarks.rigs.bystander import Bystander, Marks
from benchmarks.rigs.games import SUMS, TABLES, set_up
from benchmarks.rigs.looks import Looks, filmed, glimpsed, glimpsed_at, zones_of
from benchmarks.rigs.truth import Truth
from benchmarks.rigs.tutor import Onlooker, Tally, Tutor
from kiosk.station.loop import Observed, TableLoop
from referee.games.showdown import PlayError
from referee.inference.observations import Observation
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
from vision.arrays import Array
from vision.happenings import Happenings
from vision.reading.networks import Network
from vision.reading.reader import Reader
from vision.tracking.bearings import Bearings
from vision.tracking.tracker import Tracker
from vision.tracking.weights import Weights
from vision.zones import Zone

_ASTRAY = 6  # faults, after which a game is unlike any that people would go on with


Kind = Literal["any", "brief", "dealt", "other"]
"""Any game of War; a few flips with no arm in view; a few that a dealer spreads out; or another card game."""


class Learned(NamedTuple):
    choices: dict[str, Choices]
    tally: Tally
    marks: Marks


class _Game(NamedTuple):
    players: Children | OtherGame
    looks: Looks
    truth: Truth
    zones: tuple[Zone, ...] = ()
    style: str = ""
    is_sudden: bool = False


def play(
    seed: int,
    weights: Mapping[str, Weights],
    films: Path | None = None,
    is_filmed: bool = False,
    kind: Kind = "any",
    network: Path | None = None,
) -> Learned:
    """A filmed game's looks are kept in the folder `films`, and its bearings come from the `network`."""
    chance = Random(f"lesson {seed}")
    children, looks, truth, zones, style, sudden = _game(seed, chance, films, is_filmed, kind)
    assert isinstance(children, Children)
    tutor = Tutor(weights, truth, seed)
    loop = TableLoop(children.rules, owls_deal=children.owls_deck, scorer=tutor)
    tracker = Tracker(zones, tutor, Bearings(Network(network) if network else None))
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


def watch(
    seed: int, weights: Mapping[str, Weights], films: Path | None = None, network: Path | None = None
) -> Learned:
    """A film of some other game, which only the tracker learns from."""
    game = _game(seed, Random(f"lesson {seed}"), films, True, "other")
    tutor = Tutor(weights, game.truth, seed)
    happenings = Happenings(tutor)
    for time, observations in _tracked(game, tutor, Bearings(Network(network) if network else None)):
        happenings.hear(time, observations)
    happenings.in_order()
    return Learned(dict(tutor.choices), tutor.tally, Marks())


def look_on(
    seed: int, weights: Mapping[str, Weights], films: Path | None, kind: Kind
) -> list[tuple[Array, Array]]:
    """What a film has for the network of bearings to learn."""
    game = _game(seed, Random(f"lesson {seed}"), films, True, kind)
    onlooker = Onlooker(game.truth, game.players.seating)
    for _ in _tracked(game, Tutor(weights, game.truth, seed), onlooker):
        pass
    return onlooker.samples


def _tracked(game: _Game, tutor: Tutor, bearings: Bearings) -> Iterator[tuple[float, list[Observation]]]:
    tracker = Tracker(game.zones, tutor, bearings)
    for scene, look in game.looks:
        game.truth.see(scene, look)
        yield look.time, tracker.observe(look)
        game.truth.settle()


def _game(seed: int, chance: Random, films: Path | None, is_filmed: bool, kind: Kind) -> _Game:
    kept, luck = films and films / f"{seed}.gz", Random(f"sight {seed}")
    if is_filmed:
        from benchmarks.rigs.untrained import untrained_film  # only this level needs the training material
    if kind == "other":
        other = OtherGame(seed)
        film = untrained_film(other.seating, seed, Camera.of(seed), chance.choice((480, 640, 960, 960)))
        looks = filmed(other, film, Reader(), chance.choice((0.1, 0.12)), kept)
        return _Game(other, looks, Truth(film.to_pixels))
    children, camera, style, sudden, zones = _table(seed, chance, luck, is_filmed, kind)
    every = chance.choice((0.1, 0.1, 0.1, 2 / 15, 2 / 15, 2 / 15, 0.12, chance.uniform(0.1, 0.25)))
    if is_filmed:
        film = untrained_film(children.seating, seed, camera, chance.choice((640, 800, 960, 960, 1280)))
        looks, truth = filmed(children, film, Reader(), every, kept, not sudden, zones), Truth(film.to_pixels)
    else:
        errors, truth = _errors(chance, sudden), Truth(partial(glimpsed_at, camera))
        glimpser = Glimpser(seed, errors, children.seating.mirrored)
        arms = Arms(children.seating, seed, errors)
        looks = glimpsed(children, glimpser, every, arms, camera, not sudden or luck.random() < 0.5)
    return _Game(children, looks, truth, zones_of(children) * zones, style, sudden)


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
