"""A language that somebody is still writing, in any editor."""

import shutil

import pytest

from languages import Text, catalogue, plural, skimming
from languages.catalogue import Catalogue
from referee.text.phrases import PHRASES
from tools.messages import __main__ as tool

POLISH = """msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 ? 1 : 2;\\n"

msgctxt "typed"
msgid "king"
msgstr "król"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] ""
"{n} "
"karty"
msgstr[2] "{n} kart"

msgid "Lay them."
msgstr "Do boju."

msgctxt "Top It"
msgid "Lay them."
msgstr ""
"""
CARDS = plural("{n} card", "{n} cards")


@pytest.fixture
def file(tmp_path, monkeypatch):
    shutil.copy(catalogue.FOLDER / "en.po", tmp_path)
    uncached = catalogue.read_file.__wrapped__
    for module in (catalogue, tool):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
        monkeypatch.setattr(module, "read_file", uncached)
    monkeypatch.setattr(skimming, "files", lambda _: tmp_path)
    monkeypatch.setattr(tool, "codes", lambda: ("pl",))
    monkeypatch.setattr(tool, "in_the_product", list)
    monkeypatch.setattr("sys.argv", ["messages"])
    return tmp_path / "pl.po"


def test_notepads_mark_and_line_ends_change_nothing(file, capsys):
    file.write_text(POLISH, encoding="utf-8-sig", newline="\r\n")
    assert [Catalogue("pl").say(CARDS.format(n=n)) for n in (1, 2, 5)] == ["1 karta", "2 karty", "5 kart"]
    assert list(skimming.translations_in("typed")) == [("king", "król")]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("old", "new", "encoding", "cause"),
    [
        ("", "", "cp1250", "pl.po is not in UTF-8"),
        ("", "", "utf-16", "pl.po is not in UTF-8"),
        ('"król"', '"król', "utf-8", "pl.po, line 7"),
        ('"król"', '"k"ró"l"', "utf-8", "pl.po, line 7"),
        ('msgstr "król"', 'msgtsr "król"', "utf-8", "pl.po, line 7"),
        ("nplurals=3", "nplurals=2", "utf-8", "pl.po, line 9: msg has more translations than"),
        ("n == 1", "n = 1", "utf-8", "usual Plural-Forms is: nplurals=3"),
        ("1 : 2", "1 : 3", "utf-8", "more forms than nplurals"),
    ],
)
def test_a_broken_file_is_named_and_left_alone_and_stops_nothing(file, capsys, old, new, encoding, cause):
    file.write_bytes(saved := POLISH.replace(old, new).encode(encoding))
    assert Catalogue("pl").say(CARDS.format(n=2)) == "2 cards"
    assert len(list(skimming.translations_in("typed"))) <= 1
    out, err = capsys.readouterr()
    assert not out and cause in err
    with pytest.raises(SystemExit):
        tool.main()
    assert cause in capsys.readouterr().out and file.read_bytes() == saved


def test_top_it_has_no_word_of_war_while_its_entries_are_empty(file):
    file.write_text(POLISH, encoding="utf-8")
    english, polish = Catalogue("en", top_it=True), Catalogue("pl", top_it=True)
    of_war = [phrase for phrase in PHRASES.values() if english.say(phrase) != phrase]
    assert of_war and list(map(polish.say, of_war)) == list(map(english.say, of_war))
    assert polish.say(Text("Lay them.")) == "Lay them."
