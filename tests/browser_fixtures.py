"""Fixtures for any test that needs Chromium. A module that needs other flags overrides `browser`."""

from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.rigs.chromium import BARE_CHROMIUM, CHROMIUM, QUIET
from tests.kiosk.screen.visitor import Visitor
from tests.languages import interpreter


@pytest.fixture(scope="session")
def chromium():
    """Launches it, with these flags."""
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH: sudo apt install chromium")
    with interpreter.listening(), sync_playwright() as playwright:
        yield lambda *flags, path=CHROMIUM: closing(
            playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
        )


@pytest.fixture(scope="session")
def browser(chromium):
    with chromium(path=BARE_CHROMIUM) as launched:
        yield launched


@pytest.fixture
def whole_browser(chromium):
    """One that warns of a certificate, as a phone's does."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a page. Afterwards, no page may have thrown an error or asked another host for anything."""
    visitors = []

    def opened(url, browser=browser, **device):
        visitors.append(Visitor(browser, url, **device))
        return visitors[-1]

    yield opened
    for visitor in visitors:
        visitor.page.context.close()
    mishaps = [mishap for visitor in visitors for mishap in visitor.mishaps]
    assert not mishaps, "\n".join(mishaps)
