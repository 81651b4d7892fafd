"""The pages' modules import in one direction, so that none can run before what it needs."""

import posixpath
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

KIOSK = Path(__file__).parents[2] / "kiosk"
SCREEN, TEACHER = KIOSK / "screen/page", KIOSK / "classroom/teacher/page"
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.{0,2}/[^"']+)["']""")


def imports(*folders):
    """What each module imports. The folders are served as one, and a later one's file hides an earlier's."""
    files = {path.relative_to(folder).as_posix(): path for folder in folders for path in folder.rglob("*.js")}
    return {
        name: {
            posixpath.normpath(posixpath.join(posixpath.dirname(name), target)).lstrip("/")
            for target in IMPORT.findall(path.read_text(encoding="utf-8"))
        }
        for name, path in files.items()
    }


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


@pytest.mark.parametrize("folders", [[SCREEN], [SCREEN, TEACHER]], ids=["screen", "teacher"])
def test_no_modules_import_each_other_in_a_circle(folders):
    graph = imports(*folders)
    imported = set().union(*graph.values())
    # All are imported but the entry points, and all are files but the catalogue, so
    # no import was missed or misread.
    assert {posixpath.basename(name) for name in imported ^ graph.keys()} == {
        "main.js",
        "rooms.js",
        "take-home.js",
        "catalogue.js",
    }
    assert circle(graph) is None


@pytest.mark.parametrize(
    "line",
    [
        'import { post } from "../api.js";',
        'import {\n  get,\n  post,\n} from "../api.js";',
        'import "../api.js";',
        'export * from "../api.js";',
        'await import("../api.js");',
    ],
)
def test_a_circle_is_found_however_the_import_is_written(tmp_path, line):
    (tmp_path / "parts").mkdir()
    (tmp_path / "api.js").write_text('import { complain } from "./parts/messages.js";')
    (tmp_path / "parts/messages.js").write_text(line)
    assert "api.js imports parts/messages.js" in circle(imports(tmp_path))
