"""A match as it stands at a table: the game, its ledger, an open question, and the flips held behind it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, assert_never

from referee import marking
from referee.cards import Card
from referee.facts import (
    Answered,
    Asked,
    Corrected,
    Dealt,
    Fact,
    Gathered,
    HandedOver,
    LeftAsTheyLie,
    Levelled,
    Misgathered,
    OwlDealt,
    Posed,
    Revealed,
    Shuffled,
    Tried,
    Undone,
)
from referee.formats.events import Announcement
from referee.games.loops import LoopWatch
from referee.games.owl import with_owls_cards
from referee.games.playing import AnyGame, showing_in
from referee.games.showdown import PlayError, best_seats, check_size, laid, no_cards, seats_in, whole_cards
from referee.games.war import Game
from referee.ledger import Doubt, Ledger
from referee.match import Match
from referee.moves import Buzzer, Count, Flip, Surrender, play
from referee.questions import ABOUT_A_FLIP, Answer, Question
from referee.quiz import Mark, Marked, Quiz, Skip, TryAgain, after_swap, lacks_a_number
from referee.rules import Rules
from referee.rulings import Cards, Counts, End, Recount, Seats, Trick, War

HELD_BEFORE_RECOUNT = 3
_MOST_HELD = 1000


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


News = Announcement | Question | Held | TakenBack | Looping | Call | Quiz | TryAgain | Marked
Step = tuple["Table", tuple[News, ...]]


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

    @classmethod
    def start(cls, rules: Rules) -> "Table":
        match = Match(rules)
        return cls(match, match.next_game(), Ledger.open(rules))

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

    def after(self, fact: Fact) -> Step:
        """Raises `PlayError` for a fact that makes no sense now."""
        match fact:
            case Posed() | Tried() | Revealed():
                return marking.after(self, fact)
            case Buzzer() if self.quiz:
                return self._move(replace(fact, in_hand=True))
            case _ if self.quiz and not isinstance(fact, Gathered | Misgathered | HandedOver):
                raise PlayError("This flip is waiting for its answers.")
            case OwlDealt():
                return replace(self, owls_deck=fact.deck), ()
            case Asked():
                return self._ask(fact.question)
            case Flip() | Buzzer() if self.question:
                return self._hold(fact)
            case Flip():
                return self._flip(fact)
            case Buzzer():
                return self._move(fact)
            case Surrender() | LeftAsTheyLie() | Levelled() | Shuffled() if self.question:
                raise PlayError("Answer the question first.")
            case Surrender():
                return self._move(fact)
            case Count():
                return self._recount(fact)
            case Answered():
                return self._answer(fact.answer)
            case Corrected():
                return self._correct(fact)
            case Undone():
                return self._undo()
            case Gathered():
                return replace(self, gathered=fact), ()
            case Misgathered():
                table = replace(self, gathered=Gathered(fact.flip, fact.seat), owed=(*self.owed, fact))
                return table, (Call("taken" if fact.flip == self.game.flips else "kept", fact),)
            case HandedOver():
                return self._hand_over(fact.flip)
            case LeftAsTheyLie():
                return self._leave_lying(fact.flip)
            case Levelled():
                return self._recount_as(self.game.counts, "levelled")
            case Shuffled():
                return replace(self, ledger=self.ledger.shuffled(), latest=(), loop=LoopWatch()), ()
            case Dealt():
                if not self.outcome:
                    raise PlayError("This game is not over yet.")
                match = self.standing
                table = Table(match, match.next_game(), Ledger.open(match.rules))
                return replace(table, marks=self.marks, skips=self.skips), ()
            case _:
                assert_never(fact)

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

    def _ask(self, question: Question) -> Step:
        *_, last = (self.question, *(item for item in self.held if not isinstance(item, Buzzer)))
        if isinstance(last, Question) and last.kind == question.kind == "unseen":
            return self, ()  # with no flip between them, two breaks are one
        if self.question is None or self.question.time == question.time:
            fresh = self.question is None or self.question.kind != question.kind
            return replace(self, question=question), (question,) if fresh else ()
        others = tuple(
            item for item in self.held if not (isinstance(item, Question) and item.time == question.time)
        )
        return replace(self, held=others)._hold(question)

    def _hold(self, item: Flip | Buzzer | Question) -> Step:
        table = replace(self, held=(*self.held, item))
        if len(table.held) > _MOST_HELD:
            return table._ask_for_count()
        if not isinstance(item, Flip):
            return table, ()
        flips = sum(isinstance(held, Flip) for held in table.held)
        return table, (Held(item.cards, flips >= HELD_BEFORE_RECOUNT),)

    def _flip(self, flip: Flip, trusted: bool = False) -> Step:
        rules = self.match.rules
        flip = replace(flip, cards=with_owls_cards(self.game, self.owls_deck, flip.cards))
        cards = laid(rules, self.game.due, self.game.war, flip.cards or no_cards(rules))
        standing = self.game.war.standing if self.game.war else ()
        if not flip.winners and not all(whole_cards(rules, seat, cards) for seat in standing):
            # A last card that stands was never read, so only the players can compare it.
            return self._ask(Question("lone-card", flip.time, flip.cards))
        table, news = self._move(flip)
        for item in () if trusted else news:
            if isinstance(item, Doubt) and item.kind in ("outside-deck", "second-copy"):
                readings = () if lacks_a_number(rules, flip.cards) else (flip.cards,)
                return self._ask(Question("stray", flip.time, flip.cards, (item.seat,), readings, item.card))
        table = replace(table, marks=marking.without_the_misread(self, flip))
        before = Before(self.game, self.ledger, flip)
        loop, looping = self.loop.after(flip.cards, table.game.counts)
        table = replace(table, latest=(*self.latest, before) if self.game.at_war else (before,), loop=loop)
        if not (table.game.outcome or table.question):
            news += tuple(Call("kept", trick) for trick in self.owed if trick.flip == self.game.flips)
        return table, (*news, Looping()) if looping and not table.game.outcome else news

    def _move(self, move: Flip | Buzzer | Count | Surrender) -> Step:
        game, rulings = play(self.game, move)
        ledger, doubts = self.ledger.after(self.game, rulings)
        misplaced = next((doubt for doubt in doubts if doubt.kind == "wrong-seat"), self.misplaced)
        table = replace(self, game=game, ledger=ledger, misplaced=misplaced)
        news = (*(ruling for ruling in rulings if not isinstance(ruling, End)), *doubts)
        if not any(isinstance(ruling, End) for ruling in rulings):
            return table, news
        if table.doubtful:
            question = Question("count", move.time, seats=game.rules.seats)
            return replace(table, question=question), (*news, question)
        return table, (*news, *table._ending())

    def _ending(self) -> tuple[News, ...]:
        if not self.outcome:
            return ()
        return (self.outcome, self.standing) if self.match.rules.best_of > 1 else (self.outcome,)

    def _recount(self, count: Count) -> Step:
        """The real stacks already show every held flip. A held buzzer still counts."""
        lost_place = (self.lost_place or count.skips_flips) and not self.game.outcome
        counted = replace(
            self, question=None, held=(), latest=(), owed=(), misplaced=None, lost_place=lost_place
        )
        table, news = counted._move(count)
        marks, skips = after_swap(self.marks, count.swapped), after_swap(self.skips, count.swapped)
        table = replace(table, marks=marks, skips=skips)
        game = table.game
        # A misdeal or a missed flip. Only the won piles can tell which, so they are counted at the end.
        uneven = (
            isinstance(game, Game) and game.rules.won_cards == "aside" and len(set(game.stacks) - {0}) > 1
        )
        if uneven or (count.swapped and self.doubtful):  # nobody counts for a swap of seats
            table = replace(table, ledger=replace(table.ledger, doubtful=True))
        if any(isinstance(item, Buzzer) for item in self.held):
            table, more = table._move(Buzzer())
            news += more
        return table, news

    def _recount_as(self, counts: Counts, rule: str) -> Step:
        table, news = self._recount(Count(counts))
        return table, tuple(replace(told, rule=rule) if isinstance(told, Recount) else told for told in news)

    def _settled(self, flip: int) -> tuple[Misgathered, tuple[Misgathered, ...]]:
        """The trick of this flip, and those that are still owed."""
        trick = next((one for one in self.owed if one.flip == flip), None)
        if trick is None:
            raise PlayError("Those cards have been put right already.")
        return trick, tuple(one for one in self.owed if one is not trick)

    def _hand_over(self, flip: int) -> Step:
        """After further flips, nobody knows which cards were handed over, or where they were put."""
        trick, owed = self._settled(flip)
        ledger = self.ledger if flip == self.game.flips else self.ledger.forgotten(self.game)
        return replace(self, owed=owed, ledger=ledger), (Call("handed", trick),)

    def _leave_lying(self, flip: int) -> Step:
        (trick, owed), counts = self._settled(flip), list(self.game.counts)
        moved = min(trick.taken, counts[trick.owner - 1])
        counts[trick.owner - 1] -= moved
        counts[trick.seat - 1] += moved
        table, news = self._recount_as(tuple(counts), "as-they-lie")
        # Nobody has counted, so any other doubt stands.
        return replace(table, owed=owed, ledger=replace(table.ledger, doubtful=self.ledger.doubtful)), news

    def _ask_for_count(self) -> Step:
        assert self.question
        question = Question("count", self.question.time)
        rung = tuple(item for item in self.held if isinstance(item, Buzzer))[:1]
        return replace(self, question=question, held=rung), (question,)

    def _answer(self, answer: Answer) -> Step:
        question = self.question
        if question is None:
            raise PlayError("There is no question to answer.")
        naming_cards = answer.kind == "cards" and question.kind in ABOUT_A_FLIP
        if answer not in self.answers and not naming_cards:
            raise PlayError("That does not answer this question.")
        if answer.kind == "dont-know":
            return self._ask_for_count()
        table = replace(self, question=None, held=())
        news: tuple[News, ...] = ()
        if answer.kind == "keep":
            news = table._ending() if question.kind == "count" else ()
        elif answer.kind == "winner":
            flip = Flip(question.cards, answer.seats, question.missed, time=question.time)
            table, news = table._flip(flip, trusted=True)
        elif question.kind == "reread":
            table, news = table._correct(Corrected(answer.cards))
        elif answer.kind == "cards" and table._is_whole(answer.cards):
            flip = Flip(answer.cards, missed=question.missed, time=question.time)
            table, news = table._flip(flip, trusted=question.kind == "stray")
        return table._release((*question.left_over(answer), *self._held_after(answer)), news)

    def _held_after(self, answer: Answer) -> tuple[Flip | Buzzer | Question, ...]:
        """Players may answer with the flip that they have made since. It must not be ruled twice."""
        first = self.held[0] if self.held else None
        repeated = isinstance(first, Flip) and first.cards == answer.cards
        unique = all(self.match.rules.copies(card) <= 1 for card in answer.cards if card)
        return self.held[1:] if repeated and unique else self.held

    def _is_whole(self, cards: Cards) -> bool:
        rules = self.match.rules
        check_size(rules, cards)
        return all(whole_cards(rules, seat, cards) for seat in self.laying)

    def _release(self, held: tuple[Flip | Buzzer | Question, ...], news: tuple[News, ...]) -> Step:
        table = self
        for item in held:
            if table.game.outcome:
                break
            try:
                table, more = table.after(table._as_fact(item))
            except PlayError:  # other seats flipped than the answer made due
                table, more = table._ask(Question("count", item.time))
            news += tuple(told for told in more if not isinstance(told, Held))
        return table, news

    def _as_fact(self, item: Flip | Buzzer | Question) -> Fact:
        if not isinstance(item, Question):
            return item
        # A flip that seemed short of cards is whole, if the seats that it lacks turn out not to be due.
        rules = self.match.rules
        whole = seats_in(rules, item.cards) == self.laying and self._is_whole(item.cards)
        if item.kind == "lone-card" and item.seats and whole and not self.question:
            return Flip(item.cards, time=item.time)
        return Asked(item)

    def _undo(self) -> Step:
        if self.question and self.question.kind in ABOUT_A_FLIP:
            raise PlayError("Answer the question first.")
        if not self.latest or any(not isinstance(item, Buzzer) for item in self.held):
            raise PlayError("Only the latest trick can be changed. Count the cards to mend anything older.")
        before = self.latest[-1]
        rung = self.game.rung or bool(self.held)
        game = before.game.time_up(in_hand=True)[0] if rung else before.game
        owed = tuple(trick for trick in self.owed if trick.flip <= game.flips)
        misplaced = self.misplaced if self.misplaced and self.misplaced.flip <= game.flips else None
        table = Table(
            self.match, game, before.ledger, latest=self.latest[:-1], owed=owed, misplaced=misplaced
        )
        table = replace(table, lost_place=self.lost_place, owls_deck=self.owls_deck)
        table = replace(table, marks=self.marks, skips=self.skips)
        return table, (TakenBack(self.game.flips, game.counts),)

    def _correct(self, correction: Corrected) -> Step:
        table, news = self._undo()
        flip = self.latest[-1].flip
        corrected = Flip(correction.cards or flip.cards, correction.winners, time=flip.time)
        table = replace(table, marks=marking.after_correction(table, flip, corrected))
        table, more = table._flip(corrected, trusted=True)
        return table, news + more
