import json
import pickle
import shutil
from copy import deepcopy

import pytest

from languages import Text, catalogue, joined, listed, plural, verbatim, why
from languages.sending import packed, unpacked

POLISH = """
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\\n"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"

msgid "the queen"
msgstr "dama | acc: damę"

msgid "{who} takes {what}."
msgstr "{what:acc} bierze {who}."

#, fuzzy
msgid "Unsure"
msgstr "Niepewne"

msgid "War!"
msgstr "Wojna!"

msgctxt "Top It"
msgid "War!"
msgstr "Remis!"
"""
CARDS = plural("{n} card", "{n} cards")
TAKES = Text("{who} takes {what}.", who=verbatim("ola"), what=listed([Text("the queen"), "{who}"]))


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """One file and no code."""
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    shutil.copy(catalogue.FOLDER / "en.po", tmp_path)
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogue, "read_file", catalogue.read_file.__wrapped__)
    return catalogue.Catalogue("pl")


def test_a_text_is_english_to_a_program():
    assert json.dumps([TAKES, CARDS.format(n=1)]) == '["Ola takes the queen and {who}.", "1 card"]'


def test_a_translation_orders_its_parts_and_asks_for_their_case(polish):
    assert polish.say(TAKES) == "Damę i {who} bierze ola."


def test_a_language_has_its_own_plurals_and_decimals(polish):
    said = [polish.say(CARDS.format(n=n)) for n in (1, 2, 5, 12, 22, 2.5)]
    assert said == ["1 karta", "2 karty", "5 kart", "12 kart", "22 karty", "2,5 kart"]


def test_names_and_what_is_not_translated_stay_as_they_are(polish):
    assert polish.say(joined([verbatim("War!"), Text("Unsure"), Text("New"), ""])) == "War! Unsure New"


def test_a_translation_from_before_its_message_had_a_plural_is_still_said(polish):
    assert polish.say(plural("War!", "{n} wars!", n=5)) == "Wojna!"


def test_a_spare_copy_of_a_file_is_no_language(polish, tmp_path):
    (tmp_path / "pl - Copy.po").write_text(POLISH, encoding="utf-8")
    assert catalogue.codes.__wrapped__() == ("en", "pl")


def test_a_path_that_opens_a_sentence_keeps_its_case():
    assert Text("{path} is empty.", path="game.txt") == "game.txt is empty."


def test_top_it_has_its_own_wording(polish):
    assert polish.say(Text("War!")) == "Wojna!"
    assert catalogue.Catalogue("pl", top_it=True).say(Text("War!")) == "Remis!"


@pytest.mark.parametrize(
    "carried",
    [
        deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
        lambda text: why(OSError(why(ValueError(text)))),
        lambda text: unpacked(json.loads(json.dumps(packed(text)))),
    ],
)
def test_a_text_can_be_translated_after_a_journey(polish, carried):
    assert polish.say(carried(TAKES)) == polish.say(TAKES)


def nested(template, depth):
    return {"message": [template, "", ""], "parts": {"a": nested(template, depth - 1)}} if depth else "ab"


@pytest.mark.parametrize(
    "sent", [None, {"message": "a"}, "a" * 1001, nested("{a}", 50), nested("{a}" * 300, 8)]
)
def test_what_is_no_text_or_too_long_is_refused(sent):
    with pytest.raises(ValueError, match="text"):
        unpacked(sent)


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["fr-CA", "en"], "fr"),
        (["ja", " DE", "en"], "de"),
        (["es_MX.UTF-8"], "es"),
        (["", "*", "../fr"], None),
    ],
)
def test_the_first_language_that_is_spoken_here_is_chosen(tags, code):
    assert catalogue.best_of(tags) == code
