"""The manual is held to the product: its examples run, its links lead somewhere, and its lists are whole."""

import doctest
import re

import cv2
import pytest

from kiosk.classroom.teacher import api as teachers_api
from kiosk.screen.serving import ROUTERS, page_app
from tests.drawn import flips_film, table_with
from tests.namespace import ROOT
from tests.test_imports import PACKAGES
from tools.messages.finding import in_the_product

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["python.md", "extending.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("table.jpg", table_with(("7D", 340, 270), ("JC", 620, 270)))
    flips_film(tmp_path / "game.avi", "7D JC")
    result = doctest.testfile(
        str(ROOT / "docs" / "reference" / page), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_file_that_a_page_or_a_module_names_exists():
    code = [path for folder in (*PACKAGES, "tools", "benchmarks") for path in (ROOT / folder).rglob("*.py")]
    folders = "|".join([*PACKAGES, "docs", "tests", "tools", "training", "benchmarks"])
    for path in (*PAGES, *code):
        for named in re.findall(rf"(?<![\w/.])(?:{folders})/[\w/-]+\.(?:py|md)\b", text_of(path)):
            assert (ROOT / named).exists(), f"{path} names {named}"


@pytest.mark.parametrize("page", ["maths.md", "maths-lessons.md"])
def test_whatever_a_guide_says_to_press_is_on_a_page(page):
    labels = {re.sub(r":? *\{\w+\}$", "", one.text) for one in in_the_product() if one.message}
    named = re.findall(r"\*\*(.+?)\*\*", text_of(f"docs/guides/{page}"), re.DOTALL)
    assert {" ".join(name.split()) for name in named} - labels == set()


def test_the_architecture_has_a_row_for_every_folder_of_modules():
    folders = {path.parent for package in PACKAGES for path in (ROOT / package).rglob("*.py")}
    rows = re.findall(r"^\| `([\w/]+)/` \|", text_of("docs/architecture.md"), re.MULTILINE)
    assert {ROOT / row for row in rows} == folders


def test_every_route_is_in_the_reference():
    apps = page_app(ROUTERS), page_app([teachers_api.router])
    paths = [path for app in apps for path in app.openapi()["paths"].items()]
    routes = {f"{method.upper()} {path}" for path, methods in paths for method in methods}
    assert set(re.findall(r"`((?:GET|POST) /api/[^`?]+)", text_of("docs/reference/http.md"))) == routes
