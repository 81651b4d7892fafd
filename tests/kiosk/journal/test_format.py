import sqlite3
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from kiosk.journal import Archive, Journal, JournalError, marks_of
from kiosk.journal.facts import Timeline, read_fact, write_fact
from referee.cards import JOKER, Card
from referee.formats.typed_cards import read_cards
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.quizzing.levels import Child, Level, Sum
from referee.rules import PRESETS, Rules
from referee.table.facts import (
    Answered,
    Asked,
    Corrected,
    Dealt,
    Gathered,
    HandedOver,
    LeftAsTheyLie,
    Levelled,
    Misgathered,
    Revealed,
    Seated,
    Shuffled,
    Tried,
    Undone,
    WentOn,
)
from referee.table.questions import Answer, Question
from tests.kiosk.journal.tables import Sitting, flip

GOLDEN = Path(__file__).parents[2] / "golden"
_WORDS = ("text", "agreed", "result", "crc")
ADA = Child("a" * 16, Level("counting"), "fr", (Sum("addition", (2, 3)),))
BEN = Child("b" * 16, Level("division", (7,)), None, (Sum("multiplication", (7, 8)),))


def play_every_kind_of_fact(journal):
    table = Sitting(journal.start(Rules(game="casino", minutes=5)))
    table.say("KS KH", Surrender())
    table.writer.close(for_good=True)
    table = Sitting(journal.start(Rules(minutes=5, best_of=3), ["Ann", "Zoë"]))
    table.say("7D JC", Corrected(read_cards("QD JC")), Gathered(1, 2), "2 3S", Undone())
    table.wait(10)
    table.pause()
    table.say(Count((30, 22)), Buzzer(), Dealt(), Asked(Question("unreadable", 11, read_cards("- 5C"), (1,))))
    table.say(flip("9C 4D", 12), Answered(Answer("winner", seats=(2,))), "KS KH")
    table.say("9S 3D", Misgathered(4, 2, 1, 6), HandedOver(4), "4S 5S", Misgathered(5, 1, 2, 2))
    table.say(LeftAsTheyLie(5), Shuffled(), Levelled())


def play_sums(journal):
    rules = replace(PRESETS["fraction"], highest=5, opponent="owl", wrong_answer="trick")
    table = Sitting(journal.start(rules), owls_deal=lambda match: match.rules.cards)
    table.loop.quizzing = True
    table.say("4H+5H - -", Tried(1, Fraction(4, 5)), "3D+3C - -", Tried(1, None))
    table.say(Flip(read_cards("2R+4 - -"), unsure=(1,), time=9), Revealed(disputed=True), "AD+2D - -")


def play_past_a_break(journal):
    table = Sitting(journal.start(PRESETS["tod-und-leben"]))
    table.say(
        Asked(Question("unseen", 1, (None, None))), Answered(Answer("winner", seats=(2,))), Count((14, 18))
    )
    table.writer.note_argument("score")
    table.pause()


def play_at_two_levels(journal):
    table = Sitting(journal.start(PRESETS["times"], ["Ada", "Ben"], children=(ADA, BEN)))
    table.loop.quizzing = True
    table.wait(0)
    table.wait(2)
    table.say(Tried(1, 5), Tried(2, 9), WentOn(2), "3H 6S")
    table.wait(3)
    table.say(Tried(1, 3), Seated((ADA, replace(BEN, level=Level("missing", (7,))))))
    table.wait(1.5)
    table.say(Tried(2, 6), Undone(), "3H 6S", "4D 9C")


def stored(folder):
    """The schema and the entries, without their sentences, which may be reworded."""
    with closing(sqlite3.connect(folder / "journal.sqlite")) as connection:
        schema = connection.execute("SELECT sql FROM sqlite_master").fetchall()
        fields = connection.execute(
            f"SELECT fullkey, atom FROM facts, json_tree(CAST(line AS TEXT)) WHERE key NOT IN {_WORDS}"
        )
        return connection.execute("PRAGMA user_version").fetchone(), schema, fields.fetchall()


def restored(folder, version):
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / "journal.sqlite")) as connection:
        connection.executescript((GOLDEN / f"journal-v{version}.sql").read_text())
    return folder


@pytest.fixture
def golden(folder):
    return restored(folder, 3)


def test_version_6_is_still_written(folder, tmp_path):
    with Journal.open(tmp_path / "new", clock=lambda: 1_800_000_000) as journal:
        play_every_kind_of_fact(journal)
        play_sums(journal)
        play_past_a_break(journal)
        play_at_two_levels(journal)
    assert stored(journal.folder) == stored(restored(folder, 6))


def test_version_6_is_read_with_its_children_and_what_each_was_asked(folder):
    with Journal.open(restored(folder, 6)) as journal:
        table, history = journal.resume().table, journal.history(5)
    assert history.summary.children == (replace(ADA, warm_up=()), replace(BEN, warm_up=()))
    assert table.children[1].level == Level("missing", (7,))
    assert marks_of(history) == table.marks
    assert [
        (one.flip, one.seat, one.form, one.question, one.verdict, one.seconds) for one in table.marks
    ] == [
        (0, 1, "counting", "2 + 3", "right", 2),
        (0, 2, "missing", "7 × ? = 56", "missed", 2),
        (1, 1, "counting", "", "right", 3),
        (1, 2, "division", "14 ÷ 7", "missed", 4.5),
    ]
    assert (table.quiz.waiting, table.quiz.problems[2].question) == ((1, 2), "? × 7 = 56")


@pytest.mark.parametrize("version", [4, 5])
def test_an_older_game_has_no_children_and_its_marks_are_in_the_form_of_its_rules(folder, version):
    history = Archive(restored(folder, version)).history(3)
    assert (history.summary.children, history.summary.ids) == ((), ("", ""))
    assert [(one.working.text, one.form, one.seconds, one.hand) for one in marks_of(history)] == [
        ("4/5", "keypad", None, (4, 5)),
        ("3/3 = 1", "keypad", None, (3, 3)),
    ]


def test_version_5_is_read_with_its_doubt_and_its_argument(folder):
    with Journal.open(restored(folder, 5)) as journal:
        writer = journal.resume()
    assert (writer.table.game.counts, writer.table.doubtful, writer.argument) == ((14, 18), True, "score")


def test_version_4_is_read_with_its_marks_and_the_flip_that_waits_for_an_answer(folder):
    with Journal.open(restored(folder, 4)) as journal:
        table, flips = journal.resume().table, journal.history(3).flips
    assert (table.quiz.waiting, table.quiz.problems[1].text, table.game.counts) == ((1,), "1/2", (18, 18))
    assert [mark.verdict for mark in table.marks] == ["right", "missed"]
    assert [[(mark.fact, mark.given) for mark in flip.marks] for flip in flips] == [
        [("4 and 5", ("4/5",))],
        [("3 and 3", (None,))],
        [],
    ]


@pytest.mark.parametrize("old", [1, 2, 3])
def test_an_old_version_becomes_version_6_with_its_first_new_entry_and_loses_nothing(folder, old):
    _, schema, fields = stored(restored(folder, old))
    with Journal.open() as journal:
        writer, before = journal.resume(), journal.history(2)
        assert stored(folder) == ((old,), schema, fields)
        Sitting(writer).say("9H 4C", Gathered(writer.table.game.flips + 1, 1))
    version, new_schema, new_fields = stored(folder)
    assert (version, new_schema, new_fields[: len(fields)]) == ((6,), schema, fields)
    with Journal.open() as journal:
        after = journal.history(2)
        assert (journal.notices, after.moments[: len(before.moments)]) == ([], before.moments)
        assert after.flips[-1].gathered == journal.resume().table.gathered.seat == 1


@pytest.mark.parametrize("version", [1, 2])
def test_every_version_is_still_read(folder, version):
    restored(folder, version)
    with Journal.open() as journal:
        writer = journal.resume()
        assert journal.notices == []
        assert (writer.names, writer.table.match.wins) == (("Ann", "Zoë"), (1, 0))
        assert (writer.table.game.counts, writer.table.game.at_war) == ((25, 25), True)
        assert [moment.kind for moment in journal.history(1).moments] == ["flip", "surrendered"]


def test_version_3_is_read_with_what_became_of_each_misgathered_trick(golden):
    with Journal.open() as journal:
        assert (journal.resume().table.game.counts, journal.notices) == ((30, 22), [])
        handed, left = journal.history(2).flips[-2:]
    assert handed.noticed == ("Zoë picked up this trick, which Ann won.", "The cards were handed over.")
    assert (handed.gathered, left.gathered, left.winner) == (2, 1, 2)


@pytest.mark.parametrize("use", [Journal.open, lambda: Archive().games()])
def test_a_newer_version_is_refused_and_left_untouched(golden, use):
    path = golden / "journal.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 7; DROP TABLE facts")
    before = path.read_bytes()
    with pytest.raises(JournalError, match=r"is in format 7.*Upgrade wartable"):
        use()
    assert path.read_bytes() == before
    assert not list(golden.glob("damaged*"))


def test_a_question_survives_with_jokers_and_bare_ranks():
    cards = (JOKER, Card(10), None)
    asked = Asked(Question("stray", 1234.567891, cards, (1,), (cards, cards[::-1]), JOKER))
    assert read_fact(write_fact(asked, Timeline(77)), Timeline(77)) == asked
