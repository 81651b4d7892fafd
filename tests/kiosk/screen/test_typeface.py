"""The pages and the printed sheets have one typeface, which must have every letter that they may show."""

import unicodedata

import pytest
from PIL import ImageFont

from calibration.lettering import FONT, LEADING, fitted
from languages.catalogue import codes, read_file

NAMES = (
    "Łukasz Żaneta Ștefan Ioniță Þóra Guðrún İpek Çağrı Dvořák Ľubomír Győző Szűcs Ħanna Ġorġ Đorđe Jānis "
    "Ķēniņš Ugnė Søren Åsa Siân Glyndŵr João Iñaki Chloë Lætitia Əli Nguyễn Phương Ірина Ґанна Фёдор Ђорђе"
)
SIGNS = "ẞßŒœ«»„“”‚‘’¿¡–…\u00a0\u202f\u2011ВДКТ"


def lacking(text):
    font = ImageFont.truetype(FONT, 24, layout_engine=ImageFont.Layout.BASIC)

    def drawn(letter):
        return font.getbbox(letter), bytes(font.getmask(letter))

    return {letter for letter in set(text) - {"\n"} if drawn(letter) == drawn("\uffff")}


def test_it_has_european_names_however_their_accents_were_typed():
    assert lacking(NAMES + NAMES.upper() + unicodedata.normalize("NFD", NAMES) + SIGNS + "λ") == {"λ"}


@pytest.mark.parametrize("code", codes())
def test_it_has_every_letter_of_a_translation(code):
    """But a sign that the English has too, such as a suit, comes from the device's own fonts."""
    entries = [entry for entry in read_file(code) if entry.id]
    english = {letter for entry in entries for letter in "".join(entry.id)}
    translated = "".join("".join(entry.string) for entry in entries)
    assert lacking(translated) - english == set(), "Add them in tools/make_font.py."


def test_a_browser_draws_every_name_from_it(kiosk, visit):
    page = visit(kiosk.url).page
    page.wait_for_selector("h1")
    page.evaluate("names => { document.querySelector('h1').textContent = names }", NAMES + SIGNS)
    page.evaluate("document.fonts.ready.then(() => document.body.offsetWidth)")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    heading = tools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = tools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert {(font["familyName"].split()[0], font["isCustomFont"]) for font in fonts} == {("Nunito", True)}


@pytest.mark.parametrize("text", ["Lege die Blätter nebeneinander. " * 9, "Wellpappkarton" * 4])
def test_long_words_on_a_sheet_are_all_there_and_keep_to_their_room(text):
    lines, font = fitted(text, 24, 300, 100)
    assert " ".join(lines) == text
    assert max(map(font.getlength, lines)) <= 300
    assert 70 < max(font.size * LEADING * len(lines), font.getlength(lines[0]) / 3) <= 110
