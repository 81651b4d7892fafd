"""What is known, as a grid for each kind of fact. One child is counted as a class of one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kiosk.progress.summary import OF_A_TABLE, Standing, Summary
from referee.games.maths import SUMS, Terms, written
from referee.quizzing.learning import caption_of

_MOST_LISTED = 24
_KING = 13
_Counts = Mapping[Terms, Counter[Standing]]


@dataclass(frozen=True, slots=True)
class KnownFact:
    """How many children stand each way. The rest have not met it."""

    fact: str
    """With its answer: `3 + 4 = 7`."""
    known: int
    getting_there: int
    coming_back: int


@dataclass(frozen=True, slots=True)
class KnownRow:
    number: str
    cells: tuple[KnownFact | None, ...]
    """None is where no fact can be, such as 2 − 9."""


@dataclass(frozen=True, slots=True)
class KnownGrid:
    kind: str
    title: str
    caption: str
    columns: tuple[str, ...]
    rows: tuple[KnownRow, ...]
    listed: tuple[KnownFact, ...]
    """Facts of three cards or more, which fit no grid. Those that are coming back are first."""
    unlisted: int
    """How many more of those there are."""
    known: int
    """With the next two, a total of all the children's facts of this kind, each counted once."""
    getting_there: int
    coming_back: int


class _Layout(NamedTuple):
    down: Iterable[int | None]
    across: Iterable[int]
    terms: Callable[[int, int], Terms | None]


def known_grids(summaries: Iterable[Summary]) -> tuple[KnownGrid, ...]:
    """The times tables come first."""
    standings = Counter((fact, learnt.standing) for one in summaries for fact, learnt in one.facts.items())
    kinds: dict[str, dict[Terms, Counter[Standing]]] = defaultdict(lambda: defaultdict(Counter))
    for (fact, standing), children in standings.items():
        kinds[fact.game][fact.terms][standing] = children
    return tuple(_grid(kind, kinds[kind]) for kind in dict.fromkeys((*OF_A_TABLE, *SUMS)) if kind in kinds)


def _grid(kind: str, counts: _Counts) -> KnownGrid:
    game = SUMS[kind]

    def cell(terms: Terms) -> KnownFact:
        count = counts.get(tuple(sorted(terms)) if game.any_order else terms, Counter())
        fact = game.of(terms).text
        return KnownFact(fact, count["known"], count["getting_there"], count["coming_back"])

    met = [terms for terms in counts if _fits(kind, terms)]
    layout = _layout(kind, met)
    rows = (
        KnownRow(
            "" if down is None else written(down),
            tuple(cell(terms) if (terms := layout.terms(down or 0, one)) else None for one in layout.across),
        )
        for down in layout.down
    )
    long = sorted(
        (terms for terms in counts if not _fits(kind, terms)), key=lambda terms: _urgency(counts, terms)
    )
    total = sum(counts.values(), Counter[Standing]())
    return KnownGrid(
        kind,
        game.title,
        caption_of(game.of(met[0]), both_ways=True) if met else "",
        tuple(map(written, layout.across)),
        tuple(rows),
        tuple(map(cell, long[:_MOST_LISTED])),
        len(long[_MOST_LISTED:]),
        total["known"],
        total["getting_there"],
        total["coming_back"],
    )


def _fits(kind: str, terms: Terms) -> bool:
    return len(terms) <= 2 and (kind != "division" or terms[0] // terms[1] <= _KING)


def _urgency(counts: _Counts, terms: Terms) -> tuple[int, int, Terms]:
    return -counts[terms]["coming_back"], -counts[terms]["known"], terms


def _layout(kind: str, met: list[Terms]) -> _Layout:
    if not met:
        return _Layout((), (), lambda *_: None)
    if kind == "division":
        numbers = _numbers(kind, (one for whole, table in met for one in (table, whole // table)))
        return _Layout([one for one in numbers if one], numbers, lambda table, got: (table * got, table))
    if kind == "bonds":
        cards, wholes = _numbers(kind, (card for card, _ in met)), sorted({whole for _, whole in met})
        return _Layout(wholes, cards, lambda whole, card: (card, whole) if card <= whole else None)
    numbers = _numbers(kind, (one for terms in met for one in terms))
    if len(met[0]) == 1:
        return _Layout([None], numbers, lambda _, card: (card,))

    def terms(down: int, across: int) -> Terms | None:
        usual = SUMS[kind].any_order or (down <= across if kind == "fraction" else down >= across)
        return (down, across) if usual or (down, across) in met else None

    return _Layout(numbers, numbers, terms)


def _numbers(kind: str, terms: Iterable[int]) -> list[int]:
    """Those of the smallest usual deck that holds all that have been met, and any others that have."""
    met = set(terms)
    decks = (10, 12) if kind in OF_A_TABLE else (5, 9) if SUMS[kind].by_digits else (5, 10)
    highest = max(map(abs, met))
    deck = range(1, next((top for top in decks if top >= highest), highest) + 1)
    return sorted({*met, *deck, *(-one for one in deck if SUMS[kind].by_colour)})
