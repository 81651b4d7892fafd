import pytest

from benchmarks.remedies import MUDDLES, follow_remedies
from referee.text.phrases import PHRASES


def followed(seeds):
    return list(filter(None, map(follow_remedies, range(seeds))))


def test_children_who_do_just_what_they_are_told_hold_what_the_table_counts():
    remedies = followed(400)
    assert {kind for kind, _ in remedies} == set(MUDDLES)
    assert [fault for _, fault in remedies if fault] == []


@pytest.mark.parametrize(
    ("key", "wrong"),
    [("step.hand", "{taker} hands the {number} cards of that trick to {giver}."), ("step.level", "{which}")],
)
def test_a_wrong_sentence_would_be_noticed(monkeypatch, key, wrong):
    monkeypatch.setitem(PHRASES, key, wrong)
    assert any(fault for _, fault in followed(100))
