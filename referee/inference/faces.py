"""A face on the table as the referee knows it, from the tracker's observations of its track."""

import math
from dataclasses import dataclass, field, replace

from referee.cards import Card
from referee.inference.observations import (
    Brought,
    Change,
    Covered,
    Gone,
    Landed,
    Moved,
    Place,
    Reach,
    Reread,
    Revealed,
    Uncovered,
    View,
    Weighed,
)
from referee.inference.reading import Reading

_PLAINLY_SEEN = 0.15  # the fit of a hand
SETTLED = 0.6  # seconds: a card that shifts sooner than this is only coming to rest

# Card widths.
SAME_PLACE, BESIDE = 0.6, 1.3
_TAKEN = 0.8
_OTHER_ARM = 4.0


@dataclass(eq=False, slots=True)
class Face:
    track: int
    reading: Reading
    since: float
    changed: float
    zone: int | None = None
    place: Place | None = None
    hands: tuple[Reach, ...] = ()
    view: View = View.PART
    hidden: float = math.inf
    """Since when it has been out of sight."""
    gone: float = math.inf
    takers: tuple[Reach, ...] = ()
    under: "Face | None" = None
    """An earlier face on this very spot, which it may be."""
    doubt: float = 0.0
    """Odds that it is no play, which no more watching can change."""
    in_a_war: bool = False
    backs: int = 0
    """Laid since, while it lay unruled."""
    age: int = 0
    """Flips since it had its turn."""
    scored: bool = True
    """Otherwise it was taken back, and may be played again at once."""
    played: bool = False
    """It had a turn where it lies."""
    told: Reading | None = None
    """What the players said that it is."""
    twins: set[int] = field(default_factory=set)
    """The tracks that were in view along with it, so that it is none of them."""

    @classmethod
    def landed(cls, seen: Landed, time: float) -> "Face":
        reading = seen.reading or Reading.of(seen.card)
        return cls(seen.track, reading, seen.since, time, seen.seat, seen.place, seen.hands, seen.view)

    @property
    def name(self) -> Card | None:
        return self.reading.name

    @property
    def shown(self) -> bool:
        return self.hidden == math.inf

    @property
    def has_gone(self) -> bool:
        return self.gone < math.inf

    @property
    def was_brought(self) -> bool:
        """Whether a hand was plainly seen to lay it."""
        return bool(self.hands) and self.hands[0].fit > _PLAINLY_SEEN

    @property
    def is_double(self) -> bool:
        """To the tracker it is the very card that it lies on."""
        return self.under is not None and self.under.track == self.track

    def lain(self, time: float) -> float:
        return min(time, self.hidden) - self.since

    def gap(self, other: "Face") -> float:
        return self.place.gap(other.place.at) if self.place and other.place else math.inf

    def other_hand(self, other: "Face") -> bool:
        """Whether arms from different sides brought the two."""
        if not (self.place and self.hands and other.hands):
            return False
        return abs(self.hands[0].root - other.hands[0].root) > _OTHER_ARM * self.place.width

    def again(self, time: float, doubt: float) -> "Face":
        """A new card that may lie on this one, and pass for it."""
        return replace(
            self,
            since=time,
            changed=time,
            doubt=doubt,
            under=self,
            twins=set(self.twins),
            takers=(),
            told=None,
        )

    def update(self, seen: Change, time: float) -> None:
        match seen:
            case Moved():
                # Whose it is shows in how it was laid, and not in where it is pushed afterwards.
                if time - self.since < SETTLED or self.zone is None is not seen.seat:
                    self.zone, self.place = seen.seat, seen.place
                    self.hands = self.hands or seen.hands
                elif self.place and seen.place and self.place.gap(seen.place.at) > _TAKEN:
                    self.takers = self.takers or seen.hands
            case Covered():
                self.hidden = min(self.hidden, time)
            case Uncovered():
                self.hidden = math.inf
            case Revealed():
                self.view = max(self.view, seen.view)
            case Reread():
                self.reading *= Reading.of(seen.card)
            case Weighed():
                self.reading = seen.reading
            case Brought() if time - self.since < SETTLED:
                self.hands = seen.hands
            case Gone():
                self.hidden, self.gone, self.takers = min(self.hidden, time), time, self.takers or seen.hands
        self.changed = self.changed if isinstance(seen, Weighed) else time

    def turn_up(self, found: "Face", time: float) -> None:
        """The tracker lost this card, and has found it again."""
        self.update(Moved(found.track, found.zone, found.place, found.hands), time)
        self.track, self.view, self.hidden, self.gone = found.track, found.view, math.inf, math.inf
        self.reading = max(self.reading, found.reading, key=lambda reading: reading.likeliest[1])
