"""Real Chromium on a laptop whose screen faces the table: the voice and the keys carry the game."""

import re

import pytest
from playwright.sync_api import expect

from kiosk.screen.recordings import clips_for
from kiosk.station import SetTimer
from referee.cards import Card
from referee.games.moves import Flip
from referee.table.facts import Asked
from referee.table.questions import Question

# A mouse, as a laptop has, and a voice that is quick enough for a test.
LAPTOP = """
const media = matchMedia;
window.matchMedia = (query) => (query.includes("any-pointer") ? { matches: true } : media(query));
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
    this.playbackRate.value = 100;
    start.apply(this, when);
};
"""
SLOW_TO_WAKE = """() => {
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = async function () {
        while (!document.querySelector("main[data-screen=play]")) await new Promise(requestAnimationFrame);
        return resume.call(this);
    };
}"""
UNTIL = """async () => {
    const table = await import("./view.js");
    const giveUp = Date.now() + 60_000;
    while (!(CONDITION) && Date.now() < giveUp) await new Promise(requestAnimationFrame);
    return CONDITION;
}"""


class Listener:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.page.add_init_script(LAPTOP)
        self.page.reload()

    def presses(self, *keys):
        """After long enough for it to be no part of a double press."""
        self.waits_until("!document.body.classList.contains('just-pressed')")
        for key in keys:
            self.page.keyboard.press(key)

    def waits_until(self, condition):
        """Playwright's own way to wait needs `eval`, which the page forbids."""
        assert self.page.evaluate(UNTIL.replace("CONDITION", condition)), condition

    def hears(self, text):
        """Every sentence has clips, and the page has fetched them all."""
        sentences = clips_for(text)
        assert all(sentences), text
        for clip in {clip for clips in sentences for clip in clips}:
            self.waits_until(f"performance.getEntriesByName(`${{origin}}/api/voice/{clip}`).length > 0")
        view = self.page.evaluate("import('./view.js').then(({ view }) => view)")
        assert all(all(line["clips"]) for line in view["lines"])


@pytest.fixture
def player(kiosk, visit):
    return Listener(visit(kiosk.url))


def test_a_whole_game_by_voice_and_keys_alone(kiosk, player):
    stage, screen = kiosk.stage, player.visitor
    kiosk.post("agree", names=["Ada", "Ben"], settings={"minutes": 5}).raise_for_status()
    screen.is_on("agreement")
    player.presses("p")
    player.hears("Ready? Flip your cards!")
    stage.wait(0.5)
    stage.lay("KS", "KH")
    player.hears("Two kings: war! One down, one up. Six cards at stake.")
    stage.lay("#", "#", row=1)
    stage.lay("9C", "4D", row=2)
    player.hears("Nine beats four. Fox takes six cards.")
    stage.clear()

    stage.lay("QH", "?")
    player.hears("I can't read the card from Owl. Lift it and lay it again, or tell me who won.")
    player.hears("Press 1: Fox won. Press 2: Owl won. Press C: Don't know: count the cards.")
    player.presses("2")
    player.hears("Owl takes two cards.")
    stage.clear()
    player.presses("s")
    player.hears("Fox has 28. Owl has 24. 5 minutes left.")

    kiosk.flip("AS", "3H")
    screen.sees_counts(29, 23)
    player.presses("u")
    player.hears("Take back flip 4? The counts become 28 to 24.")
    player.hears("Press Y for yes, or N for no.")
    player.presses("y")
    player.hears("Fox puts the ace of spades back on top of the stack.")
    player.hears("Press P when that is done.")
    player.presses("p")
    screen.does_not_see("Paused")

    player.presses("c")
    player.hears("Count your stack. Type the number for Fox, then press Enter.")
    player.presses("3", "1")
    player.hears("31")
    player.presses("Enter", "1", "8", "Enter")
    player.hears("That makes 49, and I expected 52. Keep this count?")
    screen.inspect("count-by-keys", "Keep this count?")
    player.presses("n", "3", "1", "Enter", "9", "Backspace", "2", "1", "Enter")
    player.hears("The cards are counted: 31 to 21.")

    stage.station.do(SetTimer(2))  # a drawn table that lay still for minutes would count as frozen
    stage.wait(3)
    player.hears("Fox wins by 10: 31 to 21! Press P to play again.")
    player.presses("p")
    screen.sees_counts(26, 26)


def test_the_first_line_waits_for_a_speaker_that_wakes_after_the_table_has_answered(kiosk, player):
    kiosk.post("agree", names=["Ada", "Ben"], settings={}).raise_for_status()
    player.visitor.is_on("agreement")
    player.page.evaluate(SLOW_TO_WAKE)
    player.presses("p")
    player.hears("Ready? Flip your cards!")


def test_keys_are_offered_after_a_silence_and_answer_only_what_they_were_meant_for(kiosk, player):
    screen, page = player.visitor, player.page
    kiosk.start()
    screen.is_on("play")
    page.keyboard.press("Tab")  # any key turns the sound on
    screen.tap(re.compile("^Sound$"))
    page.keyboard.press("p")
    screen.tap("Close")
    assert not kiosk.view()["paused"]
    for time in (1, 2):
        kiosk.station.do(Asked(Question("unreadable", time, (Card(8), None), (2,))))
    player.hears("Press 1: Fox won.")

    page.evaluate("() => { window.setTimeout = () => 0; }")  # so it is a double press however slow this is
    page.keyboard.down("1")
    player.waits_until("table.view.about.flip === 1")
    page.keyboard.press("2")
    page.evaluate("document.body.classList.remove('just-pressed')")
    page.keyboard.down("1")  # still held
    page.keyboard.up("1")
    screen.control("Don't know").press("Enter")
    screen.sees("Please count your cards")
    assert kiosk.view()["game"]["flips"] == 1

    page.get_by_label("Fox has").press_sequentially("p27")
    expect(page.get_by_label("Fox has")).to_have_value("27")
    assert not kiosk.view()["paused"]


def test_the_score_is_said_unasked_and_the_pin_is_asked_for_aloud(kiosk, player):
    kiosk.start()
    kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()
    player.visitor.is_on("play")
    player.presses("Shift")  # any key turns the sound on
    player.visitor.does_not_see("Tap for sound")
    for flip in range(10):
        kiosk.station.do(Flip((None, None), (1 + flip % 2,)))
    player.hears("Fox has 26. Owl has 26.")
    player.presses("f")
    player.hears("Finish now?")
    player.presses("y")
    player.hears("A grown-up must type the pin and press Enter, or press Escape.")
    for key in [*"2468", "Enter"]:
        player.page.keyboard.press(key)
    player.hears("The game is a draw.")


def test_a_clip_decodes_and_is_played_without_its_padding(kiosk, visit):
    ((name,),) = clips_for("Jack beats seven.")
    whole, channels, (start, length) = visit(kiosk.url).page.evaluate(
        """async (name) => {
            const clip = await (await import("./sound/speaker.js")).load(name);
            const { withoutPadding } = await import("./sound/padding.js");
            return [clip.duration, clip.numberOfChannels, withoutPadding(clip)];
        }""",
        name,
    )
    assert channels == 1 and 0.8 < length < whole < 3 and start < 0.15
