"""The cards on the table: new faces, old ones that have had their turn, and backs."""

import math
from collections.abc import Iterable, Sequence

from referee.inference.faces import BESIDE, SAME_PLACE, SETTLED, Face
from referee.inference.observations import Change, Landed, Moved, Reread, Uncovered, View, Weighed
from referee.inference.reading import ALIKE, NAMES, SURE, Reading
from referee.inference.seats import Seats
from referee.table.state import Table

_FLIPS_REMEMBERED = 3
_MOST = 100

# The odds against a play, for a face that ...
_MISSED = 0.1  # landed unseen
_RENAMED = 1.0  # lies just as an old card did, but reads differently
_ECHO = 300.0  # is half hidden, and reads just as its neighbour does
_PIECED = 30.0  # lies over a surer one, for each part of doubt in its own reading
_UNCHANGED = 10.0  # lies just as an old card did before a hand passed over it


class Lying:
    def __init__(self) -> None:
        self.new: list[Face] = []
        """No flip or question has claimed these yet."""
        self.old: list[Face] = []
        self.backs: list[Face] = []
        """Those laid in a war, since its tie."""
        self.last: list[Face] = []
        """The faces of the latest flip."""

    def land(self, table: Table, seen: Landed, time: float, playing: bool, seats: Seats) -> None:
        face, faces = Face.landed(seen, time), self.old + self.new
        face.under = next((other for other in reversed(faces) if other.track == seen.instead_of), None)
        if seen.back:
            for other in self.new if seats.in_play(face) > 0.5 else ():
                other.backs += face.since - other.since > SETTLED and not other.has_gone
            self.backs = [*self.backs[-_MOST:], face] if table.game.at_war else []
            return
        face.twins = {other.track for other in faces if other.shown}
        face.doubt = _MISSED * seen.baseline
        face.in_a_war = table.game.at_war or table.asks_about_the_score  # a tie may have been missed
        only_one = not face.name or table.game.rules.copies(face.name) <= 1
        for lost in self.new:
            slid = lost.gap(face) < 1.5 and time - lost.hidden < SETTLED and not lost.other_hand(face)
            there = only_one or slid
            landing = not lost.name and lost.gap(face) < SAME_PLACE and face.since - lost.since < SETTLED / 2
            alike = there and not lost.shown and lost.reading.likeness(face.reading) > ALIKE
            if (alike or (landing and not lost.shown)) and not (lost.doubt or seats.on_a_pile(lost)):
                if seats.in_play(face) > 0.5 and not seats.on_a_pile(face):
                    lost.turn_up(face, time)
                    return
                lost.takers, playing = lost.takers or face.hands, False
        self.new.append(face)
        self.retire([] if playing else [face])

    def change(self, seen: Change, time: float, due: int) -> None:
        """A face that seems to shift, to come out from under a hand or to change may be a new card on top."""
        faces = [
            f for f in dict.fromkeys(self.last + self.old + self.new + self.backs) if f.track == seen.track
        ]
        if not faces:
            return
        face = faces[-1]
        others = len({one.track for one in self.new} - {seen.track})
        overtaken = others >= (due if faces[0] in self.new else 1)
        done = faces[0] not in self.new or overtaken or (others == due - 1 and isinstance(seen, Moved))
        stirred = isinstance(seen, Moved | Uncovered | Reread) and time - face.since > SETTLED
        if due and stirred and face not in self.backs and done:
            if face.under and face.is_double and face in self.new:
                self.new.remove(face)
                faces.remove(face)
                face = face.under
            faces.append(face.again(time, _RENAMED if isinstance(seen, Reread) else _UNCHANGED))
            self.new.append(faces[-1])
            if isinstance(seen, Reread) and (face.name or overtaken):
                faces[-1].reading, faces[-1].under = Reading.of(seen.card), None
        # What could not be read in plain view, and can after a hand has come, is likely another card.
        if faces[0] in self.new and not faces[0].name and faces[0].view > View.PART:
            overtaken = True
            if isinstance(seen, Reread) and faces[-1].is_double:
                faces[-1].reading, faces[-1].under = Reading.of(seen.card), None
        renamed = isinstance(seen, Reread | Weighed) and len(faces) > 1 and not faces[-1].under
        # The new name is the top card's, once another card shows that a new flip has begun.
        for one in faces[: 0 if overtaken else -1] if renamed else faces:
            one.update(seen, time)
        if isinstance(seen, Moved) and faces[-1].is_double:
            # Where hands can be seen, a card that none of them brought has only been jolted.
            fit = max((hand.fit for hand in seen.hands), default=0)
            faces[-1].doubt = 0.05 / (fit + 5e-4) if faces[0].hands else 0.0
            faces[-1].hands = seen.hands
        if isinstance(seen, Uncovered):
            for other in self.new:
                if other.shown and other.track != seen.track:
                    other.twins.add(seen.track)

    def echo(self, face: Face, only_one: bool) -> float:
        """The odds that a face is only another beside it, read twice or given a wrong outline."""

        def repeats(one: Face) -> float:
            gap, likeness = one.gap(face), one.reading.likeness(face.reading)
            if likeness <= ALIKE:  # a poor reading in the place of a better one
                poorer = face.reading.likeliest[1] < min(SURE, one.reading.likeliest[1])
                meanwhile = one.since < face.since and face.hidden < one.hidden and gap < SAME_PLACE / 3
                same_rank = face.name and likeness > 2 and gap < SAME_PLACE
                return likeness / len(NAMES) * bool(poorer and (same_rank or meanwhile))
            if only_one and gap < SAME_PLACE:
                return (one.hidden, one.view, -one.track) > (face.hidden, face.view, -face.track)
            together = one.since < face.hidden and face.since < one.hidden and gap < BESIDE
            return together and face.view is View.PART and (one.view, -one.track) > (face.view, -face.track)

        beside = (one for one in self.new if one is not face and not one.is_double and one.gap(face) < BESIDE)
        return _ECHO * max(map(repeats, beside), default=0)

    def made_of_two(self, face: Face) -> float:
        """The odds that a face is pieced together from cards that overlap, as those of a row often do."""
        doubt = 1 - face.reading.likeliest[1]
        near = (one for one in self.new if one.track != face.track and one.gap(face) < SAME_PLACE)
        there = (one for one in near if one.since < face.since + SETTLED / 2 and face.since < one.hidden)
        surer = any(1 - one.reading.likeliest[1] < doubt for one in there)
        return _PIECED * doubt * surer

    def close(self, faces: Iterable[Face], scored: bool = True) -> None:
        """These have had their turn, and so has every doubtful face that was there before them."""
        self.last, self.backs = list(faces), []
        for face in self.old:
            face.age += 1
        for face in self.last:
            face.age, face.played, face.scored = 0, True, scored
        self.retire(self.last + [f for f in self.new if f.since < self.last_landed and f not in self.last])

    def take_up(self, faces: Sequence[Face]) -> None:
        """These landed while nobody was playing, but may have begun the next flip."""
        self.old = [face for face in self.old if face not in faces]
        for face in faces:
            face.doubt = _MISSED
        self.new += faces

    @property
    def last_landed(self) -> float:
        return max((face.since for face in self.last), default=-math.inf)

    def retire(self, faces: Sequence[Face]) -> None:
        if not faces:
            return
        self.new = [face for face in self.new if face not in faces]
        # A double that never had a turn was only the card under it, which has lain there for longer.
        faces = [face for face in faces if not (face.is_double and face.under in self.new)]
        for face in faces:
            if face.under and face.is_double and face not in self.last:
                face.since = face.under.since
        tracks = {face.track for face in faces}
        kept = (face for face in self.old if not face.has_gone or face.age < _FLIPS_REMEMBERED)
        self.old = [face for face in kept if face.track not in tracks][-_MOST:] + faces
