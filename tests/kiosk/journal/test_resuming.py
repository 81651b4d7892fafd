import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks import power_cuts
from kiosk.journal import Archive, GameWriter, Journal, JournalError
from kiosk.journal.entries import Entry
from kiosk.station.loop import TableLoop, Tick
from referee.games.moves import Buzzer
from referee.rules import Rules
from referee.rulings import End, Trick
from referee.table.facts import Answered, Asked, Dealt, Undone
from referee.table.questions import Answer, Question
from tests.kiosk.journal.tables import Sitting


@pytest.fixture
def power_cut(tmp_path):
    """Opens the files as they are on the disk now, with no chance to close them."""
    opened = []

    def cut(journal):
        opened.append(Journal.open(shutil.copytree(journal.folder, tmp_path / f"cut-{len(opened)}")))
        return opened[-1]

    yield cut
    for journal in opened:
        journal.close()


def test_a_game_comes_back_paused_with_its_time_left(journal, power_cut):
    table = Sitting(journal.start(Rules(minutes=5), ["Ann", "Ben"]))
    table.say("7D JC", "KS KH")
    for _ in range(47):
        table.wait(1)

    again = Sitting(power_cut(journal).resume())

    assert again.last.table.game == table.last.table.game
    assert again.writer.names == ("Ann", "Ben")
    assert (again.last.paused, again.last.news) == (True, ())
    assert again.wait(1000).seconds_left == 260  # 253 were left, and the clock is stored every ten seconds


def test_the_clock_is_stored_exactly_at_a_pause_and_on_closing(folder, power_cut):
    with Journal.open() as journal:
        table = Sitting(journal.start(Rules(minutes=1)))
        table.wait(3)
        table.pause()
        assert power_cut(journal).resume().seconds_left == 57
        table.pause(False)
        table.wait(4)
    with Journal.open() as journal:
        assert journal.resume().seconds_left == 53


def test_an_idle_table_writes_nothing(journal):
    table = Sitting(journal.start(Rules()))
    log = journal.folder / "journal.sqlite-wal"
    before = log.read_bytes()
    for _ in range(100):
        table.see()
    assert log.read_bytes() == before


def test_a_cut_between_the_buzzer_and_its_ruling_still_ends_the_game(journal, power_cut):
    table = Sitting(journal.start(Rules(minutes=1)))
    table.say("7D JC")
    assert table.wait(60).buzzer

    again = Sitting(power_cut(journal).resume())
    again.pause(False)
    again.wait(1)
    again.wait(5)

    assert again.news[-1] == End("time", 2, (25, 27), "minutes=1")


def test_the_cards_in_view_are_not_scored_again_and_undo_still_works(journal, power_cut):
    Sitting(journal.start(Rules())).lay("7D JC")
    again = Sitting(power_cut(journal).resume())
    again.lay("7D JC")
    assert again.last.table.game.counts == (25, 27)
    again.say(Undone())
    assert again.last.table.game.counts == (26, 26)


def test_a_new_question_is_not_taken_for_an_old_one_at_the_same_time(journal, power_cut):
    question = Question("lone-card", 4.0)
    Sitting(journal.start(Rules())).say(Asked(question))
    second = power_cut(journal)
    Sitting(second.resume()).say(Asked(question))

    third = Sitting(power_cut(second).resume())
    third.say(Answered(Answer("winner", seats=(1,))), Answered(Answer("winner", seats=(1,))))

    assert third.last.table.game.counts == (28, 24)


def test_an_open_question_keeps_its_photo(journal, power_cut):
    Sitting(journal.start(Rules())).lay("7D -")
    journal = power_cut(journal)
    writer = journal.resume()
    assert journal.photo(writer.photo_name(writer.table.question.time)).startswith(b"\xff\xd8")


def test_a_match_resumes_in_its_next_game_with_a_full_timer(journal, power_cut):
    table = Sitting(journal.start(Rules(minutes=2, best_of=3)))
    table.wait(30)
    table.say("7D JC", Buzzer(), Dealt())
    writer = power_cut(journal).resume()
    assert (writer.table.match.wins, writer.seconds_left) == ((0, 1), 120)


def test_only_the_game_last_started_is_offered_and_only_if_unfinished(journal):
    assert journal.resume() is None
    journal.start(Rules())
    Sitting(journal.start(Rules())).say("7D JC", Buzzer())
    assert journal.resume() is None
    journal.start(Rules()).close(for_good=True)
    assert journal.resume() is None
    journal.delete(journal.start(Rules()).game)
    assert journal.resume() is None


def test_a_game_that_would_now_be_ruled_differently_is_not_resumed(journal):
    Sitting(journal.start(Rules())).say("7D JC")
    with closing(sqlite3.connect(journal.folder / "journal.sqlite")) as other, other:
        entry = Entry(*other.execute("SELECT * FROM facts WHERE number = 1").fetchone()).content()
        del entry["crc"]
        changed = Entry.seal(1, 1, entry | {"cards": ["JC", "7D"]})
        other.execute("REPLACE INTO facts VALUES (?, ?, ?)", changed)

    assert journal.resume() is None
    assert "cannot be carried on" in journal.notices[0]
    assert journal.history(1).flips[0].text == "Jack beats seven. Seat 2 takes two cards."


def test_every_ruling_is_on_the_disk_when_it_is_announced(journal):
    writer, stored = journal.start(Rules()), []

    def output(snapshot):
        if any(isinstance(news, Trick) for news in snapshot.news):
            stored.append(len(Archive().history(1).flips))

    table = Sitting(writer)
    table.loop = TableLoop(Rules(), [output], journal=writer)
    table.lay("7D JC")
    table.lay("2S 3S")
    assert stored == [1, 2]


def test_other_threads_read_while_the_loop_writes(journal):
    table = Sitting(journal.start(Rules()))

    def read():
        history = journal.history(1)
        assert len(history.flips) == history.summary.flips  # one consistent view
        return len(history.flips)

    with ThreadPoolExecutor(3) as pool:
        readings = []
        for rank in range(3, 11):
            readings += [pool.submit(read) for _ in range(5)]
            table.say(f"{rank}S {rank - 1}H")
        assert all(reading.result() >= place // 5 for place, reading in enumerate(readings))


def test_a_loop_needs_no_journal(home):
    assert not TableLoop(Rules()).step(Tick(0)).paused
    assert not home.exists()


@pytest.mark.slow
def test_a_second_copy_is_refused_until_the_first_dies(folder, tmp_path):
    holder = "from kiosk.journal import Journal; j = Journal.open(); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", holder], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        first.stdout.readline()
        with pytest.raises(JournalError, match="Another copy of wartable"):
            Journal.open()
        Journal.open(tmp_path / "another station").close()
        first.kill()
    with Journal.open() as journal:
        assert journal.notices == []


forks = pytest.mark.skipif(sys.platform != "linux", reason="forks, and kills with SIGKILL")


@pytest.mark.slow
@forks
def test_sigkill_loses_no_announced_ruling_and_scores_none_twice(folder):
    tally = power_cuts.run(folder, kills=12)
    assert tally.announced >= 8 and tally.salvaged <= 1
    assert (tally.lost, tally.twice, tally.wrong) == (0, 0, 0)


@forks
def test_the_kills_expose_a_journal_that_does_not_store_first(folder, monkeypatch):
    monkeypatch.setattr(GameWriter, "keep", lambda *_: True)
    tally = power_cuts.run(folder, kills=4)
    assert tally.lost and tally.twice
