"""A grown-up who sees everything: answers the table's questions truthfully, and marks its work."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from kiosk.loop import Said, Snapshot, TableLoop
from referee.cards import Card
from referee.facts import Answered, Fact
from referee.ledger import Doubt
from referee.moves import Count
from referee.questions import ABOUT_A_FLIP, Answer, Question
from referee.rulings import Cards, Trick, War, leader
from referee.showdown import PlayError
from referee.table import Held
from simulator.children import Scene, TrueFlip
from simulator.motion import Piece

_THINKING = 1.0  # seconds from a question to its answer
_AFTERMATH = 3.0  # seconds into the next flip in which a question may still be about the last


@dataclass
class Marks:
    """`counts` has games, flips, wrong, missed, and each kind of needless and fair question and of mishap."""

    counts: Counter[str] = field(default_factory=Counter)
    delays: Counter[int] = field(default_factory=Counter)
    """In milliseconds, from the moment all the cards lay readable."""
    blots: list[str] = field(default_factory=list)
    """Where to look for each wrong ruling, missed flip and needless question."""

    def add(self, other: "Marks") -> None:
        self.counts += other.counts
        self.delays += other.delays
        self.blots += other.blots


@dataclass(eq=False)
class _Entry:
    flip: TrueFlip
    noticed: bool = False  # it was held, or asked about


class Bystander:
    def __init__(self, loop: TableLoop, steady_errors: Mapping[Piece, Card | None], name: str) -> None:
        self.marks = Marks(Counter(games=1))
        self._loop, self._steady_errors, self._name = loop, steady_errors, name
        self._latest: TrueFlip | None = None
        self._unruled: list[_Entry] = []
        self._recent: list[TrueFlip] = []
        self._ruled: TrueFlip | None = None
        self._mishap: str | None = None  # what has put the referee's counts out, until a recount
        self._caught = False
        self._shoe_is_out = False  # after a mishap: a count of the scores cannot mend what is left in it
        self._time = 0.0

    def attend(self, scene: Scene) -> None:
        """Call before the table sees each scene."""
        self._time = scene.time
        if scene.flip is not self._latest and scene.flip:
            self._count_if_needed()
            self._begin(scene.flip)
        question = self._loop.table.question
        if question and scene.time >= question.time + _THINKING and question.kind != "count":
            self._answer(question)

    def mark(self, snapshot: Snapshot, answered: bool = False) -> None:
        """Call with each snapshot."""
        rulings = {news.flip: news.cards for news in snapshot.news if isinstance(news, War | Trick)}
        for cards in rulings.values():
            self._mark_ruling(cards, timed=not answered)
        for news in snapshot.news:
            if isinstance(news, Held) and (entry := self._showing(news.cards)):
                entry.noticed = True
            elif isinstance(news, Question | Doubt):
                self._mark_question(news)

    def leave(self, winners: list[int | None]) -> None:
        """The children have finished, with these winners."""
        self._count_if_needed()
        self._pass_over(len(self._unruled))
        theirs = [game.winner for game in self._loop.table.standing.games]
        game = self._loop.table.game
        if self._shoe_is_out and not game.outcome:
            theirs.append(leader(game.counts))  # the table cannot know that the shoe is empty
        if not self._mishap and theirs != winners:
            self._blot("wrong", f"winners {theirs}, not {winners}")

    def _begin(self, flip: TrueFlip) -> None:
        self._latest, self._recent = flip, [*self._recent[-3:], flip]
        self.marks.counts["flips"] += 1
        if flip.fault in ("out-of-view", "wrong-taker"):
            self._go_astray(flip.fault)
        if flip.fault != "out-of-view":
            self._unruled.append(_Entry(flip))

    def _go_astray(self, mishap: str) -> None:
        self._shoe_is_out = self._loop.table.game.rules.game == "casino"
        if not self._mishap:
            self._mishap, self._caught = mishap, False
            self.marks.counts[f"mishap {mishap}"] += 1

    def _showing(self, cards: Cards) -> _Entry | None:
        """The unruled flip that had these cards."""
        for entry in self._unruled:
            if all(true in (None, card) for true, card in zip(entry.flip.turn.up, cards, strict=True)):
                return entry
        return None

    def _mark_ruling(self, cards: Cards, timed: bool) -> None:
        entry = self._showing(cards)
        if entry and timed and not entry.noticed and self._is_ordinary(entry.flip):
            self.marks.delays[round(1000 * (self._time - entry.flip.readable))] += 1
        if not entry:
            entry = next((one for one in self._unruled if self._was_misread(one.flip)), None)
            if entry:
                self._go_astray("misread")
            else:
                self._blot("wrong", " ".join(map(str, cards)))
                return
        self._pass_over(self._unruled.index(entry))
        self._ruled = self._unruled.pop(0).flip

    def _pass_over(self, many: int) -> None:
        for entry in self._unruled[:many]:
            if not (entry.noticed or self._mishap):
                self._blot("missed", " ".join(map(str, entry.flip.turn.up)))
        del self._unruled[:many]

    def _mark_question(self, question: Question | Doubt) -> None:
        kind = question.kind if isinstance(question, Question) else "doubt"
        arose = question.time if isinstance(question, Question) else self._time
        if self._mishap and not self._caught and kind in ("doubt", "stray", "count"):
            self._caught = True
            self.marks.counts[f"caught {self._mishap}"] += 1
        following = [flip.begun for flip in self._recent[1:]] + [math.inf]
        near = (
            flip
            for flip, next_begun in zip(self._recent, following, strict=False)
            if flip.begun <= arose < next_begun + _AFTERMATH
        )
        if self._mishap or not all(map(self._is_ordinary, near)):
            self.marks.counts[f"fair {kind}"] += 1
        else:
            self._blot(f"needless {kind}", "")

    def _is_ordinary(self, flip: TrueFlip) -> bool:
        return not flip.fault and not any(piece in self._steady_errors for piece in flip.pieces)

    def _was_misread(self, flip: TrueFlip) -> bool:
        return any(self._steady_errors.get(piece) for piece in flip.pieces)

    def _blot(self, kind: str, detail: str) -> None:
        self.marks.counts[kind] += 1
        self.marks.blots.append(f"{self._name} at {self._time:.1f} s: {kind} {detail}")
        if kind in ("wrong", "missed"):
            self._go_astray(kind)

    def _answer(self, question: Question) -> None:
        if question.kind not in ABOUT_A_FLIP:
            mended = question.kind == "reread" and self._ruled and self._ruled.turn.up in question.readings
            if mended and self._ruled:
                self._unruled.insert(0, _Entry(self._ruled, noticed=True))
            self._say(Answered(Answer("cards", question.readings[0]) if mended else Answer("keep")))
        elif not (entry := self._subject(question)):
            self._say(Answered(Answer("replay")))
        elif self._time >= entry.flip.readable + _THINKING:
            entry.noticed = True
            self._say(Answered(Answer("cards", entry.flip.turn.up)))

    def _subject(self, question: Question) -> _Entry | None:
        """The flip in the question's photo, if it shows one."""
        named = {card for cards in (question.cards, *question.readings) for card in cards if card}
        for entry in self._unruled:
            flip = entry.flip
            on_the_table = min(piece.enters for piece in flip.pieces) < question.time
            pictured = named & set(flip.turn.up) or (not self._is_ordinary(flip) and not entry.noticed)
            if on_the_table and (pictured or not (named or entry.noticed)):
                return entry
        return None

    def _count_if_needed(self) -> None:
        """Stacks are counted between tricks, when the table asks for it or has voiced a doubt."""
        table = self._loop.table
        needed = table.question.kind == "count" if table.question else table.ledger.doubtful
        if needed and self._latest and self._latest.turn.cleared:
            self._unruled = []
            self._say(Count(self._latest.turn.counts))
            self._mishap = None

    def _say(self, fact: Fact) -> None:
        try:
            self.mark(self._loop.step(Said(self._time, fact)), answered=True)
        except PlayError:  # the truth does not fit the referee's game, so only a count will do
            self.mark(self._loop.step(Said(self._time, Answered(Answer("dont-know")))))
