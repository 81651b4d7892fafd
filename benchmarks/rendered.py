"""Reads rendered scenes whose fonts, decks and textures were never trained on.

Prints how many cards are wrong and how many unreadable at each confidence threshold, and how often
readings are wrong beside how often they say that they will be.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from referee.cards import JOKER, SUITS, Card
from referee.inference.reading import RANKS
from training.held_out import REPORTED, REPORTED_AWKWARD, awkward_scene_of, lies_on, owner_of, scene_of
from training.scenes import Laid, Scene
from vision.language import Language
from vision.reading.reader import THRESHOLD, Reader
from vision.reading.sighting import Sighting

DOUBTS = (1, 1e-1, 1e-2, 1e-3, 1e-4)

THRESHOLDS = (0.5, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995, 0.999)
FIRST_SEED = REPORTED

Read = tuple[Scene, list[Sighting], int]


@dataclass
class Tally:
    """The confidence with which each thing was read; 0 for a card that was not."""

    plain: list[float] = field(default_factory=list)
    jokers: list[float] = field(default_factory=list)
    """In plain view too, and kept apart since they are much harder."""
    wrong: list[tuple[float, int, str]] = field(default_factory=list)
    faces: int = 0
    wrong_in_plain_view: list[float] = field(default_factory=list)
    backs: list[bool] = field(default_factory=list)
    doubts: dict[str, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))
    """For "rank", "suit" and "face": the chance that each reading gave of being wrong, and whether it was."""
    plain_doubts: list[float] = field(default_factory=list)
    """Of the rank of each card in plain view."""

    def wrongs(self, threshold: float) -> int:
        return sum(confidence >= threshold for confidence, _, _ in self.wrong)


def unreadable(confidences: list[float], threshold: float) -> float:
    return sum(confidence < threshold for confidence in confidences) / max(1, len(confidences))


def mark(scene: Scene, sightings: list[Sighting], seed: int, tally: Tally) -> None:
    unclaimed = [card for card in scene.cards if card.printed.card]
    found: dict[int, float] = {}
    for seen in sorted(sightings, key=lambda seen: -seen.confidence):
        if seen.card:
            there = [card for card in unclaimed if _is(card, seen.card) and lies_on(seen, card)]
            match = min(there, key=lambda card: math.dist(card.outline.mean(0), seen.centre), default=None)
            if match:
                unclaimed = [card for card in unclaimed if card is not match]
                found[id(match)] = seen.confidence
            else:
                if any(card.visible > 0.95 and lies_on(seen, card) for card in unclaimed):
                    tally.wrong_in_plain_view.append(seen.confidence)
                truth = [f"{c.printed.card}({c.printed.glyph})" for c in scene.cards if lies_on(seen, c)]
                tally.wrong.append(
                    (seen.confidence, seed, f"{seen.card} for {' or '.join(truth) or 'nothing'}")
                )
    for card in scene.cards:
        if card.printed.kind == "back" and card.visible > 0.95:
            tally.backs.append(any(seen.back and lies_on(seen, card) for seen in sightings))
        elif card.printed.card:
            tally.faces += card.visible > 0.5 or any(index.visible > 0.85 for index in card.indices)
            if card.visible > 0.95 and not card.smeared and card.printed.glyph != "unknown":
                (tally.jokers if card.printed.card == JOKER else tally.plain).append(found.get(id(card), 0.0))


def mark_odds(scene: Scene, sightings: list[Sighting], tally: Tally) -> None:
    for seen in sightings:
        if reading := seen.reading:
            owner = owner_of(scene, seen)
            card = owner.printed.card if owner else None
            tally.doubts["face"].append((reading.other, card is None))
            if card:
                tally.doubts["rank"].append(_doubt(reading.ranks, RANKS.index(card.rank)))
            if card and card.suit:
                tally.doubts["suit"].append(_doubt(reading.suits, SUITS.index(card.suit)))
    for laid, best in zip(scene.cards, sightings_by_card(scene, sightings), strict=True):
        if view_of(laid) == "plain" and laid.printed.card != JOKER:
            tally.plain_doubts.append(1 - max(best.reading.ranks) if best and best.reading else 1)


def _doubt(chances: tuple[float, ...], truth: int) -> tuple[float, bool]:
    return 1 - max(chances), chances.index(max(chances)) != truth


def _is(card: Laid, name: Card) -> bool:
    return card.printed.card == name and card.printed.glyph != "unknown"


def view_of(card: Laid) -> str | None:
    """How a face of a known language shows: "plain", "covered" with an index in view, or "moving"."""
    shows = card.visible > 0.95 or any(index.visible > 0.85 for index in card.indices)
    if not (shows and card.printed.card) or card.printed.glyph == "unknown":
        return None
    return "moving" if card.smeared else "plain" if card.visible > 0.95 else "covered"


def sightings_by_card(scene: Scene, sightings: list[Sighting]) -> list[Sighting | None]:
    """The best sighting of each card of the scene."""
    owned = {id(owner_of(scene, seen)): seen for seen in sorted(sightings, key=lambda seen: seen.visible)}
    return [owned.get(id(card)) for card in scene.cards]


def readings(scenes: int, first_seed: int, awkward: bool = False) -> Iterator[Read]:
    readers = {language: Reader(language, threshold=THRESHOLDS[0]) for language in Language}
    for seed in range(first_seed, first_seed + scenes):
        scene, width, language = awkward_scene_of(seed) if awkward else scene_of(seed)
        yield scene, readers[language].read(scene.picture, width), seed


def measure(scenes: int, first_seed: int = FIRST_SEED, awkward: bool = False) -> Tally:
    tally = Tally()
    for scene, sightings, seed in readings(scenes, first_seed, awkward):
        mark(scene, sightings, seed, tally)
        mark_odds(scene, sightings, tally)
    return tally


def reliability(tally: Tally) -> Iterator[str]:
    yield "doubt up to" + "".join(
        f"{f'{what}: readings':>17}  foretold  wrong" for what in ("rank", "suit", "face")
    )
    for most, least in zip(DOUBTS, (*DOUBTS[1:], 0), strict=True):
        line = f"{most:11}"
        for what in ("rank", "suit", "face"):
            band = np.array([pair for pair in tally.doubts[what] if least < pair[0] <= most]).reshape(-1, 2)
            line += f"{len(band):17}{band[:, 0].sum():10.1f}{band[:, 1].sum():7.0f}"
        yield line
    for most in DOUBTS[2:]:
        share = np.mean(np.array(tally.plain_doubts) <= most)
        yield f"{share:.1%} of cards in plain view leave at most {most} to the other ranks"


def report(tally: Tally) -> None:
    print(f"{tally.faces} faces, with {len(tally.plain)} cards and {len(tally.jokers)} jokers in plain view")
    print(f"{np.mean(tally.backs):.1%} of {len(tally.backs)} backs in plain view were found")
    print("threshold  wrong   in plain view: wrong  unreadable  jokers unreadable")
    for threshold in THRESHOLDS:
        plainly = sum(confidence >= threshold for confidence in tally.wrong_in_plain_view)
        chosen = "  <- shipped" if threshold == THRESHOLD else ""
        unread = f"{unreadable(tally.plain, threshold):12.2%}{unreadable(tally.jokers, threshold):19.1%}"
        print(f"{threshold:9}{tally.wrongs(threshold):7}{plainly:23}{unread}{chosen}")
    print(*reliability(tally), sep="\n")
    for confidence, seed, what in sorted(tally.wrong, reverse=True)[: tally.wrongs(THRESHOLD)]:
        print(f"scene {seed}: {what}, at {confidence:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=5000)
    parser.add_argument("--first-seed", type=int)
    parser.add_argument("--awkward", action="store_true", help="small cards, chips and pale tables")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    usual_seed = REPORTED_AWKWARD if options.awkward else FIRST_SEED
    first_seed = usual_seed if options.first_seed is None else options.first_seed
    report(measure(options.scenes, first_seed, options.awkward))


if __name__ == "__main__":
    main()
