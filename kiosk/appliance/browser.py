"""Shows the table's page full screen, in a browser of its own."""

import shutil
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from kiosk.errors import InputError

_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--kiosk",
    "--incognito",  # or after a power cut it would offer to restore its pages
    "--no-first-run",
    "--noerrdialogs",
    "--password-store=basic",  # a keyring would ask for a password, with no keyboard to type it
    "--autoplay-policy=no-user-gesture-required",  # a game begun from the buttons has had no tap
)
_RETRY = 2.0  # seconds


def keep_showing(port: int, profile: Path, wait: Callable[[float], None] = time.sleep) -> None:
    """Until somebody closes the browser. One that crashes is started again."""
    browser = next(filter(shutil.which, _CHROMIUMS), None)
    if browser is None:
        raise InputError("Showing the page full screen needs Chromium. Run: sudo apt install chromium")
    command = [browser, *_FLAGS, f"--user-data-dir={profile}", f"http://127.0.0.1:{port}/"]
    while not (_is_served(port) and subprocess.run(command).returncode == 0):
        wait(_RETRY)


def _is_served(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
