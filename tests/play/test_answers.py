"""A question is part of the game's state, and so are its answers, an undo, a correction and a count."""

import pytest

from referee.games.moves import Count
from referee.games.showdown import PlayError
from referee.rulings import End
from referee.table.facts import Answered, Corrected, Undone
from referee.table.folding import after
from referee.table.questions import Answer
from referee.table.state import Held, TakenBack
from tests.play.stage import LINE, Stage, cards


def unreadable(others="- JC", **settings):
    stage = Stage(**settings)
    unread = stage.lay(1, "7D", reads=False)
    stage.flip(others, wait=1.5)
    assert stage.asked == ["unreadable"]
    return stage, unread


@pytest.mark.parametrize(
    ("answer", "counts"),
    [
        (Answer("winner", seats=(1,)), (27, 25)),
        (Answer("winner", seats=(2,)), (25, 27)),
        (Answer("winner", seats=(1, 2)), (25, 25)),
        (Answer("cards", cards("7D JC")), (25, 27)),
        (Answer("replay"), (26, 26)),
    ],
)
def test_each_answer_settles_an_unreadable_card(answer, counts):
    stage, _ = unreadable()
    stage.say(Answered(answer))
    stage.clear(wait=3)
    assert (stage.counts, stage.table.question, len(stage.asked)) == (counts, None, 1)


@pytest.mark.parametrize("answer", [Answer("cards", cards("7D JC")), Answer("winner", seats=(2,))])
def test_an_unread_card_that_is_read_as_it_is_collected_is_no_new_play(answer):
    stage, unread = unreadable()
    stage.say(Answered(answer))
    stage.lift(unread)
    stage.reads_as.clear()
    dragged = stage.lay(1, "7D", down=1.6)
    hand = stage.cover(dragged, reach=0)
    stage.flip("- 2H", down=1.6, wait=0.4)
    stage.lift(dragged, hand)
    stage.flip("3S -", wait=3)
    stage.assert_never_wrong(stage.ruled[0], "3S 2H")


def test_every_answer_on_offer_is_accepted():
    """The rank that ties sets the size of this war, so a tie between two unread cards is not on offer."""
    stage = Stage(face_down="rank")
    stage.misread("7D", None)
    stage.misread("JC", None)
    stage.flip("7D JC", wait=1.5)
    assert [answer.kind for answer in stage.table.answers] == ["winner", "winner", "replay", "dont-know"]
    for answer in stage.table.answers:
        assert after(stage.table, Answered(answer))[0].question != stage.table.question


def test_a_senseless_answer_is_refused_and_changes_nothing():
    stage, _ = unreadable()
    before = stage.table
    for fact in (Answered(Answer("keep")), Answered(Answer("winner", seats=(3,))), Undone(), Count((60, 0))):
        with pytest.raises(PlayError):
            stage.say(fact)
    assert stage.table is before


def test_the_card_becomes_readable_where_it_lies():
    stage, _ = unreadable()
    stage.reads_as.clear()
    stage.wait(2.2)
    assert (stage.ruled, stage.table.question) == (["7D JC"], None)


@pytest.mark.parametrize(("away", "wait"), [(1.0, 2.5), (0.0, 4.5)], ids=["lifted", "straightened"])
def test_showing_the_card_again_is_an_answer(away, wait):
    stage, unread = unreadable()
    stage.lift(unread)
    stage.reads_as.clear()
    stage.wait(away)
    stage.flip("7D -", down=0.4, wait=wait)
    stage.clear(wait=3)
    assert (stage.ruled, stage.asked, stage.table.question) == (["7D JC"], ["unreadable"], None)


@pytest.mark.parametrize("collected", [False, True])
def test_a_new_flip_is_never_an_answer(collected):
    stage, unread = unreadable()
    stage.clear() if collected else stage.lift(unread)
    stage.flip("AS -", down=1.6, wait=5 if collected else 1.5)
    stage.flip("- 2H", down=1.6, wait=5)
    assert (stage.ruled, [held.cards for held in stage.heard(Held)]) == ([], [cards("AS 2H")])


def test_pushing_a_card_off_the_line_is_an_answer():
    stage = Stage()
    card = stage.lay(1, "7D", right=LINE)
    stage.flip("- JC", right=-LINE, down=1.6, wait=1.5)
    stage.slide([card], 1, right=0.4, seconds=0.5)
    stage.wait(0.3)
    assert (stage.ruled, stage.asked, stage.table.question) == (["7D JC"], ["whose-card"], None)


def test_an_answer_may_come_before_the_other_seat_has_flipped():
    stage = Stage()
    stage.flip("7D -")
    (extra,) = stage.flip("AS -", down=1.6, wait=1.5)
    stage.answer("cards", "7D -")
    stage.lift(extra)
    stage.flip("- JC")
    stage.clear()
    stage.play("AS 2H")
    assert (stage.ruled, stage.asked) == (["7D JC", "AS 2H"], ["extra-card"])


def test_a_whole_flip_that_an_answer_leaves_over_is_asked_about():
    stage = Stage()
    stage.flip("- JC")  # the other card lay where the camera could not see it
    stage.flip("3S 2H", down=1.6, wait=1.5)
    stage.answer("cards", "7D JC")
    stage.wait(0.1)
    assert stage.table.question.readings == (cards("3S 2H"),)


def test_a_war_laid_behind_a_question_is_not_taken_for_a_slip():
    stage, _ = unreadable("- 7C")
    stage.lay_back(1, down=1.2)
    stage.wait(0.6)
    stage.answer("winner", seats=(1, 2))
    stage.flip("9C 4D", down=2.4)
    assert (stage.counts, stage.asked) == ((29, 23), ["unreadable"])


def test_a_second_question_waits_for_the_first():
    stage, _ = unreadable()
    stage.clear()
    stage.lay(2, "2H", reads=False)
    stage.play("AS -", "4S 5H")
    stage.answer("winner", seats=(2,))
    assert (stage.ruled, stage.table.question.seats) == (["- JC"], (2,))
    stage.answer("winner", seats=(1,))
    assert stage.ruled == ["- JC", "AS -", "4S 5H"]


def test_a_war_between_two_of_three_seats_is_held_behind_its_tie():
    stage, _ = unreadable("- 7C 2H", players=3, fighters="tied", face_down=0)
    stage.flip("9S 4D -", down=1.6, wait=1)
    stage.clear()
    stage.play("3S 5H 6H")
    stage.answer("winner", seats=(1, 2))
    assert (stage.ruled[1:], stage.counts) == (["9S 4D -", "3S 5H 6H"], (19, 14, 18))


def test_all_three_seats_are_awaited_behind_a_question_about_two():
    stage = Stage(players=3, fighters="tied", face_down=0)
    stage.flip("7S 7C 2H")
    stage.lay(1, "9S", down=1.6, reads=False)
    stage.flip("- 4D -", down=1.6, wait=1.5)
    stage.clear()
    stage.flip("3S 5H -", wait=1.5)
    stage.flip("- - 6H")
    stage.answer("winner", seats=(1,))
    assert (stage.ruled[-1], stage.asked) == ("3S 5H 6H", ["unreadable"])


def test_a_held_flip_that_the_answer_makes_impossible_leads_to_a_count():
    stage, _ = unreadable("- 7C 2H", players=3, fighters="tied")
    stage.clear()
    stage.play("3S 5H 6H")
    stage.answer("winner", seats=(1, 2))
    assert stage.table.question.kind == "count"


@pytest.mark.parametrize("others", ["- JC", "- -"], ids=["whole", "begun"])
def test_the_buzzer_waits_for_the_answer_and_allows_no_further_flip(others):
    stage, _ = unreadable(others, minutes=0.05)
    stage.wait(3)
    stage.flip("- JC" if others == "- -" else "- -")
    assert stage.heard(End) == []
    stage.answer("winner", seats=(2,))
    assert (stage.table.outcome.cause, stage.table.outcome.winner) == ("time", 2)


def test_undo_takes_a_war_back_flip_by_flip_but_no_older_trick():
    stage = Stage(face_down=0)
    stage.play("7D JC", "KS KH", "9C 4D")
    stage.say(Undone())
    stage.say(Undone())
    assert [back.counts for back in stage.heard(TakenBack)] == [(24, 26), (25, 27)]
    with pytest.raises(PlayError, match="Only the latest trick"):
        stage.say(Undone())


@pytest.mark.parametrize("correction", [Corrected(cards("QD JC")), Corrected(winners=(1,))])
def test_the_latest_trick_can_be_corrected(correction):
    stage = Stage()
    stage.flip("7D JC")
    stage.say(correction)
    stage.clear()
    stage.play("3S 2H")
    assert (stage.counts, stage.asked) == ((28, 24), [])


def test_a_correction_reopens_a_game_that_it_had_ended():
    stage = Stage()
    stage.say(Count((1, 51)))
    stage.play("7D JC")
    stage.say(Corrected(winners=(1,)))
    assert (stage.table.outcome, stage.counts) == (None, (2, 50))


def test_the_players_may_let_a_doubtful_end_stand():
    stage = Stage(minutes=0.2)
    stage.play("7D JC", "3S 2H", "4S 5H", "7D 2C", "JC 3C")
    stage.wait(6)
    stage.answer("keep")
    assert [end.counts for end in stage.heard(End)] == [(27, 25)]


def test_a_line_that_the_players_vouch_for_is_not_queried_again():
    stage = Stage(face_down=3)
    for tie, flip in (("KS KH", "9C 4D"), ("QS QH", "8C 3D")):
        stage.flip(tie, down=-0.6)
        for seat in (1, 2):
            stage.lay_back(seat, down=0.9)
        stage.wait(0.6)
        stage.flip(flip, down=2.4)
        if stage.table.question:
            stage.answer("keep")
        stage.clear()
    assert (stage.asked, stage.counts) == (["miscount"], (36, 16))


def test_an_answer_that_names_the_held_flip_rules_it_once():
    stage = Stage()
    stage.flip("- 2D", wait=1.5)
    stage.clear(wait=2)
    stage.flip("QC 2D")
    assert [held.cards for held in stage.heard(Held)] == [cards("QC 2D")]
    stage.answer("cards", "QC 2D")
    assert (stage.ruled, stage.counts) == (["QC 2D"], (27, 25))
