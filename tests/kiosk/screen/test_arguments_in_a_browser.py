"""Every complaint, walked to its remedy. `inspect` checks each screen at 800x480 and on a phone."""

import pytest
from playwright.sync_api import expect

from kiosk.screen.recordings import clips_for
from kiosk.screen.words import COMPLAINTS

pytestmark = pytest.mark.browser


@pytest.fixture
def table(kiosk, visit):
    """Mia and Theo have played one trick each, with their own hands."""
    kiosk.start("Mia", "Theo")
    for flip, taker in (("7D JC", 2), ("AS 3H", 1)):
        kiosk.stage.bring(*flip.split())
        kiosk.stage.gather(taker)
    return visit(kiosk.url)


def complain(visitor, complaint):
    visitor.tap("Argument!")
    visitor.tap(COMPLAINTS[complaint])
    visitor.is_on("complaint")


def test_a_wrong_gathering_is_called_aloud_and_clears_when_the_cards_are_handed_over(kiosk, table):
    table.tap("Pause")  # a tap lets the page speak
    table.tap("Play on")
    table.does_not_see("Paused")
    kiosk.stage.bring("4C", "9S")
    kiosk.stage.gather(1)
    table.inspect("called", "Those are Theo's.")
    table.sees("Score as they lie")
    ((clip,),) = clips_for("Those are Owl's.")
    table.page.wait_for_function(f"performance.getEntries().some(({{ name }}) => name.endsWith('{clip}'))")
    kiosk.stage.hand_over(1, 2)
    table.sees("Thank you.")
    table.does_not_see("Theo has them")
    table.sees_counts(25, 27)


def test_cards_that_are_kept_may_be_scored_as_they_lie(kiosk, table):
    kiosk.stage.bring("4C", "9S")
    kiosk.stage.gather(1)
    kiosk.stage.bring("KD", "2S")
    table.inspect("kept", "I didn't see Theo get the two cards from flip 3.")
    table.sees_counts(26, 26)
    table.taps_twice("Score as they lie", lambda: table.sees_counts(28, 24))
    table.sees_counts(28, 24)


def test_on_a_phone_on_its_side_the_picture_of_the_seats_does_not_cover_the_call(open_kiosk, visit):
    kiosk = open_kiosk(arranged=False)
    kiosk.start("Mia", "Theo")
    kiosk.stage.bring("4C", "9S")
    kiosk.stage.gather(1)
    table = visit(kiosk.url)
    table.page.set_viewport_size({"width": 760, "height": 360})
    table.sees("Score as they lie")
    call, picture, controls = (
        table.page.locator(part).bounding_box() for part in (".offer", ".peephole", ".controls")
    )
    assert call["y"] + call["height"] <= picture["y"] <= controls["y"] - picture["height"]


def test_i_won_that_one_shows_the_replay_and_keeps_its_remedy_up_until_done(kiosk, table):
    table.tap("Argument!")
    table.inspect("complaints", "That's not the rule")
    table.tap("I won that one")
    table.inspect("complaint-won", "When I spoke")
    still = table.page.locator(".still svg")
    assert "Mia: ace of spades. Theo: 3 of hearts" in still.get_attribute("aria-label")
    table.page.get_by_role("slider").press("Home")
    seen = set()
    for _ in range(int(table.page.get_by_role("slider").get_attribute("max"))):
        table.tap("Step on")
        seen |= set(still.get_attribute("aria-label").split(". "))
    assert {"Mia's hand", "Theo's hand"} <= seen
    table.page.get_by_role("slider").fill("2")
    table.inspect("replay-hands", "before I spoke")
    table.tap("Theo won it")
    table.tap("Change the ruling")
    table.inspect("remedy", "Mia hands the two cards of that trick to Theo.")
    table.page.reload()
    table.is_on("remedy")
    table.tap("Done")
    table.sees_counts(24, 28)
    assert kiosk.station.state.in_play


def test_he_took_my_cards_says_who_did_and_who_hands_what_to_whom(kiosk, table):
    complain(table, "took")
    table.sees("Mia won this trick, and I saw it go to Mia.")
    table.tap("Play on")
    table.is_on("play")
    kiosk.stage.bring("4C", "9S")
    kiosk.stage.gather(1)
    complain(table, "took")
    table.inspect("complaint-took", "Mia picked up this trick, which Theo won.")
    table.tap("Hand them over")
    table.sees("Mia hands the two cards of that trick to Theo.")
    table.tap("Done")
    table.sees_counts(25, 27)
    assert kiosk.station.state.table.owed == ()


def test_a_card_in_the_wrong_hands_has_its_two_moments_and_is_given_back(kiosk, table):
    kiosk.stage.bring("JC", "5D")
    table.inspect("misplaced", "The jack of clubs went to Theo on flip 1.")
    table.tap("Put it right")
    table.inspect("complaint-card", "Mia played it on flip 3.")
    expect(table.page.locator(".shown figcaption > b")).to_have_text(["Flip 1", "Flip 3"])
    expect(table.page.locator(".shown img")).to_have_count(2)
    table.tap("Give it back")
    table.inspect("remedy-card", "Mia hands the jack of clubs to Theo.")
    table.does_not_see("back on the table")
    while table.page.locator(".remedy").evaluate(
        "(it) => it.scrollHeight - it.scrollTop > it.clientHeight + 12"
    ):
        table.does_not_see("Done")
        table.tap("Next steps")
    expect(table.page.get_by_text("Mia should have 26")).to_be_in_viewport(ratio=0.9)
    table.tap("Done")
    table.sees_counts(26, 26)
    table.does_not_see("Counts in doubt")


def test_the_complaints_that_a_camera_cannot_settle_still_have_a_way_on(kiosk, table):
    kiosk.stage.flip("KS", "KH")
    kiosk.stage.flip("9C", "4D")
    complain(table, "face-down")
    table.inspect("complaint-face-down", "I can't always see them.")
    table.tap("Put the stacks right")
    table.inspect("remedy-level", "Mia should have 29. Theo should have 23.")
    table.tap("Back")
    table.is_on("complaint")
    table.tap("Back")
    table.tap("He looked")
    table.inspect("complaint-looked", "I can't tell.")
    table.tap("Shuffle the stacks")
    table.inspect("remedy-shuffle", "Each of you, shuffle")
    table.tap("Done")
    table.is_on("play")
    complain(table, "rule")
    table.inspect("complaint-rule", "Do suits break a tie?")
    table.tap("Back")
    table.tap("The score is wrong")
    table.inspect("complaint-score", "Mia has 29. Theo has 23.")
    table.tap("Recount")
    table.counts(28, 24)
    table.sees("Mia has 28. Theo has 24.")


def test_an_argument_that_was_not_seen_is_ruled_from_the_home_screen(open_kiosk, visit):
    kiosk = open_kiosk(arranged=False)
    visitor = visit(kiosk.url)

    def pick(fox, owl):
        for seat, rank in (("Fox", fox), ("Owl", owl)):
            visitor.page.get_by_role("group", name=f"{seat}'s card").get_by_role("button", name=rank).tap()

    visitor.inspect("home", "Settle an argument")
    visitor.tap("Settle an argument")
    visitor.tap("Three down")
    visitor.inspect("judge-rules", "Three cards down in a war")
    visitor.tap("Next")
    visitor.sees("Tap a card for each player.")
    visitor.takes_a_moment()
    pick("king", "king")
    visitor.inspect("judge-cards", "Who wins?")
    visitor.tap("Who wins?")
    visitor.inspect("judge-war", "Three down, one up.")
    visitor.tap("Tap the war's cards")
    visitor.takes_a_moment()
    pick("4", "ace")
    visitor.tap("Who wins?")
    visitor.sees("Owl takes ten cards.")
    visitor.tap("Another flip")
    visitor.tap("left for Owl")
    visitor.tap("1")
    visitor.inspect("judge-left", "Count the stack")
    visitor.tap("That many")
    visitor.takes_a_moment()
    pick("7", "7")
    visitor.tap("Who wins?")
    visitor.inspect("judge-short", "Nobody else has the cards to finish the war. Fox wins!")
    assert kiosk.station.journal.games() == []
