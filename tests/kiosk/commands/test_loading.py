import re
import subprocess
import sys

import pytest
import typer

from kiosk.cli import app

HEAVY = {"cv2", "fastapi", "numpy", "onnxruntime", "paho", "serial"}
LISTING = """
import sys
from kiosk.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


def paths(command, path=()):
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from paths(inner, (*path, name))


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("judge 7 vs 9", set()),
        ("rules", set()),
        ("simulate --games 1", set()),
        ("games", {"numpy"}),
        ("board", {"serial"}),
        ("classroom leave", {"paho", "numpy"}),
    ],
)
def test_a_command_loads_only_what_it_uses(command, needed):
    run = subprocess.run([sys.executable, "-c", LISTING, *command.split()], capture_output=True, text=True)
    assert (run.returncode, HEAVY & set(run.stderr.split())) == (0, needed)


@pytest.mark.parametrize("record", ["7D JC", "Sunday's game\n7D JC", "rey de copas, Pik-Ass"])
def test_the_judge_loads_no_catalogue_whatever_the_computer_speaks(record, monkeypatch):
    for name in ("LANG", "LANGUAGE", "LC_ALL"):
        monkeypatch.setenv(name, "es_ES.UTF-8")
    command = [sys.executable, "-c", LISTING, "judge", "-"]
    run = subprocess.run(command, input=record, capture_output=True, text=True)
    assert "takes two cards." in run.stdout
    assert {"babel", "languages.catalogue"} & set(run.stderr.split()) == set()


def test_no_help_shows_a_python_type(wartable):
    for path in paths(typer.main.get_command(app)):
        result = wartable(*path, "--help")
        assert (result.status, re.findall(r"<[a-z].*?>", result.out)) == (0, []), path


def test_a_mistyped_command_is_offered_the_right_one(wartable):
    result = wartable("juge")
    assert (result.status, "judge" in result.err) == (2, True)


def test_a_pipe_with_an_old_code_page_still_gets_every_sign(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as on Windows
    run = subprocess.run([sys.executable, "-m", "kiosk", "rules"], capture_output=True)
    assert (run.returncode, "−" in run.stdout.decode()) == (0, True)
