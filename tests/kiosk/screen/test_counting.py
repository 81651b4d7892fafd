"""A count of the real stacks, with cards on the table, a clock running and a PIN set."""

import pytest
from playwright.sync_api import expect

from referee.table.facts import Asked, Misgathered
from referee.table.questions import Question


def ask_for_a_count(kiosk):
    kiosk.station.do(Asked(Question("lone-card", 1, (None, None))))
    kiosk.post("answer", time=1, key="dont-know").raise_for_status()


def test_a_recount_in_a_war_opens_empty_and_keeps_the_war(kiosk, visit):
    stage, child = kiosk.stage, visit(kiosk.url)
    kiosk.start(minutes=5)
    stage.lay("8S", "8H")
    stage.lay("#", "#", row=1)
    child.tap("Recount")
    child.inspect("recount-in-a-war", "Leave the war's cards on the table")
    child.sees("Paused")
    for field in child.page.get_by_role("spinbutton").all():
        expect(field).to_have_value("")
    for key in "2424":
        child.tap(key)
    child.tap("That's the count")
    child.sees("6 at stake")
    stage.wait(0.3)
    stage.lay("KD", "2C", row=2)
    child.sees_counts(29, 23)


def test_a_count_that_is_not_the_deck_is_taken_only_when_the_players_insist(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start()
    child.tap("Recount")
    child.counts(26, 23)
    child.inspect("recount-doubt", "That makes 49, and I expected 52.")
    child.tap("No, go back")
    assert kiosk.view()["game"]["counts"] == [26, 26]
    child.tap("That's the count")
    child.tap("Keep this count")
    child.sees_counts(26, 23)
    assert kiosk.post("count", counts=[25, 24], sure=False).json()["doubt"] is None


@pytest.mark.slow
@pytest.mark.parametrize("counted", [(26, 26), (25, 25), (25, 26)])
def test_dont_know_loses_no_card_and_stops_the_clock(kiosk, counted):
    kiosk.start(minutes=5)
    ask_for_a_count(kiosk)
    before = kiosk.view()["game"]
    kiosk.stage.wait(5, every=1)
    assert "each take your own back" in before["howToCount"]
    assert kiosk.view()["game"]["secondsLeft"] == before["secondsLeft"]
    assert kiosk.post("count", counts=counted, sure=False).json()["doubt"] is None
    kiosk.stage.wait(5, every=1)
    after = kiosk.view()["game"]
    assert (after["counts"], after["secondsLeft"]) == ([26, 26], before["secondsLeft"] - 5)


@pytest.mark.slow
def test_without_the_pin_only_a_count_that_was_asked_for_and_is_near_the_tables_is_taken(kiosk):
    kiosk.start()
    kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()
    kiosk.station.do(Asked(Question("lone-card", 1, (None, None))))
    assert [kiosk.post("count", counts=counts).status_code for counts in ([52, 0], [27, 25])] == [401, 401]
    ask_for_a_count(kiosk)
    assert [kiosk.post("count", counts=counts).status_code for counts in ([52, 0], [27, 25])] == [401, 200]


def test_a_pin_that_was_just_typed_neither_removes_the_pin_nor_outlasts_its_screen(kiosk, visit):
    kiosk.start()
    kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()
    child = visit(f"{kiosk.url}#grown-ups")

    def grown_up_allows(control):
        child.tap(control)
        child.sees("Ask a grown-up")
        with child.page.expect_response(lambda response: response.ok and response.request.method == "POST"):
            for key in [*"2468", "OK"]:
                child.tap(key)

    grown_up_allows("Casino War")
    child.tap("Remove it")
    child.sees("Ask a grown-up")
    child.tap("Close")
    grown_up_allows("Casino War")
    child.tap("Back")
    child.tap("Recount")
    child.counts(52, 0)
    child.sees("Ask a grown-up")
    assert kiosk.view()["preferences"]["pin"] and kiosk.view()["game"]["counts"] == [26, 26]


def test_a_digit_that_cannot_belong_to_one_count_begins_the_next(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start()
    child.tap("Recount")
    for key in "943":
        child.tap(key)
    child.tap("That's the count")
    child.sees_counts(9, 43)


@pytest.mark.parametrize("at_war", [False, True])
@pytest.mark.parametrize(
    ("won_cards", "which"),
    [
        ("under", "Count your stack."),
        ("pile", "Count your stack and your won pile together."),
        ("aside", "Count your stack and your won pile together."),
    ],
)
def test_every_count_says_which_cards_under_the_agreed_rules(kiosk, won_cards, which, at_war):
    kiosk.start(won_cards=won_cards)
    kiosk.flip("KS", "4H")
    if at_war:
        kiosk.flip("8S", "8H")
    assert kiosk.view()["game"]["howToCount"].endswith(which)
    assert kiosk.post("count", counts=[26, 24] if at_war else [27, 25], sure=False).json()["doubt"] is None
    kiosk.post("consider", change="level").raise_for_status()
    assert kiosk.view()["remedy"]["steps"][-1]["line"]["text"].startswith(which)


@pytest.mark.parametrize(
    ("won_cards", "which"),
    [
        ("under", "Count the stack, "),
        ("pile", "the stack and the won pile"),
        ("aside", "Leave out the won pile"),
    ],
)
def test_an_argument_that_the_table_did_not_see_says_which_cards_are_left(kiosk, won_cards, which):
    assert which in kiosk.post("judge", settings={"won_cards": won_cards}).json()["how_to_count"]


def test_giving_a_card_back_and_scoring_a_grabbed_trick_need_the_pin(kiosk):
    kiosk.start()
    kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()
    kiosk.flip("KS", "4H")
    kiosk.flip("2S", "KS")
    assert [kiosk.post("consider", pin, change="give-back").status_code for pin in ("", "2468")] == [401, 200]
    kiosk.post("do/done").raise_for_status()
    kiosk.flip("QS", "5H")
    kiosk.station.do(Misgathered(2, 2, 1, 2))
    assert [kiosk.post("owed", pin, flip=2, handed_over=False).status_code for pin in ("", "2468")] == [
        401,
        200,
    ]
    assert kiosk.view()["game"]["counts"] == [26, 26]
