"""Real Chromium, with a stand-in for its speech: who speaks, in what order, and what if nobody can."""

import json
import re

import pytest

from benchmarks.classroom.processes import view_when
from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.screen.recordings import clips_for
from referee.cards import Card
from referee.games.moves import Flip
from referee.text.phrases import PHRASES

# On an iPhone it ignores all that it is asked until it has been asked within a tap. Elsewhere, as on Linux,
# an empty utterance is its last.
STAND_IN = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const engine = Object.assign(new EventTarget(), {
    voices: VOICES, said: [], asked: [], speaking: false, fault: null,
    getVoices: () => [...engine.voices],
    cancel() { engine.speaking = false; },
    speak(utterance) {
        const { text, voice, lang, volume } = utterance;
        engine.asked.push({ name: voice?.name, lang, isListed: engine.voices.includes(voice) });
        if (navigator.userAgent === "iPhone") engine.allowed ||= window.event?.type === "click";
        else engine.allowed = Boolean(text) && engine.allowed !== false;
        if (!engine.allowed || !text) return;
        if (engine.fault === "error") return utterance.onerror({ error: "synthesis-failed" });
        engine.said.push(engine.speaking ? `over another: ${text}` : text);
        Object.assign(engine, { volume, speaking: true });
        utterance.onstart();
        if (engine.fault !== "endless") setTimeout(() => {
            engine.speaking = false;
            if (engine.fault !== "no end") utterance.onend?.();
        }, 10);
    },
});
Object.defineProperty(window, "speechSynthesis", { value: engine });
"""
UNTIL = """async () => {
    const giveUp = Date.now() + 60_000;
    while (!(CONDITION) && Date.now() < giveUp) await new Promise(requestAnimationFrame);
    return Boolean(CONDITION);
}"""


def voice(name, lang, local=True, default=False, uri=""):
    return {"name": name, "lang": lang, "localService": local, "default": default, "voiceURI": uri or name}


LOCAL, REMOTE = voice("Local", "en-US"), voice("Remote", "en-US", local=False, default=True)


class Device:
    def __init__(self, visitor, voices, agent):
        self.visitor, self.page = visitor, visitor.page
        self.page.add_init_script(STAND_IN.replace("VOICES", json.dumps(voices)))
        if agent:
            self.page.add_init_script(
                f"Object.defineProperty(navigator, 'userAgent', {{ value: '{agent}' }})"
            )
        self.page.reload()
        self.page.locator("h1").first.tap()
        self.waits_until("!(await import('./sound/speaker.js')).isBlocked()")

    def __getitem__(self, name):
        return self.page.evaluate(f"speechSynthesis.{name}")

    def gets(self, **changes):
        self.page.evaluate("(changes) => void Object.assign(speechSynthesis, changes)", changes)

    def waits_until(self, condition):
        assert self.page.evaluate(UNTIL.replace("CONDITION", condition)), (condition, self["said"])

    def says(self, sentence):
        self.waits_until(f"speechSynthesis.said.at(-1) === {json.dumps(sentence)}")

    def plays(self, sentence):
        ((clip,),) = clips_for(sentence)
        self.waits_until(f"performance.getEntriesByName(`${{origin}}/api/voice/{clip}`).length")


@pytest.fixture
def device(kiosk, visit):
    return lambda *voices, agent="", **options: Device(visit(kiosk.url, **options), voices, agent)


def test_a_whole_game_is_spoken_in_order_with_the_childrens_names(kiosk, device):
    laptop = device(REMOTE, LOCAL, agent="iPhone")
    kiosk.post("preferences", volume=50)
    kiosk.post("agree", names=["Łukasz", "T. J."], settings={}).raise_for_status()
    laptop.says(PHRASES["fair"])
    agreed = [one for clause in kiosk.view()["agreement"]["clauses"] for one in clause["sentences"]]
    kiosk.post("do/start").raise_for_status()
    laptop.says("Flip your cards!")
    game = {
        ("JS", "7D"): ["Jack beats seven.", "Łukasz takes two cards."],
        ("KS", "KH"): ["Two kings: war!", "One down, one up.", "Six cards at stake."],
        ("4C", "9D"): ["Nine beats four.", "T. J. takes six cards."],
    }
    for cards, sentences in game.items():
        kiosk.flip(*cards)
        laptop.says(sentences[-1])
        laptop.gets(fault="no end")
    kiosk.post("finish").raise_for_status()
    ending = ["We stop here.", "T. J. wins by 4: 28 to 24!"]
    laptop.says(ending[-1])
    rulings = [sentence for sentences in game.values() for sentence in sentences]
    assert laptop["said"] == [*agreed, "Ready?", "Flip your cards!", *rulings, *ending]
    assert {(one["name"], one["lang"]) for one in laptop["asked"]} == {("Local", "en-US")}
    assert laptop["volume"] == 0.25 and laptop.visitor.heard == []


@pytest.mark.parametrize(("agent", "tag"), [("Linux; Android 14", "en-US"), ("X11; Linux x86_64", "en_US")])
def test_android_which_calls_every_voice_local_is_given_no_name_to_say(kiosk, device, agent, tag):
    tablet = device(voice("English", tag), agent=agent)
    kiosk.start("Ada", "Ben")
    kiosk.flip("JS", "7D")
    tablet.says("Fox takes two cards.")
    tablet.visitor.sees("Ada takes two cards.")
    assert [said for said in tablet["said"] if re.search("Ada|Ben", said)] == []


def test_a_voice_that_is_not_local_is_never_used_and_english_falls_back_on_its_recordings(kiosk, device):
    laptop = device(REMOTE, voice("French", "fr-FR"), voice("Unsure", "en-US", local=None))
    kiosk.start("Ada", "Ben")
    kiosk.flip("JS", "7D")
    laptop.plays("Fox takes two cards.")
    assert laptop["asked"] == []

    laptop.gets(voices=[REMOTE, LOCAL])  # late, and with no event, as on Safari 15
    kiosk.flip("2S", "8D")
    laptop.says("Ben takes two cards.")
    asked = laptop["asked"]
    laptop.gets(voices=[LOCAL | {"localService": False}])
    kiosk.flip("QS", "3D")
    laptop.plays("Queen beats three.")
    assert laptop["asked"] == asked and all(one["name"] == "Local" and one["isListed"] for one in asked)

    laptop.gets(voices=[LOCAL], fault="error")
    kiosk.flip("AS", "5D")
    laptop.plays("Ace beats five.")
    kiosk.flip("AH", "6D")
    laptop.plays("Ace beats six.")
    assert len(laptop["asked"]) == len(asked) + 1


def test_the_browsers_region_comes_first_then_the_default_and_never_a_novelty(kiosk, device):
    laptop = device(LOCAL, locale="en-GB")
    bubbles = voice("Bulles", "en-GB", default=True, uri="com.apple.speech.synthesis.voice.Bubbles")
    choices = [
        ([voice("American", "en-US", default=True), voice("British", "en_GB")], ["British", "en-GB"]),
        ([voice("Irish", "en-IE"), voice("American", "en-US", default=True)], ["American", "en-US"]),
        ([bubbles, voice("Grandpa (English (UK))", "en-GB"), voice("Irish", "en-IE")], ["Irish", "en-IE"]),
        ([voice("Firefox", "eng-GBR-f000")], ["Firefox", "eng-GBR-f000"]),
    ]
    for voices, chosen in choices:
        laptop.gets(voices=voices)
        laptop.page.evaluate(
            "import('./sound/device-voice.js').then(({ speak }) => speak('A', 'en', 1, () => true))"
        )
        assert [laptop["asked"][-1][key] for key in ("name", "lang")] == chosen


def test_a_key_cuts_the_voice_short_and_is_answered_in_the_readers_language(kiosk, device, pseudo):
    laptop = device(LOCAL, voice("Own", pseudo), locale=pseudo)
    laptop.gets(fault="endless")
    kiosk.post("agree", names=["Ян", "Ия"], settings={}).raise_for_status()
    laptop.waits_until("speechSynthesis.speaking")
    kiosk.post("do/start").raise_for_status()
    laptop.says(in_pseudo("Ready?"))
    laptop.gets(fault=None, said=[])
    laptop.page.keyboard.press("s")
    laptop.says(in_pseudo("Ия has 26"))
    assert laptop["said"] == [in_pseudo("Ян has 26"), in_pseudo("Ия has 26")]
    laptop.page.keyboard.press("f")
    laptop.says(in_pseudo("Press {yes} for yes, or {no} for no.").format(yes="Y", no="N"))
    assert english_in(" ".join(laptop["said"])) == []
    assert {one["name"] for one in laptop["asked"]} == {"Own"}


def test_another_language_with_no_voice_has_captions_and_a_way_to_add_one(kiosk, device, pseudo):
    laptop = device(LOCAL, voice("Remote", pseudo, local=False), locale=pseudo, agent="Windows")
    screen, no_voice = laptop.visitor, in_pseudo("This device has no voice for this language.")
    kiosk.post("agree", names=["Ян", "Ия"], settings={}).raise_for_status()
    laptop.waits_until("document.querySelector('li:first-child[aria-current]')")
    assert not kiosk.view()["computerSpeaks"]
    kiosk.post("preferences", count_in=True).raise_for_status()
    laptop.page.evaluate("addEventListener('count-in', () => (window.counted = true))")
    kiosk.post("do/start").raise_for_status()
    kiosk.flip("JS", "7D")
    screen.sees(in_pseudo("Ян takes two cards."))
    screen.does_not_see(no_voice)
    screen.tap(re.compile(f"^{in_pseudo('Sound')}$"))
    screen.inspect("no-voice", no_voice)
    screen.sees(in_pseudo("Time & language"))
    laptop.waits_until("window.counted")
    assert laptop["asked"] == [] == screen.heard

    laptop.gets(voices=[voice("Own", pseudo)])
    laptop.page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    screen.does_not_see(no_voice)
    view_when(kiosk.url, lambda view: view["computerSpeaks"])


def test_a_stroke_can_be_typed_where_it_shares_the_key_of_the_7(kiosk, device):
    laptop = device(LOCAL)
    kiosk.start(game="fraction", answers="keypad")
    kiosk.station.do(Flip(tuple(map(Card.from_code, ("3S", "4S", "2H", "9H")))))
    laptop.visitor.is_on("quiz")
    for key, code in [("3", "Digit3"), ("/", "Digit7"), ("4", "Digit4")]:
        laptop.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    laptop.says("Three quarters")
