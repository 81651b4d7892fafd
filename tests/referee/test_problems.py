"""Each question is solved here as a child sees it, by trying every number."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.screen.api.answering import Trying
from kiosk.station.loop import Said, TableLoop
from referee.formats.typed_cards import read_cards
from referee.games.maths import MATHS
from referee.games.moves import Flip
from referee.quizzing.levels import FORMS, Child, Level, Sum
from referee.quizzing.problems import problem_again, problem_from
from referee.rules import PRESETS
from referee.rulings import Trick, War
from referee.table.facts import Asked, Corrected, Seated, Tried, Undone
from referee.table.questions import Question
from simulator.players import Players
from tests.strategies import maths_rules, seeds

levels = st.builds(Level, st.sampled_from((None, *FORMS)), st.sampled_from([(), (7,), (2, 12)]))
_SIGNS = {
    "+": lambda one, other: one + other,
    "−": lambda one, other: one - other,
    "×": lambda one, other: one * other,
    "÷": Fraction,
}
_VARIANTS = {
    "addition": [{"turn_up": 3, "courts": "numbered", "jokers": "shuffled"}],
    "subtraction": [{"highest": 5, "jokers": "shuffled"}],
    "multiplication": [{"turn_up": 3, "highest": 5, "jokers": "shuffled"}],
    "place-value": [{"decimals": "yes"}, {"decimals": "yes", "turn_up": 3, "jokers": "shuffled"}],
    "fraction": [{"fractions": "improper"}],
    "integer": [{"turn_up": 3}],
    "bonds": [{"bonds_to": 20, "courts": "numbered"}],
    "times": [{"jokers": "shuffled", "courts": "numbered"}],
}


def number(text):
    return Fraction(text.strip("()").replace("−", "-"))


def worked_out(words, unknown=None):
    first, *rest = (unknown if word == "?" else _SIGNS.get(word) or number(word) for word in words)
    for sign, other in zip(rest[::2], rest[1::2], strict=True):
        first = sign(first, other)
    return first


def solutions(problem, rules):
    question, game = str(problem.question), problem.working.game.name
    if "?" in question:
        *left, _, right = question.split()
        return [one for one in range(-30, 31) if worked_out(left, one) == number(right)]
    if not question:
        return list(problem.shown)
    if "and" not in question:
        return [worked_out(question.split())]
    ways = list(permutations(re.findall(r"\d+", question)))
    if game == "fraction":
        best = max if rules.fractions == "improper" else min
        return [best(Fraction(int(over), int(under)) for over, under in ways)]
    if game == "closest":
        return [min(abs(int("".join(way)) - 50) for way in ways)]
    if game == "two-digit":
        return [max(int(a + b) + int(c + d) for a, b, c, d in ways)]
    point = "." if game == "decimal" else ""
    return [max(Fraction(way[0] + point + "".join(way[1:])) for way in ways)]


def check(problem, rules):
    assert solutions(problem, rules) == [problem.answer], problem
    assert Sum.of(problem.working).working.value == problem.working.value
    assert problem.working.game.could_ask(problem.working.terms), "a teacher would refuse this answer"
    for offered in (*problem.choices, str(problem.answer)):
        Trying(seat=1, value=str(offered))  # or a tap on it would be refused
    choices = list(map(number, problem.choices))
    if problem.form in ("counting", "choices"):
        assert (len(set(choices)), choices.count(problem.answer)) == (3, 1), problem
    else:
        assert not choices
    if problem.form == "counting":
        assert problem.working.game.name in ("compare", "addition", "subtraction", "bonds")
        assert all(0 <= one <= 20 for one in (*problem.shown, problem.answer))


def pips(rules, card):
    return (
        0
        if str(card) == "JOKER"
        else 1
        if str(card)[0] == "A"
        else min(card.rank, 10 if rules.courts == "ten" else 13)
    )


@pytest.mark.parametrize("game", [kind.preset for kind in MATHS])
def test_every_form_of_question_has_just_the_answer_that_is_accepted(game):
    chance = Random(game)
    for settings in ({}, *_VARIANTS.get(game, ())):
        rules = replace(PRESETS[game], **settings)
        for turn in range(150):
            level = Level(FORMS[turn % len(FORMS)], chance.choice([(), (7,), (2, 12)]))
            cards = chance.sample(rules.cards, rules.cards_each)
            problem, on_cards = (
                problem_from(rules, level, cards, str(turn)),
                [pips(rules, one) for one in cards],
            )
            check(problem, rules)
            if problem.form in ("missing", "division"):
                assert abs(problem.answer) not in on_cards
                assert "multiplication" != game != "times" or (problem.answer,) != level.tables
            elif problem.form == "counting":
                assert problem.shown[0] in on_cards
            elif game == "times":
                assert problem.shown[0] == on_cards[0] and problem.shown[1] in (level.tables or rules.tables)
            else:
                assert problem.answer == rules.kind.value(rules, cards)
            again = problem_again(
                rules, replace(level, form=chance.choice(FORMS)), Sum.of(problem.working), ""
            )
            check(again, rules)
            assert Sum.of(again.working) == Sum.of(problem.working)


@pytest.mark.parametrize(
    ("game", "level", "cards", "form", "question"),
    [
        ("addition", Level("missing"), "7 3", "missing", r"3 \+ \? = 7"),
        ("addition", Level("division"), "7 3", "missing", r"3 \+ \? = 7"),
        ("addition", Level("counting"), "9 8", "counting", r"9 \+ 8"),
        ("multiplication", Level("counting"), "6 3", "counting", r"3 \+ 6"),
        ("multiplication", Level("counting"), "6 9", "counting", ""),
        ("multiplication", Level("keypad", (7,)), "6 9", "keypad", "6 × 9"),
        ("multiplication", Level("division"), "A 9", "division", r"\d+ ÷ 9"),
        ("times", Level(None, (7,)), "6", "keypad", "6 × 7"),
        ("times", Level("division", (7,)), "6", "division", r"\d+ ÷ 7"),
        ("fraction", Level("division"), "4 3", "keypad", "4 and 3"),
    ],
)
def test_a_child_is_asked_in_their_own_form_or_the_nearest(game, level, cards, form, question):
    problem = problem_from(PRESETS[game], level, read_cards(cards), "")
    assert problem.form == form and re.fullmatch(question, problem.question)


def sit(rules, *some_levels):
    loop = TableLoop(rules, owls_deal=lambda match: match.rules.cards[: match.rules.dealt])
    loop.quizzing = True
    seat(loop, *some_levels)
    return loop


def seat(loop, *some_levels):
    say(loop, Seated(tuple(Child(level=level) for level in some_levels)))


def say(loop, *facts):
    facts = (Flip(read_cards(fact)) if isinstance(fact, str) else fact for fact in facts)
    return [news for fact in facts for news in loop.step(Said(0, fact)).news]


def test_the_same_card_draws_each_table_in_time():
    marks = []
    for game in range(6):
        loop = sit(PRESETS["times"], Level(), Level("choices", (3, 4)))
        loop.table = replace(loop.table, seed=game)
        say(loop, *["6 5", Tried(1, None), Tried(2, None)] * 3)
        marks += loop.table.marks
    tables = [{one.working.terms[1] for one in marks if one.seat == seat} for seat in (1, 2)]
    assert tables == [{2, 5, 10}, {3, 4}]


@given(maths_rules(), st.lists(levels, min_size=4, max_size=4), seeds)
def test_levels_change_no_ruling(rules, some_levels, seed):
    def rulings(loop):
        chance, told = Random(seed), []
        for turn in islice(Players(replace(rules, opponent="people"), seed), 4):
            due = loop.table.game.due
            if not due or due != rules.seats:
                break
            told += say(loop, Flip(turn.up))
            while quiz := loop.table.quiz:
                asked = quiz.waiting[0]
                told += say(loop, Tried(asked, quiz.problems[asked].answer + (chance.random() < 0.4)))
        return [one for one in told if isinstance(one, Trick | War)], [
            one.verdict for one in loop.table.marks
        ]

    assert rulings(sit(rules, *some_levels[: rules.players])) == rulings(sit(rules))


@pytest.mark.parametrize(
    ("game", "level", "is_checked"),
    [
        ("addition", Level("keypad"), True),
        ("fraction", Level("missing"), True),
        ("addition", Level("choices"), False),
        ("addition", Level("counting"), False),
        ("addition", Level("missing"), False),
        ("multiplication", Level("division"), False),
        ("times", Level("keypad"), False),
    ],
)
def test_a_guess_is_checked_only_by_answers_that_come_from_the_real_cards(game, level, is_checked):
    loop = sit(PRESETS[game], Level(), level)
    guess = read_cards("3 5" if game == "times" else "3 4 5 6")
    say(loop, Asked(Question("unreadable", 1, (None,) * len(guess), (1,), guess=guess)))
    assert (bool(loop.table.quiz), bool(loop.table.question)) == (is_checked, not is_checked)


def test_a_new_level_waits_for_the_next_question_and_an_undo_gives_no_second_go():
    loop = sit(PRESETS["addition"], Level("missing"), Level())
    say(loop, "3 7 5 6")
    seat(loop, Level("counting"), Level())
    say(loop, Tried(1, 10), Tried(2, 11), Undone(), "3 7 5 6", "2 2 9 9")
    first, _ = loop.table.marks
    assert (first.question, first.verdict, loop.table.quiz.problems[1].form) == (
        "3 + ? = 7",
        "missed",
        "counting",
    )


def test_a_missed_question_of_ones_own_costs_the_trick():
    loop = sit(replace(PRESETS["addition"], wrong_answer="trick"), Level("counting"), Level("missing"))
    *_, trick = say(loop, "A 2 3 7", Tried(1, 3), Tried(2, 10))
    assert (trick.winner, trick.rule) == (1, "wrong_answer=trick")


@pytest.mark.parametrize(
    "mend", [[Undone(), "8 7"], [Corrected(read_cards("8 7"))], [Corrected(winners=(1,))]]
)
def test_a_child_who_multiplied_their_real_card_is_not_marked_wrong_on_a_misread_one(mend):
    loop = sit(PRESETS["times"], Level(None, (3, 4, 6)), Level(None, (2,)))
    say(loop, "6 7")
    _, table = loop.table.quiz.problems[1].shown
    say(loop, Tried(1, 8 * table), Tried(2, 14), *mend)
    if loop.table.quiz:
        say(loop, Tried(1, 8 * table))
    assert "missed" not in [mark.verdict for mark in loop.table.marks]
