"""What is said agrees with the cards and with the rules."""

import pytest

from referee.formats.typed_cards import read_cards
from referee.games.moves import Buzzer, Flip
from referee.rules import Rules
from referee.rulings import Share, War
from referee.table.facts import Corrected
from referee.table.folding import after
from referee.table.questions import Question
from referee.table.state import Table
from referee.text.table_talk import say, say_answer
from referee.text.wording import Wording


def told(rules, *facts):
    table, words = Table.start(rules), ()
    for fact in facts:
        table, news = after(table, Flip(read_cards(fact)) if isinstance(fact, str) else fact)
        words = [say(Wording(rules), one) for one in news]
    return " ".join(words)


def test_a_tie_that_the_players_call_between_different_cards_names_no_rank():
    assert "A tie: war!" in told(Rules(), "4H 5S", Corrected(winners=(1, 2)))


def test_a_tie_on_the_last_flip_of_one_pass_quotes_the_rule_that_shares_it():
    game = Table.start(Rules(won_cards="aside")).game._replace(stacks=(1, 1), scores=(24, 26))
    _, (tie, share, _) = game.flip(read_cards("AS AH"))
    assert [(type(one), one.rule) for one in (tie, share)] == [
        (War, "won_cards=aside"),
        (Share, "won_cards=aside"),
    ]


def test_with_no_timer_time_is_not_up():
    assert told(Rules(), "4H 5S", Buzzer()).startswith("We stop here.")
    assert told(Rules(), "4H 4S", Buzzer()) == "We stop after this flip and its wars."
    assert told(Rules(minutes=5), "4H 5S", Buzzer()).startswith("Time is up!")


def test_a_lost_tie_bet_is_named():
    said = told(Rules(game="casino", tie_bet="yes"), "4H 5S")
    assert said == "Five beats four. The tie bet loses two points. The dealer gains four points."


@pytest.mark.parametrize(
    ("kind", "yes"),
    [
        ("stray", "Take the cards"),
        ("face-up", "Seat 1 played"),
        ("reread", "Seat 1 played"),
        ("miscount", "Count"),
    ],
)
def test_a_question_of_yes_or_no_has_one_of_each(kind, yes):
    cards = read_cards("4H 5S")
    question = Question(kind, 0, cards, (1,), () if kind == "miscount" else (cards,), cards[0])
    answers = [say_answer(Wording(Rules()), answer, question) for answer in question.answers((1, 2))]
    assert [sum(text.startswith(start) for text in answers) for start in (f"Yes. {yes}", "No. ")] == [1, 1]
