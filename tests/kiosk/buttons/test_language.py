"""The digits speak the language of `--locale`, as far as seven segments can."""

import pytest

from firmware_bridge import Button
from firmware_bridge.segments import spelled
from kiosk.terminal.language import use_locale
from languages.catalogue import catalogue, codes, read_file
from tests.kiosk.buttons.rig import Rig


@pytest.mark.parametrize(
    ("translation", "digits"), [("Allée", "ALLEE   "), ("Allez-y, jouez", "PLAY    "), ("Игра", "PLAY    ")]
)
def test_accents_are_dropped_and_what_cannot_be_drawn_is_english(home, pseudo, translation, digits):
    words = catalogue(pseudo).translations
    words["digits, 5 letters", "PLAY"] = [{"": translation}]
    words["digits, 3 letters", "OFF"] = [{"": "ausgeschaltet"}]
    use_locale(pseudo)
    try:
        rig = Rig(home)
        shown = rig.digits, rig.press(Button.MENU, Button.MENU)
        rig.switch_off()
    finally:
        use_locale(None)
        catalogue.cache_clear()
    assert shown == (digits, "AU5GE5CH")


@pytest.mark.parametrize("code", codes())
def test_every_translation_can_be_drawn_in_the_digits_that_it_has(code):
    for entry in read_file(code):
        if (entry.context or "").startswith("digits, "):
            glyphs = spelled(entry.string.format(seat=1))
            assert "_" not in glyphs and len(glyphs) <= int(entry.context.split()[1]), entry.string
