import signal
import sys
from contextlib import ExitStack, contextmanager

import pytest

from kiosk.journal import Archive, Journal, JournalError, database
from referee.games.showdown import PlayError
from referee.inference.observations import Blind, Sighted
from referee.rules import Rules
from referee.rulings import Trick
from referee.table.facts import Answered, Undone
from referee.table.questions import Answer
from tests.kiosk.journal.tables import Sitting, on_disk
from tests.namespace import isolated

resource = pytest.importorskip("resource")


@contextmanager
def full_disk():
    """The kernel refuses every write, SQLite's included."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_the_table_is_blind_until_it_can_write_and_then_announces_what_waited(journal):
    table = Sitting(journal.start(Rules(minutes=5)))
    table.say("7D JC")
    table.snapshots.clear()
    with full_disk():
        table.lay("AS 3H")
        table.lay("9C 2C")  # nobody is watching
        table.wait(600)
        with pytest.raises(PlayError, match="Make room on the disk"):
            table.say(Undone())
    assert table.news == [Blind("journal")]
    states = {(shown.blind, shown.seconds_left, shown.table.game.counts) for shown in table.snapshots}
    assert states == {("journal", 298.5, (25, 27))}

    sighted, trick = table.wait(2).news

    assert (sighted, trick.flip, trick.counts) == (Sighted(), 2, (26, 26))
    assert (table.last.blind, table.last.seconds_left) == (None, 298.5)
    assert table.see([]).table.question.kind == "unseen"
    table.say(Answered(Answer("replay")))
    table.lay("4D 5D")
    assert [flip.cards for flip in Archive().history(1).flips] == [("7D", "JC"), ("AS", "3H"), ("4D", "5D")]


@pytest.fixture
def connections(monkeypatch):
    """Those opened for writing. SQLite's size limit holds only for the connection that sets it."""
    opened, open_for_writing = [], database.open_for_writing

    def noted(path):
        opened.append(open_for_writing(path))
        return opened[-1]

    monkeypatch.setattr(database, "open_for_writing", noted)
    return opened


def test_a_database_at_its_size_limit_loses_nothing(connections, journal):
    (connection,) = connections
    table = Sitting(journal.start(Rules()))
    connection.execute("PRAGMA max_page_count = 1")
    flips = (f"{rank}{ours} {rank - 1}{theirs}" for ours, theirs in ("SH", "DC") for rank in range(3, 11))
    while not table.last.blind:
        table.say(next(flips))
    announced = sum(isinstance(news, Trick) for news in table.news)
    assert len(journal.history(1).flips) == announced

    connection.execute("PRAGMA max_page_count = 1000")

    assert table.wait(2).table.game.flips == len(journal.history(1).flips) == announced + 1


def test_the_buzzer_waits_for_the_journal_too(journal):
    table = Sitting(journal.start(Rules(minutes=1)))
    with full_disk():
        table.wait(60)
        table.wait(10)
    assert not any(shown.buzzer or shown.table.outcome for shown in table.snapshots)
    assert table.wait(2).buzzer
    assert table.last.table.outcome


def test_a_camera_that_went_blind_meanwhile_stays_blind(journal):
    table = Sitting(journal.start(Rules()))
    with full_disk():
        table.say("7D JC")
        assert table.see([Blind("dark")]).blind == "journal"
    assert table.wait(2).blind == "dark"
    assert Sighted() not in table.news


def test_opening_and_starting_on_a_full_disk_say_so_and_harm_nothing(folder):
    with Journal.open() as journal:
        Sitting(journal.start(Rules())).say("7D JC")
        with full_disk(), pytest.raises(JournalError, match="the disk is not full"):
            journal.start(Rules())
    with full_disk(), pytest.raises(JournalError, match="the disk is not full"):
        Journal.open()
    with Journal.open() as journal:
        assert (journal.notices, journal.resume().table.game.counts) == ([], (25, 27))


@pytest.mark.parametrize("next_starts", ["game", "program"])
def test_a_deletion_with_no_room_to_rebuild_the_file_is_finished_later(connections, folder, next_starts):
    with Journal.open() as journal:
        (connection,) = connections
        connection.execute("PRAGMA secure_delete = OFF")  # so that a stray copy is certain
        for name in ("Wilhelmina", "Bartholomew"):
            Sitting(journal.start(Rules(), [name, "Ben"])).say("7D JC")
        with ExitStack() as disk:
            connection.set_trace_callback(lambda sql: sql == "VACUUM" and disk.enter_context(full_disk()))
            journal.delete(1)
            connection.set_trace_callback(None)
        assert journal.numbers() == [2] and b"Wilhelmina" in on_disk(folder)
        if next_starts == "game":
            journal.start(Rules())
        else:
            journal.close()
            Journal.open().close()
        assert b"Wilhelmina" not in on_disk(folder) and b"Bartholomew" in on_disk(folder)
    with database.reading(folder / database.FILE_NAME) as reader:
        assert not reader.execute("SELECT 1 FROM sqlite_master WHERE name = 'rebuild_owed'").fetchone()


@pytest.mark.slow
@pytest.mark.parametrize(("which", "left"), [("1", ["2_1", '{"game": 2']), ("--all --yes", [])])
def test_games_can_be_deleted_from_a_disk_with_not_a_byte_free(home, tmp_path, which, left):
    with Journal.open(tmp_path / "kept") as journal:
        for game in (1, 2):
            Sitting(journal.start(Rules())).say("7D JC")
            (journal.folder / "photos").mkdir(exist_ok=True)
            (journal.folder / "photos" / f"{game}_1.jpg").write_bytes(bytes(200_000))
    home.mkdir()
    filled = [
        f"mount -t tmpfs -o size=1m none '{home}'",
        f"cp -r '{journal.folder}' '{home}/journal'",
        f"! cat /dev/zero 2>/dev/null >'{home}/filler'",
    ]
    photos = 'ls "$WARTABLE_HOME/journal/photos" | cut -c-3'
    script = f'"$@" delete {which} >&2 && {photos} && "$@" --json | cut -d, -f1'
    wartable = [sys.executable, "-m", "kiosk", "games"]
    assert isolated(["sh", "-c", script, "sh", *wartable], after=filled).splitlines() == left
