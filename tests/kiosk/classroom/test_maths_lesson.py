"""A different game at each of three tables, all in Chromium, and then the teacher's report."""

import re
from dataclasses import asdict
from datetime import date
from itertools import combinations

from playwright.sync_api import expect

from kiosk.progress.take_home import take_home
from languages.catalogue import catalogue, codes
from referee.formats.record import LONGEST_NAME
from referee.games.maths import SUMS
from referee.quizzing.levels import TABLES
from referee.quizzing.quiz import Mark
from tests.kiosk.screen.sums import picks, taps_cards, types
from tests.workbooks import read_back

# Each flip has each seat's cards, and then what it answers.
TIMES = [("6 7 48 44", "2 3 6"), ("7 6 13 41", "2 4 8"), ("8 7 54 58", "9 9 18 81")]
FRACTIONS = [("2 4 1/2", "9 3 3/9"), ("5 6 6/5", "4 8 4/8")]


def answers(kind, facts, verdict="right"):
    marks = [Mark(1, 1, 1, SUMS[kind].of(terms), (None,), verdict) for terms in facts]
    return [(date(2027, 1, day), mark) for day in (4, 5) for mark in marks]


# The facts that take most room, and then either the largest grid or none.
LONG = answers("decimal", combinations(range(1, 8), 3)) + answers(
    "decimal", combinations(range(1, 10), 2), "missed"
)
FULL = [LONG + answers("multiplication", [(0, 13), (11, 12)]), LONG + answers("two-digit", [(1, 2, 3, 4)])]


def play(table, names, flips):
    for flip in flips:
        seats = [(name, words.split()) for name, words in zip(names, flip, strict=True)]
        for name, words in seats:
            taps_cards(table, name, *words[:2])
        for name, words in seats:
            for tries, value in enumerate(words[2:]):
                if tries:
                    expect(table.page.get_by_role("group", name=f"{name}'s answer")).to_contain_text(
                        "Try again"
                    )
                types(table, name, value)
        table.tap("Next flip")


def test_the_report_matches_the_answers_given(school, visit):
    for _ in range(3):
        school.add_table(by_taps=True)
    school.seat(pupils=6, tables=0, minutes=7)
    desk = visit(school.serve())
    desk.tap("Answers")
    desk.inspect("answers-none", "No answers yet")
    desk.tap("Room")
    for opener, taps in {
        "Rules: ": ["Fraction"],
        "Rules for table 1": ["Multiplication", "Gets a second try"],
        "Rules for table 3": ["Compare", "House rules", "5", "Done"],
    }.items():
        for label in (opener, *taps):
            desk.tap(label)
        desk.inspect("maths-rules", "A wrong answer")
        desk.tap("Use these rules")
        desk.does_not_see("Use these rules")
    tables = times, fractions, beginners = [visit(table.serve()) for table in school.tables]
    wall = visit(f"{desk.page.url.partition('#')[0]}#projector")
    wall.sees(school.seats[3][0])
    wall.does_not_see("Compare")
    school.press("start")
    one, two, three = school.seats.values()

    play(times, one, TIMES)
    play(fractions, two, FRACTIONS)
    for name, card in zip(three, "35", strict=True):
        taps_cards(beginners, name, card)
    picks(beginners, three[0], "3")
    beginners.sees("Your answer is in")
    school.wait(32, every=2)
    desk.inspect("stuck", f"Table 1: {one[0]} has missed or skipped 3 in a row")
    desk.sees(f"Table 3: {three[1]} has been thinking for 32 s")
    wall.inspect("wall-sums", "In all our lessons: 10 sums, 5 right first time")
    expect(wall.page.locator(".marble")).to_have_count(5)
    picks(beginners, three[1], "I don't know")
    beginners.sees("Next flip")
    school.press("end")
    school.wait(6, every=2)
    for table in tables:
        table.is_on("result")
    wall.sees("In all our lessons: 12 sums, 6 right first time")
    for word in (*one, *two, *three, "missed", "Standings", "wars"):
        wall.does_not_see(word)
    desk.tap("Results")
    desk.inspect("results-sums", "Who wins a maths game is luck")
    expect(desk.page.get_by_role("heading", name="Standings")).to_have_count(0)

    desk.tap("Answers")
    desk.page.reload()
    desk.inspect("answers", "Each pupil")
    expected = {
        one[0]: ["3", "0", "0", "3"],
        one[1]: ["3", "2", "1", "0"],
        two[0]: ["2", "1", "0", "1"],
        two[1]: ["2", "2", "0", "0"],
        three[0]: ["1", "1", "0", "0"],
        three[1]: ["1", "0", "0", "1"],
    }
    for name, figures in expected.items():
        expect(desk.page.get_by_role("row", name=name).locator(".figure")).to_have_text(figures)
    desk.sees("6 × 7 = 42 said 48 then 44; 13 then 41")
    desk.sees("6 × 7 = 42 (2 of 2 got it wrong)")
    pupils = download(desk, "Export each pupil")["Pupils"][1:]
    assert {row[0]: [str(row[at]) for at in (1, 2, 4, 5)] for row in pupils} == expected
    assert download(desk, "Export each fact")["Facts"][1][:8] == [
        *("(everyone)", "Multiplication", "6 × 7 = 42"),
        *(2, 0, 0, 0, 2),
    ]

    desk.tap("Progress")
    desk.inspect("progress-of-the-class", "Each pupil's latest week")
    expect(desk.page.locator(".totals dd")).to_have_text(["12", "6"])
    for name, (tried, right, *_) in expected.items():
        row = desk.page.get_by_role("row", name=name)
        expect(row.locator("[data-figure=tried], [data-figure=right] b")).to_have_text([tried, right])
    desk.tap(one[1])
    desk.inspect("progress-of-a-pupil", "Getting there")
    expect(desk.page.locator(".totals dd")).to_have_text(["3", "2", "0", "1"])
    expect(desk.page.get_by_role("img", name="9 × 9 = 81: Coming back")).to_be_visible()
    desk.tap("Page to take home")
    desk.inspect("take-home", "You have worked on 3 questions")
    expect(desk.page.locator(".practise li")).to_have_text(["9 × 9 = 81"])
    desk.does_not_see(one[0])
    prints_the_fullest_pages_on_one_sheet_each(desk.page)
    desk.tap("Back")
    desk.sees("Week by week")

    desk.tap("Rename or delete")
    desk.tap("Delete the class")
    desk.tap("Delete for good")
    desk.tap("Answers")
    desk.sees("No answers yet")


def prints_the_fullest_pages_on_one_sheet_each(page):
    pages = [
        asdict(take_home("W" * LONGEST_NAME, one, catalogue(code), TABLES))
        for code in codes()
        for one in FULL
    ]
    page.route("**/api/take-home*", lambda route: route.fulfill(json=pages))
    page.reload()
    expect(page.locator("article")).to_have_count(len(pages))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == len(pages)
    page.emulate_media(media="print")
    page.set_viewport_size(
        {"width": 703, "height": 964}
    )  # A4's width and Letter's height, within the margins
    assert page.locator("article").evaluate_all(
        "all => all.every((one) => one.scrollHeight <= one.clientHeight)"
    )
    page.emulate_media(media="screen")


def download(desk, label):
    with desk.page.expect_download() as file:
        desk.tap(label)
    return read_back(file.value.path().read_bytes())
