"""The recorded voice can say what the referee says. To mend a failure here, run tools/make_voice.py."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import get_args
from zipfile import ZipFile

import pytest

from calibration.advice import Advice
from kiosk.screen.aiming import AIMING
from kiosk.screen.latest import Item
from kiosk.screen.little_ones import PICTURED_RULES
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.quiz_view import ask_aloud
from kiosk.screen.speech import RECORDINGS, clips_for, read_clip, words
from kiosk.screen.words import COMPLAINTS, CUES, FINDINGS, QUIZ, WHAT_IS_WRONG
from kiosk.station import Agree
from kiosk.station.lesson import STEPS
from referee.arguments.remedies import Step, StepKind
from referee.cards import Card
from referee.games.maths import MATHS, written
from referee.games.moves import Buzzer, Flip, play
from referee.games.playing import new_game
from referee.inference.observations import Blind, Blindness, Sighted
from referee.judge import judge
from referee.quizzing.quiz import Mark, Marked, TryAgain, Verdict
from referee.rules import CHOICES, PRESETS, Rules, RulesError
from referee.rulings import Recount, Unfinished
from referee.table.facts import Misgathered
from referee.table.folding import after
from referee.table.questions import Kind, Question
from referee.table.state import Call, Table
from referee.text.phrases import PHRASES
from referee.text.sums import say_working
from referee.text.table_talk import say, say_of_a_trick, say_step
from simulator.deal import deal

VARIANTS = [
    Rules(players=3, minutes=15, best_of=3),
    Rules(game="casino", stake=20, tie_bet="yes"),
    Rules(players=4, fighters="tied", out_of_cards="last-card"),
]


def unsaid(lines):
    return {one["text"] for one in lines if not all(one["clips"])}


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*PRESETS.values(), *VARIANTS])
def test_the_agreement_and_every_ruling_of_whole_games_can_be_said(rules):
    narrator = Narrator(Agree(rules))
    lines = narrator.agreement()
    for seed in range(3):
        moves = [Flip(turn.up) for turn, _ in zip(deal(rules, seed), range(200), strict=False)]
        rulings = judge(replace(rules, best_of=1), [*moves, Buzzer()])
        lines += [narrator.tell(Item(0, news)) for _, news in rulings if not isinstance(news, Unfinished)]
    assert unsaid(lines) == set()


def maths_rules(kind):
    """Each value of each of its settings, one at a time."""
    values = CHOICES | {"face_down": range(4), "minutes": (1, 10)}
    for key in (*kind.settings, "minutes"):
        for value in values[key]:
            with suppress(RulesError):
                yield replace(PRESETS[kind.preset], **{key: value})


@pytest.mark.slow
@pytest.mark.parametrize("kind", MATHS, ids=lambda kind: kind.name)
def test_every_sentence_of_a_maths_game_can_be_said(kind):
    every = list(maths_rules(kind))
    lines = [one for rules in every for one in Narrator(Agree(rules)).agreement()]
    lines += [line(text) for key, text in QUIZ.items() if key.startswith("ask.")]
    lines.append(line(QUIZ["unread"].format(who="Rabbit")))
    widest = replace(every[0], players=4, courts="none" if kind.picture == "blocks" else "numbered")
    widest = replace(widest, jokers="none" if kind.picture == "bars" else "shuffled")
    sizes = [
        {key: value} for key in ("turn_up", "fractions") if key in kind.settings for value in CHOICES[key]
    ]
    texts = set()
    for rules in (replace(widest, **size) for size in sizes or [{}]):
        wording = Narrator(Agree(rules)).aloud
        for cards in product({kind.telling(card) for card in rules.cards}, repeat=rules.cards_each):
            working = kind.working(rules, cards)
            value = "{}/{}".format(*working.terms) if kind.picture == "bars" else written(working.value)
            texts |= {say_working(wording, working), ask_aloud(wording, 1, working.terms)}
            texts |= {
                wording.sentence(key, best=value, other=value) for key in ("more.high", "more.low", "equals")
            }
    for seat, verdict, given in product(widest.seats, get_args(Verdict), (1, None)):
        texts |= {
            say(wording, news)
            for news in (Marked((Mark(1, 1, seat, working, (given,), verdict),)), TryAgain(seat))
        }
    for rules in every:  # the rulings, wars and endings, with and without a forfeit
        wording, missed = Narrator(Agree(rules)).aloud, (1,) * (rules.wrong_answer == "trick")
        moves = [Flip(turn.up) for turn in islice(deal(rules, 0), 60)]
        texts |= {
            wording.say(news)
            for _, news in judge(rules, [*moves, Buzzer()])
            if not isinstance(news, Unfinished)
        }
        texts |= {wording.say(news) for news in play(new_game(rules), replace(moves[0], missed=missed))[1]}
    assert unsaid([*lines, *map(line, filter(None, texts))]) == set()


def test_every_fixed_part_of_a_ruling_has_a_clip():
    """Whole games do not reach the rarer ones, such as a war that is fought with the last cards."""
    wording = Narrator(Agree(PRESETS["addition"])).aloud
    keys = [
        key
        for key in PHRASES
        if key.startswith(
            (
                "war.",
                "takes",
                "out",
                "end.",
                "tie.un",
                "step.un",
                "count",
                "reply.dont",
                "reply.replay",
                "question.unseen",
            )
        )
    ]
    parts = dict.fromkeys(("down", "up", "number", "cards", "margin", "score", "total", "expected"), 2)
    assert (
        unsaid(line(wording.sentence(key, who="Bear", ranks="kings", which="", **parts)) for key in keys)
        == set()
    )


def test_numbers_are_said_as_a_teacher_says_them():
    said = {
        "−7 plus 3 is −4.": "minus 7 plus 3 is minus 4",
        "2/4 equals 1/2.": "2 quarters equals 1 half",
        "7/2, 13/13, 1/1 and 5/1": "7 halves 13 thirteenths 1 whole and 5 wholes",
        "2197": "2 thousand 1 hundred 90 7",
        "3/20 and 3/": "3 over 20 and 3 over",
    }
    assert {text: " ".join(words(text)) for text in said} == said
    assert unsaid(map(line, [*said, "−"])) == set()


def test_every_question_every_blindness_and_unread_cards_can_be_said():
    told = [Question(kind, 0, seats=(1,), card=Card(8)) for kind in get_args(Kind)]
    told += [Question(kind, 0, readings=((Card(8), Card(9)),)) for kind in ("whose-card", "extra-card")]
    told += [Question("lone-card", 0), Sighted(), *map(Blind, get_args(Blindness))]
    for flip in (Flip((Card(8), Card(8))), Flip((None, Card(9)), (2,)), Flip((None, None), (1, 2))):
        told += after(Table.start(Rules()), flip)[1]
    assert unsaid(Narrator(Agree(Rules())).tell(Item(0, news)) for news in told) == set()


def test_the_lesson_and_the_cues_can_be_said():
    assert unsaid(map(line, [*CUES.values(), *PICTURED_RULES, *(step.text for step in STEPS)])) == set()


@pytest.mark.parametrize("players", [2, 4])
def test_every_call_remedy_and_finding_can_be_said(players):
    wording, last = Narrator(Agree(Rules(players=players))).aloud, Misgathered(120, 1, players, 14)
    told = [say(wording, Call(kind, last)) for kind in ("taken", "kept", "handed")]
    steps = (
        Step(kind, 1, players, many, (card,), (26,) * players)
        for kind in get_args(StepKind)
        for many, card in ((1, None), (4, Card(8, "S")))
    )
    told += [say_step(wording, step) for step in steps]
    told += [
        text.format(who="Owl", flip=99) for text in (*FINDINGS.values(), *COMPLAINTS.values(), WHAT_IS_WRONG)
    ]
    told += [wording.say(Recount((30, 22), rule)) for rule in ("as-they-lie", "levelled")]
    assert (
        unsaid(map(line, [*told, say_of_a_trick(wording, "noted.taken", last), wording.rule("recount")]))
        == set()
    )


def test_a_common_sentence_is_one_clip_and_an_unknown_one_is_left_to_the_caption():
    (clip,), unknown = clips_for("Jack beats seven. Zanzibar takes two cards.")
    assert read_clip(clip) and unknown == ()


def test_every_clip_is_mono_mp3_which_every_safari_decodes():
    with ZipFile(RECORDINGS) as archive:
        for name in archive.namelist():
            header = archive.read(name)[:4]
            assert name.endswith(".mp3") and header[:2] == b"\xff\xf3"  # MPEG-2, layer III
            assert header[3] >> 6 == 0b11  # one channel


def test_a_clip_is_served_under_its_name(kiosk):
    ((clip,),) = clips_for("Jack beats seven.")
    served = kiosk.http.get(f"api/voice/{clip}")
    assert (served.content, served.headers["content-type"]) == (read_clip(clip), "audio/mpeg")
    assert kiosk.http.get("api/voice/nothing.mp3").status_code == 404


def test_large_numbers_are_said_in_parts():
    assert words("54, 67, 100 or 312") == ["54", "60", "7", "1", "hundred", "or", "3", "hundred", "12"]
    assert words("2000 or 1025") == ["2", "thousand", "or", "1", "thousand", "25"]


def test_all_that_aims_a_camera_can_be_said():
    for text in (*AIMING.values(), *(advice.value for advice in Advice)):
        assert all(clips_for(text)), text


def test_the_recordings_stay_small():
    assert RECORDINGS.stat().st_size < 2_900_000
