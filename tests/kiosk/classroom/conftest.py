from contextlib import ExitStack

import httpx
import pytest

from benchmarks.classroom.processes import LOOPBACK, MOSQUITTO, Mosquitto
from benchmarks.classroom.school import School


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


@pytest.fixture
def school(running, tmp_path):
    return running(School(tmp_path))


@pytest.fixture
def desk_api(school, running):
    return running(httpx.Client(base_url=f"{school.serve()}api/", **LOOPBACK))


@pytest.fixture
def post(school, desk_api):
    """What the teacher's page would send. The tables have acted on it when this returns."""

    def posted(path, **body):
        reply = desk_api.post(path, json=body).json()
        school.wait(0)
        return reply

    return posted
