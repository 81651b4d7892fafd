from dataclasses import replace
from pathlib import Path

import pytest

from kiosk.errors import InputError
from kiosk.storage.house_rules import load_rules, named_rules, save_rules
from referee.formats.record import read_record
from referee.rules import PRESETS, Rules

GOLDEN = Path(__file__).parents[2] / "golden" / "house-rules-v1.toml"
OURS = Rules(face_down=3, won_cards="pile", minutes=7.5)
SAVE = ("rules", "three-down", "--set", "won_cards=pile", "--set", "minutes=7.5", "--save")


def test_the_presets_are_listed_with_the_default_agreement(wartable):
    out = wartable("rules").out
    assert all(name in out for name in PRESETS)
    assert "deal 26 to each" in out
    assert "Do suits break a tie?" in out


def test_the_agreement_follows_the_settings(wartable):
    (described,) = wartable("rules", "--set", "players=3", "--json").lines
    assert described["agreement"][0].endswith(
        "deal 17 to each of three players, face down. Set one card aside, unseen."
    )


def test_version_1_is_read_and_written_as_it_always_was(wartable, home):
    assert load_rules(GOLDEN) == OURS
    assert wartable(*SAVE, "Gran's Rules").status == 0
    assert (home / "rules" / "grans-rules.toml").read_text() == GOLDEN.read_text()


def test_saved_rules_are_listed_and_used_by_name_or_path(wartable, tmp_path):
    wartable(*SAVE, "Семья")
    (tmp_path / "game.txt").write_text("rules: семья\nK K", encoding="utf-8")
    assert wartable("rules", "--json").lines[len(PRESETS)]["name"] == "семья"
    for arguments in (["K K", "--rules", "СЕМЬЯ"], ["K K", "--rules", GOLDEN], [tmp_path / "game.txt"]):
        assert wartable("judge", *arguments, "--json").lines[0]["at_stake"] == 10


def test_saved_rules_are_replaced_only_on_request(wartable, home):
    wartable(*SAVE, "ours")
    assert "--replace" in wartable("rules", "peace", "--save", "ours").err
    assert load_rules(home / "rules" / "ours.toml") == OURS
    wartable("rules", "peace", "--save", "ours", "--replace")
    assert load_rules(home / "rules" / "ours.toml") == PRESETS["peace"]


@pytest.mark.parametrize("name", ["../up", "Bicycle", "", "a.toml", "x" * 41])
def test_an_unusable_name_saves_nothing(wartable, home, name):
    assert (wartable(*SAVE, name).status, home.exists()) == (2, False)


def test_a_file_typed_by_hand(tmp_path):
    (tmp_path / "ours.toml").write_text(
        "Preset = “three-down”\r\nwon-cards = pile # ours\r\nminutes = '7,5'", "utf-16"
    )
    assert load_rules(tmp_path / "ours.toml") == OURS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("face_down: 3", "not TOML.*line 1"),
        ("version = 5", "reads 4"),
        ("jokers = [2]", "shuffled or buried"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(InputError, match=f"ours.toml.*{cause}") as caught:
        load_rules(tmp_path / "ours.toml")
    assert caught.value.status == 1


def test_a_damaged_file_does_not_hide_the_other_rules(wartable, home):
    wartable(*SAVE, "ours")
    (home / "rules" / "ours.toml").write_text("[[[")
    result = wartable("rules", "--json")
    assert result.status == 0
    assert "not TOML" in result.lines[len(PRESETS)]["summary"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("jokers = yes", "jokers-high"),
        ("jokers = true", "jokers-high"),
        ("preset = Three Down # ours", "three-down"),
        ("Rules = Tod und Leben", "tod-und-leben"),
        ("Face down = 3\nJokers = On\nwon cards = pile", "discard-pile"),
    ],
)
def test_settings_may_be_written_as_they_are_said(tmp_path, text, name):
    (tmp_path / "ours.toml").write_text(text)
    assert load_rules(tmp_path / "ours.toml") == PRESETS[name]


def test_maths_rules_are_version_2(home):
    golden, beginners = (
        GOLDEN.with_name("house-rules-v2.toml"),
        replace(PRESETS["addition"], highest=5, answers="choices"),
    )
    assert load_rules(golden) == beginners
    assert save_rules("beginners", beginners).read_text() == golden.read_text()


def test_rules_saved_under_the_name_of_a_later_preset_still_open(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "addition.toml").write_text(GOLDEN.read_text())
    assert named_rules("Addition") == OURS
    assert read_record("version: 2\nrules: addition", named_rules).rules == PRESETS["addition"]
