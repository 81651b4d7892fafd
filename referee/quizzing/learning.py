"""What children's marks come to: each one's tally, the facts that they missed, and the hardest facts.

Its words are `Text`s. They are typed `str`, so that a page's model can hold them once they are said.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from typing import TypeVar

from languages import Text, in_context, verbatim
from referee.games.maths import Working, written
from referee.quizzing.quiz import Given, Mark, Skip

_Key = TypeVar("_Key", bound=Hashable)
_HARDEST = 8

Repeated = Sequence[tuple[Mark, int]]
"""Each mark, and how many like it there were."""


@dataclass(frozen=True, slots=True)
class Tally:
    tried: int
    right: int
    """First time."""
    second_try: int
    missed: int
    slips: int
    """All that were not right first time."""


@dataclass(frozen=True, slots=True)
class FactTally:
    game: str
    fact: str
    """With its answer: `3 + 4 = 7`."""
    tally: Tally
    said: tuple[str, ...]
    """What was given instead, once for each slip: `6`, `6 then 7` or `don't know`."""


@dataclass(frozen=True, slots=True)
class Learner:
    name: str
    tally: Tally
    facts: tuple[FactTally, ...]
    """The hardest first."""


@dataclass(frozen=True, slots=True)
class Row:
    number: str
    cells: tuple[Tally | None, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    """Two cards give a row for each first number. One card, or more than two, give one row with no number."""

    title: str
    caption: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    hardest: tuple[FactTally, ...]


@dataclass(frozen=True, slots=True)
class Learning:
    learners: tuple[Learner, ...]
    facts: tuple[FactTally, ...]
    """Of everyone together, the hardest first."""
    grids: tuple[Grid, ...]
    unmarked: int
    """Answers that are counted nowhere else, because the camera was not quite sure of the cards."""


def learning(marks: Iterable[tuple[str, Sequence[Mark]]]) -> Learning:
    """Of each child's name and marks. Those with no mark that counts are left out."""
    children = list(marks)
    everyone = _once_each(mark for _, some in children for mark in some)
    return Learning(
        learners(children),
        _fact_tallies(everyone),
        grids(everyone),
        sum(len(some) for _, some in children) - len(everyone),
    )


def learners(marks: Iterable[tuple[str, Sequence[Mark]]], *, only_slips: bool = False) -> tuple[Learner, ...]:
    counted = ((name, _once_each(some)) for name, some in marks)
    return tuple(
        Learner(name, _tally(some), _fact_tallies(some, only_slips=only_slips))
        for name, some in counted
        if some
    )


def grids(marks: Repeated) -> tuple[Grid, ...]:
    counted = [(mark, times) for mark, times in marks if mark.verdict != "unmarked"]
    games = _grouped(counted, lambda mark: (mark.working.game.title, len(mark.working.terms)))
    return tuple(_grid(*game, games[game]) for game in sorted(games))


def _tally(marks: Repeated) -> Tally:
    verdicts = {"right": 0, "second-try": 0, "missed": 0}
    for mark, times in marks:
        verdicts[mark.verdict] += times
    right, second_try, missed = verdicts.values()
    return Tally(right + second_try + missed, right, second_try, missed, second_try + missed)


def _fact_tallies(marks: Repeated, *, only_slips: bool = False) -> tuple[FactTally, ...]:
    facts, found = _grouped(marks, lambda mark: _in_order(mark.working)), []
    for fact in sorted(facts, key=lambda fact: (fact.game.title, fact.terms)):
        slips = ([_slip(mark)] * times for mark, times in facts[fact] if mark.verdict != "right")
        if (said := tuple(chain(*slips))) or not only_slips:
            found.append(FactTally(fact.game.title, fact.text, _tally(facts[fact]), said))
    return tuple(sorted(found, key=lambda one: (-one.tally.slips, -one.tally.missed, one.tally.right)))


def missed_in_a_row(marks: Iterable[Mark], skips: Iterable[Skip] = ()) -> int:
    """How many of one child's latest flips were missed, or got no answer. A warm-up is meant to be hard."""
    turns: list[Mark | Skip] = [*skips, *(mark for mark in _counted(marks) if mark.flip)]
    run = 0
    for turn in sorted(turns, key=lambda turn: (turn.deal, turn.flip)):
        run = run + 1 if isinstance(turn, Skip) or turn.verdict == "missed" else 0
    return run


def _grid(title: str, cards: int, marks: Repeated) -> Grid:
    cells: dict[tuple[int | None, int], list[tuple[Mark, int]]] = defaultdict(list)
    for mark, times in marks:
        fact = _in_order(mark.working)
        for place in [_place(fact)] if cards == 2 else {(None, term) for term in fact.terms}:
            cells[place].append((mark, times))
    columns = sorted({across for _, across in cells})
    rows = (
        Row(
            "" if down is None else written(down),
            tuple(_tally(cells[down, across]) if (down, across) in cells else None for across in columns),
        )
        for down in sorted({down for down, _ in cells}, key=lambda down: down or 0)
    )
    return Grid(
        Text("{game}, three cards", game=title) if cards == 3 else title,
        caption_of(marks[0][0].working),
        tuple(map(written, columns)),
        tuple(rows),
        _fact_tallies(marks, only_slips=True)[:_HARDEST],
    )


def _place(fact: Working) -> tuple[int, int]:
    """Of a fact of two numbers in a grid: down the side, and along the top."""
    first, second = fact.terms
    if fact.game.name == "division":
        return second, first // second
    return (second, first) if fact.game.name == "bonds" else (first, second)


def caption_of(working: Working, *, both_ways: bool = False) -> Text:
    """`both_ways` is for a grid that has 4 + 3 as well as 3 + 4."""
    if working.game.name == "division":
        return Text("The table is down the side, and the answer along the top.")
    if working.game.name == "bonds":
        return Text("What is to be made is down the side, and the card along the top.")
    if len(working.terms) == 1:
        return Text("By the number on the card.")
    if len(working.terms) > 2:
        return Text("Each fact counts under every number that is in it.")
    if working.game.any_order and both_ways:
        return Text("Two numbers in either order are one fact, and count once.")
    if working.game.any_order:
        return Text("The smaller number is down the side, and the larger along the top.")
    return Text("The first number is down the side, and the second along the top.")


def _counted(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.verdict != "unmarked"]


def _once_each(marks: Iterable[Mark]) -> Repeated:
    return [(mark, 1) for mark in _counted(marks)]


def _in_order(working: Working) -> Working:
    """So that 4 + 3 is tallied with 3 + 4."""
    return working._replace(terms=tuple(sorted(working.terms))) if working.game.any_order else working


def _slip(mark: Mark) -> Text:
    """Beside `3 + 4 = 7`, a bare 5 would look like a wrong total."""
    said = as_said(mark.given)
    return Text("{answer} for the missing number", answer=said) if mark.form == "missing" else said


def as_said(given: Given) -> Text:
    passed = in_context("a child's answer", "don't know")
    tries = [passed if value is None else verbatim(written(value)) for value in given] or [verbatim("")]
    return reduce(lambda first, second: Text("{first} then {second}", first=first, second=second), tries)


def _grouped(marks: Repeated, key: Callable[[Mark], _Key]) -> Mapping[_Key, Repeated]:
    groups: dict[_Key, list[tuple[Mark, int]]] = {}
    for mark, times in marks:
        groups.setdefault(key(mark), []).append((mark, times))
    return groups
