"""A game for players who cannot see the screen: what each key does now, and the lines that tell them."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from kiosk.screen.answer_keys import TIE, answer_keys
from kiosk.screen.changes import change_view
from kiosk.screen.ear_words import BY_EAR
from kiosk.screen.game_view import GameView, answer_key, owls_cards
from kiosk.screen.in_class import teacher_decides
from kiosk.screen.models import Line, Shown
from kiosk.screen.narrator import line, line_for
from kiosk.screen.own_language import languages_at
from kiosk.screen.question_words import ask_aloud, put_right
from kiosk.screen.remedies import in_words
from kiosk.screen.screens import screen_of
from kiosk.screen.words import CUES, FINDINGS
from kiosk.station import State
from kiosk.station.mending import remedy_showing
from kiosk.web.readers import reader
from languages import Text, joined
from referee.quizzing.quiz import Quiz
from referee.quizzing.warm_up import WarmUp
from referee.table.questions import Answer
from referee.table.state import Table
from referee.text.table_talk import say_answer, say_question
from referee.text.wording import Wording

_SCORE_EVERY = 10  # flips
_LAST_MINUTE = 60  # seconds


class Request(Shown):
    """The POST that a key makes, to which the page adds `about`."""

    path: str
    body: dict[str, Any] = {}  # noqa: RUF012  (pydantic copies it)


class CountByEar(Shown):
    seats: list[Line]
    """Asks for each seat's number."""
    keep: Line
    """Follows a doubt about the total."""


class ByEar(Shown):
    requests: dict[str, Request]
    """By key: a digit, or a letter in lower case."""
    question: Line | None
    """It has been said as news, so it is said again only on request."""
    offer: Line | None
    """What the table is waiting for, and the keys that give it."""
    unasked: bool
    """No tap led to this wait, so the players may not be looking."""
    help: Line
    score: Line | None
    score_due: Literal["flips", "time"] | None
    """Whenever this changes to a reason, it is time to say the score."""
    count: CountByEar | None
    pin: Line
    refused: Line


@dataclass
class _Wait:
    keys: dict[str, Request] = field(default_factory=dict)
    offer: list[Text] = field(default_factory=list)
    question: Text | None = None
    unasked: bool = False
    more: list[Text] = field(default_factory=list)
    """Said only as help."""
    seat: int = 0
    """Whose own question the offer is, if it is anyone's."""


def by_ear(state: State, game: GameView | None, wording: Wording, *, again: bool) -> ByEar | None:
    """`again` is whether the last game may be played again."""
    if state.stage not in ("agreed", "game"):
        return None
    wait = _without_the_teachers(_wait(state, game, wording, again), state)
    counting = game and (
        screen_of(state) == "count" or (screen_of(state) == "question" and _wants_a_count(game))
    )
    count = None
    if game and counting:
        seats = [BY_EAR["count"].format(who=wording.seat(seat)) for seat in wording.rules.seats]
        count = CountByEar(
            seats=list(map(_line, seats)), keep=_line(BY_EAR["count.keep"], BY_EAR["yes-or-no"])
        )
        wait.offer = [game.how_to_count, *wait.offer]
    locale = languages_at(state, reader().code).get(wait.seat, reader().code)
    always = [BY_EAR["help.s"]] * bool(game) + [BY_EAR["help.r"]]
    return ByEar(
        requests=wait.keys,
        question=_line(wait.question) if wait.question else None,
        offer=Line(**line_for(locale, joined(wait.offer))) if wait.offer else None,
        unasked=wait.unasked,
        help=_line(*wait.offer, *wait.more, *always),
        score=_line(*_score(game, wording)) if game else None,
        score_due=_score_due(game) if game else None,
        count=count,
        pin=_line(BY_EAR["pin"]),
        refused=_line(BY_EAR["refused"]),
    )


def _line(*texts: Text) -> Line:
    return Line(**line(joined(texts)))


def _do(name: str) -> Request:
    return Request(path=f"do/{name}")


def _consider(change: str) -> Request:
    return Request(path="consider", body={"change": change})


def _wants_a_count(game: GameView) -> bool:
    return game.question is not None and game.question.kind == "count"


def _wait(state: State, game: GameView | None, wording: Wording, again: bool) -> _Wait:
    table = state.table
    if not (game and table):
        return _Wait({"p": _do("start")}, [BY_EAR["start"], BY_EAR["help"]], unasked=True)
    match screen_of(state):
        case "moved":
            keys = dict.fromkeys("py", _do("start"))
            return _Wait(keys, [BY_EAR["play-on"], BY_EAR["moved"]], CUES["moved"], unasked=True)
        case "question":
            return _question(table, wording, paused=game.paused)
        case "quiz" if table.quiz and not game.paused:
            return _quiz(table.quiz, wording)
        case "warm-up" if table.warm_up and not game.paused:
            return _warm_up(table.warm_up, wording)
        case "result":
            return _result(table, wording, again)
        case "play" | "quiz" | "warm-up" | "argument" | "complaint":
            return _play(game, wording)
        case "remedy":
            steps = joined(in_words(remedy_showing(state), wording))
            return _Wait(
                dict.fromkeys("py", _do("done")), [BY_EAR["done"]], steps, unasked=not state.considering
            )
        case _:
            return _change(state, wording)


def _without_the_teachers(wait: _Wait, state: State) -> _Wait:
    """Keys that only the teacher's word can now do the work of are neither offered nor said."""
    may_start = screen_of(state) in ("agreement", "play", "question", "quiz", "warm-up")
    hold = state.teacher.hold if may_start else None
    lines = {
        "p": ("start", "play-on", "paused") if hold else (),
        "f": ("help.f",) if state.teacher.dealt else (),
        "u": ("help.u",) if teacher_decides(state) else (),
    }
    unsaid = {BY_EAR[name] for names in lines.values() for name in names}
    wait.keys = {key: request for key, request in wait.keys.items() if not lines.get(key)}
    wait.more = [text for text in wait.more if text not in unsaid]
    wait.offer = [text for text in wait.offer if text not in unsaid]
    wait.offer[:0] = [BY_EAR[f"hold.{hold}"]] if hold else []
    return wait


def _play(game: GameView, wording: Wording) -> _Wait:
    wait = _Wait({"u": _consider("undo"), "c": _consider("count"), "f": _consider("finish")})
    wait.keys["p"] = _do("start" if game.paused else "pause")
    wait.more = [BY_EAR[f"help.{key}"] for key in ("ucf" if game.paused else "pucf")]
    if game.blind:
        wait.question = game.blind.text
    if game.paused:
        wait.offer, wait.unasked = [BY_EAR["paused"], BY_EAR["play-on"]], game.resumed
    elif game.flip and game.flip.riddle:
        guesses: dict[str, tuple[int, ...]] = {str(seat): (seat,) for seat in game.flip.seats}
        wait.question = CUES["riddle"]
        # The children soon know these keys, so the voice reminds them only now and then.
        told = wait.more if game.flips % _SCORE_EVERY else wait.offer
        told[:0] = [
            BY_EAR["guess"].format(key=key, who=wording.seat(seat)) for key, (seat,) in guesses.items()
        ]
        told.insert(len(guesses), _press(TIE, BY_EAR["tie"]))
        for key, seats in (guesses | {TIE: game.flip.seats}).items():
            wait.keys[key] = Request(path="guess", body={"seats": seats})
    elif game.casino and game.war:
        wait.keys["q"] = _do("surrender")
        wait.offer = [BY_EAR["surrender"]]
    elif game.offer and game.offer.kind != "card":
        for key in "yn":
            wait.keys[key] = Request(path="owed", body={"flip": game.offer.flip, "handed_over": key == "y"})
        # Said with the offer, which comes with the next flip, and not again with every later one.
        offered = game.flips == game.offer.flip + 1
        (wait.offer if offered else wait.more).append(BY_EAR["owed"])
        wait.unasked = offered
    return wait


def _question(table: Table, wording: Wording, *, paused: bool) -> _Wait:
    question = table.question
    assert question
    wait = _Wait(
        {"p": _do("start" if paused else "pause")}, question=say_question(wording, table), unasked=True
    )
    if any(owls := owls_cards(table)):
        wait.offer.append(say_answer(wording, Answer("cards", owls)))
    likely = wording.rules.players + 1
    for place, (key, answer) in enumerate(answer_keys(table).items()):
        wait.keys[key] = Request(path="answer", body={"time": question.time, "key": answer_key(answer)})
        told = wait.more if place >= likely and key.isdecimal() else wait.offer
        told.append(_press(key, say_answer(wording, answer, question)))
    wait.offer += [BY_EAR["help"]] * bool(wait.more) + [BY_EAR["paused"], BY_EAR["play-on"]] * paused
    return wait


def _quiz(quiz: Quiz, wording: Wording) -> _Wait:
    """One child after another. The page itself takes the digits."""
    seat = quiz.waiting[0]
    asked = ask_aloud(wording, seat, quiz.problems[seat], quiz, by_ear=True)
    # The children soon know how, so the voice reminds them only now and then.
    wait = _answering(seat, len(quiz.given.get(seat, ())), asked, remind=quiz.number % _SCORE_EVERY == 1)
    if not quiz.doubt:
        wait.keys["x"] = Request(path="reveal", body={"disputed": True})
        wait.more.insert(-1, BY_EAR["quiz.x"])
    return wait


def _warm_up(warm_up: WarmUp, wording: Wording) -> _Wait:
    seat, problem = min(warm_up.problems.items(), key=lambda one: one[0])
    if seat in warm_up.missed:
        keys = {"k": Request(path="reveal"), "p": _do("pause")}
        told = [put_right(wording, problem.working), BY_EAR["quiz.on"]]
        return _Wait(keys, told, unasked=True, more=[BY_EAR["quiz.k"], BY_EAR["help.p"]], seat=seat)
    place = warm_up.place(seat)
    return _answering(seat, place, ask_aloud(wording, seat, problem, None, by_ear=True), remind=not place)


def _answering(seat: int, tries: int, asked: Text, *, remind: bool) -> _Wait:
    passing = Request(path="try", body={"seat": seat, "value": None, "tries": tries})
    keys = {"n": passing, "k": Request(path="reveal"), "p": _do("pause")}
    wait = _Wait(keys, [asked], unasked=True, seat=seat)
    (wait.offer if remind else wait.more).append(BY_EAR["quiz"])
    wait.more += [BY_EAR["quiz.n"], BY_EAR["quiz.k"], BY_EAR["help.p"]]
    return wait


def _result(table: Table, wording: Wording, again: bool) -> _Wait:
    assert table.outcome
    standing = table.standing
    ending = [wording.say(table.outcome)] + ([wording.say(standing)] if standing.rules.is_match else [])
    wait = _Wait({"u": _consider("undo")}, question=joined(ending), unasked=True, more=[BY_EAR["help.u"]])
    if not standing.over:
        wait.keys["p"], wait.offer = _do("next-game"), [BY_EAR["next-game"]]
    elif again:
        wait.keys["p"], wait.offer = Request(path="again"), [BY_EAR["again"]]
    return wait


def _change(state: State, wording: Wording) -> _Wait:
    change, screen = change_view(state, wording), screen_of(state)
    assert change
    wait = _Wait({"n": _do("back")})
    if screen == "finish":
        wait.keys["y"] = Request(path="finish")
    elif screen == "undo" and change.flip is not None:
        wait.keys["y"] = Request(path="undo", body={"flip": change.flip})
    if screen in ("finish", "undo"):  # a correction and leaving are reached only by someone who can see
        # The title is a question, or else a heading with no full stop.
        wait.offer = [joined([change.title, joined(change.steps)], " " if "y" in wait.keys else ". ")]
    wait.offer.append(BY_EAR["yes-or-no" if "y" in wait.keys else "back"])
    return wait


def _press(key: str, answer: Text) -> Text:
    return BY_EAR["answer"].format(key=key.upper(), answer=answer)


def _score(game: GameView, wording: Wording) -> list[Text]:
    told = [
        FINDINGS["score.has"].format(who=wording.seat(seat), count=count)
        for seat, count in enumerate(game.counts, 1)
    ]
    if game.war and not game.casino:
        told.append(wording.sentence("war.stake", game.war.at_stake))
    if game.match.games:
        told.append(BY_EAR["games"].format(wins=wording.score(game.match.wins)))
    if (seconds := game.seconds_left) and not game.end:
        # To the nearest minute, and then to five seconds, so that it is still true once it has been said.
        unit, n = (
            ("minutes", round(seconds / 60)) if seconds > 55 else ("seconds", 5 * math.ceil(seconds / 5))
        )
        told.append(BY_EAR[unit].format(n=n))
    return told


def _score_due(game: GameView) -> Literal["flips", "time"] | None:
    if game.end or not game.flips:
        return None
    if game.seconds_left is not None and _LAST_MINUTE - 5 < game.seconds_left <= _LAST_MINUTE:
        return "time"
    return "flips" if game.flips % _SCORE_EVERY == 0 else None
