from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from kiosk.station.loop import Said, TableLoop
from referee.formats.typed_cards import read_cards
from referee.games.moves import Buzzer, Count, Flip
from referee.games.owl import shuffled_deck
from referee.games.showdown import PlayError
from referee.quizzing.quiz import Marked, Quiz, TryAgain
from referee.rules import PRESETS
from referee.rulings import End, Trick, War
from referee.table.facts import Asked, Corrected, Revealed, Tried, Undone
from referee.table.questions import Question
from referee.text.table_talk import event_of
from referee.text.wording import Wording

SEVEN_AND_ELEVEN = Flip(read_cards("3H+4S 5D+6C"))


class Children:
    def __init__(self, name="addition", deck=None, **settings):
        deal = (
            {"owls_deal": lambda match: (*read_cards(deck), *match.rules.cards)[: match.rules.dealt]}
            if deck
            else {}
        )
        self.loop = TableLoop(replace(PRESETS[name], **settings), **deal)
        self.loop.quizzing = True

    def say(self, *facts):
        """The news of the last."""
        return [self.loop.step(Said(0, fact)).news for fact in facts][-1]

    @property
    def verdicts(self):
        return [mark.verdict for mark in self.loop.table.marks]


def kinds(news):
    return [type(one) for one in news]


def test_nothing_is_revealed_until_each_has_answered():
    children = Children()
    assert kinds(children.say(SEVEN_AND_ELEVEN)) == [Quiz]
    assert (children.say(Tried(2, 12)), children.loop.table.game.counts) == ((), (20, 20))
    with pytest.raises(PlayError, match="in already"):
        children.say(Tried(2, 11))
    marked, trick = children.say(Tried(1, 7))
    assert ([mark.verdict for mark in marked.marks], trick.winner) == (["right", "missed"], 2)


def test_there_is_only_one_second_try_and_none_after_giving_up():
    children = Children(wrong_answer="second-try", players=3)
    assert children.say(Flip(read_cards("3+4 5+6 2+2")), Tried(1, 8)) == (TryAgain(1),)
    assert kinds(children.say(Tried(1, 7), Tried(2, 1), Tried(2, 2), Tried(3, None))) == [Marked, Trick]
    assert children.verdicts == ["second-try", "missed", "missed"]


@pytest.mark.parametrize(
    ("first", "second", "winner", "rule"),
    [(7, 12, 1, "wrong_answer=trick"), (8, 11, 2, "order=high"), (8, 12, 2, "order=high")],
)
def test_a_wrong_answer_costs_the_trick_unless_all_are_wrong(first, second, winner, rule):
    _, trick = Children(wrong_answer="trick").say(SEVEN_AND_ELEVEN, Tried(1, first), Tried(2, second))
    assert (trick.winner, trick.rule) == (winner, rule)


def test_no_child_is_marked_wrong_on_a_doubtful_reading():
    children = Children(wrong_answer="trick")
    _, trick = children.say(replace(SEVEN_AND_ELEVEN, unsure=(1, 2)), Tried(1, 7), Tried(2, 14))
    assert (children.verdicts, trick.winner) == (["right", "unmarked"], 2)


def test_a_child_whose_card_was_not_read_is_not_asked():
    (quiz,) = Children().say(Flip(read_cards("- 2S 9D 10C"), (2,)))
    assert quiz.waiting == (2,)


def test_a_mark_goes_with_cards_that_are_corrected():
    children = Children()
    children.say(SEVEN_AND_ELEVEN, Tried(1, 8), Tried(2, 12), Corrected(read_cards("3H+4S 6D+6C")))
    assert [(mark.seat, mark.verdict) for mark in children.loop.table.marks] == [(1, "missed")]


def test_children_who_play_on_lose_no_flip_and_a_wrong_answer_still_costs():
    children = Children(wrong_answer="trick")
    marked, trick, quiz = children.say(SEVEN_AND_ELEVEN, Tried(2, 12), Flip(read_cards("2+2 9+9")))
    assert (len(marked.marks), trick.winner, quiz.number) == (1, 1, 2)


def test_the_buzzer_waits_for_the_answers():
    news = Children().say(SEVEN_AND_ELEVEN, Buzzer(), Tried(1, 7), Tried(2, 11))
    assert kinds(news) == [Marked, Trick, End]


def test_a_stray_court_card_is_asked_about_and_nobody_is_quizzed_on_it():
    (question,) = Children().say(Flip(read_cards("3H+4S 5D+QC")))
    assert (question.kind, question.seats, str(question.card)) == ("stray", (2,), "QC")


@pytest.mark.parametrize(
    ("game", "may_count"), [("closest", False), ("place-value", False), ("addition", True)]
)
def test_a_ten_that_was_left_in_the_deck_is_no_digit(game, may_count):
    (question,) = Children(game, highest=9).say(Flip(read_cards("10H+4S 5D+3C")))
    assert (question.kind, bool(question.readings)) == ("stray", may_count)


def test_any_equal_fraction_is_right():
    children = Children("fraction")
    news = children.say(Flip(read_cards("2+4 3+6")), Tried(1, Fraction(2, 4)), Tried(2, Fraction(1, 2)))
    assert (children.verdicts, kinds(news)) == (["right", "right"], [Marked, War])


@pytest.mark.parametrize("children", [Children(answers="none"), Children("bicycle")])
def test_with_no_answers_to_give_a_flip_is_ruled_at_once(children):
    cards = SEVEN_AND_ELEVEN.cards[: 2 * children.loop.table.game.rules.cards_each]
    assert kinds(children.say(Flip(cards))) == [Trick]


def test_the_owl_turns_up_its_own_cards_and_the_same_again_after_an_undo():
    child = Children(deck="5D 6C", opponent="owl")
    (quiz,) = child.say(Flip(read_cards("3H+4S - -")))
    assert (quiz.waiting, quiz.flip.cards) == ((1,), SEVEN_AND_ELEVEN.cards)
    _, trick = child.say(Tried(1, 7), Undone(), Flip(read_cards("5D+9S 2H+2S")), Tried(1, 14))
    assert (trick.cards, trick.winner, trick.counts) == (read_cards("5D+9S 5D+6C"), 1, (42, 38))


def test_the_owl_passes_over_the_cards_that_it_lays_face_down():
    child = Children("owl", deck="7H 2S 9C")
    (trick,) = child.say(Flip(read_cards("7D -")), Flip(read_cards("8D -")))
    assert (trick.cards, trick.winner, trick.taken) == (read_cards("8D 9C"), 2, 6)


@pytest.mark.parametrize("name", ["owl", "addition"])
def test_the_owl_wins_as_often_as_the_child(name):
    rules, chance, winners = replace(PRESETS[name], opponent="owl"), Random(1), Counter()
    for _ in range(300):
        loop = TableLoop(rules, owls_deal=lambda _: shuffled_deck(rules, chance))
        stack, each = list(shuffled_deck(rules, chance)), rules.cards_each
        while not loop.table.outcome:
            del stack[: loop.table.game.face_down[0]]
            loop.step(Said(0, Flip((*(stack.pop(0) for _ in range(each)), *[None] * each))))
        assert Counter(loop.table.owls_deck) == Counter(rules.cards)
        winners[loop.table.outcome.winner] += 1
    assert abs(winners[1] - winners[2]) < 3 * 300**0.5


def guessing(children, *others):
    readings = tuple(map(read_cards, ("3H+4S 5D+6C", *others)))
    doubt = Question("whose-card", 1.0, (None,) * 4, readings=readings, guess=readings[0])
    return children.say(Asked(doubt))


def test_answers_that_bear_out_a_guess_save_the_question():
    children = Children()
    (quiz,) = guessing(children)
    assert event_of(Wording(quiz.rules), quiz)["cards"] == [None, None]
    assert kinds(children.say(Tried(1, 7), Tried(2, 11))) == [Marked, Trick]
    assert (children.verdicts, children.loop.table.question) == (["right", "right"], None)


def test_two_answers_can_show_that_the_cards_are_the_other_way_round():
    children = Children()
    guessing(children, "3H+5D 4S+6C", "5D+6C 3H+4S")
    assert kinds(children.say(Tried(1, 11), Tried(2, 7))) == [Marked, Trick]
    assert (children.verdicts, children.loop.table.game.counts) == (["right", "right"], (22, 18))


def test_a_guess_with_no_suits_leaves_no_cards_over():
    children = Children()
    readings = (read_cards("3H+4S 5D+6C"),)
    children.say(Asked(Question("whose-card", 1.0, (None,) * 4, (), readings, guess=read_cards("3+4 5+6"))))
    assert kinds(children.say(Tried(1, 7), Tried(2, 11))) == [Marked, Trick]


def test_one_answer_cannot_put_another_reading_in_the_place_of_a_guess():
    children = Children()
    guessing(children, "3H+4S 5D+AC")
    assert kinds(children.say(Tried(1, 7), Tried(2, 6))) == [Question]


@pytest.mark.parametrize("last", [Tried(2, 12), Tried(2, None), Revealed()])
def test_any_other_answer_to_a_guess_brings_the_question_and_no_mark(last):
    children = Children(wrong_answer="second-try")
    guessing(children)
    assert kinds(children.say(Tried(1, 7), last)) == [Question]
    assert (children.verdicts, children.loop.table.game.flips) == ([], 0)


def test_a_pick_among_choices_bears_out_nothing():
    assert kinds(guessing(Children(answers="choices"))) == [Question]


def test_after_a_misdeal_the_won_cards_are_counted_before_anyone_wins():
    children = Children(answers="none")
    children.say(Count((24, 16)), SEVEN_AND_ELEVEN)
    assert children.say(Buzzer())[-1].kind == "count"
    end = children.say(Count((0, 4)))[-1]
    assert (end.winner, end.cause) == (2, "time")


def test_a_tie_below_a_missed_answer_says_why_it_is_a_war():
    children = Children(wrong_answer="trick", players=3)
    _, war = children.say(Flip(read_cards("9+9 4+3 5+2")), Tried(1, 1), Tried(2, 7), Tried(3, 7))
    assert "A missed answer gives up the trick. 7 equals 7." in Wording(children.loop.table.game.rules).say(
        war
    )
