"""A table on which a test lays cards by script, seen through the real tracker and table loop."""

import math
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.rigs.looks import Glimpses
from kiosk.station.loop import Observed, Pause, Said, TableLoop
from referee.cards import Card
from referee.formats.events import codes
from referee.rules import Rules
from referee.rulings import Trick, War
from referee.table.facts import Answered
from referee.table.questions import Answer, Question
from referee.text.table_talk import say
from referee.text.wording import Wording
from simulator.arms import Hand
from simulator.children import Scene
from simulator.glimpses import FLAWLESS, Glimpser
from simulator.motion import Piece, Pose, placed
from simulator.seating import SEATINGS
from vision.tracking.arms import Surfaces
from vision.tracking.thumbnail import ARM, BACK, FACE
from vision.tracking.tracker import Tracker
from vision.zones import Zone

CELL = 0.25  # card widths
HOLDING = 0.95
LINE = 1.0
"""How far the line between two seats is to the right of the first seat's spot."""


def cards(flip):
    return tuple(None if code == "-" else Card.from_code(code) for code in flip.split())


def hand(root, tip, holding=0.5):
    return Hand(complex(*tip), complex(*root) - complex(*tip), holding)


class Stage:
    """Places are in card widths, right and down from a seat's spot. Only `wait` lets time pass."""

    def __init__(self, outputs=(), zones=True, **settings):
        self.rules = Rules(**settings)
        self.loop = TableLoop(self.rules, [self._listen, *outputs])
        self.time, self.news, self.snapshot, self.blind = 0.0, [], None, None
        self.reads_as, self.never_bare, self._misread = {}, False, {}
        self._seating = SEATINGS[self.rules.players]
        self._tracker = Tracker([Zone(*zone) for zone in self._seating.zones if zones])
        self._glimpser, self._glimpses = Glimpser(0, FLAWLESS), Glimpses(self._seating)
        self._cards, self._hands, self._arms = [], [], []
        self.wait(0.1)

    def lay(self, seat, code, right=0.0, down=0.0, up=True, reads=True):
        """`reads` is another code for a misread card, or False for an unreadable one."""
        piece = Piece(Card.from_code(code), seat, self.time, self._pose(seat, right, down, up))
        if reads is not True:
            self.misread(code, reads)
        self._cards.append(piece)
        return piece

    def lay_back(self, seat, right=0.0, down=0.0):
        return self.lay(seat, "2C", right, down, up=False)

    def flip(self, flip, right=0.0, down=0.0, wait=0.6):
        laid = [self.lay(seat, code, right, down) for seat, code in enumerate(flip.split(), 1) if code != "-"]
        self.wait(wait)
        return laid

    def bring(self, seat, code, to=None, down=0.0):
        """An arm from this seat's side lays a card at the spot of seat `to`, and is taken back."""
        x, y, *_ = self._pose(to or seat, 0.0, down, True)
        self.wave(seat, self._on_the_way(seat, x, y))
        piece = self.lay(to or seat, code, down=down)
        self.wave(seat, (x, y), (x, y), self._on_the_way(seat, x, y))
        return piece

    def take(self, seat, *pieces):
        for piece in pieces:
            x, y, *_ = piece.last
            self.wave(seat, self._on_the_way(seat, x, y), (x, y))
            self.lift(piece)
            self.wave(seat, self._on_the_way(seat, x, y), holding=HOLDING)
        self.wave(seat, self._on_the_way(seat, *self._on_the_way(seat, x, y)), holding=HOLDING)
        self.wait(0.5)

    def sweep(self, seat, pieces, to=None):
        """An arm takes these cards to its own side, or to another's. With no seat it comes from the top."""
        sides = {1: (0.0, 1.5), 2: (self._seating.width, 1.5), None: (self._seating.width / 2, -2.0)}
        x, y = sides[to or seat]
        for piece in pieces:
            self._arms = [(sides[seat], piece.last[:2])]
            self.wait(0.1)
            self.lift(piece)
            self.wait(0.2)
        for tip in np.linspace(pieces[-1].last[:2], (x + (0.7 if x == 0 else -0.7), y), 4)[1:].tolist():
            self._arms = [(sides[seat], tip, HOLDING)]
            self.wait(0.1)
        self._arms = []
        self.wait(0.6)

    def wave(self, seat, *tips, holding=0.5):
        """This seat's arm is at each of these points for one look."""
        for tip in tips:
            self._arms = [((0.0 if seat == 1 else self._seating.width, 1.5), tip, holding)]
            self.wait(0.1)
        self._arms = []

    def _on_the_way(self, seat, x, y):
        return (x + (0.0 if seat == 1 else self._seating.width)) / 2, y

    def play(self, *flips):
        for flip in flips:
            self.flip(flip)
            self.clear()

    def misread(self, code, reading):
        self.reads_as[Card.from_code(code)] = Card.from_code(reading) if reading else None

    def cover(self, piece, reach=0.9):
        """An arm from the top of the picture. It hides the whole card, unless it reaches less far."""
        x, y, *_ = piece.last
        self._hands.append(Piece(None, piece.seat, self.time, Pose(x, y + reach, -math.pi / 2)))
        return self._hands[-1]

    def slide(self, pieces, seat, right=0.0, down=0.0, seconds=0.3, up=None):
        for number, piece in enumerate(pieces):
            pose = self._pose(
                seat, right + 0.25 * number, down + 0.25 * number, piece.last.up if up is None else up
            )
            piece.move(self.time, self.time + seconds, pose)
        self.wait(seconds)

    def lift(self, *pieces):
        for piece in pieces:
            piece.leaves = self.time

    def clear(self, wait=1.0):
        self._cards, self._hands = [], []
        self.wait(wait)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time = round(self.time + 0.1, 1)
            scene = Scene(self.time, placed(self._cards + self._hands, self.time), None)
            glimpses = [
                self._as_read(one) if one.card in self.reads_as else one
                for one in self._glimpser.glimpses(scene)
            ]
            look = self._glimpses.look(scene, glimpses, [hand(*arm) for arm in self._arms])
            look = replace(look, surfaces=self._surfaces(scene))
            if self.never_bare:
                look = replace(look, bare=lambda _: False)
            if self.blind:
                look = replace(look, sightings=(), bare=lambda _: True, blind=self.blind)
            self.loop.step(Observed(self.time, self._tracker.observe(look)))

    def say(self, fact):
        self.loop.step(Said(self.time, fact))

    def answer(self, kind, flip="", seats=()):
        self.say(Answered(Answer(kind, cards(flip), seats)))

    def pause(self, paused=True):
        self.loop.step(Pause(self.time, paused))

    @property
    def table(self):
        return self.loop.table

    @property
    def counts(self):
        return self.table.game.counts

    @property
    def ruled(self):
        flips = self.heard(War | Trick)
        return [" ".join(code or "-" for code in codes(flip.cards)) for flip in flips]

    @property
    def asked(self):
        return [question.kind for question in self.heard(Question)]

    def assert_never_wrong(self, *flips):
        """Once the table is cleared, it has ruled these flips in turn, or has asked before it got further."""
        self.clear(wait=3)
        assert self.ruled == list(flips[: len(self.ruled)])
        assert self.table.question or len(self.ruled) == len(flips)

    def heard(self, kind):
        return [news for news in self.news if isinstance(news, kind)]

    def words(self, kind):
        return " ".join(say(Wording(self.rules), news) for news in self.heard(kind))

    def _surfaces(self, scene):
        """What the arm network would see."""
        cells = np.zeros((round(self._seating.height / CELL), round(self._seating.width / CELL)), np.uint8)

        def to_cells(points):
            return (np.divide(points, CELL) - 0.5).round().astype(int)

        arms = [*self._arms]
        for piece, pose in scene.pieces:
            if piece.card:
                corners = pose.points(((-0.35, -0.55), (0.35, -0.55), (0.35, 0.55), (-0.35, 0.55)))
                cv2.fillConvexPoly(cells, to_cells(corners), FACE if pose.up else BACK)
            else:
                arms.append(((pose.x, 0), (pose.x, pose.y - CELL)))
        for root, tip, *holding in arms:
            if holding == [HOLDING]:
                cv2.circle(cells, to_cells(tip).tolist(), 2, FACE, cv2.FILLED)
            cv2.line(cells, *to_cells((root, tip)).tolist(), ARM, 2)
        return Surfaces(cells, CELL * 100)

    def _as_read(self, glimpse):
        """The eye gives the very same sighting for as long as nothing changes."""
        name = self.reads_as[glimpse.card]
        return self._misread.setdefault((id(glimpse), name), (glimpse, glimpse._replace(card=name)))[1]

    def _listen(self, snapshot):
        self.snapshot = snapshot
        self.news += snapshot.news

    def _pose(self, seat, right, down, up):
        x, y = self._seating.seats[seat - 1].spot
        return Pose(x + right, y + down, up=up)
