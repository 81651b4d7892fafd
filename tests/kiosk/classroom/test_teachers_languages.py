"""The teacher's page, the projector and the join page, in another language and with no word of war."""

from playwright.sync_api import expect

from benchmarks.classroom.school import NAMES
from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.station import Pause
from languages.catalogue import own_name
from referee.games.moves import Count
from tests.kiosk.classroom.tablets.trolley import Lesson
from tests.kiosk.classroom.test_maths import begin, end, flip

# All that is shown or read out, but for commands and addresses to type.
TEXT = """() => {
    const page = document.documentElement.cloneNode(true);
    for (const typed of page.querySelectorAll("noscript, code, .tablet-code b")) typed.remove();
    const labels = ["aria-label", "alt", "title", "data-label"].flatMap((name) =>
        [...page.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)));
    const texts = [...page.querySelectorAll("*")].flatMap((one) => [...one.childNodes])
        .filter((node) => node instanceof Text).map((node) => node.data);
    return [...labels, ...texts].join(" ");
}"""


def has_no_english(visitor, once_it_shows):
    visitor.sees(in_pseudo(once_it_shows))
    assert set(english_in(visitor.page.evaluate(TEXT))) <= set(NAMES)


def test_a_lesson_has_no_english_for_a_teacher_who_reads_another_language(school, visit, pseudo):
    def opens(label, once_it_shows):
        desk.tap(in_pseudo(label))
        has_no_english(desk, once_it_shows)
        desk.page.keyboard.press("Escape")

    sums, arguing, dead = begin(school, "addition", "bicycle", "bicycle")
    for _ in range(3):
        flip(sums, "4+3 5+6", 9, 11)
    arguing.flip("AS", "3H")
    arguing.station.do(Count((40, 12)))
    arguing.flip("KS", "4H")
    arguing.station.do(Pause(argument=True))
    school.wait(0)
    dead.transport.cut = True
    school.wait(8, every=2)
    desk = visit(school.serve(), locale=pseudo)
    wall = visit(f"{desk.page.url}#projector", locale=pseudo)
    has_no_english(wall, "Playing")
    has_no_english(desk, "has missed or skipped")
    opens("Rules: ", "Some pupils have known a war")
    opens("Move to a spare table", "No table is spare")
    with desk.page.expect_response("**/settle"):
        desk.tap(in_pseudo("That is right"))
    school.wait(0)
    assert not arguing.state.argument

    dead.transport.cut = False
    end(school)
    has_no_english(desk, "A result to check")
    has_no_english(wall, "Right first time")
    opens("Tables", "tables are connected")
    opens("Results", "Change round")
    opens("Change round", "The table said")
    opens("Answers", "Each pupil")
    opens("Progress", "Week by week")
    opens("Pages to take home", "A game to play at home")
    opens("Back", "Week by week")
    opens("Class", "are here")
    opens("Rename, keep apart", "Never at a table with")
    desk.page.get_by_role("textbox").last.fill("Имя,Класс\nАня,3\nБоря,3")
    opens("Keep this list", "is left out")


def test_a_half_typed_list_outlasts_a_change_of_language_but_not_a_deletion(school, visit, pseudo):
    school.seat(tables=1, pupils=2)
    desk = visit(f"{school.serve()}#class")
    box = desk.page.locator("textarea")
    box.fill("Ada\nŁukasz\nZo")
    desk.tap("Language")
    desk.tap(own_name(pseudo))
    desk.sees(in_pseudo("2 of 2 are here"))
    expect(box).to_have_value("Ada\nŁukasz\nZo")

    address = desk.page.url
    desk.page.goto("about:blank")
    desk.page.request.post(address.replace("#class", "api/class/delete-pupil"), data={"name": "Łukasz"})
    desk.page.goto(address)
    expect(box).to_have_value("Ada\nBen")


def test_top_it_leaves_the_teacher_in_her_rules_and_the_projector_follows(school, visit):
    school.seat()
    desk = visit(school.serve())
    wall = visit(f"{desk.page.url}#projector")
    desk.tap("Rules: ")
    desk.tap("Peace")
    desk.page.get_by_label("Minutes a round").fill("9")
    desk.inspect("top-it", "Some pupils have known a war")
    with desk.page.expect_event("load"), wall.page.expect_event("load"):
        desk.tap("Top It")
    expect(desk.control("Top It")).to_be_checked()
    expect(desk.control("Top It")).to_be_focused()
    expect(desk.control("Peace")).to_be_checked()
    desk.tap("Use these rules")
    desk.sees("Rules: Peace")
    assert school.register.rules.minutes == 9

    wall.sees("Find your table")
    assert wall.page.evaluate("async () => (await import('./words.js')).TOP_IT")
    wall.does_not_see("Some pupils")
    for visitor in (desk, wall):
        assert "#swords" not in visitor.page.content()


def test_a_half_typed_code_outlasts_a_change_of_language(running, home, visit, pseudo):
    root, _, code = running(Lesson(home)).link.rpartition("/")
    tablet = visit(f"{root}/join")
    tablet.page.get_by_label("The code").fill(code[:4])
    tablet.inspect("tablet-language", "Make this tablet a table")
    tablet.tap("Language")
    tablet.tap(own_name(pseudo))
    tablet.sees(in_pseudo("Make this tablet a table"))
    expect(tablet.page.get_by_role("textbox")).to_have_value(code[:4])
