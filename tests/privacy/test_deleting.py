"""Whatever says that it deletes every game or every photo reaches the tablets' too."""

import pytest

from tests.kiosk.classroom.tablets.trolley import files_with
from tests.kiosk.screen.conftest import Kiosk
from tests.privacy.stored import TABLETS, pictures, play


@pytest.fixture(params=["command", "page"])
def delete(request, wartable, home):
    """Gives the refusal, if there is one."""

    def by_command(what):
        return wartable("games", "delete", {"photos": "--photos", "everything": "--all"}[what], "--yes").err

    def on_the_page(what):
        kiosk = Kiosk(home, arranged=False)
        kiosk.post("leave")
        reply = kiosk.post("delete", what=what).json()
        kiosk.close()
        return reply["error"] if reply else ""

    return by_command if request.param == "command" else on_the_page


def test_every_photo_and_then_every_game(delete, home):
    for table in (".", *TABLETS):
        play(home / table)
    assert (delete("photos"), pictures(home), len(files_with("Zebedee", home)) >= 3) == ("", [], True)
    assert (delete("everything"), files_with("Zebedee", home)) == ("", [])


@pytest.mark.slow
def test_beside_a_running_classroom_it_says_what_is_left(delete, home, lesson, tablet):
    play(home, names=("Yolanda", "Ben"))
    lesson.play(tablet().join(), names=("Zebedee", "Ben"))
    refusal = delete("everything")
    assert "tablets are left" in refusal and "The classroom is running" in refusal
    assert files_with("Yolanda", home) == []
    lesson.close()
    assert (delete("everything"), files_with("Zebedee", lesson.folder)) == ("", [])


def test_the_command_names_the_stations_that_it_leaves_alone(wartable, home):
    play(home / "stations" / "left")
    assert "wartable --station left games delete --all" in wartable("games", "delete", "--all", "--yes").out
    assert files_with("Zebedee", home)
