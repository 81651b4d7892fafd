"""Every language has every message, and nothing that players read is outside the catalogue."""

from collections import Counter
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from languages.catalogue import codes, read_file
from languages.text import Message
from tools.messages.files import WORDS_OF_WAR, faults, renewed
from tools.messages.finding import in_source, in_the_product

SOURCE = """
Text("{who} won.")
plural("{n} card", "{n} cards")
in_context("button", "War!")
"""
FRENCH = f"""
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"

msgctxt "{WORDS_OF_WAR.context}"
msgid "{WORDS_OF_WAR.english}"
msgstr "bataille*"

msgid "{{who}} won."
msgstr "{{who}} a gagné."

msgid "{{n}} card"
msgid_plural "{{n}} cards"
msgstr[0] "{{n}} carte"
msgstr[1] "{{n}} cartes"

msgctxt "button"
msgid "War!"
msgstr "Bataille !"

msgctxt "Top It: button"
msgid "War!"
msgstr "Égalité !"
"""


def read(text):
    return read_po(BytesIO(text.encode()), "fr")


def faults_of(file=FRENCH, source=SOURCE):
    return list(faults("fr", in_source("a.py", source), read(file)))


@pytest.mark.slow
def test_the_product_and_its_languages_agree():
    """`python -m tools.messages` brings the files up to date."""
    found = in_the_product()
    assert {"en", "es", "fr", "de"} <= set(codes())
    assert [one for one in found if not one.message] == []
    assert [(code, fault) for code in codes() for fault in faults(code, found, read_file(code))] == []
    # gettext knows a message by its context and its singular alone.
    keys = Counter((message.context, message.english) for message in {one.message for one in found})
    assert [key for key, times in keys.items() if times > 1] == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"{who} a gagné."', '""', "missing: {who} won."),
        ('msgid "{who}', '#, fuzzy\nmsgid "{who}', "missing: {who} won."),
        ('"{n} cartes"', '""', "missing: {n} card"),
        ("{who} a", "{qui} a", "its placeholders differ: {who} won."),
        ("{who} a", "Il a", "its placeholders differ: {who} won."),
        ("a gagné", "a {gagné", "its placeholders differ: {who} won."),
        ('"{n} carte"', '"une carte"', "its placeholders differ: {n} card"),  # it is also for none
        ("{who} a", "{who:acc} a", "no translation has the form acc: {who} won."),
        ("Égalité", "Batailles", "it still speaks of war: War! (Top It: button)"),
        ("a gagné", "gagne la bataille", "missing: {who} won. (Top It)"),
    ],
)
def test_a_fault_in_a_translation_is_found(old, new, fault):
    assert faults_of() == []
    assert faults_of(FRENCH.replace(old, new)) == [fault]


def test_a_change_of_english_leaves_its_translation_stale_until_the_file_is_renewed():
    source = SOURCE.replace("won", "has won")
    assert faults_of(source=source) == ["stale: {who} won.", "missing: {who} has won."]
    file = renewed("fr", in_source("a.py", source), read(FRENCH)).decode()
    assert faults_of(file, source) == ["missing: {who} has won."]


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a.py", 'raise InputError("That is not a card.")'),
        ("a.py", 'title = f"{who} wins"'),
        ("a.py", 'Text("{who} won.", who="Nobody")'),
        ("a.py", 'Text(f"{who} has won.")'),
        ("a.js", 'button("play", "Start")'),
        ("a.js", "h(`h1${look}`, `${name} wins`)"),
        ("a.js", 't("{who} won.", { who: name ?? "Nobody" })'),
        ("a.js", '`${over ? "The end" : ""}`'),
        ("a.html", "<p>Paused</p>"),
        ("a.html", '<aside aria-label="Messages"></aside>'),
    ],
)
def test_text_outside_the_catalogue_is_found(file, source):
    assert len([one for one in in_source(file, source) if not one.message]) == 1


def test_messages_are_found_inside_each_other():
    script = '`${t("A {b}", { b: plural("c", "d", { n, e: inContext("f", "g") }) })}`'
    messages = [one.message for one in in_source("a.js", script)]
    assert messages == [Message("A {b}"), Message("c", "d"), Message("g", context="f")]


def test_the_pseudo_language_has_one_order_in_every_process(pseudo):
    entries = [entry for entry in read_file(pseudo) if entry.id]
    english = [entry.id if isinstance(entry.id, str) else entry.id[0] for entry in entries]
    assert len(english) > 1000 and english == sorted(english)
