"""What children's marks come to: each one's tally, the facts that they missed, and the hardest facts.

Its words are `Text`s. They are typed `str`, so that a page's model can hold them once they are said.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeVar

from languages import Text, in_context, verbatim
from referee.games.maths import Working, written
from referee.quizzing.quiz import Given, Mark, Skip

_Key = TypeVar("_Key", bound=Hashable)
_HARDEST = 8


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
    counted = [(name, _counted(some)) for name, some in children]
    everyone = [mark for _, some in counted for mark in some]
    games = _grouped(everyone, lambda mark: (mark.working.game.title, len(mark.working.terms)))
    return Learning(
        tuple(Learner(name, tally(some), fact_tallies(some)) for name, some in counted if some),
        fact_tallies(everyone),
        tuple(_grid(*game, games[game]) for game in sorted(games)),
        sum(len(some) for _, some in children) - len(everyone),
    )


def tally(marks: Iterable[Mark]) -> Tally:
    verdicts = Counter(mark.verdict for mark in marks)
    right, second_try, missed = verdicts["right"], verdicts["second-try"], verdicts["missed"]
    return Tally(right + second_try + missed, right, second_try, missed, second_try + missed)


def fact_tallies(marks: Iterable[Mark]) -> tuple[FactTally, ...]:
    facts = _grouped(_counted(marks), lambda mark: _in_order(mark.working))
    found = (
        FactTally(
            fact.game.title,
            fact.text,
            tally(facts[fact]),
            tuple(_slip(mark) for mark in facts[fact] if mark.verdict != "right"),
        )
        for fact in sorted(facts, key=lambda fact: (fact.game.title, fact.terms))
    )
    return tuple(sorted(found, key=lambda one: (-one.tally.slips, -one.tally.missed, one.tally.right)))


def missed_in_a_row(marks: Iterable[Mark], skips: Iterable[Skip] = ()) -> int:
    """How many of one child's latest flips were missed, or got no answer. A warm-up is meant to be hard."""
    turns: list[Mark | Skip] = [*skips, *(mark for mark in _counted(marks) if mark.flip)]
    run = 0
    for turn in sorted(turns, key=lambda turn: (turn.deal, turn.flip)):
        run = run + 1 if isinstance(turn, Skip) or turn.verdict == "missed" else 0
    return run


def _grid(title: str, cards: int, marks: Sequence[Mark]) -> Grid:
    cells: dict[tuple[int | None, int], list[Mark]] = defaultdict(list)
    for mark in marks:
        fact = _in_order(mark.working)
        for place in [_place(fact)] if cards == 2 else {(None, term) for term in fact.terms}:
            cells[place].append(mark)
    columns = sorted({across for _, across in cells})
    rows = (
        Row(
            "" if down is None else written(down),
            tuple(tally(cells[down, across]) if (down, across) in cells else None for across in columns),
        )
        for down in sorted({down for down, _ in cells}, key=lambda down: down or 0)
    )
    return Grid(
        Text("{game}, three cards", game=title) if cards == 3 else title,
        caption_of(marks[0].working),
        tuple(map(written, columns)),
        tuple(rows),
        tuple(fact for fact in fact_tallies(marks) if fact.tally.slips)[:_HARDEST],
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


def _grouped(marks: Iterable[Mark], key: Callable[[Mark], _Key]) -> Mapping[_Key, list[Mark]]:
    groups: dict[_Key, list[Mark]] = {}
    for mark in marks:
        groups.setdefault(key(mark), []).append(mark)
    return groups
