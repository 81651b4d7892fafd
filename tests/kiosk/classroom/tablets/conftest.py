import pytest

from tests.kiosk.classroom.tablets.trolley import Lesson, Tablet


@pytest.fixture
def lesson(running, home):
    return running(Lesson(home))


@pytest.fixture
def tablet(running, lesson):
    return lambda link=None: running(Tablet(link or lesson.link))
