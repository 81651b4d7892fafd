import pytest

from kiosk.journal import Journal


@pytest.fixture
def folder(home):
    return home / "journal"


@pytest.fixture
def journal():
    with Journal.open() as journal:
        yield journal
