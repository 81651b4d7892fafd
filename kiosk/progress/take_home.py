"""One child's page to take home. It holds no times, and nothing of any other child.

Every part has a limit, so that it fills one sheet at most.
"""

from dataclasses import asdict, dataclass, replace
from itertools import islice

from pydantic import TypeAdapter

from kiosk.progress.grids import KnownGrid, known_grids
from kiosk.progress.readiness import latest_work, tables_practised
from kiosk.progress.summary import OF_A_TABLE, Answers, Summary, summary_of
from languages import Text, in_context, joined, listed, plural
from languages.catalogue import Catalogue
from referee.quizzing.levels import Sum
from referee.rules import PRESETS, Rules
from referee.text.agreement import agreement
from referee.text.wording import Wording

_MOST_TO_PRACTISE = 8
_MOST_KNOWN, _MOST_BESIDE_A_GRID = 30, 6
_WIDEST_GRID = 14


@dataclass(frozen=True, slots=True)
class Part:
    heading: str
    text: str
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Signs:
    known: str
    getting_there: str
    coming_back: str
    not_met: str


@dataclass(frozen=True, slots=True)
class TakeHome:
    """All its words are in the child's language already."""

    language: str
    """As a page's `lang` has it."""
    name: str
    title: str
    praise: str
    know: Part
    """Its items are known facts that the grid does not show."""
    grid: KnownGrid | None
    """Of their latest work."""
    signs: Signs
    practise: Part
    game: Part


_PAGE = TypeAdapter(TakeHome)


def take_home(name: str, answers: Answers, language: Catalogue, tables: tuple[int, ...] = ()) -> TakeHome:
    """`tables` are those of the child's level."""
    summary = summary_of(answers)
    grid = _latest_grid(summary)
    known = [fact for fact, learnt in summary.facts.items() if learnt.standing == "known"]
    beside = [fact for fact in reversed(known) if not grid or fact.game != grid.kind or len(fact.terms) > 2]
    page = TakeHome(
        language.tag,
        name,
        Text("My maths"),
        _praise(summary),
        Part(
            Text("What I know"),
            Text("A fact is known once it is right first time on two different days since any miss."),
            _written(beside[: _MOST_BESIDE_A_GRID if grid else _MOST_KNOWN]),
        ),
        grid,
        Signs(Text("Known"), Text("Getting there"), Text("To practise"), Text("Not met yet")),
        _practise(summary),
        _game(summary, tables),
    )
    return _PAGE.validate_python(language.say_all(asdict(page)))


def _latest_grid(summary: Summary) -> KnownGrid | None:
    if not (work := latest_work(summary)):
        return None
    grid = next(grid for grid in known_grids([summary]) if grid.kind == work.kind)
    return replace(grid, listed=(), unlisted=0) if 0 < len(grid.columns) <= _WIDEST_GRID else None


def _praise(summary: Summary) -> Text:
    if not summary.answered:
        return Text("Here is a game to get you started. Have fun!")
    tried = plural(
        "Well done! You have worked on {n} question.",
        "Well done! You have worked on {n} questions.",
        n=summary.answered,
    )
    known = plural("You know {n} fact.", "You know {n} facts.", n=summary.known)
    return joined([tried, known if summary.known else None])


def _practise(summary: Summary) -> Part:
    """Those missed most lately, or else those that need only another day."""
    nearly = (fact for fact, learnt in summary.facts.items() if learnt.standing == "getting_there")
    facts = [*summary.coming_back][::-1][:_MOST_TO_PRACTISE] or [*islice(nearly, _MOST_TO_PRACTISE)]
    advice = Text("Try two or three each day. Mistakes help us to learn.")
    return Part(
        Text("To practise"),
        advice if facts else Text("Playing is the best practice."),
        _written(sorted(facts)),
    )


def _game(summary: Summary, chosen: tuple[int, ...]) -> Part:
    work = latest_work(summary)
    kind = work.kind if work else "multiplication" if chosen else "addition"
    tables = (chosen or (tables_practised(summary, work) if work else ())) if kind in OF_A_TABLE else ()
    rules = _rules(kind, summary, tables)
    *steps, _clock, _fair = agreement(Wording(rules))
    if tables:
        mine = plural(
            "Your table is {tables}.", "Your tables are {tables}.", n=len(tables), tables=listed(tables)
        )
        steps[1] = joined([steps[1], mine])
    return Part(
        in_context("a heading", "A game to play at home: {game}", game=rules.kind.title),
        Text("You need a deck of cards. Say each answer aloud, and take as long as you like."),
        tuple(steps),
    )


def _rules(kind: str, summary: Summary, tables: tuple[int, ...]) -> Rules:
    if kind in OF_A_TABLE:
        rules = PRESETS["times" if tables else "multiplication"]
    elif kind == "decimal":
        rules = replace(PRESETS["place-value"], decimals="yes")
    elif kind == "bonds" and any(fact.game == kind and fact.terms[1] == 20 for fact in summary.facts):
        rules = replace(PRESETS[kind], bonds_to=20)
    else:
        rules = PRESETS[kind]
    return replace(rules, answers="none")


def _written(facts: list[Sum]) -> tuple[str, ...]:
    return tuple(fact.working.text for fact in facts)
