"""A card on the table, as the referee knows it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from referee.cards import Card
from referee.inference.observations import LIKELY, Laid
from referee.inference.reading import Reading


@dataclass(eq=False, slots=True)
class Face:
    laid: Laid
    changed: float
    in_play: float = 1.0
    """The chance that it lies where cards are flipped, and not in a hand or on a won pile."""
    before: "Face | None" = None
    """Where this card may have been before, and where it has been found since."""
    after: "Face | None" = None
    played: bool = False
    """It has had a turn."""
    scored: bool = True
    """Otherwise it was taken back, and may be played again at once."""

    @property
    def name(self) -> Card | None:
        return self.laid.reading.name

    @property
    def reading(self) -> Reading:
        return self.laid.reading

    @property
    def since(self) -> float:
        return self.laid.since

    @property
    def now(self) -> "Face":
        """Where this card was last found."""
        return [self, *self.later()][-1] if self.after else self

    @property
    def shown(self) -> bool:
        return self.laid.hidden == math.inf

    @property
    def has_gone(self) -> bool:
        return self.laid.gone < math.inf

    @property
    def left(self) -> float:
        """When this card was seen to leave play."""
        now = self.now
        return now.laid.gone if now is self or now.in_play > LIKELY else min(now.since, now.laid.gone)

    @property
    def was_brought(self) -> bool:
        """Whether a hand was plainly seen to lay it."""
        return any(hand.chance > LIKELY for hand in self.laid.hands)

    def lain(self, time: float) -> float:
        return min(time, self.laid.hidden) - self.since

    def gap(self, other: "Face") -> float:
        return self.laid.place.gap(other.laid.place.at)

    def earlier(self) -> Iterator[tuple["Face", float]]:
        """Each face that it may have been, the latest first, with the chance of that."""
        face, chance = self, 1.0
        while face.before:
            face, chance = face.before, chance * face.laid.sameness
            # A face that was not read may seem to join two cards that read differently.
            yield (
                face,
                chance if face is self.before else chance * min(1, self.reading.likeness(face.reading)),
            )

    def later(self) -> Iterator["Face"]:
        face = self
        while face.after and face.after.laid.sameness > LIKELY:
            face = face.after
            if face.before is self or self.reading.likeness(face.reading) > LIKELY:
                yield face

    def chance_of_being(self, other: "Face") -> float:
        own = {self: 1.0, **dict(self.earlier())}
        return next(
            (chance * own[one] for one, chance in ((other, 1.0), *other.earlier()) if one in own), 0.0
        )
