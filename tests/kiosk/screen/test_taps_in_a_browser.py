"""Play with no camera, at the screen."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def table(kiosk):
    kiosk.post("camera/none").raise_for_status()
    return kiosk


def start(table, *names, **settings):
    table.post("agree", names=names, settings=settings).raise_for_status()
    table.post("do/start").raise_for_status()


def at_the_lessons_first_flip(table, visit):
    table.post("do/learn")
    table.post("do/next-step")
    return visit(table.url)


def key(child, name, rank):
    return child.page.get_by_role("group", name=f"{name}'s card").get_by_role("button", name=rank, exact=True)


def picks(child, **ranks):
    child.takes_a_moment()
    for name, rank in ranks.items():
        key(child, name, rank).tap()


def test_two_children_tap_the_winner_and_then_the_cards(table, visit):
    table.post("agree", names=["Mia", "Theo"], settings={"minutes": 5})
    child = visit(table.url)
    child.inspect("taps-agreement", "tap who won")
    expect(child.page.locator(".camera")).to_have_count(0)
    child.tap("Start")
    child.is_on("play")
    child.taps_twice("Theo won", lambda: child.sees_counts(25, 27))
    child.inspect("taps-winner", "Theo takes two cards")
    assert table.view()["game"]["flips"] == 1
    child.tap("Tie")
    child.sees("6 at stake")

    child.tap("Cards")
    child.sees("6 at stake")
    child.page.evaluate("() => { window.setTimeout = () => 0; }")  # no pick may need a wait
    picks(child, Mia="2")
    key(child, "Mia", "king").tap()
    expect(key(child, "Mia", "king")).to_have_attribute("aria-pressed", "true")
    key(child, "Theo", "9").tap()
    child.sees_counts(28, 24)
    expect(child.page.locator("body")).to_have_class("just-tapped")
    child.page.reload()
    picks(child, Theo="10")
    child.inspect("taps-cards", "King beats nine")

    child.tap("Argument!")
    child.tap("All the flips")
    child.sees("There is no photo of this flip")
    child.does_not_see("I can't")
    child.tap("Play it again")
    child.tap("Take it back")
    child.sees("If only the tap was wrong")
    child.tap("Done")
    child.sees("6 at stake")
    expect(key(child, "Theo", "10")).to_have_attribute("aria-pressed", "false")


def test_four_say_who_tied_and_on_what_from_two_devices(table, visit):
    start(
        table,
        "Mia",
        "Theo",
        "Grandma Josephine",
        "Bo",
        players=4,
        jokers="shuffled",
        face_down="rank",
        fighters="tied",
    )
    child, parent = visit(table.url), visit(table.url)
    child.tap("Tie")
    child.inspect("taps-who-tied", "Who tied?")
    parent.tap("Bo won")
    child.does_not_see("Who tied?")
    child.inspect("taps-winner-four", "Bo takes four cards")
    parent.tap("Cards")
    picks(parent, Mia="joker")
    parent.inspect("taps-cards-four", "Bo takes four cards")
    child.tap("Tie")
    child.tap("Mia and Bo")
    child.sees("Which cards tied?")
    child.tap("3")
    parent.sees("No card this time")
    expect(child.page.locator(".won")).to_have_count(2)
    picks(parent, Bo="4", Mia="5")
    child.sees_counts(19, 11, 11, 11)


def test_a_fifth_king_is_asked_about_with_no_picture(table, visit):
    start(table, won_cards="aside")
    for low in "23456":
        table.post("flip", cards=["K", low])
    child = visit(table.url)
    child.inspect("taps-question", "Shall we play that flip again?")
    expect(child.page.locator(".photo")).to_be_hidden()
    child.tap("Take the cards back")
    child.sees("Fox won")


def test_a_blind_camera_gives_way_to_taps(kiosk, visit):
    kiosk.start()
    kiosk.stage.flip("7D", "JC")
    kiosk.stage.lens = lambda picture: picture * 0
    kiosk.stage.wait(3, every=0.5)
    child = visit(kiosk.url)
    child.inspect("taps-offered", "Play on by taps")
    child.tap("Play on by taps")
    child.tap("Owl won")
    child.sees("I saw your last flip. Did I miss one before that?")
    child.tap("We didn't flip")
    child.sees_counts(24, 28)
    expect(child.page.locator(".peephole")).to_have_count(0)


def test_the_lesson_takes_tapped_cards(table, visit):
    child = at_the_lessons_first_flip(table, visit)
    child.sees("Flip together")
    child.tap("Tap your cards")
    child.inspect("taps-lesson-cards", "Which cards did you flip?")
    picks(child, Fox="4", Owl="queen")
    child.sees("Queen beats four")
    child.tap("Next")
    for words, fox, owl in [("Now let's make a war", "7", "7"), ("A match means war", "ace", "2")]:
        child.sees(words)
        child.tap("Tap your cards")
        picks(child, Fox=fox, Owl=owl)
    child.sees("0 of 5 flips")


def test_a_ruling_among_three_can_be_changed_to_a_tie_of_two(table, visit):
    start(table, "Mia", "Theo", "Bo", players=3, fighters="tied")
    table.post("flip", winners=[1]).raise_for_status()
    child = visit(table.url)
    child.tap("Argument!")
    child.tap("All the flips")
    child.tap("It was a tie")
    child.inspect("argument-who-tied", "Who tied?")
    child.tap("Mia and Bo")
    child.sees("Mia and Bo tied")
    child.tap("Change the ruling")
    child.tap("Done")
    child.sees("7 at stake")


def test_a_lesson_that_is_ended_elsewhere_takes_its_dialog_with_it(table, visit):
    child = at_the_lessons_first_flip(table, visit)
    child.tap("Tap your cards")
    child.sees("Which cards did you flip?")
    table.post("leave").raise_for_status()
    child.is_on("home")
    assert (child.mishaps, child.page.locator("dialog").count()) == ([], 0)
