"""The network here is a broker with no access lists: anyone hears every letter, and can send any."""

import pytest

from benchmarks.classroom.school import SECRET, FakeTransport
from kiosk.classroom.channel import Channel, Stamps, seal, unseal
from kiosk.classroom.keys import new_secret, public_key, read_code
from kiosk.classroom.table.follower import Follower
from kiosk.classroom.table.membership import membership
from kiosk.classroom.transport import Letter
from kiosk.classroom.wire import FullResult, Report, Welcome, topic
from kiosk.errors import InputError


def secret_of(table):
    return bytes.fromhex(membership(table.folder).secret)


def test_no_letter_shows_a_name_or_the_code(school):
    school.seat(pupils=3, tables=1)
    school.press("start")
    seen = b"".join(letter.topic.encode() + letter.payload for letter in school.overheard)
    assert "Cleo" in school.tables[0].state.agreed.names
    assert not any(word in seen for word in (b"Cleo", b"orders", school.code.encode(), public_key(SECRET)))


def test_a_wrong_code_joins_nothing(school, tmp_path):
    with pytest.raises(InputError, match="No classroom with that code"):
        school.join(tmp_path / "guess", read_code("00000-00000"))
    assert (school.room.lines, membership(tmp_path / "guess")) == ([], None)


def test_a_code_is_read_as_it_is_copied_from_a_whiteboard():
    assert read_code(" 7k3qf m9xOl ") == "7K3QF-M9X01"


def test_someone_with_the_code_cannot_pass_for_the_teacher_to_a_table_that_is_joining(school, tmp_path):
    def answer_first(letter):
        if "/knock/" in letter.topic:
            welcome = Welcome(teacher=public_key(new_secret())).model_dump_json().encode()
            rogue.send(seal(school.key.knocking, letter.topic.replace("knock", "welcome"), welcome))

    rogue, step = FakeTransport(school, []), school.room.step
    school.room.step = lambda: ([answer_first(letter) for _, letter in school.transport.letters], step())
    school.join(tmp_path / "new")
    assert sum("/welcome/" in letter.topic for letter in school.overheard) > 1
    assert membership(tmp_path / "new").teacher == public_key(SECRET).hex()


def test_a_table_can_open_its_own_letters_but_not_its_neighbours(school):
    rogue, victim = school.seat()
    mine, theirs = (membership(table.folder).table for table in (rogue, victim))
    keys = [
        school.key.knocking,
        *(school.key.between(secret_of(rogue), other) for other in (public_key(SECRET), theirs)),
    ]
    opened = {letter.topic for letter in school.overheard if any(unseal(key, letter) for key in keys)}
    assert topic(school.key.name, "to", mine) in opened
    assert not opened & {topic(school.key.name, subject, theirs) for subject in ("to", "from")}


def test_a_table_cannot_report_another_tables_result(school, monkeypatch):
    rogue, _ = school.seat()
    school.press("start")
    ticket = school.room.folder.register.round.games[1].ticket
    forged = FullResult(ticket=ticket, finished=True, winner=1, counts=(52, 0), flips=26, wars=0)

    class Forger(Follower):
        def report(self):
            return Report(results=(forged,))

    monkeypatch.setattr("kiosk.classroom.table.link.Follower", Forger)
    rogue.restart()
    school.wait(3)
    assert school.room.line(1).report.results == (forged,)
    assert {outcome for _, _, outcome, _ in school.outcomes} == {"no result"}


@pytest.mark.parametrize("restart", [False, True])
def test_old_letters_sent_again_change_nothing(school, restart):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    school.press("pause")
    recorded = list(school.overheard)
    school.press("start")
    table.flip("KS", "3D")
    if restart:
        table.restart()
        school.restart_teacher()
    school.wait(1)
    for letter in recorded:
        FakeTransport(school, []).send(letter)
        table.link.step()
        school.room.step()
        assert (table.state.in_play, school.room.line(1).report.flips) == (True, 2)


def test_a_letter_is_refused_when_damaged_turned_round_or_held_back():
    now = [0.0]
    ours, theirs = (Channel(bytes(32), name, Stamps(lambda: now[0])) for name in ("to", "from"))
    assert ours.open(theirs.open(ours.write(Report())).reply).say_again
    letter = ours.write(Report(flips=3))
    assert theirs.open(Letter("from", letter.payload)).body is None
    assert theirs.open(Letter("to", letter.payload[:-1])).body is None
    assert ours.open(letter).body is None
    assert [theirs.open(letter).body for _ in range(2)] == [Report(flips=3), None]
    late = ours.write(Report(flips=4))
    now[0] = 11.0
    assert theirs.open(late).body is None


def test_junk_on_the_classrooms_topics_is_ignored(school):
    (table,) = school.seat(pupils=2, tables=1)
    for subject in ("knock", "from", "to"):
        for key in (membership(table.folder).table, bytes(32), b"short", public_key(new_secret())):
            for payload in (b"", b"{}", bytes(100)):
                FakeTransport(school, []).send(Letter(topic(school.key.name, subject, key), payload))
    school.press("start")
    assert (school.room.connected, table.state.in_play) == ([1], True)


def test_a_closed_classroom_lets_in_only_its_own_tables_and_a_removed_one_is_told(school, tmp_path):
    table = school.add_table()
    school.room.let_tables_join(False)
    with pytest.raises(InputError, match="New tables may join"):
        school.join(tmp_path / "stranger")
    assert school.join(table.folder) == 1
    school.room.remove(1)
    school.wait(5)
    assert (school.room.lines, table.state.table_number) == ([], None)
    assert ["removed this table" in warning for warning in table.warnings] == [True]
