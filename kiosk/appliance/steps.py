"""Installing and uninstalling as lists of steps, so that a dry run prints exactly what would be done."""

import grp
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kiosk.appliance import system_files
from kiosk.appliance.system_files import AUTOSTART, MARK, SERVICE, UDEV_RULE, UNIT
from kiosk.errors import InputError
from kiosk.storage.home import save
from kiosk.terminal.language import chosen_code
from languages.catalogue import SOURCE

THIS_SYSTEM = Path("/")
_PORT = "8052"  # fixed, so that the browser can find the page
_DEVICE_GROUPS = ("dialout", "uucp", "video")


@dataclass(frozen=True, slots=True)
class Write:
    path: Path
    text: str

    def __str__(self) -> str:
        return f"write {self.path}"

    def do(self) -> None:
        save(self.path, self.text.encode())
        self.path.chmod(0o644)


@dataclass(frozen=True, slots=True)
class Remove:
    path: Path

    def __str__(self) -> str:
        return f"remove {self.path}"

    def do(self) -> None:
        self.path.unlink()


@dataclass(frozen=True, slots=True)
class Run:
    command: tuple[str, ...]

    def __str__(self) -> str:
        return f"run {shlex.join(self.command)}"

    def do(self) -> None:
        result = subprocess.run(self.command, capture_output=True, text=True)
        if result.returncode:
            raise InputError(f"Could not {self}: {result.stderr.strip()} Mend that, and run this again.")


Step = Write | Remove | Run


def installing(root: Path, program: Path, user: str, options: Sequence[str]) -> list[Step]:
    groups = [group.gr_name for group in grp.getgrall() if group.gr_name in _DEVICE_GROUPS]
    language = [] if chosen_code() == SOURCE else ["--locale", chosen_code()]  # for the board's digits
    play = [str(program), *language, "play", "--no-browser", "--port", _PORT, *options]
    texts = {
        UNIT: system_files.unit(play, user, groups),
        UDEV_RULE: system_files.udev_rule(),
        AUTOSTART: system_files.autostart([str(program), "fullscreen", "--port", _PORT]),
    }
    for path in texts:
        if (root / path).exists() and not _is_ours(root / path):
            raise InputError(f"{root / path} was not written by wartable. Move it away, and run this again.")
    writes = [Write(root / path, text) for path, text in texts.items()]
    if root != THIS_SYSTEM:
        return [*writes, _systemctl(f"--root={root}", "enable", SERVICE)]
    return [*writes, *_reloads(), _systemctl("enable", SERVICE), _systemctl("restart", SERVICE)]


def uninstalling(root: Path) -> list[Step]:
    removals = [Remove(root / path) for path in (UNIT, UDEV_RULE, AUTOSTART) if _is_ours(root / path)]
    how = "--now" if root == THIS_SYSTEM else f"--root={root}"
    disabling = [_systemctl(how, "disable", SERVICE)] if _is_ours(root / UNIT) else []
    return [*disabling, *removals, *(_reloads() if removals and root == THIS_SYSTEM else ())]


def _is_ours(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(MARK.encode())


def _systemctl(*arguments: str) -> Run:
    return Run(("systemctl", *arguments))


def _reloads() -> list[Run]:
    return [_systemctl("daemon-reload"), Run(("udevadm", "control", "--reload"))]
