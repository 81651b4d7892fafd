"""A first answer stands, as it was typed, and no child gets out of answering."""

import json
import re
from dataclasses import asdict

import pytest

from kiosk.station import UseTaps
from referee.formats.typed_cards import read_cards
from referee.games.moves import Flip
from referee.rules import PRESETS

NAMES = ("Ada", "Ben", "Cleo")
ROWS = [(2.3, 2.5), (3.4, 2.5), (5.4, 2.5), (6.5, 2.5)]


class Children:
    def __init__(self, kiosk, preset="addition", *, by_taps=True, **changes):
        self.kiosk = kiosk
        if by_taps:
            kiosk.station.do(UseTaps())
        kiosk.start(*NAMES, **asdict(PRESETS[preset]) | changes)

    def post(self, path, **body):
        self.kiosk.post(path, **body).raise_for_status()

    def flip(self, cards, *values):
        self.post("flip", cards=cards.split())
        self.answer(*values)

    def answer(self, *values):
        """In seat order, with `...` for a child who gives none."""
        for seat, value in enumerate(values, 1):
            if value is not ...:
                self.post("try", seat=seat, value=value)

    def mend(self, path="undo", **body):
        self.post(path, flip=self.kiosk.http.get("api/remedies").json()["flip"], **body)
        self.post("do/done")

    @property
    def game(self):
        return self.kiosk.view()["game"]

    @property
    def desks(self):
        return [seat["state"] for seat in self.game["quiz"]["seats"]]

    @property
    def heard(self):
        return " ".join(line["text"] for line in self.kiosk.view()["lines"])

    def past(self, part=""):
        return self.kiosk.http.get(f"api/games/{self.game['number']}{part}")

    @property
    def report(self):
        """Each child's facts, with what was said instead."""
        return {
            child["name"]: {fact["fact"]: fact["said"] or fact["tally"]["right"] for fact in child["facts"]}
            for child in self.past().json()["learning"]["learners"]
        }


ADA_RIGHT = {"Ada": {"3 + 4 = 7": 1}}
BEN_WRONG = {"Ben": {"5 + 6 = 11": ["13"]}}


def test_an_undo_does_not_turn_a_wrong_answer_into_a_right_one(open_kiosk):
    children = Children(open_kiosk(), wrong_answer="trick")
    children.flip("3+4 5+6", 7, 13)
    children.mend()
    assert children.report == ADA_RIGHT | BEN_WRONG
    children.kiosk.close()
    children.kiosk = open_kiosk()
    children.kiosk.station.do(UseTaps())
    children.post("do/start")
    if asked := children.game["question"]:  # whether they flipped while it was off
        children.post("answer", time=asked["time"], key="replay")
    children.flip("4+3 6+5")
    assert (children.game["quiz"], children.game["counts"]) == (None, [22, 18])
    assert children.game["flip"]["working"]["sums"][1]["mark"]["text"] == "Not quite: you said 13"
    children.mend()
    children.flip("3+4 5+6")
    assert children.report == ADA_RIGHT | BEN_WRONG
    assert "said 13" in children.past("/report").text


@pytest.mark.parametrize(
    ("cards", "value", "bens"),
    [
        ("5+8", 13, {"5 + 8 = 13": 1}),
        ("5+9", 14, {"5 + 9 = 14": 1}),
        ("9+4", 13, {"4 + 9 = 13": 1}),
        ("2+2", 4, {"5 + 6 = 11": ["13"], "2 + 2 = 4": 1}),
    ],
    ids=["misread", "misread and wrong", "both misread", "other cards"],
)
def test_only_a_misreading_takes_a_wrong_answer_away(kiosk, cards, value, bens):
    children = Children(kiosk)
    children.flip("3+4 5+6", 7, 13)
    children.mend()
    children.flip(f"3+4 {cards}")
    assert children.desks == ["answered", "asked"]
    children.answer(..., value)
    assert children.report == ADA_RIGHT | {"Ben": bens}


@pytest.mark.parametrize(("said", "bens"), [(13, BEN_WRONG), (5, {})])
def test_another_winner_takes_a_wrong_answer_away_only_if_that_answer_explains_it(kiosk, said, bens):
    children = Children(kiosk)
    children.flip("3+4 5+6", 7, said)
    children.mend("correct", winners=[1])
    assert children.report == ADA_RIGHT | bens


def test_a_child_who_skips_and_sees_the_working_is_not_asked_it_after_an_undo(kiosk):
    children = Children(kiosk)
    children.flip("3+4 5+6", 7)
    children.post("reveal")
    children.mend()
    children.flip("3+4 5+6")
    assert (children.game["quiz"], children.report) == (None, ADA_RIGHT)


@pytest.mark.parametrize(("path", "body"), [("reveal", {"disputed": True}), ("do/argue", {})])
def test_an_argument_neither_skips_the_question_nor_erases_an_answer(kiosk, path, body):
    children = Children(kiosk, wrong_answer="trick")
    children.flip("3+4 5+6", 7)
    children.post(path, **body)
    assert "waiting for its answers" in kiosk.post("consider", change="count").json()["error"]
    children.post("complain", complaint="won")
    found = kiosk.http.get("api/finding").json()
    assert (found["flips"][0]["cards"], found["flips"][0]["winner"]) == (["3+4", "5+6"], None)
    assert not re.search(r"\b11\b|takes", children.heard + json.dumps([one["text"] for one in found["said"]]))
    children.post("do/start")
    assert children.desks == ["answered", "asked"]
    children.answer(..., 13)
    assert (children.game["counts"], children.report) == ([22, 18], ADA_RIGHT | BEN_WRONG)


def test_a_disputed_flip_is_taken_back_with_its_sums_untold_and_the_partners_answer_kept(kiosk):
    children = Children(kiosk)
    children.flip("3+4 5+6", 8)
    children.post("reveal", disputed=True)
    children.post("consider", change="undo")
    assert kiosk.view()["change"]["title"] == "Take back flip 1?"
    children.mend()
    assert children.heard == "Flip 1 is taken back."
    children.flip("3+4 5+8", ..., 13)
    assert children.report == {"Ada": {"3 + 4 = 7": ["8"]}, "Ben": {"5 + 8 = 13": 1}}


def test_a_card_that_is_misread_every_time_is_got_past_by_naming_any_winner(kiosk):
    children = Children(kiosk)
    children.flip("3+4 5+6", 7)
    children.post("reveal", disputed=True)
    offered = kiosk.http.get("api/remedies").json()["corrections"]
    assert [one["text"] for one in offered] == ["Ada won it", "Ben won it", "It was a tie"]
    children.mend("correct", winners=[2])
    assert (children.game["counts"], children.report) == ([18, 22], ADA_RIGHT)


def test_a_child_whose_card_is_unread_is_told_so_and_gets_the_trick_that_the_other_gives_up(
    kiosk, wartable, tmp_path
):
    children = Children(kiosk, by_taps=False, wrong_answer="trick")
    kiosk.station.do(Flip(read_cards("9H+9S AD -"), (1,)))
    assert children.desks == ["asked", "unread"]
    assert "I can't read Ben's cards, so Ben has no question this time." in children.heard
    children.answer(17)
    assert children.game["counts"] == [18, 22]
    assert "A missed answer gives up the trick, so Ben takes four cards." in children.heard
    (tmp_path / "game.txt").write_text(children.past("/record").text)
    assert wartable("judge", tmp_path / "game.txt", "--json").lines[0]["counts"] == [18, 22]


def test_a_child_whose_card_is_unread_is_told_so_even_if_nobody_else_is_asked(kiosk):
    children = Children(kiosk, by_taps=False, opponent="owl")
    kiosk.station.do(Flip(read_cards("9H - - -"), (1,)))
    assert children.game["flips"] == 1 and "I can't read Ada's cards" in children.heard


def test_the_others_are_asked_who_won_if_an_unread_card_hides_who_gets_a_trick_that_is_given_up(kiosk):
    children = Children(kiosk, by_taps=False, wrong_answer="trick", players=3)
    kiosk.station.do(Flip(read_cards("9H+9S 2D+3D AD -"), (1,)))
    children.answer(17, 5)
    question = children.game["question"]
    assert question["text"] == "A missed answer gives up the trick. Which of the others won it?"
    assert [one["seats"] for one in question["answers"]] == [[2], [3], [2, 3], []]
    children.post("answer", time=question["time"], key=question["answers"][1]["key"])
    assert children.game["counts"] == [11, 11, 17]
    assert children.report == {"Ada": {"9 + 9 = 18": ["17"]}, "Ben": {"2 + 3 = 5": 1}}


def test_a_fraction_is_quoted_as_it_was_typed(kiosk):
    children = Children(kiosk, "fraction", wrong_answer="second-try")
    children.flip("8+4 3+6", "8/4", "6/3")
    children.answer("2/8", "3/6")
    assert children.game["flip"]["working"]["sums"][0]["mark"]["text"] == "Not quite: you said 2/8"
    assert children.report == {"Ada": {"4/8 = 1/2": ["8/4 then 2/8"]}, "Ben": {"3/6 = 1/2": ["6/3 then 3/6"]}}
    assert all("8/4 then 2/8" in children.past(part).text for part in ("/report", "/answers"))


def test_a_stray_king_has_no_number(kiosk):
    children = Children(kiosk, by_taps=False)
    kiosk.stage.lay("2H", "KS", "6D", "8C", spots=ROWS)
    kiosk.stage.wait(1)
    question = children.game["question"]
    assert "cards" not in [one["kind"] for one in question["answers"]]
    assert question["answers"][0]["text"].startswith("Yes. Take that card out.")
    ben_won = next(one for one in question["answers"] if one["seats"] == [2])
    children.post("answer", time=question["time"], key=ben_won["key"])
    assert [one["text"] for one in children.game["flip"]["working"]["sums"]] in (
        ["6 + 8 = 14"],
        ["8 + 6 = 14"],
    )
    assert "13" not in children.heard
