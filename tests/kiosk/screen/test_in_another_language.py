"""The table's routes, for a reader whose language has no Latin letters. Any that reach them are English."""

import json
import re
from dataclasses import asdict

import pytest

from benchmarks.rigs.pseudo_language import in_pseudo
from kiosk.journal import database
from kiosk.screen.words import COMPLAINTS
from kiosk.station import Attend, UseTaps
from referee.formats.typed_cards import read_cards
from referee.rules import PRESETS
from referee.table.facts import Asked, Misgathered
from referee.table.questions import Question

# What the page acts on, or sends back. Every other string is for people.
KEYS = {"about", "settings", "free", "preferences", "table", "screen", "menus", "stage", "kind", "mascot"}
KEYS |= {"cards", "ranks", "takeOut", "key", "state", "verdict", "picture", "ways", "chosen", "why", "sound"}
KEYS |= {"clips", "requests", "names", "photo", "clip", "owlsCards", "locale", "locales"}
OF_THE_MOMENT = {"id", "game", "date", "time", "seconds", "seconds_left", "photo", "crc"}
TYPED = "Mia"


def strings(value, path=()):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from strings(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from strings(inner, path)


def is_a_key(path):
    return bool(KEYS & set(path)) or path[-2:] in (("complaints", "name"), ("lesson", "name"))


class Reader:
    """It keeps all that it is sent."""

    def __init__(self, kiosk, language):
        self.kiosk, self.station, self.sent = kiosk, kiosk.station, []
        kiosk.http.headers["Accept-Language"] = language
        self.station.do(UseTaps())

    def kept(self, reply):
        self.sent.append(reply)
        return reply

    def get(self, path):
        return self.kept(self.kiosk.http.get(f"api/{path}").raise_for_status().json())

    def view(self):
        with self.kiosk.http.stream("GET", "api/views") as stream:
            line = next(line for line in stream.iter_lines() if line.startswith("data: "))
        return self.kept(json.loads(line.removeprefix("data: ")))

    def tap(self, path, screen, **body):
        self.kept(self.kiosk.post(path, **body).raise_for_status().json())
        view = self.view()
        assert view["screen"] == screen
        return view

    def refusal(self, path, **body):
        return self.kept(self.kiosk.post(path, **body).json())["error"]

    def begin(self, preset, names=(), **changes):
        self.tap("agree", "agreement", names=names, settings=asdict(PRESETS[preset]) | changes)
        return self.tap("do/start", "play")

    def english(self):
        """A lone letter is a key of the keyboard."""
        read = (one for one in strings(self.sent) if not is_a_key(one[0]))
        return {(path, text) for path, text in read if re.search("[A-Za-z]{2}", text.replace(TYPED, ""))}

    def translated_keys(self):
        return {(path, text) for path, text in strings(self.sent) if is_a_key(path) and not text.isascii()}


def stored(journal):
    """Its entries, less what depends on when they were made."""

    def timeless(entry):
        return {key: value for key, value in entry.items() if key not in OF_THE_MOMENT}

    with database.reading(journal.folder / database.FILE_NAME) as connection:
        return [json.loads(entry.line, object_hook=timeless) for entry in database.entries(connection)]


def play_a_match(reader):
    reader.get("choices")
    reader.begin("three-down", [TYPED, ""], best_of=3, minutes=2.5)
    reader.tap("flip", "play", cards=["KS", "KH"])
    reader.tap("consider", "finish", change="finish")
    reader.tap("do/back", "play")
    reader.tap("count", "play", counts=[3, 4], sure=False)
    reader.tap("flip", "play", cards=["9S", "4H"])

    reader.station.do(Asked(Question("unreadable", 1, read_cards("- 5C"), (1,))))
    question = reader.view()["game"]["question"]
    reader.refusal("flip", winners=[1])
    reader.tap("answer", "play", time=question["time"], key="winner 2")

    reader.station.do(Misgathered(3, 1, 2, 2))
    assert reader.view()["game"]["offer"]
    reader.tap("do/argue", "argument")
    for complaint in COMPLAINTS:
        reader.tap("complain", "complaint", complaint=complaint)
        reader.get("finding")
    reader.get("remedies")
    reader.tap("consider", "correct", change="correct", winners=[1])
    reader.tap("correct", "remedy", flip=3, winners=[1])
    reader.tap("do/done", "play")
    reader.refusal("count", counts=[50, 50])

    reader.tap("finish", "result")
    for change in ("undo", "count", "leave"):
        reader.tap("consider", change, change=change)
        reader.tap("do/back", "result")
    reader.tap("do/deal", "play")
    reader.tap("flip", "play", cards=["AS", "2H"])
    assert reader.tap("finish", "result")["game"]["result"]["ofTheMatch"]
    assert reader.tap("leave", "home")["again"]


def play_maths(reader):
    for preset, cards, answers in (
        ("place-value", ["2+8", "9+A"], [82, 19]),
        ("fraction", ["4+2", "3+6"], ["2/4", None]),
    ):
        reader.begin(preset)
        reader.tap("flip", "quiz", cards=cards)
        reader.refusal("try", seat=1, value="1/0")
        reader.tap("try", "quiz", seat=1, value=answers[0])
        reader.refusal("try", seat=1, value=answers[0])
        assert reader.tap("try", "play", seat=2, value=answers[1])["game"]["flip"]["working"]
        reader.tap("leave", "home")


def test_people_read_no_english_and_the_journal_is_in_english(open_kiosk, pseudo):
    journals = []
    for language in ("en", pseudo):
        reader = Reader(open_kiosk(), language)
        reader.station.journal.delete_everything()
        play_a_match(reader)
        play_maths(reader)
        reader.kiosk.close()
        journals.append(stored(reader.station.journal))
    assert reader.english() == set()
    assert reader.translated_keys() == set()
    assert "Mia takes ten cards." in str(journals[0])
    assert journals[1] == journals[0]


def test_the_lesson_and_the_other_games_are_translated_too(kiosk, pseudo):
    reader = Reader(kiosk, pseudo)
    reader.tap("do/learn", "lesson")
    reader.refusal("consider", change="undo")
    reader.tap("leave", "home")
    reader.refusal("agree", names=[], settings=asdict(PRESETS["casino"]))
    reader.refusal("agree", names=["a" * 30], settings={})
    reader.tap("preferences", "home", casino=True)
    assert [seat["mascot"] for seat in reader.begin("casino")["seats"]] == ["player", "dealer"]
    reader.tap("flip", "play", cards=["7", "9"])
    reader.tap("consider", "count", change="count")
    assert reader.english() == reader.translated_keys() == set()


def test_an_animal_is_shown_in_the_readers_language_and_a_typed_name_as_it_is(kiosk, pseudo):
    reader = Reader(kiosk, pseudo)
    seats = reader.begin("owl", ["Peace", "Theo"])["seats"]
    assert seats == [{"name": "Peace", "mascot": "fox"}, {"name": in_pseudo("Owl"), "mascot": "owl"}]
    assert reader.get("choices")["names"] == ["Peace", ""]
    assert kiosk.station.journal.games()[0].names == ("Peace", "Owl")


@pytest.mark.parametrize("name", ["owl", in_pseudo("Owl")])
def test_a_child_cannot_take_the_name_of_another_seats_animal_in_either_language(kiosk, pseudo, name):
    refusal = Reader(kiosk, pseudo).refusal("agree", names=[name, ""], settings={})
    assert refusal.startswith(in_pseudo("Two players have the same name."))


def test_war_is_not_spelled_out_once_a_class_plays_top_it(kiosk):
    reader = Reader(kiosk, "en")
    reader.begin("three-down")

    def said(view):
        return [line["text"] for line in view["lines"][-2:]]

    war, cue = said(reader.tap("flip", "play", cards=["K", "K"]))
    assert (war[:15], cue) == ("Two kings: war!", "W, A, R, and flip!")
    reader.station.do(Attend(None, top_it=True))
    war, cue = said(reader.view())
    assert (war[:21], cue) == ("Two kings: tie-break!", "One, two, three down, and flip!")
