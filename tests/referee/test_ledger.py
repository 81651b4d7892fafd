from itertools import islice

import pytest

from benchmarks.ledger_catches import MIX_UPS, share_of_proven, trials, wrong_pick_up
from benchmarks.rigs.honest_account import proves_a_mix_up
from referee.cards import Card
from referee.formats.typed_cards import read_cards
from referee.ledger.ledger import Ledger
from referee.rules import Rules
from referee.text.wording import Wording
from simulator.players import Players
from tests.referee.playing import start


class Watched:
    def __init__(self, counts=None, **settings):
        self.game = start(**settings)
        self.ledger = Ledger.open(self.game.rules)
        if counts:
            self.move(self.game.recount(counts))

    def move(self, result):
        self.ledger, doubts = self.ledger.after(self.game, result[1])
        self.game = result[0]
        return [(doubt.kind, Wording(self.game.rules).say(doubt)) for doubt in doubts]

    def play(self, *flips):
        return [doubt for flip in flips for doubt in self.move(self.game.flip(read_cards(flip)))]


@pytest.mark.parametrize(
    ("flips", "kind", "text"),
    [
        (["7D JC", "7D 3S"], "wrong-seat", "The seven of diamonds went to seat 2 on flip 1."),
        (
            ["7D JC", "3S 7D"],
            "out-of-turn",
            "The seven of diamonds went to seat 2 on flip 1, and was not due now.",
        ),
        (["7D 7D"], "second-copy", "The seven of diamonds has turned up more often than the deck allows."),
        (["K K", "K K", "K 2"], "second-copy", "The king has turned up more often than the deck allows."),
        (["JOKER 2S"], "outside-deck", "The joker is not part of this deck."),
    ],
)
def test_a_doubt_says_what_is_known(flips, kind, text):
    table = Watched()
    assert table.play(*flips) == [(kind, text)]
    assert table.ledger.doubtful


def test_a_new_card_where_a_known_trick_was_due():
    assert Watched((51, 1)).play("2S 9H", "3S 4D") == [
        (
            "overdue",
            "The four of diamonds was not in the trick that seat 2 won on flip 1, which was due next.",
        )
    ]


def test_a_card_can_change_hands_face_down():
    # Seat 1 wins 9S and 2H, then loses a war in which it shows 9S and so must have laid 2H face down.
    table = Watched((3, 5))
    assert table.play("9S 2H", "AS 4H", "5S 5H", "9S KH") == []
    assert table.ledger.allows(table.game, 2, Card(2, "H"))
    assert not table.ledger.allows(table.game, 2, Card(4, "H"))


def test_a_card_just_won_comes_straight_back_only_in_the_endgame():
    nine, early, late = Card(9, "H"), Watched(), Watched((51, 1))
    for table in (early, late):
        table.play("2S 9H")
    assert not early.ledger.allows(early.game, 2, nine)
    assert [late.ledger.allows(late.game, seat, nine) for seat in (1, 2)] == [False, True]


def test_a_card_on_the_table_cannot_be_turned_up_again():
    table = Watched()
    table.play("KS KH")
    assert [table.ledger.allows(table.game, 1, Card(13, suit)) for suit in "SD"] == [False, True]


@pytest.mark.parametrize("won_cards", ["under", "pile"])
@pytest.mark.parametrize("seed", range(4))
def test_one_mix_up_is_reported_once(won_cards, seed):
    table, doubts = Watched(won_cards=won_cards), []
    players = Players(table.game.rules, seed)
    wrong_pick_up(
        players, next(turn for turn in players if table.move(table.game.flip(turn.up)) or turn.taker), None
    )
    for turn in islice(players, 200):
        if not table.game.outcome:
            doubts += table.move(table.game.flip(turn.up))
    assert len(doubts) == 1


def test_a_second_mix_up_is_reported_too_and_a_recount_clears_the_doubt():
    table = Watched()
    assert len(table.play("7D JC", "7D 3S", "2C 9H", "9H 4S")) == 2
    table.move(table.game.recount([26, 26]))
    assert not table.ledger.doubtful


def test_a_stray_card_is_reported_once():
    assert len(Watched().play("JOKER 2S", "JOKER 3S")) == 1


def test_a_shoe_holds_as_many_copies_as_decks():
    table = Watched(game="casino", decks=2)
    assert table.play("KH KH", "2S 3S") == []
    assert [kind for kind, _ in table.play("KH 4S")] == ["second-copy"]


def test_a_card_put_aside_never_comes_back():
    ((_, text),) = Watched(won_cards="aside").play("7D JC", "2S 7D")
    assert text == "The seven of diamonds has been played before. It went to seat 2 on flip 1."


def test_an_old_ledger_is_untouched_by_later_flips():
    table = Watched()
    game, ledger = table.game, table.ledger
    table.play("7D JC")
    assert ledger == Ledger.open(game.rules)


@pytest.mark.slow
@pytest.mark.parametrize("mix_up", MIX_UPS.values())
def test_nearly_every_provable_mix_up_is_caught(mix_up):
    played = trials(Rules(), mix_up, games=20)
    assert share_of_proven(Rules(), played) >= 0.95
    assert all(proves_a_mix_up(Rules(), trial.flips) for trial in played if trial.delay)


def test_the_search_for_proof_finds_none_in_honest_games():
    honest = trials(Rules(deck=32), lambda *_: None, games=10)
    assert honest
    assert not any(proves_a_mix_up(Rules(deck=32), trial.flips) for trial in honest)
