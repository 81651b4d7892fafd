from contextlib import ExitStack

import pytest

from rigs.classroom.processes import MOSQUITTO, Mosquitto
from rigs.classroom.school import School
from tests.kiosk.screen.conftest import browser, visit  # noqa: F401


@pytest.fixture
def running():
    """Whatever is entered here is killed or closed when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def mosquitto(running, tmp_path):
    if not MOSQUITTO:
        pytest.skip("needs Mosquitto: sudo apt install mosquitto")
    return running(Mosquitto(tmp_path))


@pytest.fixture(params=["mosquitto", "embedded"])
def broker(request):
    return request.getfixturevalue("mosquitto") if request.param == "mosquitto" else None


@pytest.fixture
def school(running, tmp_path):
    return running(School(tmp_path))
