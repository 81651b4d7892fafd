from contextlib import ExitStack

import pytest

from tests.kiosk.family.homes import Home
from tests.kiosk.screen.conftest import no_real_devices  # noqa: F401


@pytest.fixture
def open_table(home):
    with ExitStack() as stack:

        def opened(**options):
            table = Home(home, arranged=False, **options)
            stack.callback(table.close)
            return table

        yield opened


@pytest.fixture
def table(open_table):
    return open_table()
