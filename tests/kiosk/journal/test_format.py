import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.journal import Archive, Journal, JournalError
from kiosk.journal.facts import Timeline, read_fact, write_fact
from referee.cards import JOKER, Card
from referee.facts import Answered, Asked, Corrected, Dealt, Undone
from referee.moves import Buzzer, Count, Surrender
from referee.questions import Answer, Question
from referee.rules import Rules
from referee.typed_cards import read_cards
from tests.kiosk.journal.tables import Sitting, flip

GOLDEN = Path(__file__).parents[2] / "golden" / "journal-v1.sql"
_WORDS = ("text", "agreed", "result", "crc")


def play_every_kind_of_fact(journal):
    table = Sitting(journal.start(Rules(game="casino", minutes=5)))
    table.say("KS KH", Surrender())
    table.notebook.close(for_good=True)
    table = Sitting(journal.start(Rules(minutes=5, best_of=3), ["Ann", "Zoë"]))
    table.say("7D JC", Corrected(read_cards("QD JC")), "2S 3S", Undone())
    table.wait(10)
    table.pause()
    table.say(Count((30, 22)), Buzzer(), Dealt(), Asked(Question("unreadable", 11, read_cards("- 5C"), (1,))))
    table.say(flip("9C 4D", 12), Answered(Answer("winner", seats=(2,))), "KS KH")


def stored(folder):
    """The schema and the entries, without their sentences, which may be reworded."""
    with closing(sqlite3.connect(folder / "journal.sqlite")) as connection:
        schema = connection.execute("SELECT sql FROM sqlite_master").fetchall()
        fields = connection.execute(
            f"SELECT fullkey, atom FROM facts, json_tree(CAST(line AS TEXT)) WHERE key NOT IN {_WORDS}"
        )
        return connection.execute("PRAGMA user_version").fetchone(), schema, fields.fetchall()


@pytest.fixture
def golden(folder):
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / "journal.sqlite")) as connection:
        connection.executescript(GOLDEN.read_text())
    return folder


def test_version_1_is_still_written(golden, tmp_path):
    with Journal.open(tmp_path / "new", clock=lambda: 1_800_000_000) as journal:
        play_every_kind_of_fact(journal)
    assert stored(journal.folder) == stored(golden)


def test_version_1_is_still_read(golden):
    with Journal.open() as journal:
        notebook = journal.resume()
        assert journal.notices == []
        assert (notebook.names, notebook.table.match.wins) == (("Ann", "Zoë"), (1, 0))
        assert (notebook.table.game.counts, notebook.table.game.at_war) == ((25, 25), True)
        assert [moment.kind for moment in journal.history(1).moments] == ["flip", "surrendered"]


@pytest.mark.parametrize("use", [Journal.open, lambda: Archive().games()])
def test_a_newer_version_is_refused_and_left_untouched(golden, use):
    path = golden / "journal.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 2; DROP TABLE facts")
    before = path.read_bytes()
    with pytest.raises(JournalError, match=r"is in format 2.*Upgrade wartable"):
        use()
    assert path.read_bytes() == before
    assert not list(golden.glob("damaged*"))


def test_a_question_survives_with_jokers_and_bare_ranks():
    cards = (JOKER, Card(10), None)
    asked = Asked(Question("stray", 1234.567891, cards, (1,), (cards, cards[::-1]), JOKER))
    assert read_fact(write_fact(asked, Timeline(77)), Timeline(77)) == asked
