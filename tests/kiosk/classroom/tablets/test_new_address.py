"""A class's tablets when the laptop's address changes, and under a school's own name for it."""

import shutil
import ssl
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
import trustme

from benchmarks.classroom.processes import LOOPBACK, WARTABLE, Process, Teacher, view_when
from kiosk.classroom.tablets.holder import Holder, key_of
from tests.kiosk.classroom.tablets.trolley import Lesson, Tablet
from tests.kiosk.web.adapters import ELSEWHERE, FIRST, SECOND, is_listening, soon
from tests.privacy.test_overheard import argue_about_a_flip, be_the_camera, over_https

pytestmark = pytest.mark.slow


@pytest.fixture
def lesson(running, home, network):
    return running(Lesson(home, address=None))


def move(lesson, network, unclaimed):
    network[:] = [SECOND]
    wait_for(lesson, unclaimed)


def wait_for(lesson, unclaimed):
    def holds(view):
        return view["waysIn"]["unclaimed"] == unclaimed and view["waysIn"]["link"]

    view_when(lesson.classroom.url, holds)


def claim(tablet, number):
    return tablet.tap("tablet", code=tablet.code, table=number)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_tablet_gets_its_own_table_back_and_nobody_elses(lesson, tablet, network, restarts):
    one, two = tablet().join(), tablet().join()
    lesson.play(one, two)
    two.tap("flip", cards=["K", "4"]).raise_for_status()
    seats = two.view()["seats"]
    if restarts:
        lesson.close()
        network[:] = [SECOND]
        lesson.start()
    move(lesson, network, unclaimed=[1, 2])

    back, other = tablet(), tablet()
    assert SECOND in back.root and back.get("tablet").json()["unclaimed"] == [1, 2]
    assert "not this classroom's code" in other.tap("tablet", code="", table=2).text
    claim(back, 2).raise_for_status()
    view = back.view(lambda view: view["tableNumber"] and not view["paused"])
    assert (view["tableNumber"], view["seats"], view["game"]["counts"]) == (2, seats, [27, 25])
    assert "not waiting for a tablet" in claim(other, 2).text
    assert (len(lesson.classroom.room.lines), lesson.warnings) == (2, [])

    lesson.restart()  # after which the tablet is as silent as one that sleeps
    soon(lambda: lesson.classroom.ways_in.view()["tablets"] == [1, 2])
    assert claim(other, 2).is_error and back.get("tablet").json()["number"] == 2


def test_the_teacher_frees_a_table_that_the_wrong_tablet_has(lesson, tablet):
    wrong, right = tablet().join(), tablet()
    assert claim(right, 1).is_error
    lesson.post("table/free", table=1)
    assert wrong.get("games").status_code == 403
    claim(right, 1).raise_for_status()
    assert (right.get("games").status_code, wrong.get("games").status_code) == (200, 403)


def test_only_a_game_that_was_claimed_in_play_waits_for_the_teacher(lesson, tablet):
    def claimed(number):
        lesson.post("table/free", table=number)
        claim(back := tablet(), number).raise_for_status()
        return back

    tablet().join(), tablet().join()
    one, two = claimed(1), claimed(2)
    lesson.play(one, two)
    for table in (one, two):
        table.tap("flip", cards=["K", "4"]).raise_for_status()
    two = claimed(2)
    lesson.restart()
    lesson.until("doing", ["Playing"] * 2, (one, two))
    lesson.post("round/end")
    (held,) = lesson.until("excuse", [None, "to check"], (one, two))["toCheck"]
    assert held["changes"] == ["After flip 1, a tablet claimed the table."]
    lesson.post("results/decide", ticket=held["ticket"], decision="accept")
    lesson.until("winner", [1, 1], (one, two))


def test_whoever_claims_a_table_sees_only_its_own_pictures(lesson, tablet, network):
    argue_about_a_flip(over_https(tablet().join()), lesson)
    move(lesson, network, unclaimed=[1])
    claim(back := tablet(), 1).raise_for_status()
    assert list(lesson.folder.glob("*/journal/photos/*.jpg")) == []
    assert over_https(back).get("picture").status_code == 204
    be_the_camera(back)
    assert back.get("picture").status_code == 200


def test_a_table_that_a_release_made_keeps_its_tablet(lesson, tablet):
    joined = tablet().join()
    lesson.close()
    next(lesson.folder.glob("*/holder.json")).unlink()
    lesson.start()
    wait_for(lesson, unclaimed=[1])
    assert joined.get("tablet").json()["unclaimed"] == []


def test_version_1_of_a_holder_opens(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "golden" / "holder-1.json", tmp_path / "holder.json")
    assert Holder.of(tmp_path) == Holder(key=key_of("secret"), host="192.168.1.20")


def test_the_teacher_chooses_another_address_and_her_phone_gets_a_new_code(lesson, network):
    lesson.post("phones/let-in")
    network.append(SECOND)
    view_when(lesson.classroom.url, lambda view: len(view["waysIn"]["addresses"]) == 2)
    lesson.post("address", address=SECOND)
    assert SECOND in lesson.link
    network[:] = [SECOND]
    lesson.post("phones/let-in")
    assert SECOND in (link := lesson.classroom.phone_link)
    with httpx.Client(**LOOPBACK) as phone:
        assert phone.get(link).status_code == 303
        assert "on the computer" in phone.post(link.replace("join", "api/stop"), json={}).text


def test_on_another_network_nothing_listens_until_the_teacher_says_so(lesson, tablet, network):
    joined, at_school = tablet().join(), lesson.link
    network[:] = [ELSEWHERE]
    view = view_when(lesson.classroom.url, lambda view: view["trouble"] and not view["waysIn"]["link"])
    assert "choose the address under Tables" in view["trouble"]
    assert not is_listening(at_school.replace(FIRST, ELSEWHERE))
    network[:] = [FIRST]
    soon(lambda: lesson.link == at_school)
    assert joined.get("tablet").json()["number"] == 1
    network[:] = [ELSEWHERE]
    view_when(lesson.classroom.url, lambda view: view["waysIn"]["addresses"] == [ELSEWHERE])
    lesson.post("address", address=ELSEWHERE)
    claim(tablet(), 1).raise_for_status()


def test_the_next_lesson_opens_at_the_address_that_the_tablets_know(lesson, tablet, network):
    network.append(SECOND)
    view_when(lesson.classroom.url, lambda view: len(view["waysIn"]["addresses"]) == 2)
    lesson.post("address", address=SECOND)
    joined = tablet().join()
    lesson.restart()
    assert lesson.link.startswith(joined.root)


@pytest.mark.parametrize(
    ("fault", "said"), [(None, ""), ("old", "expired on 2020-01-01"), ("another key", "with its key")]
)
def test_a_certificate_left_in_the_home_is_used_and_a_bad_one_stops_no_lesson(running, home, fault, said):
    authority = trustme.CA()
    made = authority.issue_cert(
        "localhost", not_after=datetime(2020, 1, 1, tzinfo=UTC) if fault == "old" else None
    )
    key = authority.issue_cert("localhost") if fault == "another key" else made
    home.mkdir(exist_ok=True)
    made.cert_chain_pems[0].write_to_path(home / "school-certificate.pem")
    key.private_key_pem.write_to_path(home / "school-key.pem")
    lesson = running(Lesson(home))
    assert lesson.link.startswith("http://127.0.0.1:" if fault else "https://localhost:")
    notices = view_when(lesson.classroom.url, bool)["waysIn"]["notices"]
    assert [said in notice for notice in notices] == [True] * bool(fault)


def test_with_a_schools_certificate_every_link_is_https_at_its_name(running, tmp_path):
    authority, trust, pem = trustme.CA(), ssl.create_default_context(), tmp_path / "school.pem"
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.configure_trust(trust)
    options = "--tablets", "127.0.0.1:0", "--cert", pem
    teacher = running(Teacher(tmp_path / "teacher", None, *options))
    command = [*WARTABLE, "classroom", "tablets", *teacher.says("classroom join ").split(), *options]
    second = running(Process(command, tmp_path / "second")).says("scan this code or open ").split()[0]
    for number, link in enumerate([teacher.tablet_link, second], 1):
        assert link.startswith("https://localhost:")
        assert "tablet/main.js" in httpx.get(link, verify=trust, trust_env=False).text
        known = running(Tablet(link)).join().get("tablet").json()
        assert (known["number"], known["warns"], link.startswith(known["secure"])) == (number, False, True)
