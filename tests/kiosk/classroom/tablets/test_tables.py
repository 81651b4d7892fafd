"""Tablets as a real room, broker and journal find them."""

import socket
from contextlib import suppress

import httpx
import pytest

from benchmarks.classroom.processes import WARTABLE, Process, Tables
from kiosk.classroom.tablets.api import WITHHELD
from kiosk.classroom.tablets.serving import Place, serving_tablets
from kiosk.classroom.tablets.tablet import AWAY_AFTER
from kiosk.classroom.teacher import api as teachers_api
from kiosk.screen.serving import ROUTERS, page_app
from tests.kiosk.classroom.tablets.trolley import files_with
from tests.namespace import needs_posix

pytestmark = pytest.mark.slow

ANY_PORTS = Place("127.0.0.1", 0)


def routes_of(routers):
    paths = page_app(routers).openapi()["paths"]
    return {
        (method.upper(), path.removeprefix("/api")) for path, methods in paths.items() for method in methods
    }


ROUTES = routes_of(ROUTERS)


def names_at(tablet):
    return [seat["name"] for seat in tablet.view()["seats"]]


def test_each_tablet_drives_and_sees_only_its_own_table(lesson, tablet):
    one, two = tablet().join(), tablet().join()
    lesson.play(one, two)
    assert sorted(names_at(one) + names_at(two)) == ["Ada", "Ben", "Cleo", "Dev"]
    one.tap("flip", cards=["K", "4"]).raise_for_status()
    lesson.until("flips", [1, 0])
    assert [len(each.get("games").json()) for each in (one, two)] == [1, 1]
    assert not any(name in two.get("games/1").text for name in names_at(one))


def test_a_tablet_reaches_neither_the_teachers_page_nor_the_laptops_own_settings(lesson, tablet):
    joined = tablet().join()
    theirs = routes_of([teachers_api.router])
    for method, path in theirs - ROUTES:
        assert joined.request(method, path, json={}).status_code in (404, 405), path
    assert joined.get(f"{joined.root}/classroom/main.js").status_code == 404
    assert "pupils" not in joined.view()
    withheld = [(method, path) for method, path in ROUTES if path in WITHHELD]
    assert len(withheld) == len(WITHHELD)
    for method, path in withheld:
        assert joined.request(method, path, json={}).status_code == 403, path
    assert joined.get("cameras").json() == [{"name": None, "label": "This tablet"}]
    assert joined.tap("preferences", casino=True).is_error
    assert joined.tap("preferences", volume=30).is_success
    assert not (lesson.home / "screen.json").exists()


def test_with_no_cookie_or_a_made_up_one_there_is_only_the_way_to_join(lesson, tablet):
    [cookie], stranger = tablet().join().cookies, tablet()
    [folder] = (path for path in lesson.folder.iterdir() if path.is_dir())
    for headers in ({}, {"Cookie": f"{cookie}={folder.name}"}):
        for method, path in (route for route in ROUTES if route[1] != "/locale"):
            assert stranger.request(method, path, json={}, headers=headers).status_code in (403, 415), path
        assert "tablet/main.js" in stranger.get(stranger.root, headers=headers).text


def test_the_code_is_taken_however_it_is_typed_and_cannot_be_guessed_quickly(lesson, tablet):
    careless, guessing = tablet(), tablet()
    typed = f" {careless.code[:3]}-{careless.code[3:]}".lower().replace("0", "o").replace("1", "l")
    for _ in range(2):
        assert careless.tap("tablet", code=typed).is_success
    assert "not this classroom's code" in guessing.tap("tablet", code="é").json()["error"]
    assert any(guessing.tap("tablet", code="").status_code == 429 for _ in range(3000))
    assert len(lesson.classroom.room.lines) == 1


def test_a_closed_classroom_takes_back_its_own_tablets_and_no_other(lesson, tablet):
    known, late = tablet().join(), tablet()
    lesson.post("joining", on=False)
    assert "New tables may join" in late.tap("tablet", code=late.code).json()["error"]
    assert known.join().get("tablet").json()["number"] == 1
    assert len([path for path in lesson.folder.iterdir() if path.is_dir()]) == 1


def test_the_limit_is_explained_and_removing_a_table_deletes_it_and_makes_room(
    lesson, tablet, running, tmp_path
):
    folder = tmp_path / "second"
    link = running(serving_tablets(folder, lesson.broker, lesson.code, ANY_PORTS, print, most=1)).link
    first, second = tablet(link).join(), tablet(link)
    assert "can take no more" in second.tap("tablet", code=second.code).json()["error"]
    lesson.play(first, names=("Zebedee", "Ben"))
    assert files_with("Zebedee", folder)
    lesson.post("table/remove", table=1)
    first.tap("flip", cards=["K", "4"])
    with suppress(StopIteration):  # its stream ends
        first.view(lambda _: False)
    lesson.until("number", [])
    while first.get("tablet").json()["joined"]:
        pass
    assert (files_with("Zebedee", folder), first.get("games").status_code) == ([], 403)
    lesson.post("joining", on=True)
    second.join()


def test_number_game_and_camera_come_back_after_the_laptops_restart(lesson, tablet):
    one, two = tablet().join(), tablet().join()
    lesson.play(one, two)
    two.tap("flip", cards=["K", "4"]).raise_for_status()
    one.tap("camera/page", sender="12345678").raise_for_status()
    link, names = lesson.link, names_at(two)
    lesson.restart()
    view = two.view(lambda view: view["tableNumber"] and not view["paused"])
    assert (lesson.link, view["tableNumber"], view["game"]["counts"], names_at(two)) == (
        link,
        2,
        [27, 25],
        names,
    )
    assert (one.view()["camera"]["kind"], lesson.warnings) == ("phone", [])


def test_a_tablet_that_is_away_is_offline_and_its_games_are_still_deleted_with_the_class(
    lesson, tablet, running, tmp_path
):
    now, folder = [0.0], tmp_path / "second"
    link = running(
        serving_tablets(folder, lesson.broker, lesson.code, ANY_PORTS, print, clock=lambda: now[0])
    ).link
    away = tablet(link).join()
    away.tap("agree", names=["Yolanda", "Xerxes"], settings={}).raise_for_status()
    for path in ("do/start", "leave"):
        away.tap(path).raise_for_status()
    lesson.play(away, names=("Zebedee", "Ben"))
    assert files_with("Zebedee", folder) and files_with("Yolanda", folder)
    now[0] += AWAY_AFTER
    lesson.until("connected", [False])
    lesson.post("class/delete")
    away.view(lambda view: view["stage"] == "idle")
    # The game is put away before it is deleted, and any command waits until both are done.
    away.tap("leave").raise_for_status()
    lesson.until("connected", [True])
    assert files_with("Zebedee", tmp_path) == files_with("Yolanda", tmp_path) == []
    assert "Zebedee" not in str(away.view())


def test_the_commands_that_delete_the_class_and_change_the_code_reach_the_tablets(lesson, tablet, wartable):
    joined = tablet().join()
    lesson.play(joined, names=("Zebedee", "Ben"))
    lesson.close()
    assert files_with("Zebedee", lesson.folder)
    assert wartable("classroom", "delete", "--yes").status == 0
    assert files_with("Zebedee", lesson.home) == []
    wartable("classroom", "new-code", "--yes")
    lesson.start()
    assert joined.get("tablet").json()["joined"] is False
    assert joined.tap("tablet", code=joined.code).is_error
    assert not any(path.is_dir() for path in lesson.folder.iterdir())


def test_a_damaged_table_is_named_and_the_others_play_on(lesson, tablet):
    tablets = tablet().join(), tablet().join()
    lesson.close()
    (damaged := next(lesson.folder.glob("*/profile.json"))).write_text("{")
    lesson.start()
    assert sorted(one.get("tablet").json()["joined"] for one in tablets) == [False, True]
    assert [str(damaged) in warning for warning in lesson.warnings] == [True]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_station_that_fails_is_started_again_with_its_game(lesson, tablet, monkeypatch):
    joined = tablet().join()
    lesson.play(joined)
    joined.tap("flip", cards=["K", "4"]).raise_for_status()
    with monkeypatch.context() as patch, suppress(StopIteration):
        patch.setattr("kiosk.journal.Journal.tick", lambda _: 1 / 0)
        joined.view(lambda _: False)
    while True:
        with suppress(StopIteration):
            assert joined.view(lambda view: not view["paused"])["game"]["counts"] == [27, 25]
            break


def test_a_pi_and_a_second_laptops_tablet_share_the_room_with_the_first_ones(
    lesson, tablet, running, tmp_path, wartable, monkeypatch
):
    first, invitation = tablet().join(), lesson.classroom.invitation.split()[3:]
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "pi"))
    assert "table 2" in wartable("classroom", "join", *invitation).out
    running(Tables([tmp_path / "pi"]))
    command = [*WARTABLE, "classroom", "tablets", *invitation, "--tablets", "127.0.0.1:0"]
    laptop = running(Process(command, tmp_path / "laptop"))
    third = tablet(laptop.says("scan this code or open ").split()[0]).join()
    assert third.view()["tableNumber"] == 3
    lesson.until("connected", [True] * 3, [first, third])
    wrong = wartable("classroom", "tablets", invitation[0], "00000-00000", "--tablets", "127.0.0.1:0")
    assert "has another code" in wrong.err
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "laptop"))
    assert "already" in wartable(*command[len(WARTABLE) :]).err


@needs_posix
def test_a_computer_that_allows_few_open_files_still_runs_many_tablets(lesson, tablet, running, tmp_path):
    command = [*WARTABLE, "classroom", "tablets", *lesson.classroom.invitation.split()[3:]]
    limited = ["sh", "-c", 'ulimit -Sn 32; exec "$@"', "sh", *command, "--tablets", "127.0.0.1:0"]
    link = running(Process(limited, tmp_path / "laptop")).says("scan this code or open ").split()[0]
    assert [tablet(link).join().view()["tableNumber"] for _ in range(4)] == [1, 2, 3, 4]


def test_the_camera_is_taken_over_https_at_the_same_table(tablet):
    joined = tablet().join()
    secure = httpx.URL(joined.get("tablet").json()["secure"])
    assert (secure.scheme, joined.get(f"{secure}api/tablet").json()["number"]) == ("https", 1)


@pytest.mark.parametrize("place", ["here", "127.0.0.1:port", "127.0.0.1:65535", "127.0.0.1:-1", "8054"])
def test_a_place_that_is_no_address_is_explained(wartable, place):
    result = wartable("classroom", "--listen", "127.0.0.1:0", "--tablets", place)
    assert (result.status, "--tablets takes" in result.err) == (2, True)


def test_a_taken_port_is_explained(wartable):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = f"127.0.0.1:{taken.getsockname()[1]}"
        result = wartable("classroom", "--listen", "127.0.0.1:0", "--tablets", place)
    assert (result.status, "in use" in result.err) == (1, True)
