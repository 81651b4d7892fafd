"""In a class a maths game goes on to the buzzer, deal after deal, and every answer counts."""

from contextlib import suppress
from random import Random

import pytest

from benchmarks.classroom.sums import TABLES, WAYS, Pace, sums_in_a_round
from kiosk.classroom.answers import answer_in
from kiosk.classroom.teacher.results import scores
from kiosk.errors import InputError
from kiosk.journal import as_record
from kiosk.station import Done, NextGame, Start, TakeAnswers
from languages.catalogue import catalogue
from referee.formats.record import read_record
from referee.formats.typed_cards import read_cards
from referee.games.moves import Count, Flip
from referee.judge import judge
from referee.table.facts import Answered, Asked, Tried, Undone
from referee.table.questions import Answer, Question

BEGINNERS = {"game": "addition", "highest": 5, "face_down": 0, "minutes": 2}


def begin(school, post, pupils=2, tables=1, **changes):
    for _ in range(tables):
        school.add_table(by_taps=True).station.do(TakeAnswers(True))
    post("class", names=["Ada", "Ben", "Cleo"][:pupils])
    post("rules", settings=BEGINNERS | changes)
    post("round/seat")
    post("round/start")
    return school.tables[school.register.round.games[0].table - 1]


def flip(table, cards, *values):
    table.station.do(Flip(read_cards(cards)))
    for seat, value in enumerate(values, 1):
        table.station.do(Tried(seat, value))


def first_takes_all(table):
    for _ in range(5):
        flip(table, "5+4 A+2", 9, 3)


def outcome(school):
    return [(one.outcome, one.cards, one.flips) for one in scores(school.register)]


def answers(school):
    return sum(len(game.counted_answers) for game in school.register.round.dealt)


def test_every_preset_of_maths_is_dealt_until_the_buzzer(school, post, desk_api):
    table = school.add_table(by_taps=True)
    post("class", names=["Ada", "Ben"])
    post("round/seat")
    for preset in desk_api.get("presets").json():
        post("rules", settings=preset["settings"])
        assert table.state.agreed.rules.deals_again == preset["maths"]
    post("table/rules", table=1, settings=BEGINNERS | {"won_cards": "aside"})
    assert not table.state.agreed.rules.deals_again
    post("table/rules", table=1, settings=BEGINNERS)
    assert table.state.agreed.rules.deals_again


def test_the_one_result_has_every_deal(school, post):
    table = begin(school, post)
    first_takes_all(table)
    school.wait(30, every=5)
    assert (table.state.over, answers(school), table.state.snapshot.seconds_left) == (False, 0, 90)
    table.station.do(NextGame())
    flip(table, "A+2 5+4", 3, 8)
    school.wait(85, every=5)
    assert [(seat.tried, seat.right) for seat in school.room.line(1).report.progress] == [(6, 6), (6, 5)]
    flip(table, "A+3 5+5", 4)
    school.wait(10, every=5)
    table.station.do(Tried(2, 10))
    school.wait(2)
    assert (outcome(school), answers(school)) == ([("won", 26, 7), ("lost", 14, 7)], 14)
    history = table.station.journal.history(table.state.game)
    assert history.summary.result.endswith("wins by 12: 26 to 14!")
    assert "26" in history.summary.result.said_in(catalogue("de")) != history.summary.result
    record = read_record(as_record(history))
    *_, (_, match) = judge(record.rules, record.moves)
    assert (match.over, match.winner, match.totals) == (True, 1, (26, 14))


@pytest.mark.parametrize("meanwhile", ["shuffling", "ready", "restart", "question"])
def test_the_buzzer_ends_it_between_two_deals(school, post, meanwhile):
    table = begin(school, post)
    for _ in range(4):
        flip(table, "5+4 A+2", 9, 3)
    if meanwhile == "question":
        table.station.do(Asked(Question("lone-card", table.now())))
    else:
        flip(table, "5+4 A+2", 9, 3)
    if meanwhile == "ready":
        table.station.do(NextGame())
    if meanwhile == "restart":
        table.restart()
    school.wait(130, every=5)
    if meanwhile == "question":
        table.station.do(Answered(Answer("winner", seats=(1,))))
        school.wait(2)
    assert (table.state.table.standing.over, outcome(school)) == (True, [("won", 20, 5), ("lost", 0, 5)])
    record = read_record(as_record(table.station.journal.history(table.state.game)))
    assert list(judge(record.rules, record.moves))[-1][1].over


def test_nobody_of_a_trio_sits_and_watches(school, post):
    table = begin(school, post, pupils=3)
    for cards, values in [("5+4 A+2 A+3", (9, 3, 4))] * 2 + [("A+2 5+4 A+3", (3, 9, 4))]:
        flip(table, cards, *values)
    assert (table.state.table.outcome.counts, table.state.over) == ((12, 6, 0), False)


def test_a_moved_game_keeps_its_earlier_deals(school, post):
    old = begin(school, post, tables=2)
    (new,) = (table for table in school.tables if table is not old)
    first_takes_all(old)
    old.station.do(NextGame())
    flip(old, "A+2 5+4", 3, 9)
    flip(old, "A+2 5+4", 3)
    school.wait(0)
    post("table/move", table=old.state.table_number, to=new.state.table_number)
    flip(new, "A+2 5+5", 3, 10)
    school.wait(130, every=5)
    assert [one[:2] for one in outcome(school)] == [("won", 26), ("lost", 14)]
    assert answers(school) == 15


@pytest.mark.parametrize(("cards", "result"), [("A+2 5+4", "drew"), ("A+2 2+A", "unfinished")])
def test_answers_count_though_the_pupils_leave_in_mid_flip(school, post, cards, result):
    table = begin(school, post)
    flip(table, "5+4 A+2", 9, 3)
    flip(table, cards, 3)
    school.wait(170, every=10)
    assert table.state.table.quiz
    school.wait(80, every=10)
    assert (outcome(school)[0][0], answers(school)) == (result, 3)


@pytest.mark.parametrize("table", TABLES)
def test_no_child_is_left_with_a_few_sums(table):
    rules = WAYS["dealt again"](TABLES[table])
    assert min(min(sums_in_a_round(rules, seed, Pace())) for seed in range(30)) >= 20


def anything(chance, table):
    cards = read_cards(" ".join(chance.choice(["5+4", "A+2", "2+3", "3+3"]) for _ in table.game.counts))
    first = chance.randint(0, 18)
    if table.question:
        return Answered(chance.choice(table.answers)) if table.answers else Count(table.game.counts)
    if table.quiz and chance.random() < 0.9:
        return Tried(table.quiz.waiting[0], chance.randint(3, 9))
    count = Count((first, 18 - first, 0)[: len(table.game.counts)])
    asked = Asked(Question("lone-card", chance.random()))
    return chance.choice(
        [*[Flip(cards)] * 8, NextGame(), NextGame(), Undone(), Done(), Start(), count, asked]
    )


@pytest.mark.parametrize("seed", range(2))
def test_the_teacher_gets_what_the_table_shows_whatever_the_pupils_do(school, post, seed):
    chance, table = Random(seed), begin(school, post, pupils=2 + seed % 2)
    for step in range(400):
        if table.state.over:
            break
        with suppress(InputError):
            table.station.do(anything(chance, table.state.table))
        if step % 4 == 0:
            school.wait(5, every=5)
        if chance.random() < 0.02 and not table.state.over:
            table.restart()
            table.station.do(TakeAnswers(True))
    school.wait(4, every=2)
    shown, (game,) = table.state.table, school.register.round.games
    assert (game.result.finished, game.result.winner) == (True, shown.standing.winner)
    assert game.result.counts == shown.standing.totals
    assert game.answers == tuple(map(answer_in, shown.marks))
    record = read_record(as_record(table.station.journal.history(table.state.game)))
    *_, (_, match) = judge(record.rules, record.moves)
    assert (match.over, match.totals) == (True, shown.standing.totals)
