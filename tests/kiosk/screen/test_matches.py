"""Between the games of a match, and at its end."""

import pytest
from playwright.sync_api import expect


def win(kiosk, *flips):
    for flip in flips:
        kiosk.flip(*flip.split())
    kiosk.post("finish").raise_for_status()
    kiosk.stage.wait(4, every=1)


@pytest.mark.parametrize("moved_on", [False, True])
def test_a_finished_game_can_be_corrected_until_the_next_ones_first_flip(kiosk, visit, moved_on):
    child = visit(kiosk.url)
    kiosk.start("Ada", "Ben", best_of=3, minutes=5)
    win(kiosk, "7D JC")
    child.sees("Ben wins!")
    if moved_on:
        child.tap("Next game")
        child.sees("Game 2 of 3")
        child.page.reload()
        expect(child.page.get_by_role("timer")).to_have_text("5:00")
    child.tap("Argument!")
    child.tap("All the flips")
    child.tap("Ada won it")
    child.tap("Change the ruling")
    child.sees("Ben hands the two cards of that trick to Ada.")
    child.tap("Done")
    child.sees("Ada wins!")

    kiosk.stage.wait(0.5)
    kiosk.stage.flip("2S", "9H")
    child.sees("Game 2 of 3")
    child.sees_counts(25, 27)
    child.does_not_see("Ready?")
    assert kiosk.view()["game"]["match"]["wins"] == [1, 0]


@pytest.mark.slow
def test_a_recount_from_the_result_is_of_the_finished_game_and_one_after_next_game_is_not(kiosk):
    kiosk.start(best_of=3)
    win(kiosk, "7D JC")
    kiosk.post("count", counts=[30, 22]).raise_for_status()
    assert kiosk.view()["game"]["match"]["games"] == [{"winner": 1, "counts": [30, 22]}]
    ends = [one for one in kiosk.station.journal.history(1).moments if one.kind == "end"]
    assert [(one.winner, one.taken_back) for one in ends] == [(2, True), (1, False)]

    kiosk.post("do/next-game").raise_for_status()
    assert kiosk.post("count", counts=[60, 60]).status_code == 409
    assert kiosk.station.state.snapshot.table.outcome
    kiosk.post("count", counts=[27, 25]).raise_for_status()
    game = kiosk.view()["game"]
    assert (game["counts"], game["match"]["games"][0]["counts"]) == ([27, 25], [30, 22])


@pytest.mark.slow
def test_the_first_flip_of_the_next_game_can_be_guessed(kiosk):
    kiosk.post("preferences", guess_first=True)
    kiosk.start(best_of=3)
    win(kiosk, "7D JC")
    kiosk.stage.lay("2S", "9H")
    view = kiosk.view()
    assert (view["screen"], view["game"]["counts"], view["game"]["flip"]["riddle"]) == (
        "play",
        [26, 26],
        True,
    )


def test_home_between_games_asks_first(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start(best_of=3)
    win(kiosk, "7D JC")
    child.tap("Home")
    child.inspect("leave-the-match", "Leave the match?")
    child.tap("No, go back")
    child.sees("Owl wins!")
    child.does_not_see("Paused")
    child.tap("Home")
    child.tap("Leave the match")
    child.is_on("home")


@pytest.mark.parametrize("paused", [False, True])
def test_after_finish_the_next_games_flips_count(kiosk, visit, paused):
    child = visit(kiosk.url)
    kiosk.start(best_of=3)
    kiosk.flip("7D", "JC")
    if paused:
        child.tap("Pause")
        child.sees("Play on")
    child.tap("Finish")
    child.sees("Finish now?")
    child.tap("Finish")
    child.sees("Owl wins!")
    kiosk.stage.wait(4, every=1)
    kiosk.stage.flip("AS", "3H")
    child.sees_counts(27, 25)


def test_a_restart_between_games_says_that_the_table_is_paused(open_kiosk, visit):
    kiosk = open_kiosk()
    kiosk.start(best_of=3)
    win(kiosk, "7D JC")
    kiosk.close()
    child = visit(open_kiosk().url)
    child.inspect("result-paused", "Paused")
    child.tap("Next game")
    child.sees("Ready?")
    child.does_not_see("Paused")


def test_a_match_won_on_totals_shows_the_totals_and_not_its_last_game(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start("Theo", "Mia", best_of=3)
    win(kiosk, "7D JC", "2S 9H")
    kiosk.post("do/deal")
    win(kiosk, "7D JC", "AS 3H")
    win(kiosk, "AS 3H")
    child.inspect("match-on-totals", "Mia wins the match on the totals, 79 to 77!")
    expect(child.page.locator(".final b")).to_have_text(["77", "79"])
    child.does_not_see("Theo wins")
    child.tap("Home")
    child.tap("Past games")
    child.inspect("past-match", "79 to 77")
    child.does_not_see("27–25")


def test_a_change_says_when_it_reaches_back_into_the_last_game_or_ends_the_match(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start(best_of=3)
    win(kiosk, "7D JC")
    child.tap("Next game")
    child.tap("Undo")
    child.sees("Take back flip 1 to change how game 1 ended?")
    child.tap("Close")
    child.tap("Finish")
    child.sees("Leave the whole match")
    child.tap("Close")
    child.tap("Argument!")
    child.tap("All the flips")
    child.tap("Recount")
    child.inspect("recount-of-the-last-game", "Count your cards to change how game 1 ended")
