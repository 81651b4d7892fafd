"""With the screen out of sight, whatever the table waits for can be said whole, and has its keys."""

from typing import get_args

import pytest

from kiosk.screen.answer_keys import answer_keys
from kiosk.screen.by_ear import by_ear
from kiosk.screen.game_view import game_view
from kiosk.screen.models import Line
from kiosk.screen.narrator import Narrator, line
from kiosk.station import Agree, Consider, State
from kiosk.station.loop import Snapshot
from languages import joined
from referee.cards import Card
from referee.games.moves import Buzzer, Flip
from referee.rules import Rules
from referee.table import folding
from referee.table.facts import Asked
from referee.table.questions import Answer, Kind, Question
from referee.table.state import Table
from referee.text.phrases import PHRASES

VARIANTS = [Rules(), Rules(players=4, best_of=3, face_down=3), Rules(game="casino", stake=20)]


def cards(text):
    return tuple(map(Card.from_code, text.split()))


def after(rules, *facts):
    table = Table.start(rules)
    for fact in facts:
        table, _ = folding.after(table, fact)
    return table


def heard(table, seconds=None, paused=False, **state):
    agreed = Agree(table.game.rules, ("Zoë", "Ben", "Ada", "Li")[: table.game.rules.players])
    snapshot = Snapshot(0, table, seconds, paused, None, (), False)
    state, narrator = State("game", agreed=agreed, snapshot=snapshot, **state), Narrator(agreed)
    return by_ear(state, game_view(state, narrator.wording), narrator.wording, again=True)


def unsaid(told):
    parts = [*dict(told).values(), *((*told.count.seats, told.count.keep) if told.count else ())]
    return {part.text for part in parts if isinstance(part, Line) and not all(part.clips)}


@pytest.mark.parametrize("rules", VARIANTS)
def test_every_question_and_every_answer_is_said_whole_with_its_key(rules):
    flip, answered = cards("8S 10H QD AC")[: rules.players], set()
    for kind in get_args(Kind):
        for seats, readings in (((), ()), ((1,), ()), ((1,), (flip, flip[::-1]))):
            if not seats and kind not in ("lone-card", "count"):
                continue
            unread, named = (None,) * rules.players, flip[0] if seats else None
            table = after(rules, Asked(Question(kind, 1, unread, seats, readings, named)))
            told, keys = heard(table, paused=bool(readings)), answer_keys(table)
            assert unsaid(told) == set()
            assert all(f"Press {key.upper()}:" in told.help.text and key in told.requests for key in keys)
            # Only some ties among four are left to a count.
            assert all(len(one.seats) > 1 < rules.players - 2 for one in {*table.answers} - {*keys.values()})
            assert told.offer and (told.count is not None) == (kind == "count")
            answered |= {answer.kind for answer in keys.values()}
    assert answered == set(get_args(Answer.__annotations__["kind"]))


def test_a_seats_digit_gives_the_answer_in_which_it_wins_and_says_no_more():
    def keys(kind, *readings):
        question = Question(kind, 1, (None, None), (1,), tuple(map(cards, readings)), Card(8))
        found = answer_keys(after(Rules(), Asked(question)))
        return {key: " ".join(map(str, one.cards or one.seats)) or one.kind for key, one in found.items()}

    others = {"x": "replay", "c": "dont-know"}
    assert keys("whose-card", "3S KH", "KH 3S") == {"2": "3S KH", "1": "KH 3S"} | others
    assert keys("extra-card", "3S KH") == {"5": "3S KH", "1": "1", "2": "2", "0": "1 2"} | others
    assert keys("stray", "3S KH") == {"n": "3S KH", "y": "replay", "c": "dont-know"}


@pytest.mark.parametrize("rules", VARIANTS)
def test_every_other_wait_is_said_whole_and_has_a_way_on(rules):
    trick, tie, fought = (
        cards(text)[: rules.players] for text in ("2S 9H 3D 4C", "KS KH 5D 6C", "AS 7H 7D 8C")
    )
    facts = [Flip(trick), Flip((None,) * rules.players, (1,)), Flip(tie), Flip(fought), Buzzer()]
    waits = [{"paused": True}, {"moved": True}, {"argument": True, "paused": True}, {"riddle": trick}]
    waits += [{"considering": Consider(change)} for change in ("undo", "count", "finish", "leave")]
    waits += [{"considering": Consider("undo"), "by_taps": True}]
    for played in range(len(facts) + 1):
        for wait in [{}, *waits]:
            told = heard(after(rules, *facts[:played]), **wait)
            assert unsaid(told) == set()
            assert told.requests.keys() & {"p", "n"}
            assert told.offer or not wait or "riddle" in wait


def test_the_children_guess_by_digits():
    told = heard(after(Rules()), riddle=cards("2S 9H"))
    assert told.offer.text == "Press 1: Zoë. Press 2: Ben. Press 0: A tie."
    assert [told.requests[key].body["seats"] for key in "120"] == [(1,), (2,), (1, 2)]


def test_the_score_has_the_time_left_and_is_due_now_and_then():
    table = after(Rules(minutes=5), Flip(cards("2S 9H")))
    times = {290: "5 minutes", 60: "One minute", 42: "45 seconds", 1: "5 seconds"}
    for seconds, left in times.items():
        told = heard(table, seconds)
        assert (told.score.text, unsaid(told)) == (f"Zoë has 25. Ben has 27. {left} left.", set())
        assert told.score_due == ("time" if seconds == 60 else None)
    tenth = after(Rules(), *(Flip((None, None), (1 + flip % 2,)) for flip in range(10)))
    assert heard(tenth).score_due == "flips"


def test_a_doubted_count_and_any_typed_number_can_be_said():
    doubt = joined([PHRASES["counting.doubt"], PHRASES["counting.doubt.war"]]).format(total=49, expected=52)
    assert all(all(line(text)["clips"]) for text in (doubt, "0", "26", "1000", "9999"))
