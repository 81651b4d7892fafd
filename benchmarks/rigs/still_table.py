"""A drawn table to lay cards on. A station sees it through the real reader, on a stepped clock."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random

from calibration.profile import Profile
from kiosk.station import State, Station
from referee.cards import Card
from simulator.children import Scene
from simulator.faces import draw_face
from simulator.film import Film, demo_card
from simulator.habits import Habits
from simulator.hands import Hands
from simulator.motion import Piece, Pose
from simulator.piles import Piles
from simulator.seating import SEATINGS
from vision.arrays import Picture
from vision.sources import Frame
from vision.zones import Zone

SEATING = SEATINGS[2]
PROFILE = Profile(zones=tuple(Zone(*zone) for zone in SEATING.zones), card_width=1 / SEATING.width)
FRENCH_QUEEN = Card(2)
"""Drawn with a D, which to a table set to English is any court card."""
_ROWS = ((3.4, 5.4, 0.95), (3.4, 5.4, 2.5), (3.4, 5.4, 4.05))

Spots = Sequence[tuple[float, float]]
"""One a seat, in card widths."""


@cache
def _draw(card: Card | None, width: int) -> Picture:
    if card == FRENCH_QUEEN:
        return draw_face(Card.from_code("QS"), width=width, glyph="D").picture
    return demo_card(card, width)


class StillTable:
    """A live `Source` whose frames are made, and read, only in `wait`. Set its `station` first."""

    live = True
    station: Station

    def __init__(self) -> None:
        self.lens: Callable[[Picture], Picture] = lambda picture: picture
        self.has_camera = self.has_power = True
        self._film, self._time = Film(SEATING, draw=_draw), 0.0
        self._pieces: list[tuple[Piece, Pose]] = []
        self._hands = Hands(SEATING, Habits(), Random(0), Piles(Habits(), Random(0)))
        self._brought: list[Piece] = []

    def now(self) -> float:
        return self._time

    def frames(self) -> Iterator[Frame]:
        return iter(())

    def follow(self, state: State) -> None:
        """Whoever lays the cards follows the game."""

    def close(self) -> None:
        """Nothing was opened."""

    def picture(self) -> Picture:
        # The scene's own time stands still, and with it the light.
        return self.lens(self._film.draw(Scene(0.0, self._pieces, None)))

    def wait(self, seconds: float, every: float = 0.1) -> None:
        for _ in range(round(seconds / every)):
            self._time += every
            if self.has_power:
                self.station.see(Frame(self._time, self.picture() if self.has_camera else None))

    def put(self, *codes: str, row: int = 0, spots: Spots | None = None) -> None:
        """One code a seat: `?` is the French queen of spades, `#` a back and `-` nothing."""
        for seat, code in enumerate(codes, 1):
            if code != "-":
                card = FRENCH_QUEEN if code in "?#" else Card.from_code(code)
                spot = spots[seat - 1] if spots else (_ROWS[row][seat - 1], _ROWS[row][2])
                pose = Pose(*spot, up=code != "#")
                self._pieces = [*self._pieces, (Piece(card, seat, 0, pose), pose)]

    def lay(self, *codes: str, row: int = 0, spots: Spots | None = None) -> None:
        self.put(*codes, row=row, spots=spots)
        self.wait(2.2 if "?" in codes else 0.8)

    def cover(self) -> None:
        """The first seat's hands come down on its card."""
        poses = Pose(3.4, -0.6, math.pi / 2), Pose(3.9, 0.1, math.pi / 2)
        self._pieces = [*self._pieces, *((Piece(None, 1, 0, pose), pose) for pose in poses)]

    def clear(self) -> None:
        self._pieces = []
        self.wait(1.2, every=0.2)

    def flip(self, *codes: str) -> None:
        self.lay(*codes)
        self.clear()

    def bring(self, *codes: str) -> None:
        """Each seat's own hand lays its card."""
        laid = [
            self._hands.lay(self._time, seat, Card.from_code(code), Pose(_ROWS[1][seat - 1], _ROWS[1][2]))
            for seat, code in enumerate(codes, 1)
        ]
        self._brought = [piece for piece, _, _ in laid]
        self._watch_hands(max(off for _, _, off in laid))

    def gather(self, seat: int) -> None:
        self._watch_hands(self._hands.gather(self._time, seat, self._brought, face_up=False))

    def hand_over(self, giver: int, owner: int) -> None:
        self._watch_hands(self._hands.hand_over(self._time + 1, giver, owner) + 0.5)

    def _watch_hands(self, until: float) -> None:
        while self._time < until + 0.8:
            self._pieces = self._hands.at(self._time)
            self.wait(0.1)
        self._hands.forget(self._time)
