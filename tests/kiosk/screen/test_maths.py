"""The maths games and the Owl through the page's routes."""

import json
import re
from dataclasses import asdict, replace

import pytest

from kiosk.screen.titles import title
from kiosk.station import UseTaps
from kiosk.station.commands import Supervise
from referee.formats.typed_cards import read_cards
from referee.games.moves import Count
from referee.games.owl import with_owls_cards
from referee.games.showdown import no_cards
from referee.rules import PRESETS
from referee.table.facts import Asked
from referee.table.questions import Question


@pytest.fixture
def begin(kiosk):
    def begun(preset, **changes):
        kiosk.station.do(UseTaps())
        for reply in (
            kiosk.post("agree", names=[], settings=asdict(PRESETS[preset]) | changes),
            kiosk.post("do/start"),
        ):
            reply.raise_for_status()

    return begun


def lay(kiosk, *codes):
    kiosk.post("flip", cards=codes).raise_for_status()
    return kiosk.view()


def answer(kiosk, *values):
    for seat, value in enumerate(values, 1):
        kiosk.post("try", seat=seat, value=value).raise_for_status()
    return kiosk.view()


def sums(view):
    return view["game"]["flip"]["working"]["sums"]


def marks(kiosk):
    return [(mark.seat, mark.verdict) for mark in kiosk.station.state.table.marks]


@pytest.mark.parametrize(
    ("preset", "cards", "values", "written", "sign"),
    [
        ("compare", ("7", "A"), ("7", 1), ["7", "1"], ">"),
        ("addition", ("3+4", "5+6"), ("7", "11"), ["3 + 4 = 7", "5 + 6 = 11"], "<"),
        ("subtraction", ("2+9", "5+5"), ("7", "0"), ["9 − 2 = 7", "5 − 5 = 0"], ">"),
        ("multiplication", ("6+4", "3+8"), ("24", "24"), ["6 × 4 = 24", "3 × 8 = 24"], "="),
        ("place-value", ("2+8", "9+A"), ("82", "91"), ["2 and 8 make 82", "9 and 1 make 91"], "<"),
        ("fraction", ("4+2", "3+6"), ("2/4", "1/2"), ["2/4 = 1/2", "3/6 = 1/2"], "="),
        ("integer", ("7R+3B", "2R+AR"), ("-4", "−3"), ["−7 + 3 = −4", "−2 + (−1) = −3"], "<"),
    ],
)
def test_children_answer_and_then_see_the_working(kiosk, begin, preset, cards, values, written, sign):
    begin(preset)
    assert lay(kiosk, *cards)["screen"] == "quiz"
    view = answer(kiosk, *values)
    assert view["screen"] == "play"
    assert [(one["text"], one["sign"], one["mark"]["verdict"]) for one in sums(view)] == [
        (written[0], None, "right"),
        (written[1], sign, "right"),
    ]
    assert all(all(line["clips"]) for line in view["lines"])


def test_nothing_tells_a_value_a_winner_or_a_mark_before_the_last_answer(kiosk, begin):
    begin("multiplication", players=3)
    before = kiosk.view()["game"]
    lay(kiosk, "7+9", "8+9", "7+8")
    view = answer(kiosk, "63", "71")
    view["about"] = view["table"] = None  # times and places
    told = re.sub(r"\w+\.mp3", "", json.dumps(view))
    assert not re.search(r"\b(63|72|56|71)\b", told)
    assert not re.search(r"takes|more than|Not quite|[Rr]ight\b", told)
    assert {key for key, value in view["game"].items() if value != before[key]} == {"quiz", "taps"}
    right, wrong, _ = (
        {key: seat[key] for key in ("state", "tries", "choices")} for seat in view["game"]["quiz"]["seats"]
    )
    assert right == wrong


def guess(kiosk, cards):
    kiosk.station.do(Asked(Question("whose-card", 1.0, (None,) * 4, guess=read_cards(cards))))
    return kiosk.view()


def test_a_guess_is_neither_shown_nor_said_and_answers_bear_it_out(kiosk):
    kiosk.start(**asdict(PRESETS["multiplication"]))
    view = guess(kiosk, "7H+9S 8D+6C")
    view["table"] = None  # places
    told = re.sub(r"\w+\.mp3", "", json.dumps(view))
    assert view["screen"] == "quiz" and not re.search(r"\b([6-9][HSDC]?|63|48)\b", told)
    assert view["byEar"]["offer"]["text"].startswith("Fox, work out your cards.")
    assert all(all(line["clips"]) for line in (*view["lines"], view["byEar"]["offer"]))
    assert [one["mark"]["verdict"] for one in sums(answer(kiosk, "63", "48"))] == ["right", "right"]


def test_nobody_is_marked_wrong_on_a_guess(kiosk):
    kiosk.start(**asdict(PRESETS["addition"]) | {"wrong_answer": "second-try"})
    guess(kiosk, "7H+9S 8D+6C")
    view = answer(kiosk, "15", "14")
    assert view["screen"] == "question" and marks(kiosk) == [] and "Not quite" not in json.dumps(view)


def test_a_repeated_or_a_late_tap_costs_no_try(kiosk, begin):
    begin("addition", wrong_answer="second-try", answers="choices")
    about = lay(kiosk, "3+4", "5+6")["about"]
    slip = next(
        one["value"] for one in kiosk.view()["game"]["quiz"]["seats"][0]["choices"] if one["value"] != "7"
    )
    first, repeat = (kiosk.post("try", seat=1, value=slip, tries=0, about=about) for _ in range(2))
    assert first.is_success and repeat.json()["stale"]
    view = kiosk.view()
    fox = view["game"]["quiz"]["seats"][0]
    assert fox["state"] == "again" and [one["value"] for one in fox["choices"] if one["tried"]] == [slip]
    assert view["lines"][-1]["text"] == "Not quite, Fox. Try again."
    kiosk.post("try", seat=2, value=None, tries=0, about=about).raise_for_status()
    kiosk.post("try", seat=1, value="7", tries=1, about=about).raise_for_status()
    assert [one["mark"]["verdict"] for one in sums(kiosk.view())] == ["second-try", "passed"]

    kiosk.post("undo", flip=1).raise_for_status()
    kiosk.post("do/done").raise_for_status()
    lay(kiosk, "3+5", "5+6")  # the same flip again, with another card
    for path, body in (("try", {"seat": 1, "value": "7", "tries": 0}), ("reveal", {})):
        assert kiosk.post(path, **body, about=about).json()["stale"]
    assert kiosk.view()["game"]["quiz"]["seats"][0]["tries"] == 0


@pytest.mark.parametrize(
    "value",
    [
        "",
        "seven",
        "1,000",
        "1.",
        "1.5/2",
        "12345",
        "1/",
        "/2",
        "1/0",
        "--1",
        "1/-2",
        "٧",
        "9" * 5000,
        10**30,
        1e-9,
        True,
        [],
    ],
)
def test_a_bad_value_is_refused_and_costs_no_try(kiosk, begin, value):
    begin("fraction")
    lay(kiosk, "2+4", "3+5")
    reply = kiosk.post("try", seat=1, value=value)
    assert reply.status_code == 400 and re.search(
        "such as 7, -4, 8.2 or 2/4|0 under its bar", reply.json()["error"]
    )
    assert kiosk.station.state.table.quiz.given == {}


def test_no_answer_is_taken_while_the_teacher_has_paused_all(kiosk, begin):
    begin("addition")
    lay(kiosk, "3+4", "5+6")
    kiosk.station.do(Supervise(dealt=True, hold="paused"))
    kiosk.post("do/start")
    for path, body in (("try", {"seat": 1, "value": "7"}), ("reveal", {}), ("reveal", {"disputed": True})):
        assert "teacher" in kiosk.post(path, **body).json()["error"]
    view = kiosk.view()
    assert view["screen"] == "quiz" and view["byEar"]["offer"]["text"] == "Paused by your teacher."
    kiosk.station.do(Supervise(dealt=True))
    kiosk.post("do/start").raise_for_status()
    assert answer(kiosk, "7", "11")["screen"] == "play"


def test_skipping_marks_those_who_answered(kiosk, begin):
    begin("addition")
    lay(kiosk, "3+4", "5+6")
    assert "waiting for its answers" in kiosk.post("flip", cards=["2+2", "3+3"]).json()["error"]
    answer(kiosk, "8")
    kiosk.post("reveal").raise_for_status()
    assert [one["mark"] and one["mark"]["text"] for one in sums(kiosk.view())] == [
        "Not quite: you said 8",
        None,
    ]


def test_children_who_flip_on_are_asked_about_the_new_cards_even_if_they_guess_first(kiosk):
    kiosk.post("preferences", guess_first=True).raise_for_status()
    kiosk.start(**asdict(PRESETS["addition"]))
    kiosk.flip("3H", "4S", "5D", "6C")
    kiosk.flip("2H", "2S", "9D", "9C")
    assert [seat["question"] for seat in kiosk.view()["game"]["quiz"]["seats"]] == ["2 + 2", "9 + 9"]


def test_a_guess_at_the_winner_is_not_given_away_by_the_working(kiosk, begin):
    kiosk.post("preferences", guess_first=True).raise_for_status()
    begin("addition", answers="none")
    flip = lay(kiosk, "3+4", "5+6")["game"]["flip"]
    assert (flip["riddle"], flip["cards"], flip["working"]) == (True, ["3+4", "5+6"], None)


@pytest.mark.parametrize(
    ("preset", "cards", "reason"),
    [
        ("addition", ["3", "5+6"], "not 2 cards"),
        ("addition", ["3+K", "5+6"], "K is not in this game's deck"),
        ("integer", ["3+4R", "5B+6B"], "3R for red"),
        ("owl", ["3", "5"], "The Owl turns up its own"),
    ],
)
def test_cards_that_make_no_flip_are_refused(kiosk, begin, preset, cards, reason):
    begin(preset)
    assert reason in kiosk.post("flip", cards=cards).json()["error"]


def test_the_owl_shows_its_cards_only_after_the_childs(kiosk, begin):
    begin("addition", opponent="owl")
    table, view = kiosk.station.state.table, kiosk.view()
    owls = list(map(str, with_owls_cards(table.game, table.owls_deck, no_cards(table.game.rules))[2:]))
    assert not any(f'"{code}' in json.dumps(view) for code in owls)
    assert (view["game"]["deck"], view["game"]["taps"]["pickers"]) == (80, [1])
    assert "Give your cards" in kiosk.post("flip", winners=[1]).json()["error"]
    fox, owl = lay(kiosk, "3+4", None)["game"]["quiz"]["seats"]
    assert (fox["state"], owl["state"], owl["cards"]) == ("asked", "watching", "+".join(owls))
    assert [bool(one["mark"]) for one in sums(answer(kiosk, "7"))] == [True, False]
    kiosk.post("do/argue")
    assert [one["name"] for one in kiosk.view()["argument"]["complaints"]] == ["won", "card", "score", "rule"]


def test_a_question_shows_and_says_the_owls_card(kiosk):
    kiosk.start(**asdict(PRESETS["owl"]))
    kiosk.stage.lay("?")
    view, top = kiosk.view(), kiosk.station.state.table.owls_deck[0]
    assert view["game"]["question"]["owlsCards"] == str(top) and view["game"]["seating"] is None
    assert view["byEar"]["offer"]["text"].startswith("Owl played the ")


def test_each_child_is_asked_by_ear_in_turn(kiosk, begin):
    begin("integer")
    told = lay(kiosk, "7R+3B", "2B+AR")["byEar"]
    assert told["offer"]["text"] == "Fox, what is −7 plus 3? Type it, then press Enter."
    passing = told["requests"]["n"]
    kiosk.post(passing["path"], **passing["body"]).raise_for_status()
    told = kiosk.view()["byEar"]
    assert told["offer"]["text"].startswith("Owl, what is 2 plus −1?") and all(told["help"]["clips"])


def test_a_maths_argument_is_settled_with_no_game(kiosk):
    settings = asdict(PRESETS["fraction"]) | {"opponent": "owl"}
    judged = kiosk.post("judge", settings=settings, flips=[["2+4", "2+3"]]).json()
    assert judged["flip"]["taker"] == 2
    assert [one["text"] for one in judged["flip"]["working"]["sums"]] == ["2/4 = 1/2", "2/3"]


def test_a_title_names_what_makes_a_game_easier_or_harder():
    assert title(PRESETS["place-value"]) == "Place value" and title(PRESETS["owl"]) == "Play the Owl"
    rules = replace(PRESETS["addition"], turn_up=3, highest=5, order="low", opponent="owl", minutes=5)
    assert title(rules) == "Addition with the Owl, least wins, three cards, ace to 5, 5 minutes"


def test_a_fraction_is_given_away_by_neither_its_order_nor_its_looks(kiosk, begin):
    begin("fraction", answers="choices", players=3)
    seats = lay(kiosk, "10+4", "6+8", "5+5")["game"]["quiz"]["seats"]
    assert [seat["question"] for seat in seats] == ["10 and 4", "6 and 8", "5 and 5"]
    first, second, third = ({choice["value"] for choice in seat["choices"]} for seat in seats)
    assert {"4/10", "10/4"} < first < {"4/10", "10/4", "4/14", "6/10", "4/11", "5/10"}
    assert {"6/8", "8/6"} < second and "5/5" in third and len(third) == 3
    answer(kiosk, "4/10", "6/8", "5/5")
    assert marks(kiosk) == [(1, "right"), (2, "right"), (3, "right")]


@pytest.mark.parametrize("first", ["Ada", "Ben"])
def test_the_owl_keeps_its_name_after_a_game_between_two_children(kiosk, first):
    kiosk.start("Ada", "Ben")
    kiosk.post("finish").raise_for_status()
    names = kiosk.http.get("api/choices").json()["names"]
    kiosk.start(first, *names[1:], **asdict(PRESETS["owl"]))
    kiosk.station.do(Count((40, 64)))
    kiosk.post("finish").raise_for_status()
    view = kiosk.view()
    assert [seat["name"] for seat in view["seats"]] == [first, "Owl"]
    assert view["game"]["result"]["text"] == kiosk.http.get("api/games").json()[0]["result"]
    assert view["game"]["result"]["text"].startswith("Owl wins")


def test_nobody_can_skip_an_answer_that_may_cost_the_trick(kiosk, begin):
    begin("addition", wrong_answer="trick")
    assert not lay(kiosk, "9+9", "2+3")["game"]["quiz"]["maySkip"]
    assert "everyone answers" in kiosk.post("reveal").json()["error"]
