"""A game as the players remember it, read from its stored rulings. Nothing here rules a flip."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from kiosk.journal.asking import read_children
from kiosk.journal.entries import Json
from kiosk.journal.facts import Timeline, read_fact
from kiosk.journal.past_marks import PastMark, stand_in
from kiosk.journal.photos import clip_name, photo_name
from kiosk.journal.retelling import announcement_of, retold, say_result, told_again
from languages import Text, joined, verbatim
from referee.games.moves import Buzzer, Move
from referee.quizzing.levels import Child
from referee.quizzing.quiz import whose_answers_swap
from referee.quizzing.warm_up import warmed_up
from referee.rules import Rules
from referee.rulings import Counts
from referee.text.mascots import seat_names
from referee.text.wording import Wording

_PART_OF_A_MOVE = ("war", "trick", "share", "out")
_UNSAID = verbatim("")
_OF_A_QUIZ = ("quiz", "warm-up", "try-again", "marked")
_RESULTS = ("end", "match")
_FOLLOW_A_FLIP = ("flip", "surrendered", *_RESULTS)


@dataclass(frozen=True, slots=True)
class PastGame:
    """All that followed one press of Start. Each game of a match is one `deal` of it."""

    game: int
    started: datetime
    rules: Rules
    names: tuple[str, ...]
    deal: int
    flips: int
    """In the latest deal, as `counts` are."""
    counts: Counts
    over: bool
    winner: int | None
    result: Text
    """As it was announced, or empty if there is none yet."""
    version: int
    """Of the journal, when the game began."""
    children: tuple[Child, ...] = ()
    """As they began, with no warm-up. An older game has none."""

    @property
    def ids(self) -> tuple[str, ...]:
        """Of the child at each seat, or empty where that is not known."""
        return tuple(child.id for child in self.children) or ("",) * self.rules.players

    @property
    def wording(self) -> Wording:
        return _wording(self.rules, self.names)

    @classmethod
    def read(cls, first: Json, latest: Sequence[Json]) -> "PastGame":
        """`latest` ends with the last entry, and should have the one that announced any result."""
        rules, names, standing = Rules(**first["settings"]), tuple(first["names"]), latest[-1]["standing"]
        result = _UNSAID
        if standing["result"]:
            announcement = announcement_of(standing, latest)
            result = told_again(
                first, standing["result"], lambda: say_result(standing, announcement, _wording(rules, names))
            )
        return cls(
            first["game"],
            datetime.fromtimestamp(first["date"]).astimezone(),
            rules,
            names,
            standing["deal"],
            standing["flips"],
            tuple(standing["counts"]),
            standing["over"],
            standing["winner"],
            result,
            first["version"],
            warmed_up(read_children(first)),
        )


def _wording(rules: Rules, names: Sequence[str]) -> Wording:
    """With the names as they were stored. Those that are an animal's can be translated."""
    both = zip(names, seat_names(rules, names), strict=False)
    return Wording(rules, [named if named == stored else stored for stored, named in both])


@dataclass(frozen=True, slots=True)
class Moment:
    """One line of the history. Its words are those announced, and hold names: escape them in a page."""

    kind: str
    """`flip`, `warm-up`, or the event's name: question, answer, unruled, taken-back, recount, end..."""
    deal: int
    text: Text
    flip: int | None = None
    cards: tuple[str | None, ...] = ()
    """Codes such as `10H`, or `3H+4S` for several cards, in seat order."""
    winner: int | None = None
    tied: bool = False
    rules: tuple[Text, ...] = ()
    """The agreed rules behind the ruling, as sentences."""
    noticed: tuple[Text, ...] = ()
    """What the ledger made of it."""
    counts: Counts | None = None
    """Afterwards. None if no cards were won or counted."""
    seconds_left: float | None = None
    taken_back: bool = False
    photo: str | None = None
    """A name for `Archive.photo`, or None if there is no photo."""
    named: bool = False
    """The players named the winner of this flip, or said that it was a tie."""
    gathered: int | None = None
    """The seat that was seen to take this trick away, whoever won it."""
    clip: str | None = None
    """The name that its replay has, if one was kept."""
    marks: tuple[PastMark, ...] = ()
    swapped: tuple[int, ...] = ()
    """Two seats whose earlier marks are each other's."""


@dataclass(frozen=True, slots=True)
class History:
    summary: PastGame
    moments: tuple[Moment, ...]
    leads: tuple[tuple[tuple[int, Counts], ...], ...]
    """For a chart of each deal: a flip's number and the counts after it, from flip 0. All of these stand."""
    moves: tuple[tuple[Move, ...], ...] = field(repr=False)
    """The moves of each deal that stand, once questions, undos and corrections are resolved."""
    posed: Moment | None = None
    """The latest flip that waited for answers, as it was before its ruling."""

    @property
    def flips(self) -> tuple[Moment, ...]:
        """Every flip that was ruled, those taken back included."""
        return tuple(moment for moment in self.moments if moment.kind == "flip")


def read_history(stored: Sequence[Json], photos: Collection[str]) -> History:
    summary, dealt = PastGame.read(stored[0], stored), tuple(stored[0]["standing"]["counts"])
    deals = [_Deal(summary, number + 1, photos) for number in range(summary.deal)]
    for entry in retold(stored, summary.wording):
        deals[entry["standing"]["deal"] - 1].enter(entry)
    return History(
        summary,
        tuple(moment for deal in deals for moment in deal.moments),
        tuple(deal.lead(dealt) for deal in deals),
        tuple(tuple(deal.moves) for deal in deals),
        deals[-1].posed,
    )


class _Deal:
    def __init__(self, game: PastGame, number: int, photos: Collection[str]) -> None:
        self.moments: list[Moment] = []
        self.moves: list[Move] = []
        self.posed: Moment | None = None
        self._game, self._number, self._photos = game.game, number, photos
        self._rules, self._children = game.rules, game.children
        self._flips: dict[int, tuple[int, int]] = {}  # where each flip is among the moments and the moves
        self._marks: Sequence[Json] = ()  # of the flip that is about to be ruled
        self._held: dict[int, int] = {}  # where each held flip is among the moments, by its time

    def enter(self, entry: Json) -> None:
        named, rulings = self._names_the_winner(entry), entry.get("rulings", ())
        for event in rulings:
            self._hear(event, entry["seconds_left"])
        if entry["fact"] == "posed":
            flip, cards = entry["standing"]["flips"] + 1, tuple(rulings[0]["cards"])
            self.posed = self._pictured(Moment("flip", self._number, _UNSAID, flip, cards), entry["time"])
        elif entry["fact"] == "seated":
            self._children = read_children(entry)
        elif "swapped" in entry:
            swapped = whose_answers_swap(self._rules, self._children, tuple(entry["swapped"]))
            self.moments[-1] = replace(self.moments[-1], swapped=swapped)
        if entry["fact"] in ("gathered", "misgathered"):
            self._amend(entry["flip"], gathered=entry["seat"])
        elif named:  # any further flips were held behind the question, and are the camera's
            self._amend(next((event["flip"] for event in rulings if "flip" in event), 0), named=True)

    def _names_the_winner(self, entry: Json) -> bool:
        if entry["fact"] != "corrected":
            return bool(entry["fact"] == "answered" and entry["kind"] == "winner" and "by" not in entry)
        # A change of seats gives the cards again, and the verdict is still that of whoever first gave it.
        latest = next(moment for moment in reversed(self.moments) if _stands(moment))
        return bool(entry["winners"]) and (latest.named or not entry["cards"])

    def _amend(self, flip: int, **changes: Any) -> None:
        if flip in self._flips:
            place, _ = self._flips[flip]
            self.moments[place] = replace(self.moments[place], **changes)

    def _hear(self, event: Json, seconds_left: float | None) -> None:
        kind = event["event"]
        if kind == "marked" and not event["trick"]:
            self._warm_up(event["marks"])
        elif kind in _OF_A_QUIZ:
            self._marks = event.get("marks", self._marks)
        elif kind == "marks-stand":
            self._let_stand(event["trick"], stand_in(event))
        elif kind == "doubt":
            self.moments[-1] = replace(self.moments[-1], noticed=(*self.moments[-1].noticed, event["text"]))
        elif kind == "gathering":
            if "noted" in event and event["trick"] in self._flips:
                noticed = self.moments[self._flips[event["trick"]][0]].noticed
                self._amend(event["trick"], noticed=(*noticed, event["noted"]))
        elif kind in _PART_OF_A_MOVE and "move" not in event:
            self.moments[-1] = _told(self.moments[-1], event)
        else:
            if kind == "taken-back":
                self._take_back(event["flip"], event["rung"])
            elif kind == "recount":  # it wins even over the end of the game
                self._mark_taken_back(0, _RESULTS)
                self._marks = ()
            self._begin(event, seconds_left)

    def _warm_up(self, marks: Sequence[Json]) -> None:
        """All of it is one moment."""
        if not (self.moments and self.moments[-1].kind == "warm-up"):
            self.moments.append(Moment("warm-up", self._number, Text("Warm-up")))
        more = (PastMark.read(mark, self._rules, ()) for mark in marks)
        self.moments[-1] = replace(self.moments[-1], marks=(*self.moments[-1].marks, *more))

    def lead(self, dealt: Counts) -> tuple[tuple[int, Counts], ...]:
        flip, points = 0, [(0, dealt)]
        for moment in self.moments:
            if not moment.taken_back and moment.kind != "taken-back":
                flip = moment.flip or flip
                if moment.counts and (moment.kind == "flip" or moment.counts != points[-1][1]):
                    points.append((flip, moment.counts))
        return tuple(points)

    def _begin(self, event: Json, seconds_left: float | None) -> None:
        kind = event["event"]
        if kind in _PART_OF_A_MOVE:
            kind = event["move"]["fact"]
        if kind == "flip":
            self._forget_held(event["photo"])
            self._flips[event["flip"]] = len(self.moments), len(self.moves)
        elif kind == "unruled":
            self._held[event["photo"]] = len(self.moments)
        if "move" in event and isinstance(move := read_fact(event["move"], Timeline()), Move):
            self.moves.append(move)
        cards, marks = tuple(event.get("cards", ())), self._marks if kind == "flip" else ()
        moment = Moment(
            kind,
            self._number,
            _UNSAID,
            event.get("flip"),
            cards,
            seconds_left=seconds_left,
            marks=tuple(PastMark.read(mark, self._rules, cards) for mark in marks),
        )
        self._marks = () if kind == "flip" else self._marks
        moment = self._pictured(moment, event["photo"]) if "photo" in event else moment
        self.moments.append(_told(moment, event))

    def _pictured(self, moment: Moment, time: int) -> Moment:
        photo = photo_name(self._game, time)
        return replace(
            moment, photo=photo if photo in self._photos else None, clip=clip_name(self._game, time)
        )

    def _let_stand(self, flip: int, stand: set[tuple[int, object]]) -> None:
        """If the flip was taken back more than once, each seat's answer for a hand counts at the latest."""
        for place, moment in reversed(list(enumerate(self.moments))):
            if moment.taken_back and moment.flip == flip:
                marks = tuple(replace(one, stands=not stand.isdisjoint(one.names)) for one in moment.marks)
                stand -= {name for one in marks for name in one.names}
                self.moments[place] = replace(moment, marks=marks)

    def _forget_held(self, time: int) -> None:
        """A held flip appears once: where it was ruled, if it ever was."""
        if (place := self._held.pop(time, None)) is not None:
            del self.moments[place]
            self._held = {other: at - (at > place) for other, at in self._held.items()}
            self._flips = {flip: (at - (at > place), move) for flip, (at, move) in self._flips.items()}

    def _take_back(self, flip: int, rung: bool) -> None:
        """All that followed from the flip goes with it, except that a timer which has rung stays rung."""
        first_moment, first_move = self._flips[flip]
        self._mark_taken_back(first_moment, _FOLLOW_A_FLIP)
        del self.moves[first_move:]
        if rung and not any(isinstance(move, Buzzer) for move in self.moves):
            self.moves.append(Buzzer(in_hand=True))

    def _mark_taken_back(self, first: int, kinds: tuple[str, ...]) -> None:
        for place, moment in enumerate(self.moments[first:], first):
            if moment.kind in kinds:
                marks = tuple(replace(one, stands=moment.taken_back and one.stands) for one in moment.marks)
                self.moments[place] = replace(moment, taken_back=True, marks=marks)


def _stands(moment: Moment) -> bool:
    return moment.kind == "flip" and not moment.taken_back


def _told(moment: Moment, event: Json) -> Moment:
    """One move may have several rulings, such as a tie, a player who drops out, and a trick."""
    return replace(
        moment,
        text=joined([moment.text, event["text"]]) if moment.text else event["text"],
        winner=event.get("winner", moment.winner),
        tied=moment.tied or event["event"] == "war",
        rules=tuple(dict.fromkeys(filter(None, (*moment.rules, event.get("agreed"))))),
        counts=tuple(event["counts"]) if "counts" in event else moment.counts,
    )
