"""The children and their questions, to and from the stored format."""

from collections.abc import Sequence

from kiosk.journal.entries import Json
from referee.games.maths import written
from referee.quizzing.levels import Child, Level, Sum
from referee.quizzing.problems import Problem


def write_children(children: Sequence[Child]) -> list[Json]:
    return [
        {
            "id": child.id,
            "form": child.level.form,
            "tables": child.level.tables,
            "language": child.language,
            "warm_up": [{"sum": one.game, "terms": one.terms} for one in child.warm_up],
        }
        for child in children
    ]


def read_children(entry: Json) -> tuple[Child, ...]:
    """There are none before version 6."""
    return tuple(
        Child(
            child["id"],
            Level(child["form"], tuple(child["tables"])),
            child["language"],
            tuple(map(read_sum, child["warm_up"])),
        )
        for child in entry.get("children", ())
    )


def write_problem(seat: int, problem: Problem) -> Json:
    """All of it, so that a later version marks what was asked, whatever it would have asked itself."""
    fact = {"sum": problem.working.game.name, "terms": problem.working.terms}
    how = {"form": problem.form, "shown": problem.shown, "gap": problem.gap, "choices": problem.choices}
    return {"seat": seat} | fact | how


def read_problem(stored: Json) -> Problem:
    shown, choices = tuple(stored["shown"]), tuple(map(written, stored["choices"]))
    return Problem(read_sum(stored).working, stored["form"], shown, stored["gap"], choices)


def read_sum(stored: Json) -> Sum:
    return Sum(stored["sum"], tuple(stored["terms"]))
