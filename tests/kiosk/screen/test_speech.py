"""The recorded voice can say what the referee says. To mend a failure here, run tools.make_voice."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement, cycle, islice, product
from typing import get_args
from zipfile import ZipFile

import pytest

from benchmarks.rigs.pseudo_language import in_pseudo
from calibration.advice import Advice
from kiosk.screen.aiming import AIMING
from kiosk.screen.latest import Item
from kiosk.screen.little_ones import PICTURED_RULES
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.question_words import ask_aloud, instruction, is_counted, put_right
from kiosk.screen.recordings import INDEX, RECORDINGS, clip_name, clips_for, clips_of, index, read_clip, words
from kiosk.screen.speech import Name, sentences_of, to_read
from kiosk.screen.words import COMPLAINTS, CUES, FINDINGS, QUIZ, WHAT_IS_WRONG
from kiosk.station import Agree
from kiosk.station.lesson import STEPS
from languages import Text, joined, listed, verbatim
from languages.catalogue import Catalogue, catalogue
from referee.arguments.remedies import Step, StepKind
from referee.cards import Card
from referee.games.maths import MATHS, written
from referee.games.moves import Buzzer, Flip, play
from referee.games.playing import new_game
from referee.inference.observations import Blind, Blindness, Sighted
from referee.judge import judge
from referee.quizzing.levels import FORMS, TABLES, Level
from referee.quizzing.problems import problem_from
from referee.quizzing.quiz import Mark, Marked, Quiz, TryAgain, Verdict
from referee.rules import CHOICES, PRESETS, Rules, RulesError
from referee.rulings import Recount, Unfinished
from referee.table.facts import Misgathered
from referee.table.folding import after
from referee.table.questions import Kind, Question
from referee.table.state import Call, Table
from referee.text.mascots import MASCOTS
from referee.text.phrases import PHRASES
from referee.text.sums import say_working
from referee.text.table_talk import say, say_of_a_trick, say_step
from simulator.deal import deal
from tools.voice_script import script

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
    values = CHOICES | {"face_down": range(4), "minutes": (1, 10), "tables": ((7,), TABLES)}
    for key in (*kind.settings, "minutes"):
        for value in values[key]:
            with suppress(RulesError):
                yield replace(PRESETS[kind.preset], **{key: value})


@pytest.mark.slow
@pytest.mark.parametrize("kind", MATHS, ids=lambda kind: kind.name)
def test_every_sentence_of_a_maths_game_can_be_said(kind):
    every = list(maths_rules(kind))
    lines = [one for rules in every for one in Narrator(Agree(rules)).agreement()]
    lines.append(line(QUIZ["ask.guess"]))
    lines.append(line(QUIZ["unread"].format(who=MASCOTS[2])))
    widest = replace(every[0], players=4)
    for wider in ({"bonds_to": 20}, {"tables": TABLES}, {"courts": "numbered"}, {"jokers": "shuffled"}):
        with suppress(RulesError):
            widest = replace(widest, **wider)
    varied = [key for key in ("turn_up", "fractions", "decimals") if key in kind.settings]
    sizes = [{key: value} for key in varied for value in CHOICES[key]]
    texts, forms = set(), cycle(FORMS)
    for rules in (replace(widest, **size) for size in sizes or [{}]):
        wording = Narrator(Agree(rules)).wording
        deck = sorted({kind.telling(card) for card in rules.cards}, key=str)
        for cards in combinations_with_replacement(deck, rules.cards_each):
            working = kind.working(rules, cards)
            value = "{}/{}".format(*working.terms) if kind.picture == "bars" else written(working.value)
            texts.add(say_working(wording, working))
            problem = problem_from(rules, Level(next(forms)), cards, "")
            quiz = Quiz(rules, 1, 1, Flip(()), {1: problem})
            texts |= {ask_aloud(wording, 1, problem, quiz, by_ear=way) for way in (True, False)}
            texts.add(put_right(wording, problem.working))
            texts |= set() if is_counted(problem, quiz) else {instruction(problem, quiz)}
            texts |= {
                wording.sentence(key, best=value, other=value) for key in ("more.high", "more.low", "equals")
            }
    for seat, verdict, given in product(widest.seats, get_args(Verdict), (1, None)):
        texts |= {
            say(wording, news)
            for news in (Marked((Mark(1, 1, seat, working, (given,), verdict),)), TryAgain(seat))
        }
    for rules in every:  # the rulings, wars and endings, with and without a forfeit
        wording, missed = Narrator(Agree(rules)).wording, (1,) * (rules.wrong_answer == "trick")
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
    wording = Narrator(Agree(PRESETS["addition"])).wording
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
    parts = dict.fromkeys(("up", "cards", "margin", "score", "total", "expected"), 2)
    parts |= {"who": MASCOTS[3], "ranks": wording.ranks([13]), "which": ""}
    assert unsaid(line(wording.sentence(key, n, **parts)) for key in keys for n in (1, 2)) == set()


def test_numbers_are_said_as_a_teacher_says_them():
    said = {
        "−7 plus 3 is −4.": "minus 7 plus 3 is minus 4",
        "2/4 equals 1/2.": "two quarters equals one half",
        "7/2, 13/13, 1/1 and 5/1": "seven halves 13 thirteenths one whole and five wholes",
        "2197": "2 thousand 1 hundred 90 7",
        "3/20 and 3/": "3 over 20 and 3 over",
    }
    assert {text: " ".join(words(text)) for text in said} == said
    assert all(all(clips_for(text)) for text in [*said, "−"])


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
    wording, last = Narrator(Agree(Rules(players=players))).wording, Misgathered(120, 1, players, 14)
    told = [say(wording, Call(kind, last)) for kind in ("taken", "kept", "handed")]
    steps = (
        Step(kind, 1, players, many, (card,), (26,) * players)
        for kind in get_args(StepKind)
        for many, card in ((1, None), (4, Card(8, "S")))
    )
    told += [say_step(wording, step) for step in steps]
    told += [
        text.format(who=MASCOTS[1], flip=99, count=7)
        for text in (*FINDINGS.values(), *COMPLAINTS.values(), WHAT_IS_WRONG)
    ]
    told += [wording.say(Recount((30, 22), rule)) for rule in ("as-they-lie", "levelled")]
    assert (
        unsaid(map(line, [*told, say_of_a_trick(wording, "noted.taken", last), wording.rule("recount")]))
        == set()
    )


def test_every_spoken_message_has_its_recording_and_none_is_stale():
    assert index() == {key: clip_name(words(text)) for key, text in script().items()}
    assert all(map(read_clip, index().values()))


def ruling(*names):
    (_, trick), _ = judge(Rules(), [Flip((Card(11), Card(7)))])
    return Narrator(Agree(Rules(), names)).wording.say(trick)


def test_a_common_sentence_is_one_clip_and_a_name_is_recorded_as_its_seats_animal():
    told = line(ruling("Owl", "Ben"))
    assert told["sentences"] == ("Jack beats seven.", "Owl takes two cards.")
    assert told["clips"] == clips_for("Jack beats seven. Fox takes two cards.")
    assert [len(clips) for clips in told["clips"]] == [1, 1]


def test_clips_go_by_the_message_and_not_by_its_spelling():
    assert line(joined([verbatim("Who wins?"), CUES["riddle"]], ". "))["clips"] == (
        (),
        *clips_for("Who wins?"),
    )


def test_a_reworded_message_is_silent_until_it_is_recorded():
    top_it = Catalogue("en")
    top_it.translations["", "A tie: war!"] = [{"": "A tie: zanzibar!"}]
    said = joined([PHRASES["tie.unread"], CUES["riddle"]])
    assert clips_of(said, top_it) == ((), *clips_for("Who wins?"))


@pytest.mark.parametrize(
    ("translation", "sentences"),
    [
        ("¡Empate! ¿Gana {who}? Sí.", ["¡Empate!", "¿Gana T. J.?", "Sí."]),
        ("Égalité\u202f! «\xa0Qui\xa0?\xa0» dit {who}.", ["Égalité\u202f!", "«\xa0Qui\xa0?\xa0» dit T. J.."]),
        ("{who} hat ca. zwei. Es steht 27.", ["T. J. hat ca. zwei.", "Es steht 27"]),
    ],
)
def test_sentences_end_where_the_translation_ends_them(translation, sentences):
    language = Catalogue("en")
    language.translations["", "{who} won."] = [{"": translation}]
    won = Text("{who} won.", who=Name(verbatim("T. J."), MASCOTS[0]))
    assert list(map(to_read, sentences_of(won, language))) == sentences


def test_a_devices_voice_is_given_signs_and_fractions_in_words_but_a_name_as_it_is():
    named = listed([Name(verbatim("3/4"), MASCOTS[0]), MASCOTS[1]])
    more = [
        PHRASES["more.high"].format(best=best, other=other) for best, other in [("3/4", "1/2"), ("0", "−4")]
    ]
    assert line(joined([*more, PHRASES["reply.tie"].format(who=named)]))["sentences"] == (
        "Three quarters is more than one half.",
        "0 is more than minus 4",
        "3/4 and Owl tied.",
    )


def test_the_route_for_a_callers_own_words_gives_clips_only_to_english(kiosk, pseudo):
    def asked(text, language):
        return kiosk.http.get("api/line", params={"text": text}, headers={"Accept-Language": language}).json()

    known, unknown = asked("Fox has 28. Zanzibar takes two cards.", "en")["clips"]
    assert len(known) == 2 and unknown == []
    assert asked("−3/4", pseudo) == {
        "text": "−3/4",
        "locale": pseudo,
        "own": None,
        "sentences": [in_pseudo("Minus three quarters")],
        "nameless": [in_pseudo("Minus three quarters")],
        "clips": [[]],
    }


def test_every_clip_is_mono_mp3_which_every_safari_decodes():
    with ZipFile(RECORDINGS) as archive:
        for name in set(archive.namelist()) - {INDEX}:
            header = archive.read(name)[:4]
            assert name.endswith(".mp3") and header[:2] == b"\xff\xf3"  # MPEG-2, layer III
            assert header[3] >> 6 == 0b11  # one channel


def test_a_clip_is_served_under_its_name(kiosk):
    ((clip,),) = clips_for("Jack beats seven.")
    served = kiosk.http.get(f"api/voice/{clip}")
    assert (served.content, served.headers["content-type"]) == (read_clip(clip), "audio/mpeg")
    assert {kiosk.http.get(f"api/voice/{name}").status_code for name in ("nothing.mp3", INDEX)} == {404}


def test_large_numbers_are_said_in_parts():
    assert words("54, 67, 100 or 312") == ["54", "60", "7", "1", "hundred", "or", "3", "hundred", "12"]
    assert words("2000 or 1025") == ["2", "thousand", "or", "1", "thousand", "25"]


def test_all_that_aims_a_camera_can_be_said():
    assert unsaid(map(line, [*AIMING.values(), *(advice.value for advice in Advice)])) == set()


def test_the_recordings_stay_small():
    assert RECORDINGS.stat().st_size < 3_600_000


def test_a_caption_leaves_out_the_working_in_any_language(pseudo):
    rules = PRESETS["addition"]
    (_, war), _ = judge(rules, [Flip((Card(3), Card(4), Card(2), Card(5)))])
    told = Narrator(Agree(rules)).tell(Item(0, war))
    assert told["text"].startswith("3 plus 4 is 7.") and told["caption"].startswith("A tie: war!")
    assert catalogue(pseudo).say(told["caption"]) == in_pseudo(told["caption"])


def test_the_recordings_of_top_it_never_say_war():
    said = script([catalogue("en", top_it=True)])
    assert said.keys() <= index().keys()
    assert [text for text in said.values() if re.search(r"\bwars?\b|W, A, R", text, re.IGNORECASE)] == []
