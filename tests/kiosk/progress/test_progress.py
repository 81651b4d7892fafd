"""Each figure is held to an oracle that reads all the answers afresh, as the manual words it."""

import statistics
from datetime import date, timedelta
from random import Random

import pytest

from kiosk.progress import Summary, due, latest_week, progress_of, suggestion, summary_of
from kiosk.progress.take_home import take_home
from languages.catalogue import catalogue
from referee.games.maths import SUMS
from referee.quizzing.levels import Level, Sum
from referee.quizzing.quiz import Mark

MONDAY = date(2026, 12, 21)
FACTS = {
    "compare": [(3,), (13,)],
    "addition": [(3, 4), (4, 3), (0, 9), (1, 2, 3), (3, 1, 2)],
    "subtraction": [(9, 2), (4, 4)],
    "multiplication": [(6, 7), (7, 6), (1, 12)],
    "division": [(42, 7), (42, 6), (0, 5), (7, 1), (294, 7)],
    "place-value": [(2, 8)],
    "decimal": [(8, 2), (9, 8, 2)],
    "fraction": [(2, 4), (4, 2)],
    "integer": [(-7, 3), (3, -7), (7, 3)],
    "bonds": [(3, 10), (3, 20), (13, 20)],
    "two-digit": [(9, 7, 4, 2), (2, 4, 7, 9)],
    "closest": [(7, 4)],
}
ORDERED = ("subtraction", "division", "fraction", "bonds")


def day(number):
    return MONDAY + timedelta(number)


def answer(on, terms, verdict="right", kind="multiplication", form="keypad", flip=1, seconds=None):
    return day(on), Mark(1, flip, 1, SUMS[kind].of(terms), (None,), verdict, form, seconds)


def history(chance):
    facts = chance.sample([(kind, terms) for kind in SUMS for terms in FACTS[kind]], chance.randint(1, 9))
    days = sorted(chance.sample(range(40), chance.randint(1, 6)))
    return [
        answer(
            on,
            terms,
            chance.choice(["right"] * 5 + ["second-try", "missed", "unmarked"]),
            kind,
            flip=chance.randint(0, 3),
            seconds=chance.choice([None, chance.randint(0, 300) / 10]),
        )
        for on in days
        for kind, terms in chance.choices(facts, k=chance.randint(0, 9))
    ]


def counted(answers):
    return [(on, mark) for on, mark in answers if mark.verdict != "unmarked"]


def fact_of(mark):
    kind, terms = mark.working.game.name, mark.working.terms
    return kind, terms if kind in ORDERED else tuple(sorted(terms))


def standings(answers):
    """Each fact's, with the days on which it has been right since its last slip."""
    found = {}
    for fact in {fact_of(mark) for _, mark in counted(answers)}:
        tries = [(on, mark.verdict) for on, mark in counted(answers) if fact_of(mark) == fact]
        slips = [place for place, (_, verdict) in enumerate(tries) if verdict != "right"]
        days = {on for on, _ in tries[slips[-1] + 1 if slips else 0 :]}
        found[fact] = "known" if len(days) > 1 else "coming_back" if slips else "getting_there", days
    return found


@pytest.mark.parametrize("seed", range(4))
def test_every_figure_of_a_class_equals_the_answers_given(seed):
    chance = Random(seed)
    for _ in range(15):
        children = [history(chance) for _ in range(chance.randint(1, 3))]
        everyone = [one for answers in children for one in counted(answers)]
        progress = progress_of(*children)
        right = sum(mark.verdict == "right" for _, mark in everyone)
        assert (progress.children, progress.tried, progress.right) == (len(children), len(everyone), right)

        numbers = [(on - MONDAY).days // 7 for on, _ in everyone]
        span = range(min(numbers), max(numbers) + 1) if numbers else []
        assert [week.monday for week in progress.weeks] == [day(7 * number) for number in span]
        for week in progress.weeks:
            marks = [mark for on, mark in everyone if on.isocalendar()[:2] == week.monday.isocalendar()[:2]]
            times = [mark.seconds for mark in marks if mark.seconds is not None]
            assert (week.tried, week.right) == (len(marks), sum(mark.verdict == "right" for mark in marks))
            assert week.seconds == (pytest.approx(statistics.median(times)) if times else None)

        stood = [(fact, how) for answers in children for fact, (how, _) in standings(answers).items()]
        assert {grid.kind for grid in progress.grids} == {kind for (kind, _), _ in stood}
        for grid in progress.grids:
            mine = [(terms, how) for (kind, terms), how in stood if kind == grid.kind]
            cells = [*filter(None, (cell for row in grid.rows for cell in row.cells)), *grid.listed]
            for how in ("known", "getting_there", "coming_back"):
                facts = [terms for terms, other in mine if other == how]
                assert getattr(grid, how) == len(facts)
                expected = {
                    SUMS[grid.kind].of(way).text: facts.count(terms)
                    for terms in facts
                    for way in [terms, *[terms[::-1]] * (len(terms) == 2 and grid.kind not in ORDERED)]
                }
                assert {cell.fact: getattr(cell, how) for cell in cells if getattr(cell, how)} == expected


def test_a_summary_is_the_same_however_its_answers_arrive_and_gives_only_facts_that_are_due():
    chance = Random(0)
    for _ in range(150):
        answers = history(chance)
        cut, today = chance.randint(0, len(answers)), answers[-1][0] if answers else MONDAY
        first = Summary().after(answers[:cut])
        summary = first.after(answers[cut:])
        assert (first, summary) == (summary_of(answers[:cut]), summary_of(answers))
        stood = standings(answers)
        assert summary.known == sum(how == "known" for how, _ in stood.values())
        assert latest_week(summary) == (progress_of(answers).weeks or [None])[-1]
        for on in (today, today + timedelta(1)):
            owed = {fact for fact, (how, days) in stood.items() if how == "coming_back" and on not in days}
            warm_up = due(summary, on)
            assert set(warm_up) <= owed
            assert len(set(warm_up)) == len(warm_up) == min(3, len(owed))


def test_facts_that_are_always_missed_keep_no_other_from_being_cleared():
    hard = {Sum("multiplication", (one, 12)) for one in range(1, 7)}
    easy = {Sum("multiplication", (one, 11)) for one in range(1, 11)}
    summary = summary_of(answer(0, fact.terms, "missed") for fact in [*sorted(hard), *sorted(easy)])
    known, asked = [], []
    for on in range(1, 15):
        asked += (warm_up := due(summary, day(on)))
        verdicts = {fact: "missed" if fact in hard else "right" for fact in warm_up}
        summary = summary.after(answer(on, fact.terms, verdicts[fact], flip=0) for fact in warm_up)
        known.append(summary.known)
    assert set(summary.coming_back) == hard
    assert min(map(asked.count, hard)) > 1
    assert known[3] > 0, "Some are cleared long before all have had a turn."


def test_a_clock_that_was_once_wrong_leaves_a_year_of_weeks_and_every_answer_in_the_total():
    progress = progress_of([answer(-20000, (2, 2)), answer(0, (2, 2))])
    assert (progress.tried, len(progress.weeks), progress.weeks[-1].monday) == (2, 53, MONDAY)


def work(on, count, wrong=0, tables=(5,), kind="multiplication", **how):
    pairs = [(at % 10 + 1, tables[at % len(tables)]) for at in range(count)]
    terms = [(card * table, table) if kind == "division" else (card, table) for card, table in pairs]
    return [answer(on, one, "missed" if at < wrong else "right", kind, **how) for at, one in enumerate(terms)]


def twice(count, wrong=0, **how):
    return work(0, count, wrong, **how) + work(1, count, **how)


FIVES, BY_CARDS = Level(tables=(5,)), tuple(range(1, 11))


@pytest.mark.parametrize(
    ("level", "answers", "expected"),
    [
        (Level(), [], None),
        (FIVES, twice(10, 2), Level(tables=(10,))),
        (FIVES, twice(10, 3), None),
        (FIVES, twice(60), Level(tables=(10,))),
        (FIVES, work(0, 200), None),
        (FIVES, work(0, 4) + work(1, 200), None),
        (FIVES, work(-1, 40, 40) + twice(10), Level(tables=(10,))),
        (FIVES, twice(10) + work(2, 10, 3), None),
        (FIVES, twice(10, flip=0), None),
        (FIVES, twice(10) + work(1, 9, 9, flip=0), Level(tables=(10,))),
        (Level(tables=(10,)), twice(60), None),
        (Level(tables=(2, 5)), twice(60), None),
        (Level("keypad", (2, 5)), twice(10, tables=(2, 5)), Level("keypad", (2, 5, 10))),
        (Level(), twice(10, tables=(4,)), Level(tables=(8,))),
        (Level(), twice(15, tables=(2, 5, 10)), Level(tables=(2, 3, 5, 10))),
        (Level(), twice(20, tables=BY_CARDS), Level("missing")),
        (Level(), work(0, 200, tables=BY_CARDS) + work(1, 9, tables=(3,)), None),
        (Level(tables=(12,)), twice(10, tables=(12,)), Level("missing", (12,))),
        (
            Level("division", (7,)),
            twice(10, tables=(7,), kind="division", form="division"),
            Level("division", (9,)),
        ),
        (Level("division", (12,)), twice(10, tables=(12,), kind="division", form="division"), None),
        (FIVES, twice(14, form="choices"), None),
        (FIVES, twice(15, 2, form="choices"), None),
        (FIVES, twice(15, 1, form="choices"), Level("keypad", (5,))),
        (Level("counting"), twice(15, kind="addition", form="counting"), Level("choices")),
        (Level("keypad"), twice(60, kind="addition", form="choices"), None),
        (FIVES, twice(10, kind="addition"), Level("missing", (5,))),
        (Level("missing"), twice(10, kind="addition", form="missing"), None),
        (Level(), twice(10, kind="place-value"), None),
        (Level(), work(0, 20, kind="subtraction") + work(1, 20, kind="addition"), None),
    ],
)
def test_a_child_is_ready_on_enough_recent_answers_at_their_level(level, answers, expected):
    assert suggestion(level, answers) == expected


def test_a_suggestion_agrees_with_the_rule_read_from_every_answer():
    chance, outcomes = Random(0), set()
    for _ in range(150):
        form, needs, percent = chance.choice([("keypad", 20, 90), ("choices", 30, 95)])
        days = [(chance.randint(2, 22), chance.choice([0, 0, 1, 2])) for _ in range(chance.randint(1, 13))]
        answers = [
            one
            for on, (count, wrong) in enumerate(days)
            for one in work(on, count, wrong, form=form) + work(on, 3, 3, tables=(7,), form=form)
        ]
        runs = (days[-10:][-length:] for length in range(1, 11))
        enough = (run for run in runs if sum(n for n, _ in run) >= needs and sum(n >= 5 for n, _ in run) > 1)
        run = next(enough, None)
        ready = bool(run) and 100 * sum(w for _, w in run) <= (100 - percent) * sum(n for n, _ in run)
        outcomes.add((form, ready))
        assert (suggestion(Level(form, (5,)), answers) is not None) == ready
    assert len(outcomes) == 4


@pytest.mark.parametrize("kind", SUMS)
def test_the_page_to_take_home_has_a_game_for_each_kind_of_fact_and_takes_no_notice_of_time(kind):
    def page(seconds, code="en"):
        answers = [answer(on, FACTS[kind][0], kind=kind, seconds=seconds) for on in (0, 1)]
        answers.append(answer(1, (6, 9), "missed", "addition", flip=0))
        return take_home("Mia", answers, catalogue(code))

    assert page(1) == page(50)
    assert page(1).practise.items == ("6 + 9 = 15",)
    assert "You know 1 fact." in page(1).praise
    grid, beside = page(1).grid, page(1).know.items
    in_grid = [cell.fact for row in (grid.rows if grid else ()) for cell in row.cells if cell and cell.known]
    assert Sum.of(SUMS[kind].of(FACTS[kind][0])).working.text in [*in_grid, *beside]
    title = {"multiplication": "Times tables", "division": "Times tables", "decimal": "Place value"}
    assert page(1).game.heading.endswith(title.get(kind, SUMS[kind].title))
    assert page(1, "de").language == "de"
    assert page(1, "de").game.items[0].startswith("Nehmt")
