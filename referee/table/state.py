"""A match as it stands at a table: the game, its ledger, an open question, and the flips held behind it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from referee.cards import Card
from referee.formats.events import Announcement
from referee.games.loops import LoopWatch
from referee.games.match import Match
from referee.games.moves import Buzzer, Flip, play
from referee.games.owl import with_owls_cards
from referee.games.playing import AnyGame, showing_in
from referee.games.showdown import PlayError, best_seats, laid, seats_in
from referee.ledger.ledger import Doubt, Ledger
from referee.quizzing.levels import Child
from referee.quizzing.quiz import Mark, Marked, Quiz, Skip, TryAgain
from referee.quizzing.warm_up import WarmUp
from referee.rules import Rules
from referee.rulings import Cards, End, Seats, Trick, War
from referee.table.facts import Gathered, Misgathered
from referee.table.questions import ABOUT_A_FLIP, Answer, Question


@dataclass(frozen=True, slots=True)
class Held:
    """A flip made while a question is open. After a few, counting the stacks is the quicker way on."""

    cards: Cards
    offer_recount: bool


@dataclass(frozen=True, slots=True)
class TakenBack:
    """The ruling of this flip no longer stands."""

    flip: int
    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Looping:
    """The same positions have come round again."""


@dataclass(frozen=True, slots=True)
class Call:
    """A trick is in the wrong hands: just `taken`, `kept` past the next flip, or now `handed` over."""

    kind: Literal["taken", "kept", "handed"]
    trick: Misgathered


News = Announcement | Question | Held | TakenBack | Looping | Call | Quiz | TryAgain | Marked | WarmUp
Step = tuple["Table", tuple[News, ...]]  # english


class Before(NamedTuple):
    """A flip, and how things stood before it."""

    game: AnyGame
    ledger: Ledger
    flip: Flip


@dataclass(frozen=True, slots=True)
class Table:
    match: Match
    """The games before this one."""
    game: AnyGame
    ledger: Ledger
    question: Question | None = None
    held: tuple[Flip | Buzzer | Question, ...] = ()
    latest: tuple[Before, ...] = ()
    """The flips of the latest trick. Real cards have moved since any earlier one, so it cannot be undone."""
    loop: LoopWatch = field(default_factory=LoopWatch)
    gathered: Gathered | None = None
    """The latest trick that a seat was seen to take away."""
    owed: tuple[Misgathered, ...] = ()
    """Tricks that are counted for their winners, but are in other hands. The oldest comes first."""
    misplaced: Doubt | None = None
    """The latest card that came from the wrong seat, until the stacks are counted."""
    lost_place: bool = False
    """Flips of a one-pass game were missed. No count tells how many cards are left, until the last."""
    owls_deck: tuple[Card, ...] = ()
    quiz: Quiz | None = None
    """A flip that waits for the children's answers. Meanwhile the game itself cannot move on."""
    marks: tuple[Mark, ...] = ()
    """Of the whole match. Those of a flip that is taken back stand, unless its cards were misread."""
    skips: tuple[Skip, ...] = ()
    children: tuple[Child, ...] = ()
    """One for each seat, or none at all. Their warm-ups are those still to come."""
    warm_up: WarmUp | None = None
    seed: int = 0
    """So that the same cards at the same flip of another game draw other questions."""

    @classmethod
    def start(cls, rules: Rules, children: tuple[Child, ...] = (), seed: int = 0) -> "Table":
        match = Match(rules)
        return cls(match, match.next_game(), Ledger.open(rules), children=children, seed=seed)

    def cleared(self, match: Match, game: AnyGame, ledger: Ledger) -> "Table":
        """Only the children and their answers are kept."""
        marks, skips = self.marks, self.skips
        return Table(match, game, ledger, marks=marks, skips=skips, children=self.children, seed=self.seed)

    def child(self, seat: int) -> Child:
        return self.children[seat - 1] if self.children else Child()

    def turn_of(self, seat: int) -> str:
        """Names this seat's turn at the next flip, as the seed of its question."""
        return f"{self.seed} {self.child(seat).id} {len(self.match.games)} {self.game.flips} {seat}"

    @property
    def outcome(self) -> End | None:
        """The end of this game, once no question hangs over it."""
        return None if self.question else self.game.outcome

    @property
    def standing(self) -> Match:
        """The match, with this game if it is over."""
        return self.match.after(self.outcome) if self.outcome else self.match

    @property
    def doubtful(self) -> bool:
        """Whether the real stacks may differ from the counts."""
        return self.match.rules.opponent == "people" and (
            self.ledger.doubtful or self.lost_place or bool(self.owed)
        )

    @property
    def asks_about_the_score(self) -> bool:
        """Whether a question that is open, or waits behind one, puts the counts in doubt."""
        questions = (item for item in (self.question, *self.held) if isinstance(item, Question))
        return any(question.kind in ("unseen", "count") for question in questions)

    @property
    def last_ruling(self) -> Trick | War | None:
        if not self.latest:
            return None
        _, rulings = play(self.latest[-1].game, self.latest[-1].flip)
        return next(ruling for ruling in reversed(rulings) if isinstance(ruling, Trick | War))

    @property
    def answers(self) -> tuple[Answer, ...]:
        """In an order that does not depend on which is likelier, so that a hand learns where each is."""
        if not self.question:
            return ()
        answers = list(filter(self._fits, self.question.answers(showing_in(self.game))))
        readings = [answer for answer in answers if answer.kind == "cards"]
        readings.sort(key=lambda one: (len(won := self.winners_by(one)), won, list(map(str, one.cards))))
        return (*readings, *answers[len(readings) :])

    @property
    def expected(self) -> Seats:
        """Who lays real cards next. Behind a flip that is not ruled yet, that may be anyone who has cards."""
        game = self.game
        behind = self.question and (self.question.kind in ABOUT_A_FLIP or self.held)
        return self._people(game.still_in) if behind and not game.outcome else self.laying

    @property
    def laying(self) -> Seats:
        """Who lays real cards in the first flip that is not ruled yet."""
        return self._people(self.game.due)

    def winners_by(self, answer: Answer) -> Seats:
        """Who wins or ties if this answer is given, as far as that can be told."""
        rules = self.match.rules
        with suppress(PlayError):
            cards = answer.cards and with_owls_cards(self.game, self.owls_deck, answer.cards)
            if len(shown := seats_in(rules, cards)) > 1:
                return best_seats(rules, shown, cards)
        return answer.seats

    def _people(self, seats: Seats) -> Seats:
        return tuple(seat for seat in seats if seat in self.match.rules.people)

    def _fits(self, answer: Answer) -> bool:
        """A held question was put together before anyone knew which seats were due."""
        assert self.question
        rules = self.match.rules
        if answer.kind == "dont-know":
            return rules.opponent == "people"  # the Owl's cards cannot be counted
        if (missed := self.question.missed) and not (answer.seats and set(answer.seats).isdisjoint(missed)):
            return False
        try:
            if answer.kind == "winner":
                self.game.decide(answer.seats, self.question.cards)
            elif answer.kind == "cards" and self.question.kind in ABOUT_A_FLIP:
                laid(rules, self.game.due, self.game.war, answer.cards)
                return set(seats_in(rules, answer.cards)) <= set(showing_in(self.game))
        except PlayError:
            return False
        return True
