"""Children's answers as sheets: by child, by fact, by week and one by one."""

from collections.abc import Sequence
from datetime import date

from kiosk.progress import every_week
from kiosk.storage.spreadsheets import Cell, Name, Share, Sheet
from languages import Text, in_context, joined
from referee.quizzing.learning import FactTally, Learner, Learning, Tally, as_said, learning
from referee.quizzing.levels import Form
from referee.quizzing.quiz import Mark, Verdict

Children = Sequence[tuple[str, Sequence[tuple[date, Mark]]]]
"""Each one's name and answers, oldest first."""

_NAME = in_context("spreadsheet heading", "Name")
_GAME = in_context("spreadsheet heading", "Game")
_FACT = in_context("spreadsheet heading", "Fact")
_TRIED = in_context("spreadsheet heading", "Tried")
_RIGHT = in_context("spreadsheet heading", "Right first time")
_SHARE = joined([_RIGHT, "(%)"])
_SECOND_TRY = in_context("spreadsheet heading", "Second try")
_MISSED = in_context("spreadsheet heading", "Missed")
_TALLY = (_TRIED, _RIGHT, _SHARE, _SECOND_TRY, _MISSED)
_EVERYONE = Text("(everyone)")
_FORMS: dict[Form, Text] = {
    "counting": in_context("a child's level", "Counting"),
    "choices": in_context("a child's level", "Three choices"),
    "keypad": in_context("a child's level", "Keypad"),
    "missing": in_context("a child's level", "Missing number"),
    "division": in_context("a child's level", "Division"),
}
_VERDICTS: dict[Verdict, Text] = {
    "right": _RIGHT,
    "second-try": _SECOND_TRY,
    "missed": _MISSED,
    "unmarked": in_context("an answer, in a spreadsheet", "Not marked"),
}


def game_sheets(children: Children) -> list[Sheet]:
    return [facts_sheet(_learning(children)), answers_sheet(children)]


def class_sheets(children: Children) -> list[Sheet]:
    learnt = _learning(children)
    return [pupils_sheet(learnt), weeks_sheet(children), facts_sheet(learnt), answers_sheet(children)]


def facts_sheet(learnt: Learning) -> Sheet:
    """A row for each fact that anyone tried, the hardest first, and then the same for each child."""

    def row(name: Cell, fact: FactTally) -> list[Cell]:
        return [name, fact.game, fact.fact, *_figures(fact.tally), joined(fact.said, " | ")]

    rows = [row(_EVERYONE, fact) for fact in learnt.facts]
    rows += [row(Name(child.name), fact) for child in learnt.learners for fact in child.facts]
    headings = (_NAME, _GAME, _FACT, *_TALLY, in_context("spreadsheet heading", "Given instead"))
    return Sheet(in_context("name of a sheet", "Facts"), headings, rows, (_SHARE,))


def pupils_sheet(learnt: Learning) -> Sheet:
    def row(child: Learner) -> list[Cell]:
        to_practise = joined((fact.fact for fact in child.facts if fact.tally.slips), " | ")
        return [Name(child.name), *_figures(child.tally), to_practise]

    headings = (_NAME, *_TALLY, in_context("spreadsheet heading", "To practise"))
    return Sheet(Text("Pupils"), headings, list(map(row, learnt.learners)), (_SHARE,))


def weeks_sheet(children: Children) -> Sheet:
    rows: list[list[Cell]] = [
        [Name(name), week.monday, week.tried, week.right, Share(week.right, week.tried), week.seconds]
        for name, answers in children
        for week in every_week(answers)
    ]
    headings = (
        _NAME,
        in_context("spreadsheet heading", "Week beginning"),
        _TRIED,
        _RIGHT,
        _SHARE,
        in_context("spreadsheet heading", "Median seconds"),
    )
    return Sheet(in_context("name of a sheet", "Weeks"), headings, rows)


def answers_sheet(children: Children) -> Sheet:
    """By day, and in each day by child."""

    def row(day: date, name: str, mark: Mark) -> list[Cell]:
        fact = mark.working.game.title, mark.working.text, _FORMS[mark.form]
        warm_up = None if mark.flip else in_context("was it in a warm-up?", "yes")
        seconds = None if mark.seconds is None else float(mark.seconds)
        return [day, Name(name), *fact, as_said(mark.given), _VERDICTS[mark.verdict], seconds, warm_up]

    given = [(day, name, mark) for name, answers in children for day, mark in answers]
    headings = (
        in_context("spreadsheet heading", "Date"),
        _NAME,
        _GAME,
        _FACT,
        in_context("spreadsheet heading", "Asked as"),
        in_context("spreadsheet heading", "Given"),
        in_context("spreadsheet heading", "Result"),
        in_context("spreadsheet heading", "Seconds"),
        in_context("spreadsheet heading", "Warm-up"),
    )
    return Sheet(Text("Answers"), headings, [row(*one) for one in sorted(given, key=lambda one: one[0])])


def _learning(children: Children) -> Learning:
    return learning((name, [mark for _, mark in answers]) for name, answers in children)


def _figures(tally: Tally) -> tuple[Cell, ...]:
    return tally.tried, tally.right, Share(tally.right, tally.tried), tally.second_try, tally.missed
