"""A scorer that is marked as it goes: it keeps its choices with their right answers, to be fitted on."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from benchmarks.rigs.truth import Truth
from referee.inference.evidence import Evidence
from referee.inference.faces import Face
from referee.inference.observations import Arm, Bearing
from referee.inference.scorer import Option, Scorer, Term
from referee.inference.stories import Story, search
from simulator.seating import Seating
from training.choices import Choices
from vision.arrays import Array
from vision.happenings import Stay
from vision.tracking.bearings import Bearings
from vision.tracking.reaches import Moment
from vision.tracking.tracks import Track
from vision.tracking.weights import Weights

RISKS = (1e-4, 1e-3, 1e-2, 1e-1)
"""The edges of the bands in which foretold errors are compared with true ones."""

_MOST_OPTIONS = 32
_KEPT = {"same": 0.6, "brought": 0.7, "took": 0.4, "arm": 0.3, "in_play": 0.3}  # there are so many of these
_REASONED = ("story", "seating")  # these are fair with no weights at all

Tally = Counter[tuple[str, int, str]]
"""By choice and band: how many were `made`, and the errors `foretold` and `found`."""


class Tutor(Scorer):
    """Where it has no weights yet, it gives the right answer."""

    def __init__(self, weights: Mapping[str, Weights], truth: Truth, seed: int) -> None:
        super().__init__(
            defaultdict[str, Callable[[Mapping[str, float]], float]](lambda: lambda _: 0.0, weights)
        )
        self._weights, self._truth, self._random = weights, truth, Random(seed)
        self.choices = defaultdict[str, Choices](Choices)
        self.tally: Tally = Counter()
        self._times = Counter[object]()

    def choose(
        self, choice: str, about: object, options: Mapping[Option, Sequence[Term]]
    ) -> dict[Option, float]:
        right = getattr(self._truth, choice)(about, options)
        if choice == "story" and not right:
            return self._with_the_truth(about, options)
        chances = super().choose(choice, about, options)
        if right and len(options) > 1:
            self._learn(choice, about, options, chances, right)
        if choice in (*self._weights, *_REASONED) or not right:
            return chances
        return dict.fromkeys(reversed(right), 1 / len(right)) | {
            one: 1e-9 for one in options if one not in right
        }

    def _with_the_truth(self, about: Any, options: Mapping[Any, Sequence[Term]]) -> dict[Any, float]:
        """The search has dropped the right story, and there is most to learn from that."""
        plays = self._truth.plays(about.plays)
        needed = {play.piece: face for face, play in plays.items() if play.is_needed and face in about.cards}
        wider = search(about, [*needed.values()], math.inf)
        right: list[Any] = self._truth.story(about, wider)
        if right:
            every = {**options, **{story: wider[story] for story in right}}
            self._learn("story", about, every, super().choose("story", about, every), right)
        return super().choose("story", about, options)

    def _learn(
        self,
        choice: str,
        about: Any,
        options: Mapping[Any, Sequence[Term]],
        chances: dict[Option, float],
        right: list[Option],
    ) -> None:
        """One card is judged look after look, and each doubling of those counts as about one choice."""
        self._times[subject := (choice, _subject(about))] += 1
        weight, doubt = 1 / self._times[subject], max(0.0, 1 - sum(chances[one] for one in right))
        self._mark(choice, chances, right, weight)
        # Most choices are easy, so only a few of those are kept, and each of them counts for many.
        share = min(1.0, _KEPT.get(choice, 1) * (0.1 + 2 * math.sqrt(doubt))) * math.sqrt(weight)
        # It matters little who brought a back, or a card that has only been found again.
        matters = 0.15 if choice == "brought" and (about.laid.back or about.laid.sameness > 0.9) else 1
        if self._random.random() < share * matters:
            kept = dict.fromkeys([*list(chances)[:_MOST_OPTIONS], *right, next(iter(options))])
            harmless = self._truth.harmless(about, right, kept) if choice == "story" else right  # type: ignore[arg-type]
            marked = [(options[one], one in right, one in harmless) for one in kept]
            self.choices[choice].add(marked, weight / share)

    def _mark(self, choice: str, chances: dict[Option, float], right: list[Option], weight: float) -> None:
        verdicts = defaultdict[Hashable, float](float)
        for option, chance in chances.items():
            verdicts[_verdict(choice, option)] += chance
        best = max(verdicts, key=verdicts.__getitem__)
        if best != "no ruling":
            risk, wrong = max(0.0, 1 - verdicts[best]), all(_verdict(choice, one) != best for one in right)
            marks = {"made": 1, "foretold": risk, "found": wrong}
            self.tally.update({(choice, bisect(RISKS, risk), k): weight * many for k, many in marks.items()})


class Onlooker(Bearings):
    """Keeps each patch that the tracker asks about, with its true bearing, to train the network on."""

    def __init__(self, truth: Truth, seating: Seating) -> None:
        super().__init__(None)
        self._truth, self._seating = truth, seating
        self.samples: list[tuple[Array, Array]] = []

    def of(self, track: Track, time: float, *, taken: bool) -> Bearing:
        if way := self._truth.bearing(track, self._seating, taken=taken):
            patch = self.patch(track.laid.place, time, taken=taken)
            self.samples.append((patch, np.array([way.real, way.imag]) / abs(way)))
        return ()


def _subject(about: object) -> object:
    """What a choice is about, whenever it is made."""
    if isinstance(about, Evidence):
        return min(about.cards, key=lambda face: (about.cards[face] < 0, face.since))
    if isinstance(about, Stay):
        return about.plainest.track
    if isinstance(about, tuple | list) and not isinstance(about, Arm):
        return tuple(one for one in about if isinstance(one, Face))
    return about


def _verdict(choice: str, option: Hashable) -> Hashable:
    """What comes of an option. Many may come to the same."""
    if isinstance(option, Story):
        return option.winners or "no ruling"
    return option.arm.number if isinstance(option, Moment) else option is None if choice == "same" else option
