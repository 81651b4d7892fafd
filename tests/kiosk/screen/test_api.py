"""What the page is told, and what becomes of what it sends."""

import socket
import sqlite3

import pytest

from kiosk.errors import InputError
from kiosk.journal import database
from kiosk.screen import Screen
from kiosk.station import cameras
from kiosk.storage.saved_table import load_profile
from referee.formats.record import read_record
from tests.calibration.test_mat import SIDE_BY_SIDE, table_with


@pytest.mark.slow
def test_bad_input_gets_one_sentence_and_changes_nothing(kiosk):
    zones = [[0.2, 0, 0.6, 1], [0.4, 0, 0.8, 1]]
    refusals = [
        ("agree", {"names": ["x" * 25], "settings": {}}, "at most 24 letters"),
        ("agree", {"names": ["Sam", " sam "], "settings": {}}, "same name"),
        ("agree", {"names": [], "settings": {"minutes": -1}}, "up to 1440 minutes"),
        ("agree", {"names": [], "settings": {"players": 3, "out_of_cards": "draw"}}, "for two players"),
        ("agree", {"names": [], "settings": {"game": "casino"}}, "Turn it on"),
        ("agree", {"names": 7}, "names"),
        ("again", {}, "no game"),
        ("do/start", {}, "Agree"),
        ("do/fly", {}, "no such command"),
        ("undo", {"flip": 1}, "No game"),
        ("camera", {"name": "film.mp4"}, "http://"),
        ("places", {"zones": zones, "stacks": [[0, 0], [1, 1]]}, "overlap"),
        ("teach", {"card": "QQ"}, "not a card"),
        ("teach", {"card": "QS"}, "2 cards that could be it"),
        ("preferences", {"volume": 101}, "volume"),
        ("preferences", {"version": 2}, "The preferences are"),
        ("delete", {"what": 99}, "no game 99"),
    ]
    before = kiosk.view()
    for path, body, cause in refusals:
        response = kiosk.post(path, **body)
        assert response.is_client_error and cause in response.json()["error"], path
    for text in (b"{", b"[]", b'{"names": ["\\ud800"], "settings": {"\\ud800": 1}}'):
        response = kiosk.http.post("api/agree", content=text, headers={"Content-Type": "application/json"})
        assert response.is_client_error and response.json()["error"]
    assert kiosk.view() == before


@pytest.mark.slow
def test_a_name_is_captioned_as_typed_and_its_clips_are_its_animals(kiosk):
    kiosk.start("{who} <b>Zoë</b>\u202e", "Ben\nBen")
    kiosk.flip("JC", "7D")
    view = kiosk.view()
    assert [seat["name"] for seat in view["seats"]] == ["{who} <b>Zoë</b>", "Ben Ben"]
    assert view["lines"][-1]["text"] == "Jack beats seven. {who} <b>Zoë</b> takes two cards."
    kiosk.post("leave")
    kiosk.start()
    kiosk.flip("JC", "7D")
    assert kiosk.view()["lines"][-1]["clips"] == view["lines"][-1]["clips"]


@pytest.mark.slow
def test_only_plain_tricks_are_routine(kiosk):
    kiosk.start()
    for cards in (("7D", "JC"), ("KS", "KH"), ("9C", "4D")):
        kiosk.flip(*cards)
    kiosk.post("finish")
    told = [(line["sound"], line["routine"]) for line in kiosk.view()["lines"] if line["sound"]]
    assert told == [("trick", True), ("war", False), ("trick", False), ("win", False)]


@pytest.mark.slow
def test_a_tap_on_a_page_that_is_behind_changes_nothing(kiosk):
    kiosk.start()
    kiosk.flip("7D", "JC")
    kiosk.flip("2D", "3C")
    assert "moved on" in kiosk.post("undo", flip=1).json()["error"]
    kiosk.flip("JOKER", "4H")
    question = kiosk.view()["game"]["question"]
    answer = {"time": question["time"], "key": "replay"}
    assert kiosk.post("answer", **answer).is_success
    assert "settled already" in kiosk.post("answer", **answer).json()["error"]
    assert kiosk.view()["game"]["counts"] == [24, 28]


@pytest.mark.slow
def test_remedies_say_which_cards_must_move(kiosk):
    def remedies():
        return kiosk.http.get("api/remedies").json()

    kiosk.start("Ada", "Ben", face_down=3)
    assert remedies()["undo"] is None
    kiosk.flip("KS", "KH")
    assert remedies()["corrections"][0]["move"] == (
        "Put any face-down cards laid since the tie back on top of your stack. "
        "Ada takes the two cards on the table."
    )
    kiosk.flip("9C", "4D")
    assert remedies()["undo"] == [
        "If anyone has picked up that trick, lay its ten cards back on the table.",
        "Ada puts the nine of clubs back on top of the stack, then the three cards laid face down.",
        "Ben puts the four of diamonds back on top of the stack, then the three cards laid face down.",
        "The war's earlier two cards stay on the table.",
    ]
    assert [(one["move"], one["counts"]) for one in remedies()["corrections"]] == [
        ("Ada hands the ten cards of that trick to Ben.", [21, 31]),
        (
            "If anyone has picked up that trick, lay its ten cards back on the table. Now fight the war.",
            [21, 21],
        ),
    ]


@pytest.mark.slow
def test_finishing_in_a_war_lets_it_be_fought(kiosk):
    kiosk.start()
    kiosk.flip("KS", "KH")
    kiosk.post("do/pause")
    kiosk.post("finish")
    assert not kiosk.view()["game"]["paused"]
    kiosk.flip("9C", "4D")
    assert kiosk.view()["game"]["end"]["margin"] == 6


@pytest.mark.slow
def test_same_again_is_one_tap_even_after_a_restart(open_kiosk):
    kiosk = open_kiosk()
    kiosk.start("Ada", "Ben", face_down=3, minutes=10)
    kiosk.post("finish")
    kiosk.close()
    kiosk = open_kiosk()
    assert kiosk.view()["again"]["title"] == "Three down, 10 minutes"
    kiosk.post("again")
    assert kiosk.station.state.in_play and kiosk.station.state.agreed.names == ("Ada", "Ben")


@pytest.mark.slow
def test_a_game_is_exported_and_then_deleted_with_its_names(kiosk):
    kiosk.start("Ada", "Ben")
    kiosk.stage.flip("7D", "JC")
    assert "in play" in kiosk.post("delete", what="everything").json()["error"]
    kiosk.post("finish")
    record = read_record(kiosk.http.get("api/games/1/record").text)
    assert (record.names, list(map(str, record.moves[0].cards))) == (("Ada", "Ben"), ["7D", "JC"])
    photo = f"api/photos/{kiosk.http.get('api/games/1').json()['moments'][0]['photo']}"
    assert kiosk.http.get(photo).status_code == 200
    kiosk.post("delete", what="photos")
    assert kiosk.http.get(photo).status_code == 404
    assert "I can't tell" in kiosk.http.get("api/games/1").json()["moments"][0]["unknown"][0]
    kiosk.post("delete", what="everything")
    assert kiosk.http.get("api/games").json() == [] and "Ada" not in str(kiosk.view())


@pytest.mark.slow
def test_a_page_that_stops_reading_or_closes_does_not_stop_the_game(kiosk):
    kiosk.start()
    assert not kiosk.screen.is_watched
    with kiosk.http.stream("GET", "api/views") as stream:
        lines = stream.iter_lines()
        next(lines)
        assert kiosk.screen.is_watched
        kiosk.stage.flip("7D", "JC")
    kiosk.stage.flip("2D", "3C")
    assert kiosk.view()["game"]["counts"] == [24, 28]


@pytest.mark.slow
def test_a_full_disk_holds_the_ruling_back_until_there_is_room(kiosk, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    kiosk.start()
    with monkeypatch.context() as disk:
        disk.setattr(database, "insert", full)
        kiosk.stage.flip("7D", "JC")
        game = kiosk.view()["game"]
        assert (game["counts"], game["blind"]["why"]) == ([26, 26], "journal")
    kiosk.stage.wait(1.5, every=0.5)
    game = kiosk.view()["game"]
    assert (game["counts"], game["blind"]) == ([25, 27], None)


@pytest.mark.slow
def test_a_damaged_journal_is_explained_on_the_page_until_it_is_dismissed(open_kiosk, home):
    kiosk = open_kiosk()
    kiosk.start()
    kiosk.flip("7D", "JC")
    kiosk.close()
    with (home / "journal" / database.FILE_NAME).open("r+b") as file:
        file.write(b"rubbish" * 10)
    kiosk = open_kiosk()
    view = kiosk.view()
    assert "was damaged" in view["notices"][0] and view["game"]["counts"] == [25, 27]
    kiosk.post("notices/read")
    assert kiosk.view()["notices"] == []


@pytest.mark.slow
def test_a_mat_is_found_at_set_up_and_followed_when_it_moves(open_kiosk, home):
    kiosk = open_kiosk(arranged=False)
    assert kiosk.http.get("api/mat.pdf?seats=3&paper=letter").content.startswith(b"%PDF")
    kiosk.stage.lens = lambda _: table_with(SIDE_BY_SIDE)
    kiosk.stage.wait(0.1)
    found = kiosk.http.get("api/survey?seats=2").json()["found"]
    kiosk.post("places", **found).raise_for_status()
    assert load_profile(home).mat
    kiosk.stage.lens = lambda _: table_with([(x + 128, y, turn) for x, y, turn in SIDE_BY_SIDE])
    kiosk.stage.wait(0.1)
    kiosk.post("agree", names=[], settings={})
    table = kiosk.view()["table"]
    assert not table["moved"] and table["zones"][0][0] == pytest.approx(found["zones"][0][0] + 0.1, abs=0.005)


def test_a_camera_is_chosen_from_previews_and_remembered(kiosk, home, monkeypatch):
    class Plugged(type(kiosk.stage)):
        def __init__(self, name):
            super().__init__()
            self.name = name

    monkeypatch.setattr(cameras, "camera_names", lambda: ["1", "2"])
    monkeypatch.setattr(cameras, "preview", lambda name: kiosk.stage.picture() if name == "2" else None)
    monkeypatch.setattr("kiosk.station.adjusting.Camera", Plugged)
    assert [camera["name"] for camera in kiosk.http.get("api/cameras").json()] == [None, "1", "2"]
    previews = [kiosk.http.get(f"api/cameras/{name}/picture").status_code for name in "123"]
    assert previews == [204, 200, 204]
    kiosk.post("camera", name="2").raise_for_status()
    assert kiosk.station.source.name == load_profile(home).camera == "2"


def test_a_port_in_use_is_named(kiosk):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        Screen(kiosk.station, taken.getsockname()[1])
