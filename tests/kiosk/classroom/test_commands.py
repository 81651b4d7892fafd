import shutil
import socket
from pathlib import Path

import httpx
import psutil
import pytest

from benchmarks.classroom.processes import Teacher
from kiosk.classroom.address import Address
from kiosk.classroom.keys import RoomKey
from kiosk.classroom.table.membership import membership
from kiosk.classroom.teacher.hosting import hosted
from tests.workbooks import read_back

CODE = "00000-00000"


@pytest.fixture
def classroom(running, tmp_path):
    return running(hosted(tmp_path / "teacher", Address(host="127.0.0.1", port=0), port=0))


@pytest.mark.slow
def test_two_stations_on_one_computer_join_and_leave_apart(classroom, wartable, home, monkeypatch):
    def at(station, *arguments):
        monkeypatch.setenv("WARTABLE_HOME", str(home))
        return wartable("--station", station, "classroom", *arguments).out

    invitation = classroom.invitation.split()[2:]
    assert "table 1" in at("left", *invitation)
    assert "table 2" in at("right", *invitation)
    assert "has left" in at("left", "leave")
    assert [bool(membership(home / "stations" / name)) for name in ("left", "right")] == [False, True]


def test_the_hosted_broker_lets_nobody_in_without_the_code(classroom, wartable):
    result = wartable("classroom", "join", classroom.invitation.split()[3], CODE)
    assert (result.status, "has another code" in result.err) == (1, True)


@pytest.mark.slow
def test_the_hosted_broker_hangs_up_on_a_huge_packet_and_carries_on(classroom, wartable):
    address = Address.read(classroom.invitation.split()[3])
    password = RoomKey(classroom.invitation.split()[4]).broker_password.encode()
    fields = b"".join(len(text).to_bytes(2) + text for text in (b"me", b"wartable", password))
    connect = b"\x00\x04MQTT\x04\xc2\x00\x3c" + fields
    with socket.create_connection((address.host, address.port), timeout=50) as client:
        client.sendall(bytes([0x10, len(connect)]) + connect)
        assert client.recv(4) == b"\x20\x02\x00\x00"
        client.sendall(b"\x30\xff\xff\xff\x7f\x00\x01t")  # a PUBLISH that claims 256 MB
        assert client.recv(1) == b""
    assert wartable(*classroom.invitation.split()[1:]).status == 0


@pytest.mark.slow
def test_the_page_refuses_other_sites_and_explains_bad_requests(classroom):
    with httpx.Client(base_url=f"{classroom.url}api/", trust_env=False, timeout=60) as page:
        assert page.get("results.csv", headers={"Origin": "http://other.example"}).status_code == 403
        assert page.post("class", json={"names": ["x" * 600_000]}).status_code == 413
        for path, body, cause in [
            ("round/start", {}, "Seat a round first"),
            ("round/seat", {}, "two pupils"),
            ("rules", {"settings": {"game": "casino"}}, "one game of War"),
            ("rules", {"settings": {"minutes": -1}}, "above 0"),
            ("table/settle", {"table": 9, "matter": ""}, "no table 9"),
            ("class/table", {"file": "é"}, "base64"),
        ]:
            assert cause in page.post(path, json=body).json()["error"]


def test_a_schools_broker_must_have_a_trusted_certificate(mosquitto, wartable):
    result = wartable("classroom", "join", mosquitto.url, CODE)
    assert (result.status, "is not trusted" in result.err) == (1, True)


@pytest.mark.slow
def test_with_a_schools_broker_only_the_page_listens_and_only_on_loopback(mosquitto, running, tmp_path):
    teacher = running(Teacher(tmp_path / "teacher", mosquitto))
    url, sockets = teacher.url, psutil.Process(teacher.child.pid).net_connections()
    assert [f"http://{one.laddr.ip}:{one.laddr.port}/" for one in sockets if one.status == "LISTEN"] == [url]
    assert url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["join", "127.0.0.1", "ABC"], 2, "A code is 10"),
        (["join", "http://127.0.0.1:8053/", CODE], 2, "not an address"),
        (["join", "127.0.0.1:99999", CODE], 2, "not an address"),
        (["join", "mqtt://me@127.0.0.1", CODE], 2, "only sent over TLS"),
        (["join", "mqtts://me:secret@127.0.0.1", CODE], 2, "Leave the password out"),
        (["join", "mqtts://127.0.0.1", CODE, "--ca-file", __file__], 1, "no certificate"),
        (["--broker", "127.0.0.1", "--listen", "127.0.0.1"], 2, "Leave out --listen"),
    ],
)
def test_bad_usage_names_its_cause(wartable, arguments, status, cause):
    result = wartable("classroom", *arguments)
    assert (result.status, cause in result.err) == (status, True)


@pytest.mark.slow
def test_no_broker_a_taken_port_and_a_second_copy_are_each_explained(
    classroom, wartable, tmp_path, monkeypatch
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert (
            "Nothing answers"
            in wartable("classroom", "join", f"127.0.0.1:{closed.getsockname()[1]}", CODE).err
        )
    assert "in use" in wartable("classroom", "--listen", classroom.invitation.split()[3]).err
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "teacher"))
    assert "already running" in wartable("classroom", "delete", "--yes").err


def test_export_delete_and_a_new_code(wartable, home, tmp_path):
    (home / "classroom").mkdir(parents=True)
    for name in ("register", "tables"):
        shutil.copy(
            Path(__file__).with_name("golden") / f"{name}-1.json", home / "classroom" / f"{name}.json"
        )
    assert "5 results" in wartable("classroom", "export", tmp_path / "out.csv", "--semicolons").out
    assert ";Ada;" in (tmp_path / "out.csv").read_text("utf-8-sig")
    tables = (home / "classroom" / "tables.json").read_text()
    assert (
        wartable("classroom", "delete", "--yes").status
        == wartable("classroom", "new-code", "--yes").status
        == 0
    )
    assert not any(b"Cleo" in path.read_bytes() for path in (home / "classroom").iterdir())
    assert (home / "classroom" / "tables.json").read_text() != tables


def test_an_export_replaces_an_earlier_one_and_nothing_else(wartable, home, tmp_path):
    (home / "classroom").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("golden") / "register-1.json", home / "classroom" / "register.json")
    file = tmp_path / "out.csv"
    for options in ([], ["--semicolons"], []):
        assert wartable("classroom", "export", file, *options).status == 0
    exported = file.read_bytes()
    for other in (b"Name\nAda\n", exported.replace(b"Wars", b"Wars,My marks")):
        file.write_bytes(other)
        result = wartable("classroom", "export", file)
        assert (result.status, "--replace" in result.err, file.read_bytes()) == (1, True, other)
    wartable("classroom", "export", file, "--replace")
    assert file.read_bytes() == exported


def test_a_workbook_is_in_the_chosen_language_and_is_not_overwritten(wartable, home, tmp_path):
    (home / "classroom").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("golden") / "register-3.json", home / "classroom" / "register.json")
    file = tmp_path / "class.XLSX"
    assert "weeks, facts, answers" in wartable("classroom", "export", file).out
    assert "add --replace" in wartable("classroom", "export", file).err
    assert read_back(file.read_bytes())["Answers"][1][1:6] == ["Ada", "Integers", "2 + 4 = 6", "Keypad", "6"]
    assert wartable("--locale", "de", "classroom", "export", file, "--replace").status == 0
    assert "Antworten" in read_back(file.read_bytes())
