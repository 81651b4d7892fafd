import csv
import json
import os
from datetime import date
from pathlib import Path

import pytest

from kiosk.classroom.table.membership import Membership
from kiosk.classroom.table.outbox import Games
from kiosk.classroom.teacher.folder import Roll
from kiosk.classroom.teacher.old_register import read_old
from kiosk.classroom.teacher.results import Score, scores, standings, wars_so_far
from kiosk.classroom.teacher.spreadsheet import results_sheet
from kiosk.classroom.teacher.totals import chance_of_war
from kiosk.errors import InputError
from kiosk.storage.spreadsheets import as_csv
from referee.rules import Rules

GOLDEN = Path(__file__).with_name("golden")


@pytest.fixture
def register():
    return read_old(GOLDEN / "register-1.json").current


@pytest.mark.parametrize(
    ("kind", "name"),
    [(Roll, "tables-1"), (Membership, "membership-1"), (Games, "games-4")],
)
def test_stored_formats_are_unchanged_and_a_newer_one_is_refused(kind, name, tmp_path):
    golden, copy = GOLDEN / f"{name}.json", tmp_path / "private" / "copy.json"
    kind.load(golden).save(copy)
    assert copy.read_bytes() == golden.read_bytes()
    assert os.name == "nt" or copy.parent.stat().st_mode & 0o777 == 0o700
    copy.write_text(f'{{"version": {int(name[-1]) + 1}}}')
    with pytest.raises(InputError, match="newer wartable"):
        kind.load(copy)


@pytest.mark.parametrize("name", ["games-2.json", "games-3.json"])
def test_a_tables_older_file_opens_whole(name):
    stored, opened = json.loads((GOLDEN / name).read_text()), Games.load(GOLDEN / name)
    assert opened.model_dump(mode="json", exclude_unset=True) == stored | {"version": Games().version}


def test_a_game_that_had_ended_early_still_waits_for_the_teacher():
    outcomes = [score.outcome for score in scores(read_old(GOLDEN / "register-2.json").current)]
    assert outcomes[-4:] == ["ended early", "ended early", "absent", "absent"]


def test_standings_go_by_wins_and_then_margin(register):
    assert [(row.place, row.won, row.lost, row.margin) for row in standings(register)] == [
        (1, 1, 0, 6),
        (2, 1, 0, 3),
        (3, 0, 1, -3),
        (3, 0, 1, -3),
        (5, 0, 1, -6),
    ]


def test_wars_are_counted_for_pairs_against_their_own_deck(register):
    assert list(wars_so_far(register)) == [(2, 1, pytest.approx(2 / 17))]
    assert chance_of_war(Rules(deck=32)) == pytest.approx(3 / 31)


def test_a_deleted_pupil_is_gone_and_the_others_results_stand(register):
    before = len(list(scores(register)))
    register.forget(register.pupil("Ada"), [])
    assert "Ada" not in register.model_dump_json()
    assert (len(list(scores(register))), len(standings(register))) == (before, 4)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('Zoë, the "great"', 'Zoë, the "great"'),
        ("=1+1", "'=1+1"),
        ("@Sam", "'@Sam"),
        ("-Jo", "'-Jo"),
        ("007", "'007"),
        ("True", "'True"),
        ("May 2", "'May 2"),
        ("May", "May"),
        ("Al;=1+1", "Al;'=1+1"),
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_names_stay_text_in_a_spreadsheet_and_numbers_stay_numbers(name, cell, separator):
    sheet = as_csv(
        results_sheet([Score(1, date(2026, 9, 1), 2, name, (name,), "lost", 23, -6, 2, 1)]), separator
    )
    assert sheet.startswith(b"\xef\xbb\xbfRound")
    _, row = csv.reader(sheet.decode().split("\r\n")[:-1], delimiter=separator)
    assert row == ["1", "2026-09-01", "2", cell, cell, "lost", "23", "-6", "2", "1", "", ""]
