"""Each maths game against an oracle that knows only the lesson sheets: it lays the cards out every way."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.storage.house_rules import load_rules, save_rules
from referee.cards import Card
from referee.formats.events import as_event
from referee.formats.record import read_record, write_record
from referee.games.maths import SUMS
from referee.games.playing import new_game
from referee.games.ties import chance_of_tie
from referee.quizzing.levels import Sum
from referee.rules import PRESETS, Rules, RulesError
from referee.text.agreement import agreement
from referee.text.wording import Wording
from tests.referee.games.test_maths import judged, rules_of

GOLDEN = Path(__file__).parents[2] / "golden"
PIPS = {str(pips): pips for pips in range(2, 11)} | {"A": 1, "J": 11, "Q": 12, "K": 13, "JOKER": 0}


def needs(whole):
    return lambda pips: next(more for more in range(whole + 1) if pips[0] + more == whole)


def two_digit(pips):
    return max(int(f"{a}{b}") + int(f"{c}{d}") for a, b, c, d in permutations(pips))


def closest(pips):
    made = {int(f"{a}{b}") for a, b in permutations(pips)}
    return next(away for away in range(51) if {50 - away, 50 + away} & made)


def decimal(pips):
    return max(Fraction(f"{ones}.{''.join(map(str, rest))}") for ones, *rest in permutations(pips))


ORACLES = {
    "bonds jokers=yes": (needs(10), 1, max),
    "bonds order=low": (needs(10), 1, min),
    "bonds bonds_to=20 courts=numbered": (needs(20), 1, max),
    "times tables=7": (sum, 1, max),
    "times tables=2+12 answers=division courts=numbered order=low": (sum, 1, min),
    "two-digit jokers=yes": (two_digit, 4, max),
    "two-digit highest=5 order=low": (two_digit, 4, min),
    "closest jokers=yes": (closest, 2, min),
    "place-value decimals=yes jokers=yes": (decimal, 2, max),
    "place-value decimals=yes turn_up=3 jokers=yes": (decimal, 3, max),
}


def pips_of(cards):
    return [PIPS[str(Card(card.rank))] for card in cards]


def every_hand(rules):
    return combinations_with_replacement(sorted({Card(card.rank) for card in rules.cards}), rules.cards_each)


@pytest.mark.parametrize("typed", ORACLES)
def test_every_hand_has_its_value_and_its_fact_comes_back_with_no_rules(typed):
    rules, (oracle, each, _), chance = rules_of(typed), ORACLES[typed], Random(0)
    assert rules.cards_each == each
    for hand in every_hand(rules):
        value, working = oracle(pips_of(hand)), rules.kind.working(rules, chance.sample(hand, each))
        assert working.value == Sum.of(working).working.value == value
        assert working.game.could_ask(working.terms)
        choices = [Fraction(one) for one in working.game.choices(working.terms, chance)]
        assert len(set(choices)) == 3 and value in choices and min(choices) >= 0


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(list(ORACLES)), st.integers(2, 4), st.integers(0, 2**32))
def test_the_best_hands_take_each_flip_and_no_card_is_lost_when_a_stack_runs_short(typed, players, seed):
    rules, (oracle, each, best) = rules_of(f"{typed} players={players}"), ORACLES[typed]
    deck, game = Random(seed).sample(rules.cards, len(rules.cards)), new_game(rules)
    flips, won, pot = len(deck) // players // each, [0] * players, 0
    for _ in range(flips):
        hands = [[deck.pop() for _ in range(each)] for _ in range(players)]
        game, (ruling, *_) = game.flip([card for hand in hands for card in hand])
        values, event = [oracle(pips_of(hand)) for hand in hands], as_event(ruling)
        winners, pot = [seat for seat, one in enumerate(values) if one == best(values)], pot + players * each
        assert event["values"] == list(map(float, values))
        if len(winners) > 1:
            assert [seat - 1 for seat in ruling.tied] == winners
        else:
            assert (event["winner"], event["taken"]) == (winners[0] + 1, pot)
            won[winners[0]], pot = won[winners[0]] + pot, 0
    assert game.outcome
    # A last tie shares the table, with the cards that were too few to fight it.
    share = (pot + players * (len(rules.cards) // players % each)) // players if pot else 0
    assert game.outcome.counts == tuple(cards + share for cards in won)


@pytest.mark.parametrize(
    ("game", "highest"), [("bonds", 10), ("times", 10), ("two-digit", 9), ("closest", 9)]
)
def test_the_deck_and_the_war_are_those_of_the_lesson_sheets(game, highest):
    rules = PRESETS[game]
    assert Counter(pips_of(rules.cards)) == dict.fromkeys(range(1, highest + 1), 4)
    assert (rules.face_down, rules.won_cards) == (0, "aside")


def test_a_court_card_that_counts_as_ten_needs_nothing_more():
    assert as_event(judged("bonds courts=ten", "K 3")[0])["values"] == [0, 7]


def test_a_division_undoes_every_product_of_the_tables():
    division = SUMS["division"]
    for table, card in ((table, card) for table in range(2, 13) for card in range(14)):
        counters = sum([table] * card)
        assert division.could_ask((counters, table)) and division.of((counters, table)).value == card
        assert not division.could_ask((counters + 1, table))


@pytest.mark.parametrize(
    ("game", "terms"),
    [
        ("division", (0, 0)),
        ("bonds", (11, 10)),
        ("bonds", (3, 11)),
        ("two-digit", (9, 7, 4)),
        ("closest", (10, 4)),
        ("subtraction", (2, 9)),
        ("fraction", (0, 3)),
        ("addition", (-1, 3)),
    ],
)
def test_no_cards_give_these_facts(game, terms):
    assert not SUMS[game].could_ask(terms)


@pytest.mark.parametrize("typed", ["closest highest=5 jokers=yes", "two-digit highest=5"])
def test_the_chance_of_a_tie_is_that_of_every_deal(typed):
    rules, oracle = rules_of(typed), closest if "closest" in typed else two_digit
    pips, alike = pips_of(rules.cards), {}
    hands = list(combinations(range(len(pips)), rules.cards_each))
    values = {hand: oracle(hand) for hand in {tuple(sorted(pips[at] for at in hand)) for hand in hands}}
    for hand in hands:
        alike.setdefault(values[tuple(sorted(pips[at] for at in hand))], []).append(
            sum(1 << at for at in hand)
        )
    ties = sum(not one & other for masks in alike.values() for one in masks for other in masks)
    rivals = Counter(set(hand).isdisjoint(hands[0]) for hand in hands)[True]
    assert chance_of_tie(rules) == pytest.approx(ties / (len(hands) * rivals))


@pytest.mark.parametrize(
    ("typed", "flip", "said"),
    [
        ("bonds", "3 6", "3 needs 7 to make 10. 6 needs 4 to make 10. 7 is more than 4. Ann takes two"),
        ("times tables=7", "6 8", "8 is more than 6. Ben takes two"),
        ("two-digit", "9+7+4+2 A+5+5+3", "94 plus 72 is 166. 53 plus 51 is 104. 166 is more than 104. Ann"),
        ("closest", "7+4 8+5", "47 is 3 away from 50. 58 is 8 away from 50. 47 is nearer than 58. Ann"),
        ("closest", "7+4 3+5", "47 is 3 away from 50. 53 is 3 away from 50. 3 equals 3. A tie"),
        ("place-value decimals=yes", "2+8 9+A", "2 and 8 make 8.2. 9 and 1 make 9.1. 9.1 is more than 8.2."),
    ],
)
def test_the_lesson_sheets_examples_are_said(typed, flip, said):
    assert Wording(rules_of(typed), ["Ann", "Ben"]).say(judged(typed, flip)[0]).startswith(said)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("bonds bonds_to=20", "needs to make 20. The ace is 1. The card that needs most wins."),
        ("times", "The higher card wins."),
        ("closest", "The nearest to 50 wins."),
        ("place-value decimals=yes", "the largest decimal"),
    ],
)
def test_the_agreement_says_who_wins(typed, words):
    assert words in " ".join(agreement(Wording(rules_of(typed))))


@pytest.mark.parametrize("typed", ["3+7", "7,3", "[3,7]", "7+3+7"])
def test_tables_are_the_same_however_they_are_listed(typed):
    assert rules_of(f"times tables={typed}") == Rules("times", face_down=0, won_cards="aside", tables=[7, 3])


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *((f"times tables={bad}", "from 2 to 12") for bad in ("1", "13", "2-5", "7.5", "none", "[]", "7+")),
        ("times tables=2_and_5", "tables=2_and_5: "),
        ("addition tables=7", "choose the times preset"),
        ("addition answers=division", "undoes a product"),
        ("bonds courts=numbered", "bonds_to=20"),
        ("closest order=high", "nearest to 50 wins"),
        ("two-digit highest=10", "one digit"),
    ],
)
def test_a_senseless_change_is_refused_with_the_reason(typed, words):
    with pytest.raises(RulesError, match=words):
        rules_of(typed)


def test_they_are_stored_as_version_four(tmp_path):
    rules, record = rules_of("times tables=3+7 answers=division"), (GOLDEN / "record-v4.txt").read_text()
    assert read_record(record).rules == load_rules(GOLDEN / "house-rules-v4.toml") == rules
    assert write_record(read_record(record)) == record
    assert save_rules("sevens", rules).read_text() == (GOLDEN / "house-rules-v4.toml").read_text()
    (by_hand := tmp_path / "ours.toml").write_text("preset = times\ntables = 3+7\nanswers = division")
    assert load_rules(by_hand) == rules
    changes = ("addition answers=counting", "place-value decimals=yes", "place-value turn_up=3")
    assert [rules_of(typed).needs_version for typed in changes] == [4, 4, 2]


def test_an_older_record_keeps_the_familys_own_rules_of_a_later_presets_name():
    theirs = {"closest": PRESETS["peace"]}.__getitem__
    assert read_record("version: 2\nrules: closest\n7D JC", theirs).rules == PRESETS["peace"]
    assert read_record("version: 4\nrules: closest\n7+4 5+3", theirs).rules == PRESETS["closest"]
