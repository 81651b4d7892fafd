"""A past game is said again from its facts. What was stored is the check that it is the same game."""

import json
import shutil
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.journal import Archive
from kiosk.journal.history import read_history
from kiosk.journal.retold import Retold
from kiosk.journal.writer import GameWriter, started
from languages.catalogue import catalogue
from referee.formats.typed_cards import read_cards
from referee.games.moves import Buzzer, Count, Flip
from referee.games.showdown import PlayError
from referee.rules import PRESETS, Rules
from referee.table import folding
from referee.table.facts import (
    Answered,
    Asked,
    Corrected,
    Dealt,
    Gathered,
    Misgathered,
    Tried,
    Undone,
)
from referee.table.questions import Answer, Question
from tests.kiosk.journal.tables import Sitting, flip
from tests.kiosk.journal.test_format import restored

NAMES = ["Mia", "Theo", "Ada", "Ben"]


def texts_of(history):
    moments = (text for one in history.moments for text in (one.text, *one.rules, *one.noticed))
    whole = (part for text in (history.summary.result, *moments) if text for part in parts_of(text))
    return list(whole)


def parts_of(text):
    return [text] if isinstance(text, Retold) else [part for item in text.items for part in parts_of(item)]


def again(text):
    """In English, but from the facts."""
    (retelling,) = text.items
    assert type(retelling) is not str, f"It cannot be retold: {text}"
    return retelling


def played(rules, facts, names=NAMES):
    """The entries of a game, with no disk. `facts` is given a way to see the table."""
    stored = [
        json.loads(json.dumps({"game": 1, "number": 0} | started(rules, names[: rules.players], (), (), 0)))
    ]
    writer = GameWriter(stored[:], lambda _, entries: stored.extend(one.content() for one in entries), None)
    for fact in facts(lambda: writer.table):
        with suppress(PlayError):
            writer.note(fact, *folding.after(writer.table, fact), None)
    writer.close()
    return stored


def carelessly(rules, chance):
    """Cards come from nowhere, so there are doubts and strays as well as wars."""
    each, pack = rules.cards_each, [card for card in rules.cards if card.rank in (7, 8, 9, 14)]

    def facts(look):
        for time in range(90):
            table = look()
            due = [seat in table.game.due for seat in rules.seats for _ in range(each)]
            cards = tuple(chance.choice(pack) if is_due else None for is_due in due)
            kind = chance.choice(["unreadable", "face-up", "miscount", "reread", "unseen", "extra-card"])
            if table.answers and chance.random() < 0.9:
                yield Answered(chance.choice(table.answers))
            elif table.question:
                yield Count(table.game.counts) if table.question.kind == "count" else Flip(cards, time=time)
            elif table.outcome:
                yield Dealt()
            elif chance.random() < 0.8:
                yield Flip(cards, time=time)
            else:
                question = Question(kind, time, cards, (1,), (cards,) * (kind != "unseen"), pack[0])
                few = Count(tuple(chance.randint(1, 5) for _ in rules.seats))
                taken = Misgathered(table.game.flips, 1, 2, 2)
                yield chance.choice([Asked(question), Asked(question), Undone(), few, taken, Buzzer()])

    return facts


RULES = [
    Rules(best_of=3),
    Rules(players=3, out_of_cards="last-card"),
    Rules(players=4, fighters="tied", face_down=0),
    Rules(out_of_cards="draw", minutes=5),
    *(PRESETS[name] for name in ("tod-und-leben", "casino", "fraction", "peace")),
    replace(PRESETS["addition"], players=3),
]


@pytest.mark.parametrize("rules", RULES)
def test_the_facts_say_what_was_announced_or_else_less(rules):
    games = (read_history(played(rules, carelessly(rules, Random(seed))), ()) for seed in range(4))
    pairs = [(text, again(text)) for history in games for text in texts_of(history)]
    plainer = [(stored, retold) for stored, retold in pairs if stored != retold]
    assert len(plainer) < len(pairs) / 4
    for stored, retold in plainer:
        if "tie" in retold:  # its cards and its stake are as they were, with the terms left out
            assert "war!" in stored
            assert all(one in stored for one in retold.split(". ")[:-1] if "tie" not in one)
        else:
            assert retold.startswith(("A card does not belong", "This flip waits")) or retold.endswith(
                ("than the deck allows.", *(f"due next from {name}." for name in NAMES))
            ), stored


def test_a_doubt_names_the_trick_that_took_its_card_and_not_one_that_was_taken_back(journal):
    table = Sitting(journal.start(Rules(), NAMES[:2]))
    table.say("9S 9H", "KS 2D", Corrected(winners=(2,)), "3S 4S", "9S 5D")
    (noticed,) = journal.history(1).flips[-1].noticed
    assert again(noticed) == noticed == "The nine of spades went to Theo on flip 2."


def test_a_forfeit_among_unread_cards_is_asked_about_as_it_was(journal):
    table = Sitting(journal.start(replace(PRESETS["addition"], players=3, wrong_answer="trick"), NAMES[:3]))
    table.loop.quizzing = True
    table.say(Flip(read_cards("9S+9H - - - -"), (1,), time=1), Tried(1, 3))
    table.wait(60)
    asked = [one.text for one in journal.history(1).moments if one.kind == "question"]
    assert list(map(again, asked)) == asked != []
    assert "A missed answer" in asked[0]


def test_english_readers_get_the_stored_words_and_others_never_depend_on_them(pseudo):
    stored = played(Rules(), lambda _: [flip("7D JC")], ["Fox", "Theo"])
    stored[1]["rulings"][0]["text"] = "As it was once put."
    (text,) = (one.text for one in read_history(stored, ()).moments)
    assert text == catalogue("en").say(text) == "As it was once put."
    assert english_in(catalogue(pseudo).say(text)) == ["Theo"]
    assert catalogue("en", top_it=True).say(text) == "Jack beats seven. Theo takes two cards."


def test_a_stored_ruling_stands_even_if_the_cards_would_now_be_ruled_otherwise():
    stored = played(Rules(), lambda _: [flip("7D JC")])
    stored[1]["rulings"][0]["winner"] = 1
    assert again(read_history(stored, ()).flips[0].text) == "Mia takes two cards."


def test_what_this_release_has_no_words_for_is_shown_as_it_was_stored(pseudo):
    stored = played(Rules(), lambda _: [flip("7D JC")])
    stored[1]["rulings"][0] |= {"rule": "trumps=hearts", "agreed": "Hearts are trumps."}
    assert catalogue(pseudo).say(read_history(stored, ()).flips[0].rules[0]) == "Hearts are trumps."


def test_the_list_finds_a_result_that_was_announced_before_the_last_entry(journal):
    table = Sitting(journal.start(Rules(best_of=3, minutes=5), ["Zoë", 'A "B"']))
    table.say("7D JC", Buzzer(), Dealt(), "KD 2C", "QD 3C")
    assert again(journal.games()[0].result) == "The match stands at 0 to 1 in games. Deal again!"
    table.say(Buzzer(), Dealt(), "KD 2C", Buzzer(), Gathered(1, 1))
    assert again(journal.games()[0].result) == "Zoë wins the match, 2 to 1 in games!"


def assert_all_is_translated(archive, language):
    for game in archive.games():
        history, names = archive.history(game.game), set(english_in(" ".join(game.names)))
        assert language.say(game.result) == language.say(history.summary.result)
        for text in texts_of(history):
            assert set(english_in(language.say(text))) <= names, text


@pytest.mark.parametrize("version", range(1, 6))
def test_every_version_can_be_said_in_another_language(folder, pseudo, version):
    assert_all_is_translated(Archive(restored(folder, version)), catalogue(pseudo))


@pytest.mark.parametrize("release", ["f79cca7", "6c2fc20-family", "6c2fc20-maths"])
def test_so_can_every_released_journal(shared, folder, pseudo, release):
    folder.mkdir(parents=True)
    shutil.copyfile(shared / "released" / release / "home/journal/journal.sqlite", folder / "journal.sqlite")
    assert_all_is_translated(Archive(folder), catalogue(pseudo))


def test_an_old_blind_spell_is_not_retold_as_a_flip():
    asked = Asked(Question("lone-card", 1, (None, None)))
    stored = played(Rules(), lambda _: [asked, Answered(Answer("replay"))])
    assert again(read_history(stored, ()).moments[1].text) == "Take the cards back and flip again."
    stored[0]["version"] = 4
    assert again(read_history(stored, ()).moments[1].text) == "We didn't flip."


def test_the_command_translates_its_list_and_report_but_no_data(wartable, journal, pseudo, tmp_path):
    Sitting(journal.start(Rules(minutes=5), ["Fox", "Theo"])).say("7D JC", Buzzer())
    listed = wartable("--locale", pseudo, "games").out
    assert in_pseudo("Fox") in listed and set(english_in(listed)) == {"Theo", "bicycle", "minutes"}
    for data in (["--json"], ["export", "1"]):
        assert wartable("--locale", pseudo, "games", *data).out == wartable("games", *data).out
    wartable("--locale", pseudo, "games", "export", "1", tmp_path / "game.html")
    assert in_pseudo("What we agreed") in (tmp_path / "game.html").read_text("utf-8")
