"""Each device in a classroom reads its own language, and a class can play with no word of war."""

import base64

import httpx
import pytest

from benchmarks.classroom.processes import LOOPBACK
from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.classroom.refusals import CLOSED
from kiosk.classroom.table.membership import leave
from kiosk.station import Pause
from tests.kiosk.classroom.tablets.trolley import Lesson, Tablet
from tests.kiosk.classroom.test_editions import relabel

NAMES = ("Аня", "Боян")


@pytest.fixture
def lesson(running, home):
    return running(Lesson(home))


@pytest.fixture
def tablet(running, lesson):
    return lambda: running(Tablet(lesson.link))


@pytest.fixture
def desk(running, lesson):
    """The teacher's page, which a tablet's client can ask just as well."""
    return running(Tablet(lesson.classroom.url))


def need_of(desk, kind):
    view = desk.view(lambda view: (view["tables"][0]["need"] or {}).get("kind") == kind)
    return view["tables"][0]["need"]


def words_of(need):
    options = (f"{option['text']} {option['advice']}" for option in need["options"])
    return " ".join([need["text"], need.get("how_to_count", ""), *options])


def is_top_it(client):
    return '"topIt": true' in client.get(str(client.base_url.join("/catalogue.js"))).text


@pytest.mark.parametrize("teacher_reads_english", [False, True])
def test_an_argument_reads_in_each_devices_language(pseudo, lesson, tablet, desk, teacher_reads_english):
    table = tablet().join()
    (table if teacher_reads_english else desk).tap("locale", locale=pseudo).raise_for_status()
    lesson.play(table, names=NAMES)
    table.tap("flip", cards=["K", "4"]).raise_for_status()
    table.tap("do/argue").raise_for_status()

    need = need_of(desk, "argument")
    undo = next(option for option in need["options"] if option["key"] == "Take the flip back")
    assert (undo["text"] == undo["key"]) == bool(english_in(words_of(need))) == teacher_reads_english
    desk.tap("table/settle", table=1, matter=need["name"], option=undo["key"]).raise_for_status()
    assert bool(english_in(words_of(need_of(desk, "mending")))) == teacher_reads_english
    step = table.view(lambda view: view["remedy"])["remedy"]["steps"][0]["line"]["text"]
    assert bool(english_in(step)) != teacher_reads_english


def test_an_option_may_be_chosen_by_the_text_that_was_read(pseudo, school, desk_api, post):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    table.station.do(Pause(argument=True))
    school.wait(0)
    desk_api.headers["Accept-Language"] = pseudo
    matter = school.view["tables"][0]["need"]["name"]
    post("table/settle", table=1, matter=matter, option=in_pseudo("Take the flip back"))
    assert table.state.table.game.flips == 0


def test_a_tablet_is_turned_away_in_its_own_language(pseudo, lesson, tablet):
    late = tablet()
    late.tap("locale", locale=pseudo).raise_for_status()
    assert english_in(late.get("games").json()["error"]) == []
    lesson.post("joining", on=False)
    assert late.tap("tablet", code=late.code).json()["error"] == in_pseudo(CLOSED)


@pytest.mark.parametrize(
    "text",
    [
        None,
        ["a list"],
        "x" * 1001,
        {"message": ["{a}" * 300, "", ""], "parts": {"a": "four"}},
        {"message": ["{a}", "", ""], "parts": {"a": 1e300}},
        {"message": ["{n} card", "{n} cards", ""], "parts": {"n": float("nan")}},
        {"message": ["{n} card", "{n} cards", ""], "parts": {}},
        {"items": ["a", "b"], "separator": "", "style": "unheard-of"},
    ],
)
def test_a_report_with_a_malformed_text_is_dropped(school, monkeypatch, text):
    table = school.add_table()
    matter = {"name": "0" * 16, "kind": "question", "text": text, "options": []}
    relabel(monkeypatch, school, table, "from", lambda body: body | {"matter": matter})
    school.wait(8, every=2)
    assert school.room.connected == []
    monkeypatch.undo()
    school.wait(4, every=2)
    assert school.room.connected == [1]


def test_results_and_answers_are_downloaded_in_the_readers_language(pseudo, school, desk_api, post):
    school.add_table()
    post("class", names=NAMES)
    post("round/seat")
    post("round/start")
    school.tables[0].flip("AS", "3H")
    post("round/end")
    school.wait(6, every=2)
    post("class/delete-pupil", name=NAMES[0])
    assert {"Pupil", "won", "lost", "deleted", "Classic"} <= {*english_in(desk_api.get("results.csv").text)}
    desk_api.headers["Accept-Language"] = pseudo
    for sheet in ("results.csv", "answers/pupils.csv", "answers/facts.csv"):
        assert english_in(desk_api.get(sheet).text) == []
    (game,) = desk_api.get("results/games").json()
    assert english_in(" ".join([*game["names"], game["rules"], game["howToCount"]])) == []


def test_a_lists_doubts_are_translated_and_its_code_page_keeps_its_key(pseudo, desk_api):
    desk_api.headers["Accept-Language"] = pseudo
    file = base64.b64encode("Аня Ек\nБоян Али\nВера Берг\n3 + 4".encode("cp1251")).decode()
    table = desk_api.post("class/table", json={"file": file, "reading": "Cyrillic"}).json()
    assert english_in(f"{table['doubt']} {table['leftOut'][0]['reason']}") == []
    assert table["readingLabels"][table["readings"].index(table["reading"])] == in_pseudo("Cyrillic")


def test_top_it_outlasts_restarts_and_the_class_list_and_ends_when_a_table_leaves(school, post):
    one, two = school.seat()
    post("top-it", on=True)
    school.restart_teacher()
    school.delete_class()
    school.wait(4, every=2)
    assert (school.view["topIt"], one.state.top_it, two.state.top_it) == (True, True, True)

    one.restart()  # and it has heard nothing since
    with httpx.Client(base_url=one.serve(), **LOOPBACK) as page:
        assert is_top_it(page)
    school.room.remove(1)
    school.wait(4, every=2)
    assert not one.state.top_it
    one.restart()
    assert not one.state.top_it

    leave(two.folder)
    school.join(two.folder)
    two.restart()
    assert two.state.top_it
    school.wait(3)
    post("top-it", on=False)
    two.restart()
    assert not two.state.top_it


def test_top_it_reaches_the_projector_and_tablets_that_have_yet_to_join(lesson, tablet, desk):
    early, late = tablet().join(), tablet()
    assert not any(map(is_top_it, (desk, early, late)))
    lesson.post("top-it", on=True)
    early.view(lambda view: view["topIt"])
    assert all(map(is_top_it, (desk, early, late))) and late.get("tablet").json()["topIt"]
    late.tap("tablet", code=late.code).raise_for_status()
    assert is_top_it(late)


def test_a_tablet_keeps_top_it_while_it_is_being_removed(lesson, tablet, monkeypatch):
    lesson.post("top-it", on=True)
    table = tablet().join()
    with monkeypatch.context() as slowly:
        slowly.setattr("kiosk.classroom.tablets.tablet.Tablet.stop", lambda _: None)
        lesson.post("table/remove", table=1)
        table.view(lambda view: not view["tableNumber"])
        assert is_top_it(table)


def test_the_teachers_phone_chooses_its_own_language(pseudo, network, lesson, desk):
    lesson.post("phones/let-in")
    with httpx.Client(follow_redirects=True, **LOOPBACK) as phone:
        api = phone.get(lesson.classroom.phone_link).url.join("/api/")
        phone.post(api.join("locale"), json={"locale": pseudo}).raise_for_status()
        assert english_in(phone.post(api.join("round/start"), json={}).json()["error"]) == []
    assert desk.tap("round/start").json()["error"].startswith("Nobody is seated.")
