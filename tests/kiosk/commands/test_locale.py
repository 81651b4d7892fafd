import pytest

from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.terminal.language import chosen_code, use_locale
from languages import why
from languages.catalogue import catalogue
from referee.formats.settings import preset, with_settings
from referee.rules import RulesError

A_WAR = ("judge", "7D", "7H", "then", "KS", "2C")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_locale(None)


def test_a_locale_changes_the_text_and_no_other_key(wartable, pseudo):
    translated, english = (
        wartable("--locale", pseudo, *A_WAR, "--json").lines,
        wartable(*A_WAR, "--json").lines,
    )
    assert [one | {"text": ""} for one in translated] == [one | {"text": ""} for one in english]
    assert [english_in(one["text"]) for one in translated] == [[], [], []]
    assert english[1]["text"] == "King beats two. Seat 1 takes six cards."


@pytest.mark.parametrize(
    ("command", "codes"),
    [(A_WAR, {"face", "down", "order", "high"}), (("rules", "--set", "deck=40"), {"bicycle", "deck"})],
)
def test_a_person_reads_no_english_but_the_settings(wartable, pseudo, command, codes):
    assert set(english_in(wartable("--locale", pseudo, *command).out)) == codes


@pytest.mark.parametrize(
    ("tag", "code"), [("es_MX", "es"), ("fr-CA", "fr"), ("DE", "de"), ("de_DE.UTF-8", "de")]
)
def test_a_locale_may_be_written_as_a_system_writes_it(wartable, tag, code):
    assert (wartable("--locale", tag, "judge", "7", "9").status, chosen_code()) == (0, code)


def test_an_unknown_locale_is_offered_the_known_ones(wartable):
    result = wartable("--locale", "tlh", "judge", "7", "9")
    assert (result.status, "de (Deutsch), en (English), es (Español)" in result.err) == (2, True)


def test_errors_stay_english(wartable, pseudo):
    assert (
        "Cannot play deck=41: deck is 52, 40" in wartable("--locale", pseudo, "rules", "--set", "deck=41").err
    )


def test_a_refusal_of_the_rules_can_be_said_to_a_page(pseudo):
    with pytest.raises(RulesError) as refused:
        with_settings(preset("bicycle"), ["stake=4"])
    assert english_in(catalogue(pseudo).say(why(refused.value))) == ["stake", "casino"]
    assert in_pseudo("Cannot play") in catalogue(pseudo).say(why(refused.value))


@pytest.mark.parametrize(
    "words",
    ["dos reyes y luego as contra siete", "deux rois puis as contre sept", "zwei Könige, dann Ass gegen 7"],
)
def test_an_argument_may_be_typed_in_any_language(wartable, words):
    for arguments in (words.split(), [words]):
        events = wartable("judge", *arguments, "--json").lines
        assert [one.get("cards") for one in events] == [["K", "K"], ["A", "7"], None]
