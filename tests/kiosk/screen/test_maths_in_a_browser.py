"""The maths games and the Owl as children play them. `inspect` checks each screen at every size."""

from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect

from kiosk.station import Agree, Start, UseTaps
from languages import Text
from languages.catalogue import catalogue
from referee.quizzing.levels import Child, Level, Sum
from referee.rules import PRESETS
from referee.table.facts import Seated
from tests.kiosk.screen.sums import picks, taps_cards, types

pytestmark = pytest.mark.browser

NAMES = ("Mia", "Theo", "Ada", "Wilhelmina")
ROWS = [(2.3, 2.5), (3.4, 2.5), (5.4, 2.5), (6.5, 2.5)]


def begin(kiosk, preset, **changes):
    settings = asdict(PRESETS[preset]) | changes
    kiosk.start(*NAMES[: settings["players"] - (settings["opponent"] == "owl")], **settings)


def test_a_family_chooses_addition_and_answers_what_the_camera_sees(kiosk, visit):
    family = visit(f"{kiosk.url}#choose")
    for label in ("Maths", "House rules", "Gets a second try"):
        family.tap(label)
    family.inspect("maths-house-rules", "Court cards")
    family.tap("Done")
    family.inspect("choose-maths", "A wrong answer: Gets a second try")
    family.tap("Next")
    family.inspect("maths-agreement", "Take out")
    family.tap("Start")
    family.is_on("play")
    kiosk.stage.wait(0.5)
    kiosk.stage.lay("3H", "4S", "5D", "8C", spots=ROWS)
    family.inspect("quiz", "5 + 8")
    types(family, "Fox", "7")
    types(family, "Owl", "12")
    family.inspect("quiz-again", "Try again")
    family.page.reload()
    family.sees("Your answer is in")
    for key in ("1", "4", "Backspace", "3", "Enter"):
        family.page.keyboard.press(key)
    family.inspect("working-addition", "5 + 8 = 13")
    family.sees_counts(18, 22)
    family.tap("Argument!")
    family.tap("I won that one")
    family.inspect("maths-complaint", "When I spoke")
    family.page.goto(kiosk.url)
    for action in ("back", "start"):
        kiosk.post(f"do/{action}")
    kiosk.stage.clear()
    kiosk.stage.lay("2H", "KS", "6D", "9C", spots=ROWS)
    kiosk.stage.wait(2)
    family.is_on("question")
    family.inspect("stray-court", "king")


@pytest.mark.parametrize(
    ("preset", "changes", "cards", "values", "written"),
    [
        ("subtraction", {}, "2+9 5+5", "7 1", "9 − 2 = 7"),
        ("multiplication", {"players": 3, "courts": "numbered"}, "K+Q 3+8 A+2", "156 24 2", "= 156"),
        ("place-value", {"turn_up": 3}, "2+8+9 9+A+A", "982 119", "make 982"),
        ("fraction", {"fractions": "improper"}, "4+2 3+10", "2 10/3", "Theo"),
        ("integer", {"players": 4}, "7R+3B 2R+AR 9B+9B 4B+4R", "-4 -3 18 0", "−7 + 3 = −4"),
        ("two-digit", {}, "9+7+4+2 A+5+5+3", "166 104", "94 + 72 = 166"),
        ("times", {"tables": [7], "players": 3}, "6 9 A", "42 63 7", "6<9"),
    ],
)
def test_each_games_working_fits_every_screen(kiosk, visit, preset, changes, cards, values, written):
    kiosk.station.do(UseTaps())
    begin(kiosk, preset, **changes)
    table = visit(kiosk.url)
    table.inspect(f"taps-{preset}", "Tap your cards")
    kiosk.post("flip", cards=cards.split()).raise_for_status()
    table.inspect(f"quiz-{preset}", "Skip")
    for name, value in zip(NAMES, values.split(), strict=False):
        types(table, name, value)
    table.sees("Next flip")
    table.inspect(f"working-{preset}", written)
    verdicts = [mark.verdict for mark in kiosk.station.state.table.marks]
    assert (len(verdicts), verdicts[0]) == (len(values.split()), "right")


def test_a_child_plays_the_owl_and_a_double_tap_answers_once(kiosk, visit):
    kiosk.station.do(UseTaps())
    child = visit(f"{kiosk.url}#choose")
    for label in ("Play the Owl", "Maths", "Compare"):
        child.tap(label)
    child.inspect("choose-owl", "Play the Owl")
    child.tap("Next")
    child.inspect("owl-agreement", "We agree")
    child.tap("Start")
    child.inspect("owl-taps", "Tap your cards")
    taps_cards(child, "Fox", "7")
    child.inspect("owl-quiz", "I don't know")
    child.taps_twice("7", lambda: child.sees("Next flip"))
    child.inspect("owl-working", "Next flip")
    assert [mark.verdict for mark in kiosk.station.state.table.marks] == ["right"]
    child.tap("Next flip")
    taps_cards(child, "Fox", "2")
    picks(child, "Fox", "I don't know")
    child.sees("Next flip")


def test_the_owl_plays_war_against_a_real_card(kiosk, visit):
    begin(kiosk, "owl")
    child = visit(kiosk.url)
    child.inspect("owl-waiting", "Owl")
    kiosk.stage.lay("9H")
    expect(child.page.locator(".card")).to_have_count(2)
    child.inspect("owl-flip", "Owl")
    assert kiosk.station.state.table.game.flips == 1


def test_a_maths_argument_is_settled_from_the_home_screen(kiosk, visit):
    parent = visit(f"{kiosk.url}#judge")
    for label in ("Integers", "Next"):
        parent.tap(label)
    taps_cards(parent, "Fox", "7", "red 7", "3", "black 3")
    taps_cards(parent, "Owl", "2", "red 2", "ace")
    parent.inspect("judge-colour", "Which cards were face up?")
    taps_cards(parent, "Owl", "red ace")
    parent.tap("Who wins?")
    parent.inspect("judge-working", "−7 + 3 = −4")
    parent.sees("Owl")


def test_two_children_share_a_keyboard_and_a_mouse(kiosk, visit):
    def desk(name):
        return page.get_by_role("group", name=f"{name}'s answer")

    def flip(cards):
        kiosk.post("flip", cards=cards.split()).raise_for_status()
        table.sees(cards[-3:].replace("+", " + "))
        table.takes_a_moment()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def said():
        table.sees("Next flip")
        table.takes_a_moment()
        flips = kiosk.http.get(f"api/games/{kiosk.station.state.game}").json()["moments"]
        return [mark["given"] for mark in flips[-1]["marks"]]

    kiosk.station.do(UseTaps())
    begin(kiosk, "addition", wrong_answer="second-try")
    table = visit(kiosk.url)
    page = table.page
    flip("3+4 5+6")
    expect(desk("Mia").locator(".typing")).to_be_visible()
    desk("Theo").get_by_label("Your answer").click()
    expect(desk("Theo").locator(".typing")).to_be_visible()
    press("1")
    table.tap("Pause")
    table.tap("Play on")
    table.sees("That's not my card")
    press("1", "Enter", "7", "Enter")
    assert said() == [[7], [11]]

    flip("2+2 3+5")
    desk("Theo").get_by_role("button", name="8").click()
    press("Enter")
    table.sees("Your answer is in")
    press("4", "Enter")
    assert said() == [[4], [8]]

    flip("2+3 9+9")  # a second try does not take the keyboard from a child who has begun to type
    desk("Theo").get_by_role("heading").click()
    press("1")
    kiosk.post("try", seat=1, value=6).raise_for_status()
    table.sees("Try again")
    press("8", "Enter", "5", "Enter")
    assert said() == [[6, 5], [18]]

    flip("4+4 7+7")
    press("ArrowRight", "n")
    expect(desk("Theo")).to_contain_text("Your answer is in")
    press("8", "Enter")
    assert said() == [[8], [None]]


def test_a_child_of_four_and_a_german_of_seven_warm_up_and_play_one_game(kiosk, visit):
    def desk(seat):
        return table.page.locator(f".sum-desk.seat-{seat}")

    def press(*keys):
        for key in keys:
            table.page.keyboard.press(key)

    kiosk.station.do(UseTaps())
    table = visit(kiosk.url)
    table.is_on("home")
    little = Child(level=Level("counting"), warm_up=(Sum("addition", (2, 3)), Sum("compare", (4,))))
    big = Child(level=Level("missing"), language="de", warm_up=(Sum("decimal", (2, 8)),))
    kiosk.station.do(Agree(PRESETS["addition"], ("Sam Patel", "Wilhelmina"), (little, big)))
    kiosk.station.do(Start())
    expect(desk(1).locator("circle")).to_have_count(5)
    picks(table, "Sam Patel", "I don't know")
    table.sees("2 + 3 = 5")
    picks(table, "Sam Patel", "Next")
    expect(desk(1).locator("circle")).to_have_count(4)
    expect(desk(2)).to_have_attribute("lang", "de")
    expect(desk(2).locator(".pass")).to_have_text(catalogue("de").say(Text("I don't know")))
    press("ArrowRight", "8", ",", "2")
    expect(desk(2).locator(".entry")).to_have_text("8,2")
    press("Enter")
    expect(desk(2)).to_have_attribute("data-state", "done")
    picks(table, "Sam Patel", "4")
    table.is_on("play")

    kiosk.post("flip", cards=["7+6", "5+9"]).raise_for_status()
    expect(desk(2).locator(".asked > *")).to_have_text(["5 +", "", "= 9"])
    expect(table.page.locator(".state")).to_have_text("Flip 1")
    kiosk.station.do(Seated((little, replace(big, language=None))))
    expect(desk(2).locator(".pass")).to_have_text("I don't know")
    table.inspect("own-questions", "Find the missing number")
    picks(table, "Sam Patel", "13")
    types(table, "Wilhelmina", "4")
    expect(table.page.locator(".sum b")).to_have_text(["13", "4"])
    assert [mark.verdict for mark in kiosk.station.state.table.marks] == ["missed", *["right"] * 4]
