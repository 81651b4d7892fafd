"""Whatever pupils do to a score or a mark reaches the teacher, and the teacher's own doing is not theirs."""

from dataclasses import replace

import httpx
import pytest

from kiosk.station import Consider, Done, Leave, Pause, Start, TakeAnswers, UseTaps
from referee.cards import Card
from referee.formats.typed_cards import read_cards
from referee.games.moves import Count, Flip
from referee.rules import PRESETS
from referee.table.facts import Answered, Asked, Corrected, LeftAsTheyLie, Misgathered, Tried, Undone
from referee.table.questions import Answer, Question


def begin(school, *flips, **settings):
    (table,) = school.seat(pupils=2, tables=1, **settings)
    school.press("start")
    for cards in flips:
        table.flip(*cards.split())
    return table


def do(table, *commands):
    for command in commands:
        table.station.do(command)


def end(school):
    school.press("end")
    school.wait(6, every=2)


def told(school):
    return [text for game in school.view["toCheck"] for text in game["changes"]]


def standings(school):
    return [(row["won"], row["margin"]) for row in school.view["standings"]]


def answer(table, winner, time):
    question = Question("unreadable", time, (None, None), seats=(1, 2))
    do(table, Asked(question), Answered(Answer("winner", seats=(winner,))))


def test_a_recount_of_52_and_0_stays_out_of_the_standings_until_the_teacher_has_seen_it(
    school, post, desk_api
):
    table = begin(school, "3H AS")
    httpx.post(f"{table.serve()}api/count", json={"counts": [52, 0]}, trust_env=False).raise_for_status()
    school.wait(0)
    table.restart()
    school.restart_teacher()
    school.wait(4, every=2)
    assert told(school) == ["After flip 1, the pupils recounted: 25–27 became 52–0."]
    assert (standings(school), school.view["tables"][0]["winner"]) == ([], None)
    assert desk_api.get("results.csv").text.count("to check") == 2
    post("results/correct", ticket=school.view["toCheck"][0]["ticket"], counts=[25, 27])
    assert (standings(school), told(school)) == ([(1, 2), (0, -2)], [])


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ([Count((30, 22))], "recounted: 24–28 became 30–22"),
        ([Undone()], "took the flip back: 24–28 became 25–27"),
        ([Corrected(winners=(1,))], "changed the ruling: 24–28 became 26–26"),
        ([Misgathered(2, 1, 2, 2), LeftAsTheyLie(2)], "scored a trick as it lay: 24–28 became 26–26"),
    ],
)
def test_a_score_that_the_pupils_change_is_shown_at_once_and_counts_once_accepted(
    school, post, commands, words
):
    table = begin(school, "3H AS", "4H KS")
    do(table, *commands, Start())
    school.wait(0)
    assert school.view["tables"][0]["changes"] == [f"After flip 2, the pupils {words}."]
    end(school)
    assert (told(school)[0], standings(school)) == (f"After flip 2, the pupils {words}.", [])
    post("results/decide", ticket=school.view["toCheck"][0]["ticket"], decision="accept")
    assert (len(standings(school)), told(school)) == (2, [])


def test_giving_a_card_back_and_levelling_are_told(school):
    table = begin(school, "3H AS")
    do(table, Consider("level"), Done())
    table.flip("4H", "KS")
    table.flip("KS", "5H")  # the king is the second pupil's, at the bottom of that stack
    do(table, Consider("give-back"), Done())
    end(school)
    assert told(school) == [
        "After flip 1, the pupils moved cards to match the score.",
        "After flip 3, the pupils took the flip back: 25–27 became 24–28.",
        "After flip 2, the pupils moved cards to match the score.",
    ]


def test_what_alters_nothing_is_listed_and_holds_nothing_up(school, desk_api):
    table = begin(school, "AS 3H", "KS 4H", "QS 5H")
    answer(table, 1, 1.0)
    do(table, Count((30, 22)), Pause(argument=True), Start())
    end(school)
    assert (standings(school), told(school)) == ([(1, 8), (0, -8)], [])
    assert desk_api.get("results/games").json()[0]["changes"] == [
        "After flip 3, the pupils answered the table's question: 29–23 became 30–22.",
        "After flip 4, the pupils recounted.",
        "After flip 4, the pupils raised an argument.",
    ]


def test_a_win_that_rests_on_the_pupils_answers_waits_and_flips_held_behind_them_are_the_cameras(school):
    table = begin(school, "3H AS")
    answer(table, 1, 1.0)
    do(table, Asked(Question("unreadable", 2.0, (None, None), seats=(1, 2))))
    do(table, Flip((Card.from_code("KS"), Card.from_code("4H"))), Answered(Answer("winner", seats=(1,))))
    end(school)
    assert (school.view["toCheck"][0]["counts"], standings(school)) == ((28, 24), [])
    assert [text[-18:] for text in told(school)] == ["5–27 became 26–26.", "6–26 became 27–25."]


def test_many_harmless_changes_cannot_hide_one_that_matters(school):
    table = begin(school, "3H AS")
    do(table, Count((40, 12)), *[Count((40, 12))] * 105)
    end(school)
    assert told(school)[0] == "After flip 1, the pupils recounted: 25–27 became 40–12."


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ([Tried(2, 11), Undone()], "That concerns 2 maths answers."),
        ([Undone()], "queried the next cards. That concerns 1 maths answer."),
    ],
)
def test_the_teacher_is_told_when_answers_are_taken_back_or_disputed(school, commands, words):
    table = school.add_table(by_taps=True)
    school.seat(pupils=2, tables=0)
    school.change(lambda register: register.set_rules(replace(PRESETS["addition"], minutes=1)))
    school.press("start")
    do(table, TakeAnswers(), Flip(read_cards("4+3 5+6")), Tried(1, 8), *commands, Start())
    end(school)
    assert told(school)[0].endswith(words)


def test_the_teachers_own_take_back_after_the_buzzer_is_not_put_down_to_the_pupils(school, post, desk_api):
    table = begin(school, "AS 3H")
    end(school)
    do(table, Pause(argument=True))
    school.wait(0)
    post(
        "table/settle", table=1, matter=school.view["tables"][0]["need"]["name"], option="Take the flip back"
    )
    table.restart()
    school.restart_teacher()
    school.wait(4, every=2)
    do(table, Start())
    table.flip("4H", "KS")
    table.says_nobody_flipped()
    school.wait(0)
    assert (school.outcomes, school.view["toCheck"]) == ([(1, 1, "lost", 25), (1, 1, "won", 27)], [])
    assert desk_api.get("results/games").json()[0]["changes"] == [
        "After flip 1, the pupils raised an argument.",
        "After flip 1, you took the flip back: 27–25 became 26–26.",
        "At the start, the pupils answered the table's question.",
    ]


def test_a_game_that_the_teacher_puts_away_is_not_put_down_to_the_pupils(school, post):
    table = begin(school, "AS 3H", "7S 7H")
    end(school)
    post("round/seat")
    assert (table.state.stage, school.outcomes[0][2], school.view["toCheck"]) == ("agreed", "unfinished", [])


def test_giving_up_the_camera_in_a_dealt_game_is_told(school):
    table = begin(school, "3H AS")
    do(table, UseTaps(), Start())
    school.wait(0)
    assert school.view["tables"][0]["byTaps"]
    assert school.view["tables"][0]["changes"] == [
        "After flip 1, the pupils changed from the camera to taps."
    ]


def test_giving_up_the_camera_after_the_game_holds_nothing_up(school):
    table = begin(school, "3H AS")
    end(school)
    do(table, UseTaps())
    school.wait(4, every=2)
    assert (standings(school), told(school)) == ([(1, 2), (0, -2)], [])


@pytest.mark.parametrize("by", ["the pupils", "the teacher"])
def test_a_first_answer_is_kept_when_its_game_is_put_away_before_the_partner_answers(school, post, by):
    table = school.add_table(by_taps=True)
    school.seat(pupils=2, tables=0)
    school.change(lambda register: register.set_rules(replace(PRESETS["addition"], minutes=1)))
    school.press("start")
    do(table, TakeAnswers(), Flip(read_cards("4+3 5+6")), Tried(1, 8))
    do(table, Leave()) if by == "the pupils" else post("table/deal-again", table=1)
    school.wait(4, every=2)
    answers = [(one.seat, one.given, one.verdict) for one in school.register.round.dealt[0].answers]
    assert answers == [(1, ("8",), "missed")]


@pytest.mark.parametrize(
    ("won_cards", "in_play", "afterwards"),
    [
        ("under", "Count your stack.", "Count your stack."),
        ("pile", "won pile together", "won pile together"),
        ("aside", "won pile together", "only the cards that you have won"),
    ],
)
def test_the_teacher_is_told_which_cards_to_count(school, desk_api, won_cards, in_play, afterwards):
    table = begin(school, "3H AS", won_cards=won_cards)
    do(table, Pause(argument=True))
    school.wait(0)
    (shown,) = school.view["tables"]
    assert in_play in shown["need"]["how_to_count"]
    assert in_play in shown["howToCount"]
    assert afterwards in desk_api.get("results/games").json()[0]["howToCount"]


def test_the_teachers_count_in_a_war_leaves_its_face_down_cards_on_the_table(school, post):
    table = begin(school, "7S 7H", face_down=3)
    do(table, Pause(argument=True))
    school.wait(0)
    need = school.view["tables"][0]["need"]
    assert "face-down ones too" in need["how_to_count"]
    assert post("table/settle", table=1, matter=need["name"], counts=[22, 21], sure=False)["doubt"]
    assert not post("table/settle", table=1, matter=need["name"], counts=[23, 21], sure=False)["doubt"]
    table.flip("KS", "4H")
    assert table.state.table.game.counts == (32, 20)
