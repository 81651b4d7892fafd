"""After a pupil is deleted, no file or page has the name or its answers."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import httpx
import pytest

from benchmarks.classroom.processes import LOOPBACK, view_when
from kiosk.classroom.teacher.folder import read_classes
from kiosk.family import Family, Learner
from kiosk.station import Agree, Leave, Pause, Start, TakeAnswers
from referee.formats.typed_cards import read_cards
from referee.games.moves import Flip
from referee.rules import PRESETS, Rules
from referee.table.facts import Tried
from tests.kiosk.classroom.tablets.trolley import Lesson, Tablet

GONE, STAYS = "Zoë Quillfeather", "Barnaby Quillon"
TRACES = ("zoë", "zo\\u00eb", "zoe q", "quillfeather", "xanthippe", "87654321")
DESK = ("results", "results/games", "results.csv", "answers", "answers/facts.csv", "answers/stuck")


def first_view(page):
    with page.stream("GET", "views") as stream:
        return next(line for line in stream.iter_lines() if line.startswith("data: "))


def shown_at_a_table(page):
    games = [f"games/{game['number']}" for game in page.get("games").json()]
    return [first_view(page), *(page.get(path).text for path in ("games", "choices", *games))]


def traces(folder, *texts):
    places = {
        str(path): path.read_bytes().decode(errors="replace") for path in folder.rglob("*") if path.is_file()
    }
    places |= {text[:200]: text for text in texts}
    return [(place, trace) for place, text in places.items() for trace in TRACES if trace in text.lower()]


@pytest.fixture
def everywhere(school, desk_api):
    def search():
        shown = [first_view(desk_api), *(desk_api.get(path).text for path in DESK)]
        for table in school.tables:
            with httpx.Client(base_url=f"{table.serve()}api/", **LOOPBACK) as page:
                shown += shown_at_a_table(page)
        return traces(school.folder, *shown)

    return search


def own_game(table, *names):
    for command in (Leave(), Agree(Rules(), names), Start()):
        table.station.do(command)
    table.flip("KS", "4H")


def deal_sums(school, post):
    """One flip, at which the pupil who is to go gives an answer that is easy to find."""
    post("class", names=[GONE, STAYS])
    school.change(lambda register: register.set_rules(replace(PRESETS["addition"], minutes=1)))
    post("round/seat")
    post("round/start")
    table = school.tables[0]
    for command in (TakeAnswers(), Flip(read_cards("4+3 5+2"))):
        table.station.do(command)
    for seat, name in enumerate(table.state.agreed.names, 1):
        table.station.do(Tried(seat, 87654321 if name == GONE else 7))
    school.wait(0)
    return table


def answered(desk_api):
    return [learner["name"] for learner in desk_api.get("answers").json()["learners"]]


@pytest.mark.parametrize("when", ["after the round", "in an argument", "off the list", "renamed", "offline"])
def test_nothing_is_left_of_a_deleted_pupil(school, post, desk_api, everywhere, when):
    dealt, other = school.add_table(by_taps=True), school.add_table(by_taps=True)
    own_game(dealt, "Mum", "Kid")
    own_game(dealt, "ZOE Q", "Kid")
    deal_sums(school, post)
    Family(other.folder, other.station.journal).add(GONE, Learner())
    own_game(other, "Kid", GONE)
    shutil.copytree(other.folder / "journal", aside := other.folder / "damaged-1")
    aside.rename(other.folder / "journal" / "damaged-1")
    name = GONE
    if when == "in an argument":
        dealt.station.do(Pause(argument=True))
        school.wait(0)
    elif when == "offline":
        dealt.transport.cut = other.transport.cut = True
    else:
        post("round/end")
        school.wait(6, every=2)
    if when == "off the list":
        post("class", names=[STAYS])
        assert school.view["former"] == [GONE]
    if when == "renamed":
        post("class/rename", name=GONE, to=(name := "Xanthippe"))
    assert {trace for _, trace in traces(school.folder)} >= {"zoe q", "quillfeather", "87654321"}

    assert post("class/delete-pupil", name=name) is None
    if when == "offline":
        school.restart_teacher()
        assert (school.view["yetToDelete"], traces(school.folder / "classroom")) == ([1, 2], [])
        dealt.restart()
        other.restart()
    school.wait(4, every=2)
    assert everywhere() == []
    assert [game.names for game in dealt.station.journal.games()] == [("Mum", "Kid")]
    assert (answered(desk_api), school.view["yetToDelete"], school.view["toCheck"]) == ([STAYS], [], [])
    assert read_classes(school.folder).pending == []


@pytest.mark.parametrize(
    ("place", "reason"),
    [(0, "file is not a database"), (63, "from a newer wartable")],
    ids=["damaged", "newer"],
)
def test_a_table_that_cannot_search_its_family_says_so_and_plays_on(school, post, place, reason):
    table = school.add_table(by_taps=True)
    Family(table.folder, table.station.journal).add(GONE, Learner())
    whole = (file := table.folder / "family.sqlite").read_bytes()
    file.write_bytes(spoilt := whole[:place] + b"?" + whole[place + 1 :])
    post("class", names=[GONE, STAYS, "Kid"])
    post("class/delete-pupil", name=GONE)
    post("round/seat")
    post("round/start")
    school.wait(4, every=2)
    assert (table.state.in_play, school.view["yetToDelete"], file.read_bytes()) == (True, [1], spoilt)
    why = school.view["cannotDelete"][0]["why"]
    assert reason in why and "delete it" in why  # a file that was moved away would keep the name

    file.write_bytes(whole)
    school.wait(4, every=2)
    assert (traces(school.folder), school.view["yetToDelete"], school.view["cannotDelete"]) == ([], [], [])


def test_a_locked_family_holds_up_no_round(school, post, monkeypatch):
    table = school.add_table(by_taps=True)
    Family(table.folder, table.station.journal).add(GONE, Learner())
    post("class", names=[GONE, STAYS, "Kid"])
    waits, connect = [], sqlite3.connect

    def noted(path, timeout=5, **options):
        if str(path).endswith("family.sqlite"):
            waits.append(timeout)
        return connect(path, timeout, **options)

    with closing(connect(table.folder / "family.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(sqlite3, "connect", noted)
        post("class/delete-pupil", name=GONE)
        post("round/seat")
        post("round/start")
        assert (table.state.in_play, set(waits)) == (True, {0})
        assert "Another program is using" in school.view["cannotDelete"][0]["why"]
    school.wait(4, every=2)
    assert (traces(school.folder), school.view["yetToDelete"]) == ([], [])


def test_a_deletion_that_is_held_up_spares_later_games_even_after_a_restart(school, post):
    table = school.add_table(by_taps=True)
    (table.folder / "family.sqlite").write_text("torn" * 100)
    own_game(table, "Zoe", "Before")
    post("class", names=[GONE, STAYS])
    post("class/delete-pupil", name=GONE)
    own_game(table, "Zoe", "After")
    table.restart()
    school.wait(4, every=2)
    assert (games_at(table), school.view["yetToDelete"]) == ([("Zoe", "After")], [1])


def test_a_member_goes_with_the_games_of_an_earlier_name(school, post):
    table = school.add_table(by_taps=True)
    own_game(table, "Xanthippe", "Mum")
    own_game(table, "Dad", "Mum")
    family = Family(table.folder, table.station.journal)
    family.change(next(one.id for one in family.members() if one.name == "Xanthippe"), GONE, None)
    post("class", names=[GONE, STAYS])
    post("class/delete-pupil", name=GONE)
    assert (traces(school.folder), games_at(table)) == ([], [("Dad", "Mum")])


def test_the_teacher_reads_why_a_table_has_not_deleted(school, post, visit):
    table = school.add_table(by_taps=True)
    (table.folder / "family.sqlite").write_text("torn" * 100)
    post("class", names=[GONE, STAYS])
    post("class/delete-pupil", name=GONE)
    school.wait(4, every=2)
    desk = visit(f"{school.serve()}#results", locale="de")
    desk.sees("An Tisch 1 noch nicht gelöscht.")
    desk.sees("family.sqlite")
    for words in ("sobald er sich verbindet", "Cannot use", "Mend it"):
        desk.does_not_see(words)


@pytest.mark.parametrize("listed", [True, False])
def test_a_game_that_was_started_too_soon_and_dealt_again_goes_too(school, post, everywhere, listed):
    table = school.add_table()
    post("class", names=[GONE, STAYS, "Kid"])
    post("round/seat")
    table.transport.cut = True
    school.wait(8, every=2)
    table.station.do(Start())
    if not listed:
        post("class", names=[STAYS, "Kid"])
    post("class/delete-pupil", name=GONE)
    table.transport.cut = False
    school.wait(4, every=2)
    assert (everywhere(), set(table.state.agreed.names)) == ([], {STAYS, "Kid"})


def test_a_namesakes_game_goes_on(school, post):
    table = school.add_table()
    post("class", names=["Sam", "Sam", "Kid"])
    post("class/mark", name="Sam", present=False)
    post("round/seat")
    post("round/start")
    table.flip("AS", "3H")
    post("class/delete-pupil", name="Sam")
    assert (table.state.in_play, table.state.table.game.counts, school.view["yetToDelete"]) == (
        True,
        (27, 25),
        [],
    )
    assert "may be Sam (2)" in post("class/delete-pupil", name="Sam")["error"]


def test_a_tablet_keeps_nothing_of_a_deleted_pupil(running, tmp_path):
    lesson = running(Lesson(tmp_path))
    tablet = running(Tablet(lesson.link)).join()
    tablet.tap("agree", names=["zoe q", "Kid"], settings={}).raise_for_status()
    tablet.tap("do/start").raise_for_status()
    lesson.play(tablet, names=(GONE, STAYS))
    assert len(tablet.get("games").json()) == 2
    lesson.post("class/delete-pupil", name=GONE)
    view_when(lesson.classroom.url, lambda view: view["deletions"] and not view["yetToDelete"])
    assert traces(tmp_path, *shown_at_a_table(tablet)) == []


def games_at(table):
    return [game.names for game in table.station.journal.games()]


@pytest.mark.parametrize(
    ("gone", "others", "theirs", "not_theirs"),
    [
        ("Sam B", ["Sam C"], ["sam b."], ["Sam C", "Sam"]),
        ("Sam", ["Sam C"], ["SAM"], ["Sam C"]),
        ("Max Lee", ["Lee Adams"], ["Max", "M Lee", "Lee, Max"], ["Lee", "Max Lane", "Lee Adams"]),
        ("Ana de Souza", [], ["Ana Souza", "Souza"], ["Luis de Leon", "de", "A"]),
        ("Tom O'Neil", [], ["tom oneil"], ["Neil"]),
        ("Łukasz Bjørn", [], ["lukasz", "Lukasz Bjorn", "Łukasz"], ["Lucas"]),
        ("Aylin Yıldız", [], ["Aylin Yildiz"], ["Aylin Yilmaz"]),
        ("Søren", ["Soren"], [], ["Soren"]),
        ("Emily Fox", [], ["Emily F"], ["Fox"]),
        ("राम", [], ["राम"], ["रीमा"]),
    ],
)
def test_a_typed_name_goes_only_if_it_is_that_pupils(school, post, gone, others, theirs, not_theirs):
    table = school.add_table(by_taps=True)
    for name in (*theirs, *not_theirs):
        own_game(table, name, "Kid")
    post("class", names=[gone, *others])
    post("class/delete-pupil", name=gone)
    assert (games_at(table), table.state.in_play) == ([(name, "Kid") for name in not_theirs[::-1]], True)


def test_a_game_that_was_dealt_to_another_pupil_stays_even_under_the_same_name(school, post):
    table = school.add_table(by_taps=True)
    post("class", names=["Sam", "Kid"])
    for step in ("seat", "start", "end"):
        post(f"round/{step}")
    school.wait(6, every=2)
    post("class/rename", name="Sam", to="Sam C")
    post("class", names=["Sam C", "Kid", "Sam"])
    post("round/seat")
    post("class/delete-pupil", name="Sam")
    school.wait(4, every=2)
    assert [set(names) for names in games_at(table)] == [{"Sam", "Kid"}]


def test_a_pupil_who_left_before_any_round_is_deleted_by_name(school, post, everywhere):
    table = school.add_table(by_taps=True)
    own_game(table, "Barnaby", "Kid")
    own_game(table, GONE, "Kid")
    post("class", names=[STAYS])
    assert f"may be {STAYS}" in post("class/delete-pupil", name="barnaby")["error"]
    assert "Type the" in post("class/delete-pupil", name=" ")["error"]
    post("class/delete-pupil", name="Barnaby Other")
    post("class/delete-pupil", name="zoe quillfeather")
    school.wait(4, every=2)
    assert (everywhere(), games_at(table)) == ([], [("Barnaby", "Kid")])
