"""Real Chromium on the real server. Cards on the stage reach the referee as frames, through the reader."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from kiosk.screen.recordings import clips_for
from kiosk.storage.saved_table import load_profile, load_taught
from tests.kiosk.station.lenses import patterned

ZOE = "<b>Zoë</b>"


def drag(page, handle, across, down):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=3)
    page.mouse.up()


def test_from_first_start_to_the_result(open_kiosk, visit, home):
    kiosk = open_kiosk(arranged=False)
    stage, child = kiosk.stage, visit(kiosk.url)
    page = child.page
    child.inspect("first-start", "You play with real cards")

    child.tap("Set up the table")
    child.inspect("set-up-camera", "This camera")
    child.tap("Next")
    stage.lay("7D", "JC", row=1)
    child.inspect("set-up-deck", "I can read every card")
    child.tap("Done")
    stage.clear()
    assert load_profile(home).zones == ()

    child.tap("New game")
    page.get_by_label("Who is Fox?").fill(ZOE)
    page.get_by_label("Who is Owl?").fill("Ben")
    page.get_by_label("Minutes: any other number").fill("1")
    child.inspect("choose", "The classic game")
    expect(page.get_by_text("Casino")).to_have_count(0)
    child.tap("Next")
    child.inspect("agreement", "The timer runs for one minute")
    child.tap("Start")
    child.inspect("ready", "Ready? Flip your cards!")

    stage.wait(0.5)
    stage.lay("7D", "JC")
    child.inspect("trick", "Jack beats seven. Ben takes two cards.")
    child.sees_counts(25, 27)
    stage.clear()

    stage.lay("KS", "KH")
    child.inspect("war", "Two kings: war!")
    child.sees("6 at stake")
    expect(page.get_by_label("Lay 1 face down, then one face up")).to_have_count(2)
    stage.lay("#", "#", row=2)
    stage.lay("9C", "4D", row=1)
    child.sees(f"{ZOE} takes six cards.")
    stage.clear()

    stage.lay("QH", "?")
    expect(page.get_by_alt_text("The flip in question")).to_be_visible()
    child.inspect("question", "I can't read the card from Ben")
    child.tap("Ben won")
    child.sees_counts(27, 25)
    stage.clear()

    stage.flip("AS", "3H")
    child.sees_counts(28, 24)
    child.tap("Argument!")
    child.tap("All the flips")
    child.inspect("argument", "You agreed: The higher card wins")
    child.sees("When I spoke")
    left = kiosk.station.state.snapshot.seconds_left
    stage.wait(5, every=1)
    assert kiosk.station.state.snapshot.seconds_left == left
    page.locator(".moment", has_text="Ben won").first.tap()
    child.sees("I can't tell which cards these were")
    child.tap("Rules")
    page.get_by_text("Do suits break a tie?").tap()
    child.inspect("argument-rules", "No, never")
    child.tap("Play on")

    child.tap("Undo")
    child.inspect("undo", "The counts become 27 to 25.")
    child.tap("Take it back")
    child.inspect("undone", f"{ZOE} puts the ace of spades back on top of the stack.")
    child.tap("Done")
    child.sees_counts(27, 25)
    child.tap("Pause")
    child.inspect("paused", "Cards on the table now are not scored")
    child.tap("Play on")
    child.does_not_see("Paused")
    stage.flip("AS", "3H")
    child.sees_counts(28, 24)

    stage.wait(60, every=1)
    expect(page.get_by_label(f"{ZOE} led by up to 4. Ben led by up to 2.")).to_be_visible()
    child.inspect("result", f"{ZOE} wins by 4: 28 to 24!")

    child.tap("Home")
    child.inspect("home", f"{ZOE} and Ben · Classic, 1 minute")
    child.tap("Past games")
    child.inspect("past-games", f"{ZOE} wins by 4")
    child.tap("Zoë")
    child.inspect("past-game", "Text record")
    with page.expect_download() as download:
        child.tap("Report")
    assert "&lt;b&gt;Zoë" in download.value.path().read_text(encoding="utf-8")
    assert clips_for("Jack beats seven.")[0][0] in child.heard


def test_set_up_advises_and_its_places_are_dragged_by_pointer_and_by_key(kiosk, visit, home):
    stage, parent = kiosk.stage, visit(f"{kiosk.url}#places")
    page, before = parent.page, load_profile(home)
    stage.lens = lambda picture: picture // 5
    stage.wait(0.1)
    parent.inspect("set-up-dark", "Too dark")
    stage.lens = lambda picture: picture
    stage.wait(0.1)

    width = page.locator(".picture").bounding_box()["width"]
    drag(page, parent.control("Fox's top left corner"), 0.1 * width, 0)
    for _ in range(3):
        parent.control("Owl's zone").press("ArrowRight")
    drag(page, parent.control("Fox's stack"), 0.25 * width, 0)
    parent.tap("Save")
    parent.sees("A stack lies inside a zone")
    parent.takes_a_moment()
    drag(page, parent.control("Fox's stack"), -0.25 * width, 0)
    parent.tap("Save")
    parent.sees("Can I read your deck?")
    moves = np.subtract(load_profile(home).zones, before.zones)
    assert moves == pytest.approx(np.array([[0.1, 0, 0, 0], [0.03, 0, 0.03, 0]]), abs=0.005)

    stage.lay("-", "?")
    parent.sees("I can't read one of these cards")
    parent.tap("French")
    expect(page.get_by_label("queen of spades")).to_be_visible()
    parent.sees("I can read every card I see")
    parent.tap("English")
    parent.sees("I can't read one of these cards")
    parent.tap("Teach a card")
    parent.inspect("teach", "Which card is it?")
    parent.tap("queen of spades")
    parent.sees("I can read every card I see")
    assert [str(example.card) for example in load_taught(home)] == ["QS"]


def test_by_keyboard_alone_through_a_match(kiosk, visit):
    player = visit(kiosk.url)
    page = player.page

    def press(name):
        """Tab round until the control has the focus."""
        expect(wanted := player.control(name)).to_be_visible()
        for _ in range(30):
            if wanted.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        return pytest.fail(f"Tab never reaches {name}")

    press("New game")
    page.get_by_role("radio", name="One", exact=True).focus()
    page.keyboard.press("ArrowRight")
    press("House rules")
    player.inspect("house-rules", "Cards face down in a war")
    page.keyboard.press("Escape")
    press("Next")
    press("Start")
    press("Recount")
    player.inspect("recount", "Count your stack.")
    page.get_by_label("Fox has").focus()
    for key in ("2", "7", "Tab", "2", "5"):
        page.keyboard.press(key)
    player.sees("That makes 52.")
    press("That's the count")
    player.sees_counts(27, 25)
    press("Finish")
    player.inspect("finish", "Whoever has most wins")
    press(re.compile("^Finish$"))
    player.inspect("result-in-a-match", "The match stands at 1 to 0")
    press("Next game")
    player.sees("Game 2 of 3")
    player.sees_counts(26, 26)


def test_the_chart_of_a_past_game_and_second_thoughts_about_deleting(kiosk, visit):
    kiosk.start("Ada", "Ben", best_of=3)
    for flip in ("7D JC", "2S 9H", "AS 3H", "KD 4C", "QH 5S"):
        kiosk.flip(*flip.split())
    kiosk.post("finish").raise_for_status()
    kiosk.post("do/deal").raise_for_status()
    kiosk.flip("7D", "JC")
    kiosk.post("leave").raise_for_status()
    parent = visit(f"{kiosk.url}#game/1")
    parent.tap("Chart")
    expect(parent.page.get_by_label("Ada led by up to 2. Ben led by up to 4.")).to_be_visible()
    expect(parent.page.locator(".peak")).to_have_text(["+2", "+4", "+2"])
    parent.inspect("chart", "5 flips")
    parent.tap("Delete")
    parent.inspect("delete-game", "Its rulings, answers and photos go for good")
    parent.tap("No, go back")
    parent.page.goto(f"{kiosk.url}#grown-ups")
    parent.tap("Delete everything")
    parent.inspect("delete-everything", "All names, levels, progress, rulings and photos go for good.")
    parent.tap("No, go back")
    assert kiosk.http.get("api/games/1").status_code == 200

    parent.page.go_back()
    parent.sees("Game 1")
    parent.page.evaluate("location.hash = 'games'")
    parent.page.locator(".past-game").click()
    parent.tap("Delete")
    parent.tap("Delete")
    parent.sees("No games yet")
    for _ in range(2):  # each was once that game's page
        parent.page.go_back()
        expect(parent.page).to_have_url(f"{kiosk.url}#games")
    parent.sees("No games yet")


def test_set_up_offers_a_phone_and_a_mat(kiosk, visit):
    parent = visit(f"{kiosk.url}#camera")
    parent.tap("Use a phone")
    parent.inspect("use-a-phone", "Use a phone as the camera")
    parent.tap("Close")
    parent.tap("Places")
    parent.tap("Print a mat")
    parent.inspect("print-a-mat", "Print both sheets")
    with parent.page.expect_download() as download:
        parent.tap("A4")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_stake_is_chosen_with_the_casino_bets(kiosk, visit):
    kiosk.post("preferences", casino=True).raise_for_status()
    adult = visit(f"{kiosk.url}#choose")
    adult.tap("Casino")
    adult.tap("Bets and shoe")
    adult.tap("10")
    adult.inspect("casino-bets", "Points in a stake")
    adult.tap("Done")
    adult.tap("Next")
    adult.sees("ten points at stake")
    adult.tap("Start")
    adult.sees("Stake: 10 points")
    kiosk.flip("KS", "KH")
    adult.sees("a stake of 20")
    adult.tap("Surrender 5 points")
    adult.sees_counts(0, 5)
    assert "rules: casino\nstake: 10\n" in kiosk.http.get("api/games/1/record").text


def test_the_lesson_and_guessing_first(kiosk, visit):
    stage, child = kiosk.stage, visit(kiosk.url)
    child.tap("Learn to play")
    child.inspect("lesson-deal", "deal half the deck")
    child.tap("Next")
    child.sees("The bigger card takes both")
    stage.wait(0.5)
    stage.flip("7D", "JC")
    child.inspect("lesson-under", "Jack beats seven")
    child.tap("Next")
    child.sees("let's make a war")
    stage.lay("KS", "KH")
    child.inspect("lesson-war", "A match means war")
    stage.lay("#", "#", row=1)
    stage.lay("9C", "4D", row=2)
    stage.clear()
    for flip in range(2, 6):
        stage.flip(f"{flip}S", f"{flip + 1}H")
    child.inspect("lesson-practice", "4 of 5 flips")
    stage.flip("AS", "8H")
    child.tap("Play for real")
    child.sees("The classic game")
    child.tap("Next")
    child.tap("Start")
    child.sees("Ready?")

    child.tap(re.compile("^Sound$"))
    child.inspect("sound", "We say who wins first")
    with child.page.expect_response("**/preferences"):
        child.tap("We say who wins first")
    with child.page.expect_response("**/preferences"):
        child.tap("Count us in")
    child.tap("Close")
    stage.wait(0.5)
    stage.lay("7D", "JC")
    child.inspect("guess", "Who wins?")
    child.sees_counts(26, 26)
    child.tap("Owl wins")
    child.sees("That's right! Jack beats seven.")
    expect(child.page.locator(".count-in")).to_contain_text("Flip!")


def test_the_table_says_when_it_is_blind_bumped_or_gone_and_carries_on(open_kiosk, visit):
    kiosk = open_kiosk()
    stage, child = kiosk.stage, visit(kiosk.url)
    stage.lens = patterned(0)
    kiosk.start(minutes=5)
    stage.wait(1.5, every=0.5)
    stage.lens = lambda picture: picture // 40
    stage.wait(0.5)
    child.inspect("blind", "The clock has stopped")
    stage.lens = patterned(0)
    stage.wait(1.5, every=0.5)
    stage.lens = patterned(160)
    stage.wait(2, every=0.25)
    child.inspect("bumped", "Are your places still right?")
    child.tap("Yes, play on")
    child.sees_counts(26, 26)
    clock = child.page.get_by_role("timer").inner_text()

    kiosk.close()
    child.sees("The table has stopped")
    open_kiosk(port=int(kiosk.url.split(":")[2].strip("/")))
    child.inspect("resumed", "Welcome back")
    expect(child.page.get_by_role("timer")).to_have_text(clock)


def scan(screen, visit, whole_browser):
    """A phone follows the code on this screen, and taps on past its browser's warning."""
    phone = visit("data:,", whole_browser)
    phone.page.evaluate("(link) => location.assign(link)", screen.page.locator("code").inner_text())
    phone.page.get_by_role("button", name="Advanced").click()
    phone.page.get_by_role("link", name="Proceed to").click()
    return phone


def test_a_grown_up_chooses_another_address_for_phones(kiosk, whole_browser, visit, network):
    network[:] = ["127.0.0.1", "127.0.0.2"]
    adult = visit(f"{kiosk.url}#grown-ups")
    adult.tap("Let a phone join")
    adult.inspect("join-addresses", "If the phone cannot reach it")
    adult.page.get_by_role("radio", name="127.0.0.2").tap()
    adult.sees("https://127.0.0.2:")
    scan(adult, visit, whole_browser).sees("Learn to play")


def test_a_grown_up_sets_a_pin_turns_on_casino_war_and_lets_a_phone_join(kiosk, whole_browser, visit):
    stage, adult = kiosk.stage, visit(f"{kiosk.url}#grown-ups")

    def type_pin(prompt):
        adult.sees(prompt)
        for key in [*"2468", "OK"]:
            adult.tap(key)

    adult.inspect("grown-ups", "A PIN guards")
    adult.tap("Set a PIN")
    adult.inspect("pin", "Choose a new PIN")
    type_pin("Choose a new PIN")
    type_pin("once more")
    adult.sees("Change the PIN")
    adult.tap("Casino War")
    type_pin("Ask a grown-up")
    adult.tap("Let a phone join")
    adult.inspect("join", "Scan this")
    phone = scan(adult, visit, whole_browser)

    kiosk.post("agree", pin="2468", names=[], settings={"game": "casino", "decks": 6}).raise_for_status()
    phone.tap("Start")
    adult.sees("Stake: 2 points")
    stage.wait(0.5)
    stage.lay("KS", "KH")
    adult.inspect("casino", "Surrender 1 point")
    adult.tap("Surrender")
    phone.sees_counts(0, 1)


def test_a_mix_up_is_noted_corrected_and_counted(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start("Ada", "Ben")
    kiosk.flip("7D", "JC")
    kiosk.flip("JC", "3H")
    child.sees("Counts in doubt")
    child.tap("Argument!")
    child.tap("All the flips")
    child.inspect("argument-noticed", "I noticed: The jack of clubs went to Ben on flip 1.")
    child.tap("Ben won it")
    child.inspect("correction", "The counts become 24 to 28.")
    child.tap("Change the ruling")
    child.sees("Ada hands the two cards of that trick to Ben.")
    child.tap("Done")
    child.sees_counts(24, 28)
    kiosk.flip("JOKER", "4H")
    child.inspect("question-of-cards", "Shall we take it out, and play that flip again?")
    child.tap("Don't know")
    child.inspect("question-of-counts", "Please count your cards")
    child.counts(30, 22)
    child.sees_counts(30, 22)


def test_four_long_names_fit(kiosk, visit):
    child = visit(kiosk.url)
    kiosk.start("Maximiliana-Wilhelmina", "李小龍", "Ωμέγα & <i>co", "", players=4, face_down=5, minutes=10)
    kiosk.flip("10H", "3S", "QD", "8C")
    child.inspect("four-players", "Ωμέγα & <i>co takes four cards")
    kiosk.flip("9H", "9S", "2D", "5C")
    child.inspect("four-at-war", "28 at stake")
    kiosk.flip("AH", "4S", "6D", "KC")
    kiosk.post("finish")
    expect(child.page.get_by_label("Cards held, flip by flip")).to_be_visible()
    child.inspect("four-result", "Maximiliana-Wilhelmina wins!")
