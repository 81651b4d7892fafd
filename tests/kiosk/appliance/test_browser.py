"""The full-screen browser, as far as its flags and its profile decide."""

import json
import socket
from types import SimpleNamespace

from kiosk.appliance import browser


def test_it_keeps_its_cookies_and_offers_neither_to_translate_nor_to_save_the_pin(tmp_path, monkeypatch):
    (own := tmp_path / "Default").mkdir()
    (own / "Cookies").write_text("the chosen language")
    (own / "Preferences").write_text('{"translate": {"enabled": true}}')
    started = []

    def start(command):
        started.append((command, json.loads((own / "Preferences").read_text())))
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(browser.shutil, "which", str)
    monkeypatch.setattr(browser.subprocess, "run", start)
    with socket.create_server(("127.0.0.1", 0)) as table:
        browser.keep_showing(table.getsockname()[1], tmp_path)
    [(command, preferences)] = started
    assert "--incognito" not in command and f"--user-data-dir={tmp_path}" in command
    assert (own / "Cookies").read_text() == "the chosen language"
    assert (preferences["translate"]["enabled"], preferences["credentials_enable_service"]) == (False, False)
