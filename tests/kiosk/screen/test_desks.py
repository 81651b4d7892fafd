"""What each child is shown and told, at their own level and in their own language."""

import json
import re
from dataclasses import replace

import pytest

from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.screen.own_language import tables_language
from kiosk.station import Agree, Start, State, UseTaps
from referee.quizzing.levels import Child, Level, Sum
from referee.rules import PRESETS, Rules

NAMES = ("Mia", "Theo", "Ada", "Sam")
MISSED = (Sum("multiplication", (6, 7)), Sum("subtraction", (9, 4)))


def seat(kiosk, preset, *children, **changes):
    kiosk.view()
    kiosk.station.do(UseTaps())
    rules = replace(PRESETS[preset], players=len(children), **changes)
    kiosk.station.do(Agree(rules, NAMES[: len(children)], children))
    kiosk.station.do(Start())


def desks(kiosk):
    return kiosk.view()["game"]["quiz"]["seats"]


def lay(kiosk, cards):
    kiosk.post("flip", cards=cards.split()).raise_for_status()
    return kiosk.view()


@pytest.mark.parametrize(
    ("languages", "opponent", "shown"),
    [
        (("fr", "fr"), "none", "fr"),
        (("fr", "de"), "none", "es"),
        (("fr", None), "none", "es"),
        (("fr", None), "owl", "fr"),
        (("xx", "xx"), "none", "es"),
        ((), "none", "es"),
    ],
)
def test_the_table_speaks_the_childrens_language_only_if_everyone_reads_it(languages, opponent, shown):
    rules = PRESETS["owl"] if opponent == "owl" else Rules()
    agreed = Agree(rules, children=tuple(Child(language=code) for code in languages))
    assert tables_language(State("agreed", agreed=agreed), "es") == shown
    assert tables_language(State("idle", agreed=agreed), "es") == "es"


def test_four_levels_are_asked_side_by_side_and_no_answer_is_told(kiosk):
    forms = ("counting", "choices", "missing", "division")
    seat(kiosk, "times", *(Child(level=Level(form, (12,))) for form in forms))
    view = lay(kiosk, "4 9 A 10")
    quiz, problems = view["game"]["quiz"], kiosk.station.state.table.quiz.problems
    hidden, shared_out = problems[3].answer, problems[4].answer
    assert (quiz["number"], quiz["ask"]) == (1, "Answer your own question.")
    assert [(one["ask"], one["question"], len(one["choices"])) for one in quiz["seats"]] == [
        ("How many?", "", 3),
        ("Multiply your card by your table.", "9 × 12", 3),
        ("Find the missing number.", f"? × 12 = {12 * hidden}", 0),
        ("Work it out.", f"{12 * shared_out} ÷ 12", 0),
    ]
    counting, _, missing, division = quiz["seats"]
    assert counting["toCount"] == {"picture": "ten-frames", "terms": [4]}
    offered = "Is it {}, {} or {}?".format(*(one["value"] for one in counting["choices"]))
    assert counting["aloud"]["text"] == f"Mia, how many? {offered}"
    assert missing["aloud"]["text"] == f"Ada, find the missing number. Something times 12 is {12 * hidden}."
    for desk, answer in ((missing, hidden), (division, shared_out)):
        told = re.sub(r"\w+\.mp3", "", json.dumps(desk | {"seat": None}, ensure_ascii=False))
        assert not re.search(rf"\b{answer}\b", told)

    for place, problem in problems.items():
        kiosk.post("try", seat=place, value=problem.answer + (place == 3)).raise_for_status()
    sums = kiosk.view()["game"]["flip"]["working"]["sums"]
    assert [one["mark"]["verdict"] for one in sums] == ["right", "right", "missed", "right"]
    assert (sums[2]["text"], sums[2]["gap"]) == (f"{hidden} × 12 = {12 * hidden}", 0)


def test_a_desk_is_in_its_childs_language_and_the_rest_in_the_screens(kiosk, pseudo):
    seat(kiosk, "addition", Child(language=pseudo), Child())
    view = lay(kiosk, "3+4 5+6")
    mia, theo = view["game"]["quiz"]["seats"]
    assert (view["game"]["quiz"]["ask"], theo["ask"], theo["aloud"]["own"]) == ("Add your cards.", "", None)
    assert (mia["locale"], mia["ask"]) == (pseudo, in_pseudo("Add your cards."))
    for line in (mia["aloud"], view["byEar"]["offer"]):
        assert line["sentences"][0] == "Mia, what is 3 plus 4?"
        assert line["own"]["locale"] == pseudo and english_in(" ".join(line["own"]["nameless"])) == []
    for place in (1, 2):
        kiosk.post("try", seat=place, value=None).raise_for_status()
    marks = [one["mark"]["text"] for one in kiosk.view()["game"]["flip"]["working"]["sums"]]
    assert marks == [in_pseudo("Let's look"), "Let's look"]


def test_a_decimal_is_taken_with_a_point_or_a_comma(kiosk):
    seat(kiosk, "place-value", Child(), Child(), Child(), Child(), decimals="yes")
    lay(kiosk, "8+2 2+8 8+2 8+2")
    assert {one["extraKey"] for one in desks(kiosk)} == {"."}
    for place, value in enumerate(("8.2", "8,20", 8.2, "82"), 1):
        kiosk.post("try", seat=place, value=value).raise_for_status()
    marks = [(*mark.given, mark.verdict) for mark in kiosk.station.state.table.marks]
    assert marks == [("8.2", "right"), ("8.20", "right"), ("8.2", "right"), (82, "missed")]


def test_each_child_warms_up_at_their_own_pace_and_a_repeated_tap_costs_nothing(kiosk):
    seat(kiosk, "addition", Child(warm_up=MISSED), Child(warm_up=MISSED[:1]), Child())
    view = kiosk.view()
    assert (view["screen"], [line["text"] for line in view["lines"]]) == ("warm-up", ["Let's warm up."])
    assert [(one["state"], one["question"], one["questions"]) for one in desks(kiosk)] == [
        ("asked", "6 × 7", 2),
        ("asked", "6 × 7", 1),
        ("done", "", 0),
    ]
    assert view["byEar"]["offer"]["text"] == "Mia, what is 6 times 7? Type it, then press Enter."
    assert kiosk.post("go-on", seat=1, tries=0).json()["stale"]
    assert kiosk.post("reveal", disputed=True).status_code == 409
    for place, value in ((1, 41), (2, 42)):
        first, repeat = (kiosk.post("try", seat=place, value=value, tries=0) for _ in range(2))
        assert first.is_success and repeat.json()["stale"]
    mia, theo, _ = desks(kiosk)
    assert (mia["state"], mia["correction"]["text"], mia["isCheered"]) == ("corrected", "6 × 7 = 42", False)
    assert (theo["state"], theo["isCheered"]) == ("done", True)
    assert kiosk.view()["byEar"]["offer"]["text"] == "6 times 7 is 42. Press Enter to go on."

    kiosk.post("do/pause")
    assert "paused" in kiosk.post("go-on", seat=1).json()["error"]
    kiosk.post("do/start")
    first, repeat = (kiosk.post("go-on", seat=1, tries=0) for _ in range(2))
    assert first.is_success and repeat.json()["stale"] and desks(kiosk)[0]["question"] == "9 − 4"
    kiosk.post("reveal").raise_for_status()
    view = kiosk.view()
    assert (view["screen"], view["lines"][-1]["text"]) == ("play", "Ready? Flip your cards!")
    assert [mark.verdict for mark in kiosk.station.state.table.marks] == ["missed", "right"]


def test_the_last_answer_of_a_warm_up_is_praised_on_the_next_screen(kiosk):
    seat(kiosk, "addition", Child(warm_up=MISSED[:1]), Child())
    kiosk.post("try", seat=1, value=42).raise_for_status()
    praise, ready = kiosk.view()["lines"][-2:]
    assert (praise["caption"], praise["number"]) == ("Mia got it right.", ready["number"])


def test_the_sum_that_took_the_trick_is_shown_beside_a_childs_own(kiosk):
    seat(kiosk, "multiplication", Child(level=Level("counting")), Child())
    lay(kiosk, "6+3 2+4")
    for place, value in ((1, 9), (2, 8)):
        kiosk.post("try", seat=place, value=value).raise_for_status()
    sums = kiosk.view()["game"]["flip"]["working"]["sums"]
    assert [(one["text"], one["ofTheCards"]) for one in sums] == [
        ("3 + 6 = 9", "6 × 3 = 18"),
        ("2 × 4 = 8", None),
    ]


def test_the_agreement_names_the_tables_and_forms_that_will_be_asked(kiosk):
    def agreed(preset, *levels):
        kiosk.station.do(Agree(PRESETS[preset], NAMES[:2], tuple(Child(level=one) for one in levels)))
        agreement = kiosk.view()["agreement"]
        return agreement["title"], [tuple(one.values()) for one in agreement["levels"].values()]

    assert agreed("times", Level(), Level()) == ("Times tables (2, 5 and 10)", [])
    eights = Level(None, (8,)), Level("division", (8,))
    assert agreed("times", *eights) == ("Times tables (8)", [("keypad", [8]), ("division", [8])])
    assert agreed("times", Level("counting"), eights[0])[0] == "Times tables (8)"
    assert agreed("addition", *eights) == ("Addition", [("keypad", []), ("missing", [])])


@pytest.mark.parametrize(
    ("preset", "level", "cards", "told"),
    [
        ("times", Level(None, (7,)), "6 2", "Not quite, Mia. 6 times 7 is 42."),
        ("addition", Level("missing"), "3+7 2+4", "Not quite, Mia. 3 plus 4 is 7."),
        ("fraction", Level("counting"), "9+8 2+4", "Not quite, Mia. It is 8."),
        ("addition", Level(), "7+3 2+4", "Not quite, Mia."),
    ],
)
def test_the_voice_puts_a_miss_right_unless_the_ruling_will(kiosk, preset, level, cards, told):
    seat(kiosk, preset, Child(level=level), Child())
    lay(kiosk, cards)
    kiosk.post("try", seat=1, value=99).raise_for_status()
    kiosk.post("reveal").raise_for_status()
    assert kiosk.view()["lines"][-2]["text"] == told
