"""What goes wrong with a camera, a file or the network reaches a reader in their own language."""

import errno
import os
import threading

import httpx
import pytest

from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from calibration.mat import Paper, draw_sheet
from kiosk.appliance import no_terminal
from kiosk.errors import InputError
from kiosk.storage.answer_sheets import facts_sheet
from kiosk.storage.home import save
from kiosk.storage.saved_table import load_profile, profile_path
from kiosk.storage.spreadsheets import as_csv
from languages import Text, why
from languages.catalogue import catalogue
from referee.quizzing.learning import learning
from vision.cameras import SourceError, open_camera


@pytest.fixture
def abroad(kiosk, pseudo):
    kiosk.http.headers["Accept-Language"] = pseudo
    return kiosk.http


def test_set_up_names_its_camera_and_says_what_it_misses(abroad):
    survey = abroad.get("api/survey?seats=3").json()
    words = [survey["missing"], *survey["advice"], abroad.get("api/cameras").json()[0]["label"]]
    assert all(words) and english_in(" ".join(words)) == []


def test_zones_that_overlap_are_refused_in_words_that_outlast_validation(abroad):
    places = {"zones": [[0.2, 0.2, 0.6, 0.8], [0.4, 0.2, 0.8, 0.8]], "stacks": [[0, 0], [1, 1]]}
    assert in_pseudo("seats 1 and 2 overlap") in abroad.post("api/places", json=places).json()["error"]


def test_the_guard_refuses_in_the_browsers_language(abroad):
    refusal = abroad.get("", headers={"Host": "wartable.example"})
    assert (refusal.status_code, refusal.text) == (421, in_pseudo("Open the address that wartable printed."))


@pytest.mark.parametrize("sheet", ["mat.pdf?seats=2&paper=a4", "stand.pdf?paper=a4"])
def test_sheets_are_printed_in_it(abroad, sheet):
    """Sizes are compared, since a PDF holds the time."""
    english = abroad.get(f"api/{sheet}", headers={"Accept-Language": "en"})
    assert len(abroad.get(f"api/{sheet}").content) != len(english.content)


def test_a_long_title_leaves_the_mats_markers_alone():
    short, long = (draw_sheet(1, title, Paper.A4) for title in ("Fox", "Das Kaninchen " * 5))
    for side in ((0, 0, 250, short.height), (short.width - 250, 0, *short.size)):
        assert long.crop(side).tobytes() == short.crop(side).tobytes()


def test_a_full_disk_and_a_damaged_file_are_explained_with_no_english(tmp_path, monkeypatch, pseudo):
    def full(_):
        raise OSError(errno.ENOSPC, "whatever the system says")

    path = profile_path(tmp_path)
    path.write_text('{"version": 99}')
    monkeypatch.setattr(os, "fsync", full)
    for step in (lambda: save(path, b""), lambda: load_profile(tmp_path)):
        with pytest.raises(InputError) as refused:
            step()
        assert english_in(catalogue(pseudo).say(why(refused.value)).replace(str(path), "")) == []


def test_a_missing_camera_is_too(pseudo):
    with pytest.raises(SourceError) as refused:
        open_camera("camera:C9")
    assert catalogue(pseudo).say(why(refused.value)).startswith(in_pseudo("The camera ") + "C9")


def test_a_spreadsheet_has_its_headings_in_it(pseudo):
    assert english_in(as_csv(facts_sheet(learning([])), ",", catalogue(pseudo)).decode()) == []


def test_an_icons_error_follows_the_language_that_was_chosen(monkeypatch, pseudo):
    pages, chosen = [], {"Cookie": f"wartable-locale={pseudo}", "Accept-Language": "en"}

    def browse(url):
        browser = threading.Thread(
            target=lambda: pages.append(httpx.get(url, headers=chosen, trust_env=False).text)
        )
        browsers.append(browser)
        browser.start()
        return browser

    browsers = []
    monkeypatch.setattr(no_terminal, "open_page", browse)
    no_terminal.show(Text("Plug it in."))
    browsers[0].join()
    assert f"<h1>{in_pseudo('The table has stopped')}</h1><p>{in_pseudo('Plug it in.')}</p>" in pages[0]
