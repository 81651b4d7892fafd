"""Choosing a game: for little ones, for three, and after the table has been set up again."""

import pytest
from playwright.sync_api import expect

from kiosk.screen.little_ones import LITTLE_ONES


def test_little_ones_get_five_minutes_three_pictured_rules_and_a_war_spelled_out(kiosk, visit):
    child = visit(f"{kiosk.url}#choose")
    child.tap("Little ones")
    child.inspect("choose-little-ones", "three rules with pictures")
    child.tap("Next")
    child.inspect("agreement-little-ones", "When the bell rings")
    expect(child.page.locator(".paper li:has(.scene)")).to_have_count(3)
    expect(child.page.locator(".paper li")).to_have_count(3)
    child.tap("All the rules")
    child.sees("turns up their last card")
    child.tap("Close")
    child.tap("Start")
    child.sees("5:00")
    assert kiosk.station.state.agreed.rules == LITTLE_ONES
    kiosk.flip("KS", "KH")
    child.inspect("war-spelled", "W, A, R, and flip!")
    expect(child.page.locator(".seat-1 .to-lay .back")).to_have_text(["W", "A", "R"])


def test_over_slow_wifi_next_is_not_offered_before_it_can_work(kiosk, visit):
    child, waiting = visit(kiosk.url), []
    child.page.route("**/api/choices", lambda route: waiting.append(route))
    with child.page.expect_request("**/api/choices"):
        child.tap("New game")
    child.sees("Who is playing")
    assert not child.control("Next").is_visible()
    waiting[0].continue_()
    child.tap("Next")
    child.tap("Start")
    child.is_on("play")


def test_the_out_of_cards_rule_is_beside_the_preset_and_always_fits_the_players(kiosk, visit):
    parent = visit(f"{kiosk.url}#choose")
    for control in ("Little ones", "Three down", "It's a draw", "Peace"):
        parent.tap(control)
    expect(parent.control("Peace")).to_be_checked()
    expect(parent.control("It's a draw")).to_be_checked()
    expect(parent.control("No timer")).to_be_checked()
    parent.page.get_by_role("radio", name="3", exact=True).tap()
    parent.does_not_see("It's a draw")
    parent.tap("Your last card stands")
    parent.tap("Next")
    parent.sees("Peace, last card stands")
    refused = kiosk.post("agree", names=[], settings={"players": 3, "out_of_cards": "draw"}).json()["error"]
    assert "for two players" in refused and "=" not in refused


def test_what_scrolls_says_so_until_its_end(kiosk, visit):
    parent = visit(f"{kiosk.url}#choose")
    parent.tap("House rules")
    expect(parent.page.locator("dialog.more-below")).to_be_visible()
    parent.tap("Done")
    parent.page.get_by_role("radio", name="4", exact=True).tap()
    parent.tap("Next")
    expect(paper := parent.page.locator(".paper.more-below")).to_be_visible()
    paper.evaluate("element => element.scrollTo(0, element.scrollHeight)")
    expect(paper).to_have_count(0)


def test_three_long_names_are_listed_with_commas_and_fit(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start("Mia", "Theodore-Alexander Smith", "Grandma Wilhelmina", players=3, face_down=3, minutes=10)
    kiosk.flip("10H", "3S", "QD")
    child.inspect("three-players", "Grandma Wilhelmina takes three cards")
    kiosk.flip("9H", "9S", "2D")
    child.inspect("three-at-war", "15 at stake")
    child.tap("Recount")
    child.inspect("recount-of-three", "Leave the war's cards")
    kiosk.post("leave")
    child.inspect("home-of-three", "Mia, Theodore-Alexander Smith and Grandma Wilhelmina")


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_the_places_that_are_found_save_and_same_again_goes_if_the_seats_change(kiosk, seats):
    kiosk.start()
    kiosk.post("leave")
    kiosk.stage.lay(*["7D", "JC", "2S"][:seats], spots=[(1.2, 2.4), (4.4, 2.4), (7.6, 2.4)][:: 4 - seats])
    found = kiosk.http.get(f"api/survey?seats={seats}").json()["found"]
    kiosk.post("places", **found).raise_for_status()
    assert (kiosk.view()["again"] is None) == (seats == 3)
    assert kiosk.http.get("api/choices").json()["settings"]["players"] == seats


def test_casino_wars_agreement_names_the_players_and_tells_of_surrendering(kiosk):
    kiosk.post("preferences", casino=True).raise_for_status()
    kiosk.post("agree", names=["Mum", "Raj"], settings={"game": "casino"}).raise_for_status()
    agreed = " ".join(clause["text"] for clause in kiosk.view()["agreement"]["clauses"])
    assert "Mum plays against Raj" in agreed and "may surrender, and give up half the stake" in agreed
