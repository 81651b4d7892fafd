"""Shows the table's page full screen, in a browser of its own."""

import json
import shutil
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kiosk.errors import InputError
from kiosk.storage.home import save

_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--kiosk",
    "--hide-crash-restore-bubble",  # after a power cut
    "--no-first-run",
    "--noerrdialogs",
    "--password-store=basic",  # a keyring would ask for a password, with no keyboard to type it
    "--autoplay-policy=no-user-gesture-required",  # a game begun from the buttons has had no tap
    "--enable-speech-dispatcher",  # or it finds no voice for any language
)
# It is not incognito, which would forget the chosen language. So its offers are turned off one by one.
_PREFERENCES = {
    "translate": {"enabled": False},
    "credentials_enable_service": False,  # to save the PIN
    "autofill": {"profile_enabled": False},  # to keep and suggest the names that were typed
    "history": {"saving_disabled": True},
}
_RETRY = 2.0  # seconds


def keep_showing(port: int, profile: Path, wait: Callable[[float], None] = time.sleep) -> None:
    """Until somebody closes the browser. One that crashes is started again."""
    browser = next(filter(shutil.which, _CHROMIUMS), None)
    if browser is None:
        raise InputError(
            "Showing the page full screen needs Chromium. Run: sudo apt install chromium"
        )  # english
    with suppress(InputError):  # a full disk is no reason not to play
        save(profile / "Default" / "Preferences", json.dumps(_PREFERENCES).encode())  # english
    command = [browser, *_FLAGS, f"--user-data-dir={profile}", f"http://127.0.0.1:{port}/"]
    while not (_is_served(port) and subprocess.run(command).returncode == 0):
        wait(_RETRY)


def _is_served(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
