"""Play with no camera, through the API."""

from dataclasses import asdict
from random import Random

import pytest

from kiosk.screen.taps import taps
from referee.rules import PRESETS
from referee.table.facts import Answered
from referee.table.questions import Answer

pytestmark = pytest.mark.slow


@pytest.fixture
def table(kiosk):
    kiosk.post("camera/none").raise_for_status()
    return kiosk


def start(table, **settings):
    table.post("agree", names=[], settings=settings).raise_for_status()
    table.post("do/start").raise_for_status()


def tap(table, **flip):
    table.post("flip", **flip).raise_for_status()
    return table.view()["game"]


def let_pass(table, monkeypatch, seconds):
    later = table.station.source.now() + seconds
    monkeypatch.setattr(table.station.source, "now", lambda: later)
    table.station.tick()


def said(table):
    return " ".join(line["text"] for line in table.view()["lines"])


def test_a_flip_is_given_by_ranks_by_cards_or_by_its_winner(table):
    start(table)
    assert tap(table, cards=["K", "9"])["counts"] == [27, 25]
    assert tap(table, cards=["2H", "10s"])["flip"]["cards"] == ["2H", "10S"]
    assert tap(table, winners=[2, 1])["war"]["atStake"] == 6
    assert tap(table, winners=[2])["counts"] == [23, 29]
    assert "King beats nine. Fox takes two cards." in said(table)


def test_a_doubled_or_late_tap_does_nothing(table):
    start(table)
    about = table.view()["about"]
    tap(table, about=about, winners=[1])
    assert table.post("flip", about=about, winners=[2]).json()["stale"]
    assert table.view()["game"]["flips"] == 1


def test_no_flip_is_taken_beside_a_camera_or_outside_play(kiosk):
    def refusal():
        assert (kiosk.view()["game"] or {}).get("taps") is None
        return kiosk.post("flip", winners=[1]).json()["error"]

    assert "No game" in refusal()
    kiosk.start()
    assert "The camera is the referee" in refusal()
    kiosk.post("camera/none")
    kiosk.post("do/pause")
    assert "paused" in refusal()
    kiosk.post("finish")
    assert "over" in refusal()


def test_nonsense_is_refused_in_plain_words(table):
    start(table, deck=32, face_down="rank")
    assert table.view()["game"]["taps"] == {
        "winners": [1, 2],
        "ties": [{"seats": [1, 2], "needsRank": True}],
        "pickers": [1, 2],
        "each": 1,
        "colours": False,
        "cardsOnly": False,
        "ranks": ["7", "8", "9", "10", "J", "Q", "K", "A"],
    }
    for flip, words in [
        ({}, "either the cards or the winners"),
        ({"cards": ["7", "8"], "winners": [1]}, "either the cards or the winners"),
        ({"cards": ["7"]}, "Give 2 cards"),
        ({"cards": ["7", None]}, "seat 2 is missing"),
        ({"cards": ["7", "banana"]}, "'banana' is not a card"),
        ({"cards": ["7", "8 9"]}, "is not a card"),
        ({"cards": ["7", "2"]}, "2 is not in this game's deck"),
        ({"cards": ["7", "JOKER"]}, "not in this game's deck"),
        ({"winners": [3]}, "from seats 1, 2"),
        ({"winners": [1, 1]}, "only once"),
        ({"winners": [1], "rank": "7"}, "only with a tie"),
        ({"winners": [1, 2]}, "The rank that tied"),
    ]:
        assert words in table.post("flip", **flip).json()["error"]
    assert tap(table, winners=[1, 2], rank="8")["war"]["faceDown"] == [8, 8]


def test_only_those_who_fight_are_offered(table):
    start(table, players=3, fighters="tied", jokers="shuffled")
    offered = tap(table, winners=[1, 3])["taps"]
    assert (offered["winners"], offered["pickers"], offered["ranks"][-1]) == ([1, 3], [1, 3], "JOKER")
    assert "takes no part" in table.post("flip", cards=["2", "3", "4"]).json()["error"]
    assert tap(table, cards=["2", None, "4"])["flip"]["taker"] == 3


@pytest.mark.parametrize(
    ("tie", "pickers", "cards"),
    [({"cards": ["7", "7"]}, [1], ["2", None]), ({"winners": [1, 2]}, [1, 2], ["2", "7"])],
)
def test_a_last_card_that_stands_is_named_once(table, tie, pickers, cards):
    start(table, out_of_cards="last-card")
    table.post("count", counts=[51, 1])
    assert tap(table, **tie)["taps"]["pickers"] == pickers
    game = tap(table, cards=cards)
    assert (game["question"], game["flip"]["taker"]) == (None, 2)


def test_tapped_cards_leave_a_guess_and_a_tapped_winner_does_not(table):
    table.post("preferences", guess_first=True)
    start(table)
    about = table.view()["about"]
    game = tap(table, about=about, cards=["K", "9"])
    assert (game["flip"]["riddle"], game["counts"], game["taps"]) == (True, [26, 26], None)
    assert table.post("flip", about=about, cards=["K", "9"]).json()["stale"]
    table.post("guess", seats=[1])
    assert "That's right!" in said(table)
    assert tap(table, winners=[1])["counts"] == [28, 24]


def test_a_war_is_finished_after_a_restart_and_after_the_buzzer(table, open_kiosk, monkeypatch):
    start(table, minutes=5)
    tap(table, winners=[1, 2])
    table.close()
    table = open_kiosk()
    table.post("camera/none")
    table.post("do/start")
    let_pass(table, monkeypatch, 301)
    table.station.do(Answered(Answer("replay")))
    assert table.view()["game"]["rung"]
    assert tap(table, winners=[2])["end"]["winner"] == 2


def test_a_blind_game_goes_on_by_taps_with_no_talk_of_seeing(kiosk, monkeypatch):
    kiosk.start()
    kiosk.stage.flip("7D", "JC")
    kiosk.stage.lens = lambda picture: picture * 0
    kiosk.stage.wait(4, every=0.5)
    kiosk.post("camera/none")
    let_pass(kiosk, monkeypatch, 60)
    view = kiosk.view()
    assert (view["game"]["question"]["kind"], view["game"]["blind"]) == ("unseen", None)
    assert "I can see again." not in said(kiosk)
    kiosk.station.do(Answered(Answer("replay")))
    assert tap(kiosk, winners=[2])["counts"] == [24, 28]


GAMES = {name: asdict(rules) for name, rules in PRESETS.items()} | {
    "casino": {"game": "casino", "tie_bet": "yes"},
    "four": {"players": 4, "deck": 32, "fighters": "tied", "out_of_cards": "last-card"},
    "forfeits": asdict(PRESETS["addition"]) | {"players": 3, "wrong_answer": "trick"},
    "match": {"deck": 32, "best_of": 3},
}


@pytest.mark.parametrize("name", GAMES)
def test_careless_taps_end_a_game_whose_record_is_judged_alike(table, wartable, tmp_path, name):
    table.post("preferences", casino=True)
    start(table, **GAMES[name])
    random = Random(name)
    while not (state := table.station.state).over:
        if offered := taps(state):
            table.post("flip", **careless_tap(random, offered, state.table.game.rules)).raise_for_status()
        elif quiz := state.table.quiz:
            seat = quiz.waiting[0]
            value = random.choice((quiz.problems[seat].answer, 0, 7))
            table.post("try", seat=seat, value=str(value)).raise_for_status()
        elif question := table.view()["game"]["question"]:
            assert question["kind"] in ("stray", "count")
            table.post("answer", time=question["time"], key=question["answers"][0]["key"]).raise_for_status()
        else:
            table.post("do/next-game").raise_for_status()
    wartable("games", "export", "1", str(tmp_path / "game.txt"))
    events = wartable("judge", "--json", str(tmp_path / "game.txt")).lines
    *_, end = (event for event in events if event["event"] == "end")
    assert end["winner"] == state.table.standing.winner
    assert name == "match" or tuple(end["counts"]) == state.table.game.counts


def careless_tap(random, offered, rules):
    """The first seat wins most, so that the game is short."""
    if (luck := 0.3 if offered.cards_only else random.random()) < 0.15:
        tie = random.choice(offered.ties)
        return {"winners": tie.seats, "rank": offered.ranks[0] if tie.needs_rank else None}
    if luck < 0.45:
        colours = "RB" if offered.colours else [""]
        codes = [rank + colour for rank in offered.ranks[:2] for colour in colours]
        hands = {seat: "+".join(random.choices(codes, k=offered.each)) for seat in offered.pickers}
        return {"cards": [hands.get(seat) for seat in rules.seats]}
    return {"winners": offered.winners[:1]}
