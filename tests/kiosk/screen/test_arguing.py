import pytest

from kiosk.screen.words import COMPLAINTS
from referee.formats.typed_cards import read_cards
from referee.table.facts import Asked, Misgathered
from referee.table.questions import Question

SITUATIONS = {
    "no flip": lambda kiosk: None,
    "a tie": lambda kiosk: kiosk.flip("KS", "KH"),
    "counted": lambda kiosk: (kiosk.flip("9S", "KH"), kiosk.post("count", counts=[20, 32])),
    "over": lambda kiosk: (kiosk.flip("9S", "KH"), kiosk.post("finish")),
    "asked": lambda kiosk: kiosk.station.do(Asked(Question("unreadable", 1, read_cards("- 5C"), (1,)))),
    "owed": lambda kiosk: (kiosk.flip("9S", "KH"), kiosk.station.do(Misgathered(1, 1, 2, 2))),
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_complaint_gets_words_and_a_rule_and_every_way_that_it_offers_is_open(kiosk, situation):
    kiosk.start("Mia", "Theo")
    SITUATIONS[situation](kiosk)
    for complaint in COMPLAINTS:
        kiosk.post("complain", complaint=complaint).raise_for_status()
        found = kiosk.http.get("api/finding").json()
        for line in (*found["said"], found["rule"]):
            assert all(line["clips"]), line["text"]
            assert "cheat" not in line["text"]
        for way in set(found["ways"]) - {"correct", "as-they-lie"}:
            kiosk.post("consider", change=way).raise_for_status()
            assert kiosk.view()["screen"] == ("count" if way == "count" else "remedy")
            kiosk.post("do/back")
        assert kiosk.view()["screen"] == "complaint"


def test_a_mend_that_does_not_apply_is_refused(kiosk):
    kiosk.start()
    assert "Count the cards instead" in kiosk.post("consider", change="give-back").json()["error"]


def test_a_remedy_stays_until_done_unless_play_goes_on(kiosk):
    kiosk.start()
    kiosk.flip("9S", "KH")
    kiosk.post("correct", flip=1, winners=[1])
    kiosk.stage.wait(3)
    assert [step["line"]["text"] for step in kiosk.view()["remedy"]["steps"]] == [
        "Owl hands the two cards of that trick to Fox."
    ]
    kiosk.flip("2S", "3H")
    assert kiosk.view()["screen"] == "play"


def judged(kiosk, *flips, left=(), **settings):
    reply = kiosk.post("judge", settings=settings, left=left, flips=[flip.split() for flip in flips]).json()
    return reply.get("error") or " ".join(line["text"] for line in reply["said"])


@pytest.mark.parametrize(
    ("flips", "given", "said"),
    [
        (["2 A"], {"order": "lowest-beats-ace"}, "Two beats ace. Fox takes two cards."),
        (["7 7"], {"left": [None, 1], "out_of_cards": "last-card"}, "Owl turns up the last card."),
        (["7 7"], {"left": [0, None], "out_of_cards": "draw"}, "The game is a draw."),
        (["7 9"], {"left": [0, None]}, "Owl has all the cards and wins!"),
        (["7 9"], {"left": [0, 0], "won_cards": "aside"}, "Whoever has won most cards wins."),
        (["7 7 2", "3 4 A"], {"players": 3}, "Rabbit takes nine cards."),
        (["7 9"], {"left": [40, 40]}, "more cards than the 52 in the deck"),
        (["7 9", "2 3"], {}, "decided already"),
        (["2 9"], {"deck": 32}, "not in this game's deck"),
        (["7"], {}, "Give 2 cards"),
    ],
)
def test_an_argument_that_was_not_seen_is_ruled_by_its_rules_and_stacks(kiosk, flips, given, said):
    assert said in judged(kiosk, *flips, **given)


def test_cards_that_are_still_to_be_moved_are_shown_after_a_restart_until_done(open_kiosk):
    kiosk = open_kiosk()
    kiosk.start("Mia", "Theo")
    kiosk.flip("4C", "9S")
    kiosk.post("do/argue")
    kiosk.post("correct", flip=1, winners=[1]).raise_for_status()
    remedy = kiosk.station.state.remedy
    for expected in (remedy, ()):
        kiosk.close()
        kiosk = open_kiosk()
        assert (kiosk.station.state.remedy, kiosk.view()["screen"] == "remedy") == (expected, bool(expected))
        kiosk.post("do/done").raise_for_status()
    assert remedy
