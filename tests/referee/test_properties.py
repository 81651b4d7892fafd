"""The engine against players who hold real stacks, over random legal rules and deals."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.formats.events import as_event
from referee.games.playing import new_game
from referee.games.showdown import seats_in
from referee.ledger.ledger import Ledger
from referee.rulings import Trick, War
from referee.text.wording import Wording
from simulator.deal import deal
from simulator.players import Players
from tests.strategies import any_rules, maths_rules, seeds, war_rules

pick_ups = st.sampled_from(["any", "seat", "winner"])


@pytest.mark.slow
@settings(max_examples=500)
@given(any_rules, seeds, st.integers(1, 300), st.booleans())
def test_the_engine_agrees_with_real_stacks(rules, seed, rings_at, in_hand):
    players, game = deal(rules, seed), new_game(rules)
    for turn in players:
        assert game.due == seats_in(rules, turn.up)
        assert game.face_down == tuple(map(len, turn.down))
        game, rulings = game.flip(turn.up)
        assert (game.counts, isinstance(rulings[0], War)) == (turn.counts, turn.tie)
        for trick in (ruling for ruling in rulings if isinstance(ruling, Trick)):
            assert (trick.winner, trick.taken) == (turn.taker, len(turn.taken))
        if game.flips == rings_at and not players.over:
            game, _ = game.time_up(in_hand)
            players.time_up(in_hand)
    assert (game.outcome.winner, game.outcome.counts) == (players.winner, players.counts)


@pytest.mark.slow
@settings(max_examples=200)
@given(st.one_of(war_rules(), maths_rules()), seeds)
def test_cards_are_conserved(rules, seed):
    game = new_game(rules)
    left_over = game.set_aside
    for turn in islice(Players(rules, seed), 200):
        game, _ = game.flip(turn.up)
        assert min(*game.stacks, game.pot) >= 0
        # One pass also sets aside the odd cards of a shared table, and any that were never played.
        assert game.set_aside == left_over or (rules.won_cards == "aside" and game.set_aside > left_over)


@pytest.mark.slow
@settings(max_examples=150)
@given(any_rules, seeds, pick_ups, st.sampled_from([0, 0.1]))
def test_the_ledger_never_doubts_honest_play(rules, seed, pick_up, mishaps):
    random, game, ledger = Random(seed), new_game(rules), Ledger.open(rules)
    for turn in islice(deal(rules, seed, pick_up), 200):
        real = rules.slots(set(game.due) & set(rules.people))
        assert all(ledger.allows(game, rules.seat_of(slot), turn.up[slot - 1]) for slot in real)
        rows = (
            turn.up[start : start + rules.cards_each] for start in range(0, len(turn.up), rules.cards_each)
        )
        after, rulings = game.flip([card for row in rows for card in random.sample(row, len(row))])
        if isinstance(rulings[0], Trick) and random.random() < mishaps:
            dimly_seen = [card and random.choice([None, card, card._replace(suit="")]) for card in turn.up]
            after, rulings = game.decide([turn.taker], dimly_seen)
        ledger, doubts = ledger.after(game, rulings)
        assert not doubts
        game = after
        if not game.outcome and random.random() < mishaps / 5:
            ledger, _ = ledger.after(game, game.recount(game.counts)[1])


@pytest.mark.slow
@settings(max_examples=40)
@given(war_rules().filter(lambda rules: rules.won_cards == "pile"), seeds)
def test_the_ledger_lets_a_pile_be_shuffled_the_moment_the_stack_runs_out(rules, seed):
    random, players = Random(seed), Players(rules, seed)
    game, ledger = new_game(rules), Ledger.open(rules)
    for turn in islice(players, 200):
        before, (game, rulings) = game, game.flip(turn.up)
        ledger, doubts = ledger.after(before, rulings)
        assert not doubts
        if turn.taker and not players.stacks[turn.taker - 1] and random.random() < 0.5:
            pile = players.piles[turn.taker - 1]
            earlier = pile[: -len(turn.taken)]
            del pile[: len(earlier)]
            players.stacks[turn.taker - 1].extend(random.sample(earlier, len(earlier)))


@pytest.mark.slow
@given(any_rules, seeds)
def test_every_ruling_has_words_a_rule_and_an_event(rules, seed):
    game, wording = new_game(rules), Wording(rules)
    for turn in islice(deal(rules, seed), 80):
        game, rulings = game.flip(turn.up)
        for ruling in rulings:
            assert not wording.say(ruling)[0].islower()
            assert wording.rule(as_event(ruling)["rule"]).endswith(".")
