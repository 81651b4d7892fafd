"""Installing is only ever tried as a dry run, or into a folder."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from kiosk.appliance import system_files
from kiosk.appliance.browser import keep_showing
from kiosk.appliance.system_files import AUTOSTART, UDEV_RULE, UNIT


@pytest.fixture(autouse=True)
def linux():
    if sys.platform != "linux" or not all(map(shutil.which, ["systemctl", "systemd-analyze"])):
        pytest.skip("needs Linux and the package systemd")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root").mkdir()
    return tmp_path / "root"


def files_in(root):
    return {str(path.relative_to(root)) for path in root.rglob("*") if path.is_file() or path.is_symlink()}


def complaints_about(unit):
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    return result.stdout + result.stderr or result.returncode


def test_the_installed_unit_is_enabled_and_passes_systemds_own_check(wartable, root):
    result = wartable("install", "--root", root, "--source", "camera:HD Webcam 100%")
    assert result.status == 0, result.err
    enabled = "etc/systemd/system/multi-user.target.wants/wartable.service"
    assert files_in(root) == {str(UNIT), str(UDEV_RULE), str(AUTOSTART), enabled}
    assert not complaints_about(root / UNIT)
    unit = (root / UNIT).read_text()
    assert 'play --no-browser --port 8052 "--source=camera:HD Webcam 100%%"\nRestart=always' in unit
    assert '"1a86", ATTRS{idProduct}=="7523", ENV{ID_MM_DEVICE_IGNORE}="1"' in (root / UDEV_RULE).read_text()


def test_the_table_starts_in_the_language_that_it_was_installed_in(wartable, root, pseudo):
    assert wartable("--locale", pseudo, "install", "--root", root).status == 0
    assert f" --locale {pseudo} play " in (root / UNIT).read_text()
    assert wartable("install", "--root", root).status == 0
    assert "--locale" not in (root / UNIT).read_text()


def test_systemd_finds_a_program_in_an_awkward_folder_and_misses_one_that_is_not_there(tmp_path):
    (program := tmp_path / "Zoë 100% $HOME" / "wartable").parent.mkdir()
    (unit := tmp_path / "wartable.service").write_text(system_files.unit([str(program)], "root", ["video"]))
    assert complaints_about(unit)
    program.touch(0o755)
    assert not complaints_about(unit)


def test_installing_twice_is_harmless_and_uninstalling_leaves_nothing(wartable, root):
    assert [wartable("install", "--root", root).status for _ in range(2)] == [0, 0]
    assert "Would remove" in wartable("uninstall", "--root", root, "--dry-run").out
    assert files_in(root)
    assert wartable("uninstall", "--root", root).status == 0
    assert files_in(root) == set()
    assert "nothing to remove" in wartable("uninstall", "--root", root).out


def test_a_dry_run_shows_every_file_and_command_and_does_nothing(wartable, root):
    out = wartable("install", "--dry-run", "--root", root).out
    assert (
        f"Would write {root / UNIT}\n" in out and "    Restart=always" in out and "Would run systemctl" in out
    )
    assert files_in(root) == set()


def test_somebody_elses_file_is_neither_replaced_nor_removed(wartable, root):
    (root / UNIT).parent.mkdir(parents=True)
    (root / UNIT).write_text("mine")
    assert "was not written by wartable" in wartable("install", "--root", root).err
    wartable("uninstall", "--root", root)
    assert (files_in(root), (root / UNIT).read_text()) == ({str(UNIT)}, "mine")


@pytest.mark.parametrize(("option", "value"), [("--user", "nobody-at-all"), ("--source", "0\nUser=root")])
def test_bad_options_change_nothing(wartable, root, option, value):
    assert wartable("install", "--root", root, option, value).status == 2
    assert files_in(root) == set()


def test_the_browser_waits_for_the_table_and_is_restarted_after_a_crash(tmp_path, monkeypatch):
    log = tmp_path / "log"
    (tmp_path / "chromium").write_text(
        f'#!/bin/sh\ntest -e {log}; again=$?\necho "$@" >> {log}\nexit $again\n'
    )
    (tmp_path / "chromium").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.defpath}")
    started_before_wait = []
    with socket.socket() as table:
        table.bind(("127.0.0.1", 0))
        port = table.getsockname()[1]
        keep_showing(port, tmp_path, lambda _: (started_before_wait.append(log.exists()), table.listen()))
    first, second = log.read_text().splitlines()
    assert started_before_wait == [False, True]
    assert first == second and first.startswith("--kiosk") and first.endswith(f"http://127.0.0.1:{port}/")
