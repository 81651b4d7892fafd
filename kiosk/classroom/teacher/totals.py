"""What a class's rounds add up to. Only a game that has changed is read again, so no tap reads them all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from kiosk.classroom.answers import Answer
from kiosk.classroom.teacher.games import DELETED, Game, margin_of, outcome_of, read_answers
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.teacher.seating import Group, Past
from kiosk.progress import Summary, suggestion
from referee.games.maths import Terms
from referee.games.ties import chance_of_tie
from referee.quizzing.levels import Form, Level
from referee.quizzing.quiz import Mark, Verdict
from referee.rules import Rules

_STEPS_KEPT = 3
"""A change to a pupil's answers from before their last few rounds has all of theirs read again."""
_MARKS_SHARED = 2**15


class Learner:
    """One pupil's answers so far. A suggestion is worked out once, since every view shows it."""

    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        self._suggested: dict[Level, Level | None] = {}

    def suggestion(self, level: Level) -> Level | None:
        if level not in self._suggested:
            self._suggested[level] = suggestion(level, self.summary)
        return self._suggested[level]


_BEGINNER = Learner(Summary())


class Wars(NamedTuple):
    flips: int
    wars: int
    expected: float


_NO_WARS = Wars(0, 0, 0.0)


class _Share(NamedTuple):
    """What one game adds."""

    source: tuple[object, ...]
    """All that it was worked out from."""
    table: int
    met: Group
    forgotten: bool
    points: tuple[tuple[str, str, int], ...]
    """Each pupil, outcome and margin, if it is in the standings."""
    wars: Wars | None
    is_in: bool
    to_check: bool
    day: date
    tried: int
    right: int
    answered: bytes
    seats: dict[str, tuple[int, int]]
    """Of each pupil with answers that count: their seat, and a hash of those answers."""
    marks: dict[str, tuple[Mark, ...]]
    """Of the same pupils, with no seats or times."""


@dataclass
class _Summed:
    """One round."""

    played: Round | None = None
    """None if it may have been changed since."""
    shares: dict[str, _Share] = field(default_factory=dict)
    waited: Group = ()
    wars: Wars = _NO_WARS


class Totals:
    def __init__(self) -> None:
        self.past = Past()
        self.points: dict[str, Counter[str]] = defaultdict(Counter)
        """Each pupil's games `won`, `drew` and `lost`, and their `margin`."""
        self.results_in = 0
        self.to_check: dict[str, int] = {}
        """By ticket, the index of the round."""
        self.tried, self.right = Counter[date](), Counter[date]()
        self.tickets: dict[int, set[str]] = defaultdict(set)
        self.forgotten: dict[int, set[str]] = defaultdict(set)
        """Each table's tickets with a deleted pupil. `tickets` has its others."""
        self._rounds: list[_Summed] = []
        self._steps: dict[str, list[tuple[int, Learner]]] = {}
        """Each pupil's summary after each of their latest rounds, with its index."""

    def follow(self, rounds: Sequence[Round]) -> None:
        """Only the last round is ever changed in place. Any other is replaced by a copy."""
        stale: dict[str, int] = {}  # each pupil whose answers have changed, and from which round
        while len(self._rounds) > len(rounds):
            stale |= self._sum_up(len(self._rounds) - 1, None)
            self._rounds.pop()
        for index, played in enumerate(rounds):
            if index == len(self._rounds):
                self._catch_up(stale)
                self._rounds.append(_Summed())
            if self._rounds[index].played is not played or played is rounds[-1]:
                for pupil in self._sum_up(index, played):
                    stale[pupil] = min(index, stale.get(pupil, index))
                self._rounds[index].played = None if played is rounds[-1] else played
        self._catch_up(stale)

    def learner(self, pupil: str) -> Learner:
        steps = self._steps.get(pupil)
        return steps[-1][1] if steps else _BEGINNER

    def summary(self, pupil: str) -> Summary:
        return self.learner(pupil).summary

    def days_with_answers(self) -> list[date]:
        """The latest comes first."""
        return sorted({share.day for share in self._with_marks()}, reverse=True)

    def marks_on(self, day: date) -> dict[str, list[Mark]]:
        """By pupil, oldest first, with no seats or times."""
        marks: dict[str, list[Mark]] = defaultdict(list)
        for share in self._with_marks():
            if share.day == day:
                for pupil, some in share.marks.items():
                    marks[pupil] += some
        return marks

    def wars(self, most: int) -> list[Wars]:
        """Of each game, or of each round if there are more than `most` games."""
        games: list[Wars] = []
        for summed in self._rounds:
            games += (share.wars for share in summed.shares.values() if share.wars)
            if len(games) > most:
                return [one.wars for one in self._rounds if one.wars.flips]
        return games

    def _with_marks(self) -> Iterator[_Share]:
        return (share for summed in self._rounds for share in summed.shares.values() if share.marks)

    def _sum_up(self, index: int, played: Round | None) -> dict[str, int]:
        """It gives the pupils whose answers have changed, each with this `index`."""
        summed = self._rounds[index]
        before, summed.shares = summed.shares, dict(_shares(played, summed.shares)) if played else {}
        gone = {ticket: share for ticket, share in before.items() if summed.shares.get(ticket) is not share}
        new = {ticket: share for ticket, share in summed.shares.items() if before.get(ticket) is not share}
        for times, shares in ((-1, gone), (1, new)):
            for ticket, share in shares.items():
                self._count(index, ticket, share, times)
        waited = tuple(played.waiting) if played and played.phase != "ready" else ()
        if waited != summed.waited:
            self.past.note_waiting(summed.waited, -1)
            self.past.note_waiting(waited)
            summed.waited = waited
        if gone or new:
            wars = [share.wars for share in summed.shares.values() if share.wars]
            summed.wars = Wars(*map(sum, zip(_NO_WARS, *wars, strict=True)))
        changed = sorted(_answerers(gone) ^ _answerers(new))  # by game, so that each is parsed once
        return {pupil: index for _, pupil, *_ in changed}

    def _catch_up(self, stale: dict[str, int]) -> None:
        while stale:
            self._read_again(*stale.popitem())

    def _count(self, index: int, ticket: str, share: _Share, times: int) -> None:
        self.past.note(share.met, times)
        for pupil, outcome, margin in share.points:
            self.points[pupil][outcome] += times
            self.points[pupil]["margin"] += times * margin
        self.results_in += times * share.is_in
        self.tried[share.day] += times * share.tried
        self.right[share.day] += times * share.right
        tickets = (self.forgotten if share.forgotten else self.tickets)[share.table]
        if times < 0:
            tickets.discard(ticket)
            self.to_check.pop(ticket, None)
        else:
            tickets.add(ticket)
            if share.to_check:
                self.to_check[ticket] = index

    def _read_again(self, pupil: str, since: int) -> None:
        steps = [step for step in self._steps.get(pupil, ()) if step[0] < since]
        last, learner = steps[-1] if steps else (-1, _BEGINNER)
        for index in range(last + 1, len(self._rounds)):
            if marks := list(_marks(self._rounds[index], pupil)):
                learner = Learner(learner.summary.after(marks))
                steps.append((index, learner))
        self._steps[pupil] = steps[-_STEPS_KEPT:]


def _answerers(shares: dict[str, _Share]) -> set[tuple[str, str, date, tuple[int, int]]]:
    return {
        (ticket, pupil, share.day, seat)
        for ticket, share in shares.items()
        for pupil, seat in share.seats.items()
    }


def _marks(summed: _Summed, pupil: str) -> Iterator[tuple[date, Mark]]:
    for share in summed.shares.values():
        if pupil in share.seats:
            seat = share.seats[pupil][0]
            yield from ((share.day, one.marked()) for one in read_answers(share.answered) if one.seat == seat)


def _shares(played: Round, before: dict[str, _Share]) -> Iterator[tuple[str, _Share]]:
    for games, scores in ((played.replaced, False), (played.games, True)):
        setting = played.date, played.phase == "ready", played.rules, scores
        for game in games:
            source, share = (*setting, *vars(game).values()), before.get(game.ticket)
            yield (
                game.ticket,
                share if share and share.source == source else _share(source, played, game, scores),
            )


def _share(source: tuple[object, ...], played: Round, game: Game, scores: bool) -> _Share:
    """One that was dealt again or moved `scores` for nobody."""
    rules, result, final = played.rules_of(game), game.result, game.final
    points: tuple[tuple[str, str, int], ...] = ()
    is_ranked = scores and not (rules.kind.is_maths or played.rules.kind.is_maths)  # there, winning is luck
    if is_ranked and final and final.finished and not game.excuse:
        points = tuple(
            (pupil, outcome_of(final, seat), margin_of(final, seat)) for seat, pupil in enumerate(game.pupils)
        )
    wars = None
    if scores and len(game.pupils) == 2 and result and result.flips and not game.void:
        wars = Wars(result.flips, result.wars, result.flips * chance_of_war(rules))
    by_seat: dict[int, list[Answer]] = defaultdict(list)
    for answer in game.counted_answers:
        by_seat[answer.seat].append(answer)
    verdicts = [answer.verdict for answers in by_seat.values() for answer in answers]
    return _Share(
        source,
        game.table,
        game.pupils if scores and played.phase != "ready" else (),
        DELETED in game.pupils,
        points,
        wars,
        is_in=scores and bool(result),
        to_check=scores and bool(game.is_held or game.earlier),
        day=played.date,
        tried=len(verdicts) - verdicts.count("unmarked"),
        right=verdicts.count("right"),
        answered=game.answered,
        seats={game.pupils[seat - 1]: (seat, hash(tuple(answers))) for seat, answers in by_seat.items()},
        marks={
            game.pupils[seat - 1]: tuple(
                _shared_mark(one.terms, one.given, one.verdict, one.game, one.form) for one in answers
            )
            for seat, answers in by_seat.items()
        },
    )


@lru_cache(maxsize=_MARKS_SHARED)
def _shared_mark(
    terms: Terms, given: tuple[str | None, ...], verdict: Verdict, game: str, form: Form
) -> Mark:
    """Most answers have been given before, so a term's take little memory."""
    return Answer(1, terms, given, verdict, game, form).marked()


@lru_cache
def chance_of_war(rules: Rules) -> float:
    return chance_of_tie(replace(rules, minutes=None))
