"""Play with no zones: where each player sits, the swap, and cards that were not read."""

import re
from itertools import islice, permutations

import numpy as np
import pytest
from playwright.sync_api import expect

from kiosk.storage.saved_table import load_profile
from referee.cards import Card
from referee.formats.typed_cards import read_cards
from referee.table.facts import Asked
from referee.table.questions import Question
from tests.kiosk.journal.tables import flip
from tests.kiosk.station.lenses import patterned

ROUND_THE_TABLE = {
    3: [(2.4, 2.0), (4.4, 2.0), (6.4, 2.0)],
    4: [(3.2, 1.1), (5.6, 1.1), (5.6, 3.6), (3.2, 3.6)],
}


@pytest.fixture
def kiosk(open_kiosk):
    return open_kiosk(arranged=False)


def counts(kiosk):
    return kiosk.view()["game"]["counts"]


def sits(visitor, name, side):
    expect(visitor.page.get_by_label(re.compile(f"^{name} sits at the .*{side}"))).to_be_visible()


def test_the_first_flip_shows_the_seats_and_a_double_tap_swaps_them_once(open_kiosk, visit):
    kiosk = open_kiosk(arranged=False)
    stage, child = kiosk.stage, visit(kiosk.url)
    kiosk.start("Ada", "Ben")
    child.inspect("seats-unknown", "Ready?")
    expect(child.page.locator(".sits")).to_have_count(0)
    stage.lay("7D", "JC")
    sits(child, "Ada", "left")
    child.inspect("seats", "Ben takes two cards")

    child.taps_twice("Swap Ada and Ben", between=lambda: sits(child, "Ada", "right"))
    child.inspect("seats-swapped", "Ada takes two cards")
    stage.clear()
    stage.flip("2S", "9H")
    child.sees_counts(28, 24)

    child.page.reload()
    sits(child, "Ada", "right")
    child.tap("Swap Ada and Ben")
    child.sees_counts(24, 28)
    stage.flip("KD", "5C")
    child.sees_counts(25, 27)

    kiosk.close()
    kiosk = open_kiosk(port=int(kiosk.url.split(":")[2].strip("/")), arranged=False)
    child.sees("Welcome back")
    child.tap("Play on")
    expect(child.page.get_by_text("Welcome back")).to_have_count(0)
    kiosk.stage.wait(0.5)
    child.tap("We didn't flip")
    child.is_on("play")
    kiosk.stage.lay("4S", "QH")
    child.sees_counts(24, 28)
    sits(child, "Ada", "left")


@pytest.mark.parametrize(
    ("cards", "swaps", "after"), [("7D JC 2S", 3, (19, 16, 16)), ("7D JC 2S 5H", 4, (16, 12, 12, 12))]
)
def test_any_neighbours_of_three_or_four_can_swap(kiosk, visit, cards, swaps, after):
    child, players = visit(kiosk.url), len(after)
    kiosk.start(players=players)
    kiosk.stage.lay(*cards.split(), spots=ROUND_THE_TABLE[players])
    expect(child.page.get_by_role("button", name="Swap")).to_have_count(swaps)
    child.inspect(f"seats-of-{players}", "Owl takes")
    child.tap("Swap Fox and Owl")
    child.sees_counts(*after)


@pytest.mark.slow
def test_a_repeated_request_does_not_swap_back(kiosk):
    kiosk.start()
    kiosk.stage.flip("7D", "JC")
    sides = kiosk.view()["game"]["seating"]["sides"]
    first, again = (kiosk.post("swap", seats=[1, 2], sides=sides) for _ in range(2))
    assert (first.status_code, again.status_code, counts(kiosk)) == (200, 409, [27, 25])
    assert "seats have changed" in again.json()["error"]


@pytest.mark.slow
def test_a_late_swap_needs_the_pin(kiosk):
    kiosk.start()
    kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()

    def swap(**pin):
        return kiosk.post("swap", seats=[1, 2], sides=kiosk.view()["game"]["seating"]["sides"], **pin)

    kiosk.stage.flip("7D", "JC")
    assert swap().is_success
    for rank in "234":
        kiosk.flip(f"{rank}S", f"{int(rank) + 1}H")
    assert (swap().status_code, swap(pin="2468").status_code, counts(kiosk)) == (401, 200, [28, 24])


@pytest.mark.slow
def test_seats_are_not_offered_with_zones_or_in_a_later_game(open_kiosk):
    kiosk = open_kiosk()
    kiosk.start(best_of=3)
    kiosk.stage.flip("7D", "JC")
    assert kiosk.view()["game"]["seating"] is None
    assert "change chairs" in kiosk.post("swap", seats=[1, 2], sides=[[0, 0], [1, 0]]).json()["error"]
    kiosk.post("forget-places").raise_for_status()
    assert kiosk.view()["game"]["seating"] is not None
    kiosk.post("finish").raise_for_status()
    kiosk.post("do/deal").raise_for_status()
    assert kiosk.view()["game"]["seating"] is None


def test_places_are_an_option_in_set_up_and_can_be_given_up(kiosk, visit, home):
    parent = visit(kiosk.url)
    for control in ("Set up the table", "Next", "Done"):
        parent.tap(control)
    parent.sees("Learn to play")
    parent.tap("Set-up")
    parent.inspect("set-up-again", "This camera")
    parent.tap("Places")
    parent.sees("I see 0 face-up cards")
    kiosk.stage.lay("7D", "JC", row=1)
    parent.sees("I found your places")
    parent.tap("Save")
    parent.sees("Can I read your deck?")
    assert [zone.gap_to((0.38, 0.5), (1, 1)) == 0 for zone in load_profile(home).zones] == [True, False]
    parent = visit(f"{kiosk.url}#places")
    parent.inspect("set-up-places", "I found your places")
    parent.tap("No places")
    parent.sees("Can I read your deck?")
    assert load_profile(home).zones == kiosk.station.state.zones == ()


def test_unread_cards_are_drawn_as_unread_and_nobody_is_said_to_have_named_them(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start(players=3)
    kiosk.station.do(flip("- AS -", winners=(2,)))
    child.sees("Owl takes three cards")
    expect(child.page.locator(".played").get_by_label("an unknown card")).to_have_count(2)
    kiosk.station.do(flip("10 K 8D"))
    child.inspect("bare-ranks", "King beats ten")
    expect(child.page.get_by_label("king", exact=True)).to_be_visible()
    child.tap("Argument!")
    child.tap("All the flips")
    child.inspect("argument-bare-ranks", "I can't tell the suit")
    child.page.locator(".moment").last.tap()
    child.sees("but I saw enough to be sure")


def test_every_answer_after_the_light_went_out_counts_once_whatever_is_tapped_or_reloaded(kiosk, visit):
    stage, child = kiosk.stage, visit(kiosk.url)
    kiosk.start()
    stage.flip("7D", "JC")

    def answer_after_darkness(text):
        stage.lens = lambda picture: picture // 40
        stage.wait(2, every=0.5)
        stage.lens = lambda picture: picture
        stage.wait(1.5, every=0.25)
        child.sees("Did you flip?")
        child.page.reload()
        child.control(text).dblclick()
        child.does_not_see("Did you flip?")
        if text.endswith(("won", "tied")):
            child.tap("No, that was all")

    for text, after in [("We didn't flip", (25, 27)), ("Fox won", (26, 26)), ("Owl won", (25, 27))]:
        answer_after_darkness(text)
        child.sees_counts(*after)
    answer_after_darkness("Fox and Owl tied")
    child.inspect("war-unseen", "6 at stake")
    assert counts(kiosk) == [24, 26]
    answer_after_darkness("Not sure")
    child.inspect("count-after-darkness", "Count")
    assert kiosk.view()["game"]["question"]["kind"] == "count"


def test_a_second_tap_on_an_answer_does_not_press_what_is_drawn_in_its_place(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start()
    for time in (1, 2):
        kiosk.station.do(Asked(Question("lone-card", time, (None, None))))
    child.taps_twice("Fox won", between=lambda: child.sees("Flip 1"))
    child.tap("Owl won")
    child.sees_counts(26, 26)


@pytest.mark.parametrize("order", [1, -1])
def test_a_questions_answers_keep_their_places_whichever_is_likelier(kiosk, order):
    kiosk.start()
    readings = (Card(13), Card(4)), (Card(4), Card(13))
    kiosk.station.do(Asked(Question("whose-card", 1, (None, None), (1, 2), readings[::order])))
    answers = kiosk.view()["game"]["question"]["answers"]
    assert [answer["key"] for answer in answers] == ["cards K 4", "cards 4 K", "replay", "dont-know"]


def test_the_animals_follow_a_picture_that_turns(kiosk, visit):
    stage, child = kiosk.stage, visit(kiosk.url)
    stage.lens = patterned(0)
    kiosk.start()
    stage.flip("7D", "JC")
    sits(child, "Fox", "left")
    stage.lens = lambda picture: np.ascontiguousarray(np.rot90(patterned(0)(picture)))
    stage.lay("2S", "9H")
    sits(child, "Fox", "bottom")
    child.inspect("seats-turned", "Nine beats two")


def test_whose_card_among_four_fits_the_screen(kiosk, visit):
    child, readings = visit(kiosk.url), tuple(islice(permutations(read_cards("7D JC 10 5H")), 8))
    kiosk.start(players=4)
    kiosk.station.do(Asked(Question("whose-card", 1, (None,) * 4, (1, 2, 3, 4), readings)))
    child.inspect("whose-card-of-4", "Who played which?")
    child.page.locator(".answer").nth(2).tap()
    child.sees_counts(12, 16, 12, 12)
