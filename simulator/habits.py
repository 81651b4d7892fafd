"""How children handle cards. Each habit and fault is the chance that it happens when it can."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

Fault = Literal[
    "extra-card",  # one child flips twice, and later takes the second card back
    "lone-card",  # one child flips too soon, and takes the card back
    "on-the-line",  # only with zones, as is the next
    "wrong-zone",
    "face-up",  # a war's face-down card is laid face up, and then turned over
    "out-of-view",  # the whole flip is made where the camera cannot see it
    "wrong-taker",  # another child gathers the trick, and keeps it
    "handed-back",  # ... or hands it over a moment later
]


@dataclass(frozen=True)
class Habits:
    staggered: float = 0.0
    """The flips come up to a second and a half apart."""
    hurried: float = 0.0
    lingering: float = 0.0
    """A hand stays on the card that it has laid."""
    nudged: float = 0.0
    """A card slides a little further as the hand leaves it."""
    same_spot: float = 0.0
    """A card lands almost exactly where that seat's cards always do."""
    heaps: float = 0.0
    """A war is laid on the tied card, and not in a line."""
    dawdling: float = 0.0
    """A trick that is dragged through a zone stops there for a moment."""
    flashes: float = 0.0
    """A war's face-down cards show as they are gathered."""
    overtaking: float = 0.0
    """The next flip lands while the last is being collected."""
    piling: float = 0.0
    """The next flip lands on the last, and both are collected afterwards."""
    face_up_piles: float = 0.0
    """Won cards lie face up beside the zone, for a whole game."""
    faults: dict[Fault, float] = field(default_factory=dict)
    odd_tops: float = 0.0
    """A war's face-down card ends on top of the won pile, either way up."""
    slipping: float = 0.0
    """The top of a won pile slips, and uncovers an older card."""
    shufflers: float = 0.0
    """The children shuffle their stacks now and then, for a whole match."""
    shuffling: float = 0.0
    """One of such children does so between two tricks."""
    one_gatherer: float = 0.0
    """One player gathers every trick and passes it to its winner, for a whole match."""
    thinking: float = 0.0
    """Seconds for which they work out a maths flip, before anyone touches it."""
    pace: float = 1.0
    """How long each movement takes, against the usual."""
    peeking: float = 0.0
    """A card is turned up in the air, and held there before it is laid."""
    throwing: float = 0.0
    fiddling: float = 0.0
    """A child points at a card that has been laid, and may straighten it."""
    retaking: float = 0.0
    """A laid card is picked up again, and laid somewhere else."""
    holding_on: float = 0.0
    """Fingers stay on a card until its trick is gathered."""
    other_hand: float = 0.0
    lifting: float = 0.0
    """A trick is carried off through the air, and not dragged."""
    pushing: float = 0.0
    """A loser pushes their card towards the winner."""
    racing: float = 0.0
    """In a war, a child flips without waiting for the others' face-down cards."""
    spreading: float = 0.0
    """A dealer lays the next flip further out, and collects several at once."""
    unnoticed: float = 0.0
    """A face-down card that was laid face up stays so for some seconds, or for good."""
    resting: float = 0.0
    """A child's forearms stay on the table, with the stack in one hand, for a whole match."""
    fanning: float = 0.0
    """Such a child holds a few cards face up."""
    most_in_a_fan: int = 4
    visiting: float = 0.0
    """A parent puts a mug down, or takes it away."""
    varied: bool = False
    """Each game is another family's, with its own ways and its own table."""


TIDY = Habits(staggered=0.3, lingering=0.1, same_spot=0.3, heaps=0.3)
CARELESS = Habits(
    staggered=0.3,
    hurried=0.5,
    lingering=0.2,
    nudged=0.1,
    same_spot=0.4,
    heaps=0.5,
    dawdling=0.2,
    flashes=0.5,
    overtaking=0.15,
    piling=0.05,
    face_up_piles=0.5,
)
EVERYDAY = replace(CARELESS, odd_tops=0.5, slipping=0.1, shufflers=0.2, shuffling=1 / 60)
FAMILIES = replace(EVERYDAY, varied=True)
WORKING = replace(FAMILIES, thinking=2.0)
GRABBY = replace(FAMILIES, faults={"wrong-taker": 0.07, "handed-back": 0.03}, one_gatherer=0.1)
MISPLAYS: dict[Fault, float] = {
    "extra-card": 0.002,
    "lone-card": 0.002,
    "on-the-line": 0.002,
    "wrong-zone": 0.001,
    "face-up": 0.02,
    "out-of-view": 0.0005,
    "wrong-taker": 0.0005,
}


def family(seed: int, habits: Habits = EVERYDAY) -> Habits:
    """Each family has a few ways of its own: some all the time, and some now and then."""
    random = Random(f"family {seed}")

    def way(families: float, most: float = 1.0) -> float:
        return random.uniform(0.1, most) if random.random() < families else 0.01

    return replace(
        habits,
        pace=random.choice((0.75, 1, 1, random.uniform(0.8, 1.5))),
        overtaking=way(0.4, 0.7),
        peeking=way(0.25),
        throwing=way(0.2),
        fiddling=way(0.25, 0.7),
        retaking=way(0.15, 0.5),
        holding_on=way(0.12),
        other_hand=way(0.25, 0.5),
        lifting=way(0.5),
        pushing=way(0.15, 0.6),
        racing=way(0.5),
        resting=random.choice((0, 0, 0.8)),
        fanning=0.2,
        visiting=way(0.15, 0.2),
    )
