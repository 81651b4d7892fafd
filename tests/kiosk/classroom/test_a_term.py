"""Two classes play six weeks. Every figure on the progress pages is held to a mark book kept beside them."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from random import Random

from playwright.sync_api import expect

from benchmarks.classroom.school import seeded_tokens
from kiosk.station import TakeAnswers
from referee.cards import Card
from referee.games.moves import Flip
from referee.rules import PRESETS
from referee.table.facts import Tried, WentOn
from tests.kiosk.classroom import mark_book
from tests.kiosk.classroom.brokered import brokered_school
from tests.kiosk.classroom.mark_book import STANDINGS, Given, count, fact_in, solved, standings
from tests.kiosk.screen.sums import picks, types

FIRST_MONDAY = date(2027, 1, 18)
LISTS = {"Oak": ["Ada", "Sam", "Sam", "Zoe", "Ben"], "Elm": ["Ada", "Sam", "Mia", "Theo"]}
GAMES = {
    "Oak": replace(PRESETS["times"], minutes=7, wrong_answer="second-try"),
    "Elm": replace(PRESETS["addition"], minutes=7),
}
TABLES = (2, 2, 5, 5, 7, 7)
SUITS = "HSD"  # one for each flip of a game
# All that a report shows, in one visit to the page.
READ = """(report) => {
    const all = (selector, scope = report) => [...scope.querySelectorAll(selector)];
    const by = (elements, key, read) => Object.fromEntries(elements.map((one) => [key(one), read(one)]));
    const figures = (scope, within = "") =>
        by(all(`${within} [data-figure]`, scope), (one) => one.dataset.figure, (one) => one.textContent);
    const texts = (selector, scope) => all(selector, scope).map((one) => one.textContent);
    return {
        totals: figures(report, ".totals"),
        weeks: by(all("[data-week]"), (row) => row.dataset.week, figures),
        charts: all(".week-charts svg").map((chart) => texts(".value", chart)),
        keys: all(".known-key").map((key) => [key.closest("[data-kind]")?.dataset.kind, figures(key)]),
        cells: all("[data-fact]").map((one) => [one.dataset.fact, one.dataset.standing ?? one.textContent]),
        pupils: by(all("tr[data-pupil]"), (row) => row.firstChild.textContent, figures),
        practise: texts(".practise li"),
        known: texts(".know .facts li"),
        text: report.textContent,
    };
}"""


class Term:
    """It knows a pupil only by the name that a table calls, and keeps its own note of who that is."""

    def __init__(self, school):
        self.school, self.chance = school, Random(6)
        self.books = {name: defaultdict(list) for name in LISTS}
        self.seats, self.forms = defaultdict(set), set()
        self.levels = {
            "Oak": {"Sam (2)": "division", "Zoe": "missing"},
            "Elm": {"Ada": "choices", "Sam": "missing"},
        }
        self.book = self.level = self.times_table = self.day = self.page = None

    def lesson(self, taught, day, times_table):
        school, self.book, self.level, self.day = self.school, self.books[taught], self.levels[taught], day
        self.times_table = times_table if GAMES[taught].game == "times" else None
        school.seat_next()
        school.press("start")
        for table in school.tables:
            for seat, name in enumerate(table.state.agreed.names, 1):
                self.seats[taught, name].add((table.state.table_number, seat))
                asked = table.state.table.warm_up.asked.get(seat, ()) if table.state.table.warm_up else ()
                assert len(asked) == min(3, count(self.book[name], "coming_back"))
        for _ in range(3):
            self._ask_everybody(lambda table: table.warm_up)
        for suit in SUITS:
            for table in school.tables:
                rules = table.state.agreed.rules
                # No card comes twice and no hands tie. There are few, so that facts come round again.
                lows = self.chance.sample((2, 3, 4), len(rules.seats))
                hands = [(low, low + 4)[: rules.cards_each] for low in lows]
                table.station.do(Flip(tuple(Card(rank, suit) for hand in hands for rank in hand)))
            self._ask_everybody(lambda table: table.quiz)
        school.press("end")
        school.wait(8, every=4)

    def _ask_everybody(self, asking_at):
        """All are asked at once, and answer in some order. Whoever misses goes on with the rest."""
        asked = [
            (table, seat, asking)
            for table in self.school.tables
            if (asking := asking_at(table.state.table))
            for seat in asking.waiting
        ]
        seconds = self.chance.randint(2, 9)
        self.school.wait(seconds if asked else 0, every=seconds)
        for table, seat, asking in self.chance.sample(asked, len(asked)):
            name, problem = table.state.agreed.names[seat - 1], asking.problems[seat]
            (answer, fact), is_warm_up = solved(problem.question), bool(table.state.table.warm_up)
            if is_warm_up:
                assert standings(self.book[name]).get(fact) == "coming_back"
            else:
                assert problem.form == self.level.get(name, "keypad")
                assert self.times_table in (None, *fact[1:])
            is_right = self.chance.random() < 0.75
            wrong = next(int(one) for one in (*problem.choices, answer + 1) if int(one) != answer)
            self.book[name].append(Given(self.day, fact, is_right, seconds, is_warm_up))
            self.forms.add(problem.form)
            self._answer(table, seat, name, problem, answer if is_right else wrong)
            if is_warm_up and not is_right:
                table.station.do(WentOn(seat))
            elif (quiz := table.state.table.quiz) and seat in quiz.waiting:
                table.station.do(Tried(seat, self.chance.choice((answer, wrong))))

    def _answer(self, table, seat, name, problem, value):
        if not (self.page and table is self.school.tables[0]):
            return table.station.do(Tried(seat, value))
        desk = self.page.page.locator(f".sum-desk.seat-{seat}")
        expect(desk.locator(".asked")).to_contain_text(
            re.compile(r"\D+".join(re.findall(r"\d+", problem.question)))
        )
        with self.page.page.expect_response("**/api/try"):
            return (picks if problem.choices else types)(self.page, name, f"{value}")


def test_every_figure_of_six_weeks_equals_the_answers_given(running, visit, tmp_path):
    def keeps(names):
        expect(desk.page.get_by_role("dialog")).to_have_count(0)
        desk.page.get_by_label("Names, one a line").fill("\n".join(names))
        desk.tap("Keep this list")

    def does(route, label):
        with desk.page.expect_response(f"**/api/{route}") as reply:
            desk.tap(label)
        assert reply.value.ok
        school.wait(0)

    def turns_to(taught):
        if school.register.name != taught:
            does("classes/switch", taught)
        expect(desk.page.get_by_role("button", pressed=True)).to_have_text(taught)

    def sets_level(name, form):
        desk.tap(f"Level of {name}:")
        does("class/level", form)
        desk.tap("Done")

    running(seeded_tokens(6))
    school = running(brokered_school(tmp_path))
    for _ in range(2):
        school.add_table(by_taps=True).station.do(TakeAnswers(True))
    term, desk = Term(school), visit(f"{school.serve()}#class")
    oak, elm = term.books.values()

    desk.tap("Rename or delete")
    desk.page.get_by_label("The class's name").fill("Oak")
    desk.tap("Rename")
    keeps(LISTS["Oak"])
    desk.tap("Keep these names")
    sets_level("Sam (2)", "Division")
    sets_level("Zoe", "Missing number")
    school.change(lambda register: register.set_rules(GAMES["Oak"]))
    desk.tap("Add a class")
    desk.page.get_by_label("The class's name").fill("Elm")
    desk.tap("Add")
    desk.sees("No class yet")
    keeps(LISTS["Elm"])
    desk.tap("Keep these names")
    sets_level("Ada", "Three choices")
    sets_level("Sam", "Missing number")
    school.change(lambda register: register.set_rules(GAMES["Elm"]))

    for week, table in enumerate(TABLES):
        for weekday, order in ((0, ("Elm", "Oak")), (3, ("Oak", "Elm"))):
            day = FIRST_MONDAY + timedelta(weeks=week, days=weekday)
            night = datetime.combine(day, time(9)).timestamp() - school.time
            school.wait(night, every=night)
            school.wait(4, every=2)
            for taught in order:
                turns_to(taught)
                when = taught, week, weekday
                if when == ("Oak", 4, 0):  # by the rules, in place of each pupil's own
                    for label in ("Room", "Rules: "):
                        desk.tap(label)
                    for number in (table, 2, 5, 10):
                        desk.page.get_by_role("checkbox", name=f"{number}", exact=True).tap()
                        desk.takes_a_moment()
                    desk.tap("These tables for everybody")
                    does("class/level", "Use these rules")
                    expect(desk.page.get_by_role("dialog")).to_have_count(0)
                if when in (("Oak", 0, 0), ("Oak", 2, 0)):
                    desk.tap("Set levels")
                    desk.page.get_by_role("checkbox", name=f"{table}", exact=True).check()
                    does("class/level", "Save")
                if when == ("Elm", 2, 3):
                    desk.tap("delete Mia")
                    desk.page.get_by_label("New name").fill("Amelia")
                    does("class/rename", "Rename")
                    elm["Amelia"] = elm.pop("Mia")
                if when == ("Oak", 3, 0):  # the first Sam leaves, and the other is now plain Sam
                    keeps(["Ada", "Sam", "Zoey", "Ben"])
                    desk.tap("Keep these names")
                    desk.sees("Keep the new list")
                    for choice in (r"^Sam \(2\)", "^Zoe "):
                        desk.tap(re.compile(choice))
                    does("class", "Keep the new list")
                    for kept in (oak, term.levels["Oak"]):
                        kept["Sam"], kept["Zoey"] = kept.pop("Sam (2)"), kept.pop("Zoe")
                if when == ("Elm", 1, 0):
                    term.page = visit(school.tables[0].serve())
                term.lesson(taught, day, table)
                if term.page:
                    term.page.page.close()
                    term.page = None
                    school.tables[0].station.do(TakeAnswers(True))

    assert term.forms == {"keypad", "choices", "missing", "division"}
    assert all(len(seats) > 1 for seats in term.seats.values())
    for taught, book in term.books.items():
        for answers in book.values():
            assert any(one.is_warm_up for one in answers)
            assert sum(not one.is_warm_up for one in answers) == 12 * len(SUITS)
        turns_to(taught)
        desk.tap("Progress")
        holds_the_class_to(book, read(desk, "Each pupil's latest week"))
        for name, answers in book.items():
            desk.page.get_by_label("Whose progress").select_option(label=name)
            desk.sees("Level:")
            holds_a_pupil_to(answers, read(desk, "Coming back in warm-ups", ":not(:has(.pupil-rows))"))
            desk.tap("Progress")
        desk.tap("Pages to take home")
        sheets = desk.page.locator("article")
        expect(sheets.locator("h2 > span")).to_have_text([pupil.name for pupil in school.register.pupils])
        for sheet in sheets.all():
            holds_a_sheet_to(book[sheet.locator("h2 > span").inner_text()], sheet.evaluate(READ))
        desk.tap("Back")
        desk.sees("Week by week")


def read(desk, text, shape=""):
    report = desk.page.locator(f"main{shape}:has(.totals)")
    expect(report).to_contain_text(text)
    return report.evaluate(READ)


def holds_the_weeks_to(answers, shown):
    weeks = mark_book.weeks(answers)
    assert (len(weeks), shown["weeks"]) == (6, weeks)
    assert shown["charts"] == [
        [week["tried"] for week in weeks.values()],
        [week["right"].partition("(")[2][:-1] for week in weeks.values()],
        [week["seconds"] for week in weeks.values()],
    ]


def totals(answers):
    return {"tried": f"{len(answers)}", "right": f"{sum(one.is_right for one in answers)}"}


def counts(answers, which, kind=None):
    return {standing: f"{count(answers, standing, kind)}" for standing in which}


def cells(shown, blank):
    """A fact may have two cells, which must agree."""
    return {(fact_in(equation), mark) for equation, mark in shown["cells"] if mark != blank}


def holds_the_class_to(book, shown):
    everybodys = [one for answers in book.values() for one in answers]
    assert shown["totals"] == totals(everybodys)
    holds_the_weeks_to(everybodys, shown)
    each = [standings(answers) for answers in book.values()]
    knowers = {(one.fact, f"{sum(theirs.get(one.fact) == 'known' for theirs in each)}") for one in everybodys}
    assert cells(shown, "") == knowers
    assert f"know each fact, out of {len(book)}." in shown["text"]
    assert shown["pupils"] == {
        name: [*mark_book.weeks(answers).values()][-1] | counts(answers, ("known", "coming_back"))
        for name, answers in book.items()
    }


def holds_a_pupil_to(answers, shown):
    assert shown["totals"] == totals(answers) | counts(answers, ("known", "coming_back"))
    holds_the_weeks_to(answers, shown)
    assert cells(shown, "not_met") == set(standings(answers).items())
    assert dict(shown["keys"]) == {one.fact[0]: counts(answers, STANDINGS, one.fact[0]) for one in answers}


def holds_a_sheet_to(answers, shown):
    facts, kind, known = standings(answers), answers[-1].fact[0], count(answers, "known")
    praise = re.search(r"worked on (\d+) questions\.(?: You know (\d+) fact)?", shown["text"])
    assert praise.groups("0") == (f"{len(answers)}", f"{known}")
    assert cells(shown, "not_met") == {(fact, one) for fact, one in facts.items() if fact[0] == kind}
    assert [figures for _, figures in shown["keys"]] == [counts(answers, STANDINGS, kind)]
    beside = {fact for fact, one in facts.items() if one == "known" and fact[0] != kind}
    assert set(map(fact_in, shown["known"])) == beside
    wanted = "coming_back" if count(answers, "coming_back") else "getting_there"
    assert {facts[fact_in(one)] for one in shown["practise"]} <= {wanted}
    assert len(set(shown["practise"])) == min(8, count(answers, wanted))
