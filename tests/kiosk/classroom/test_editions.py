"""A table and a teacher of different editions say which is to be upgraded, and lose no result."""

import json
import shutil
from pathlib import Path

import pytest

from benchmarks.classroom.processes import view_when
from benchmarks.classroom.school import SECRET, FakeTransport
from kiosk.classroom.channel import seal, unseal
from kiosk.classroom.table.membership import membership
from kiosk.errors import InputError

GOLDEN = Path(__file__).with_name("golden")


def relabel(monkeypatch, school, table, way, change):
    """Letters that go this way to or from the table have their bodies changed."""
    key, send = school.key.between(SECRET, membership(table.folder).table), FakeTransport.send

    def changed(transport, letter):
        envelope = json.loads(unseal(key, letter) or "{}") if f"/{way}/" in letter.topic else {}
        if envelope.get("body"):
            envelope["body"] = change(envelope["body"])
            letter = seal(key, letter.topic, json.dumps(envelope).encode())
        send(transport, letter)

    monkeypatch.setattr(FakeTransport, "send", changed)


def notices(url):
    return view_when(url, bool)["notices"]


@pytest.mark.parametrize(
    ("body", "older"),
    [
        ({"kind": "report", "activity": "idle"}, "this table"),
        ({"kind": "hello", "edition": 2}, "this table"),
        ({"kind": "news", "edition": 99, "unheard-of": 1}, "your computer"),
    ],
)
def test_the_teacher_is_told_what_to_upgrade_and_then_gets_the_result(school, monkeypatch, body, older):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    relabel(monkeypatch, school, table, "from", lambda _: body)
    school.wait(70, every=5)
    assert school.view["tables"][0]["need"]["text"].startswith(f"Upgrade wartable on {older}.")
    assert (school.room.connected, school.outcomes[0][2]) == ([], "no result")
    monkeypatch.undo()
    table.restart()
    school.wait(4, every=2)
    assert (school.view["tables"][0]["need"], school.outcomes[0]) == (None, (1, 1, "won", 27))


def test_a_table_says_on_its_page_what_to_upgrade(school, monkeypatch):
    table = school.add_table()
    url = table.serve()
    relabel(monkeypatch, school, table, "to", lambda _: {"kind": "hello", "edition": 2})
    school.wait(4, every=2)
    assert notices(url) == table.warnings
    assert table.warnings[0].startswith("Upgrade wartable on the teacher's computer.")
    with pytest.raises(InputError, match="Upgrade wartable on the teacher's computer"):
        school.join(table.folder)
    monkeypatch.undo()
    school.wait(4, every=2)
    assert notices(url) == []


def test_a_result_that_is_owed_from_version_1_of_the_outbox_arrives(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    table.transport.cut = True
    school.wait(70, every=5)
    stored = shutil.copy(GOLDEN / "games-1.json", table.folder / "joined" / "games.json")
    stored.write_text(stored.read_text().replace("a0b489bc8ccf8aa6", school.register.round.games[0].ticket))
    table.restart()
    school.wait(4, every=2)
    assert school.outcomes == [(1, 1, "won", 27), (1, 1, "lost", 25)]
