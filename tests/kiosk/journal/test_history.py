from contextlib import suppress
from random import Random

import pytest

from kiosk.journal import NoSuchGame, as_record, as_report
from referee.cards import JOKER
from referee.formats.record import RecordError, read_record
from referee.formats.typed_cards import read_cards
from referee.games.match import Match
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.games.showdown import PlayError
from referee.judge import judge
from referee.rules import PRESETS, Rules
from referee.rulings import End
from referee.table import folding
from referee.table.facts import Answered, Asked, Corrected, Dealt, Gathered, Undone
from referee.table.questions import Answer, Question
from tests.kiosk.journal.tables import Sitting, flip


def test_a_flip_has_its_ruling_its_rule_and_what_the_ledger_noticed(journal):
    Sitting(journal.start(Rules(minutes=5), ["Ann", "Ben"])).say("7D JC", "KS KH", "7D 2C")
    first, war, last = journal.history(1).flips
    assert (first.flip, first.cards, first.winner, first.counts) == (1, ("7D", "JC"), 2, (25, 27))
    assert (first.text, first.noticed, first.seconds_left) == (
        "Jack beats seven. Ben takes two cards.",
        (),
        300,
    )
    assert first.rules == ("The higher card wins. Aces are high, and suits never count.",)
    assert war.tied and war.counts is None and war.rules[0].startswith("A tie means war")
    assert last.noticed == ("The seven of diamonds went to Ben on flip 1.",)


def test_what_was_taken_back_stays_in_the_history_but_not_in_the_lead(journal):
    table = Sitting(journal.start(Rules()))
    table.say("7D JC", Corrected(read_cards("QD JC")), "2S 3S", Undone(), "5H 4H", Count((30, 22)))
    history = journal.history(1)
    assert [(flip.flip, flip.taken_back) for flip in history.flips] == [
        (1, True),
        (1, False),
        (2, True),
        (2, False),
    ]
    assert history.leads == (((0, (26, 26)), (1, (27, 25)), (2, (28, 24)), (2, (30, 22))),)
    assert as_record(history).endswith("\n\nQD JC\n5H 4H\ncount 30 22\n")


def test_a_held_flip_appears_once_whether_or_not_it_is_ruled(journal):
    table = Sitting(journal.start(Rules()))
    table.say(Asked(Question("lone-card", 1)), flip("2S 3S", 2), Answered(Answer("replay")))
    table.say(Asked(Question("lone-card", 3)), flip("4S 5S", 4), Count((24, 28)))
    kinds = [moment.kind for moment in journal.history(1).moments]
    assert kinds == ["question", "answer", "flip", "question", "unruled", "recount"]


def test_a_finished_game_is_never_ruled_again(journal, monkeypatch):
    Sitting(journal.start(Rules())).say("7D JC", Buzzer())
    monkeypatch.delattr("referee.table.scoring.play")
    assert journal.resume() is None
    assert journal.games()[0].result == "Seat 2 wins by 2: 27 to 25!"
    assert as_record(journal.history(1)).endswith("7D JC\ntime up\n")


@pytest.mark.parametrize("game", [0, -1, 2, 10**30])
def test_no_such_game(journal, game):
    journal.start(Rules())
    with pytest.raises(NoSuchGame):
        journal.history(game)


def test_a_count_that_opens_a_game_of_a_match_is_not_taken_for_the_last_games(journal):
    Sitting(journal.start(Rules(best_of=3))).say("7D JC", Buzzer(), Dealt(), Count((30, 22)))
    text = as_record(journal.history(1))
    assert text.endswith("time up\ndeal\ncount 30 22\n")
    record = read_record(text.replace("time up", ""))
    with pytest.raises(RecordError, match="not over yet"):
        list(judge(record.rules, record.moves))


def anything(table, random, time):
    """Whatever players might do next, sensible or not."""
    rules = table.match.rules
    cards = tuple(random.choice(rules.cards) if seat in table.game.due else None for seat in rules.seats)
    if table.outcome and random.random() < 0.7:
        return Dealt()
    if table.answers and random.random() < 0.5:
        return Answered(random.choice(table.answers))
    facts = {
        Flip(cards, time=time): 20,
        Flip(tuple(card and card._replace(rank=9) for card in cards), time=time): 4,
        Flip((cards[0] and JOKER, *cards[1:]), time=time): 0.5,
        Asked(Question("unreadable", time, (None, *cards[1:]), (1,))): 2,
        Asked(Question("lone-card", time, cards, (1,))): 2,
        Asked(Question("reread", time, cards, (1,), (cards,), cards[0])): 1,
        Corrected(cards): 2,
        Corrected(winners=(random.choice(rules.seats),)): 1,
        Undone(): 4,
        Surrender(): 3,
        Buzzer(random.random() < 0.5): 1.5,
        Count(tuple(random.sample(table.game.counts, rules.players))): 2,
    }
    return random.choices(list(facts), list(facts.values()))[0]


VARIANTS = [
    {},
    {"players": 3, "fighters": "tied"},
    {"players": 4, "deck": 32, "face_down": 3, "out_of_cards": "last-card"},
    {"deck": 32, "won_cards": "aside"},
    {"game": "casino", "decks": PRESETS["casino"].decks},
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_the_record_of_any_game_is_judged_to_the_same_result(journal, seed):
    random, rules = Random(seed), Rules(best_of=5, **VARIANTS[seed % len(VARIANTS)])
    table = Sitting(journal.start(rules))
    for time in range(1, 90):
        with suppress(PlayError):
            table.say(anything(table.loop.table, random, time))
    played, record = table.loop.table, read_record(as_record(journal.history(1)))

    judged = [news for _, news in judge(record.rules, record.moves)]

    matches = [news for news in judged if isinstance(news, Match)]
    ends = (*played.match.games, *filter(None, [played.game.outcome]))
    assert record.rules == rules
    assert (matches[-1].games if matches else ()) == ends
    if not isinstance(played.game.outcome, End):
        assert (judged[-1].counts, judged[-1].pot) == (played.game.counts, played.game.pot)


def test_each_trick_has_the_seat_that_gathered_it_and_no_line_of_its_own(journal):
    table = Sitting(journal.start(Rules()))
    table.say("7D JC", "KS KH", Gathered(1, 1), "9C 4D", Gathered(3, 1), "2S 3S", Gathered(99, 2))
    moments = journal.history(1).moments
    assert [(moment.winner, moment.gathered) for moment in moments] == [
        (2, 1),
        (None, None),
        (1, 1),
        (2, None),
    ]


def test_only_a_persons_verdict_is_said_to_be_named(journal):
    table = Sitting(journal.start(Rules()))
    table.say(flip("AS -", winners=(1,)), Corrected(read_cards("- AS"), (2,)))
    table.say(Asked(Question("unreadable", 1, read_cards("- 5C"), (1,))), flip("- KD", 2, winners=(2,)))
    table.say(Answered(Answer("winner", seats=(1,))), "2S 3S", Corrected(winners=(1,)))
    table.say(Corrected(read_cards("3S 2S"), (2,)))
    assert [flip.named for flip in journal.history(1).flips] == [False, False, True, False, False, True, True]


def test_unread_cards_and_bare_ranks_are_exported_as_they_were_seen(journal):
    Sitting(journal.start(Rules())).say("8 KS", flip("AH -", winners=(1,)), "10 10", "Q 2")
    history = journal.history(1)
    assert [flip.cards for flip in history.flips[:2]] == [("8", "KS"), ("AH", None)]
    text = as_record(history)
    assert text.splitlines()[-4:] == ["8 KS", "AH ? won by 1", "10 10", "Q 2"]
    record = read_record(text)
    assert [*judge(record.rules, record.moves)][-1][1].counts == history.summary.counts == (29, 23)
    assert ">8</span>" in as_report(history)


def test_an_answer_that_the_camera_gave_is_not_said_to_be_named(journal):
    writer = journal.start(Rules())
    Sitting(writer).say(Asked(Question("unreadable", 1, read_cards("- 5C"), (1,))))
    fact = Answered(Answer("winner", seats=(1,)))
    writer.note(fact, *folding.after(writer.table, fact), None, seen=True)
    writer.close()
    assert [(flip.winner, flip.named) for flip in journal.history(1).flips] == [(1, False)]
