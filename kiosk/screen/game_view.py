"""A game as the page draws it. The page itself knows no rules."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from kiosk.screen.models import Shown
from kiosk.screen.offers import Offer, offer
from kiosk.screen.own_language import languages_at
from kiosk.screen.quiz_view import QuizView, quiz_view
from kiosk.screen.seating import Seating, seating
from kiosk.screen.taps import Taps, showing, taps
from kiosk.screen.working_view import WorkingView, working_view
from kiosk.station import State
from kiosk.web.readers import Said, reader
from languages import in_context, joined, verbatim
from referee.formats.events import by_seat
from referee.games.casino import DEALER, PLAYER, CasinoGame
from referee.games.moves import Buzzer
from referee.games.owl import with_owls_cards
from referee.games.showdown import no_cards
from referee.inference.observations import Blindness
from referee.quizzing.quiz import Mark
from referee.rules import OWL, Rules
from referee.rulings import Cards, Counts, End, Seats, Trick, War, leader
from referee.table.asking import HELD_BEFORE_RECOUNT
from referee.table.questions import ABOUT_A_FLIP, Answer, Kind
from referee.table.state import Table
from referee.text.table_talk import how_to_count, say_answer, say_question
from referee.text.wording import Wording


class BlindView(Shown):
    why: Blindness
    text: Said


class FlipView(Shown):
    cards: list[str | None]
    """One code a seat, such as `3H+4S`."""
    seats: Seats
    riddle: bool = False
    taker: int | None = None
    gainer: int | None = None
    """The taker, unless a bet on a tie pays the other seat more."""
    gain: int = 0
    working: WorkingView | None = None


class WarView(Shown):
    face_down: Counts
    due: Seats
    at_stake: int


class AnswerView(Shown):
    key: str
    kind: Literal["cards", "winner", "replay", "keep", "dont-know"]
    cards: list[str | None]
    seats: Seats
    text: Said


class QuestionView(Shown):
    time: float
    kind: Kind
    text: Said
    held: int
    offer_count: bool
    answers: list[AnswerView]
    owls_cards: str | None
    """That the flip in question is against."""


class CasinoView(Shown):
    stake: int
    half: int
    tie_bet: int
    shoe: int


class PlayedGame(Shown):
    winner: int | None
    counts: Counts


class MatchView(Shown):
    best_of: int
    deals_again: bool
    deal: int
    wins: Counts
    games: list[PlayedGame]
    over: bool
    winner: int | None
    text: Said


class EndView(Shown):
    text: Said
    winner: int | None
    margin: int


class Result(Shown):
    """Of the match, once one of several games is over. Otherwise of the game."""

    of_the_match: bool
    winner: int | None
    text: Said
    score: Counts
    note: Said
    """What the score is of, or the margin."""


class GameView(Shown):
    number: int | None
    flips: int
    counts: Counts
    deck: int
    each: int
    """How many cards a seat turns up."""
    maths: bool
    owl: int | None
    """The seat that the table plays."""
    pot: int
    seconds_left: int | None
    rung: bool
    paused: bool
    resumed: bool
    blind: BlindView | None
    doubtful: bool
    offer: Offer | None
    flip: FlipView | None
    taps: Taps | None
    seating: Seating | None
    war: WarView | None
    question: QuestionView | None
    quiz: QuizView | None
    how_to_count: Said
    casino: CasinoView | None
    match: MatchView
    end: EndView | None
    result: Result | None


def game_view(state: State, wording: Wording) -> GameView | None:
    if not (snapshot := state.shown):
        return None
    table, game, end, blind = snapshot.table, snapshot.table.game, snapshot.table.outcome, snapshot.blind
    rules, alone = game.rules, game.rules.opponent == "owl"
    locales = languages_at(state, reader().code)
    riddle = FlipView(cards=by_seat(state.riddle, rules.players), seats=showing(game), riddle=True)
    return GameView(
        number=state.game,
        flips=game.flips,
        counts=game.counts,
        deck=rules.total,
        each=rules.cards_each,
        maths=rules.kind.is_maths,
        owl=OWL if alone else None,
        pot=game.pot,
        seconds_left=None if snapshot.seconds_left is None else math.ceil(snapshot.seconds_left),
        rung=game.rung,
        paused=snapshot.paused,
        resumed=state.resumed,
        blind=blind and BlindView(why=blind, text=wording.sentence(f"blind.{blind}")),
        doubtful=table.doubtful or table.asks_about_the_score or snapshot.unwatched,
        offer=offer(table, wording),
        flip=riddle if state.riddle else _last_flip(table, locales),
        taps=taps(state),
        seating=None if state.zones or table.match.games or alone else seating(snapshot.sides, state.way),
        war=WarView(face_down=war.face_down, due=war.due, at_stake=war.at_stake)
        if (war := game.war)
        else None,
        question=_question(table, wording),
        quiz=quiz_view(table, wording, locales),
        how_to_count=how_to_count(wording, table),
        casino=_casino(game) if isinstance(game, CasinoGame) else None,
        match=_match(table, wording),
        end=EndView(text=wording.say(end), winner=end.winner, margin=end.margin) if end else None,
        result=_result(table, end, wording) if end else None,
    )


def answer_key(answer: Answer) -> str:
    """Names an answer by what it says, since the list changes as a question is brought up to date."""
    return " ".join(map(str, (answer.kind, *answer.cards, *answer.seats)))


def owls_cards(table: Table) -> Cards:
    """A flip of the Owl's cards alone, if the players must judge their own against them."""
    none = no_cards(table.game.rules)
    is_asked = table.question and table.question.kind in ABOUT_A_FLIP
    return with_owls_cards(table.game, table.owls_deck, none) if is_asked else none


def _last_flip(table: Table, locales: Mapping[int, str]) -> FlipView | None:
    ruling = table.last_ruling
    if ruling is None:
        return None
    this_flip = len(table.match.games) + 1, ruling.flip
    marks = [mark for mark in table.marks[-table.game.rules.players :] if (mark.deal, mark.flip) == this_flip]
    flip = flip_view(ruling, table.game.rules, showing(table.latest[-1].game), marks)
    if not flip.working:
        return flip
    sums = [one.in_language(locales.get(one.seat, reader().code)) for one in flip.working.sums]
    return flip.model_copy(update={"working": WorkingView(sums=sums)})


def flip_view(ruling: Trick | War, rules: Rules, seats: Seats, marks: Sequence[Mark] = ()) -> FlipView:
    cards, working = by_seat(ruling.cards, rules.players), working_view(rules, ruling.cards, marks)
    if isinstance(ruling, War):
        return FlipView(cards=cards, seats=seats, working=working)
    if ruling.stakes is None:
        taker = ruling.winner
        return FlipView(
            cards=cards, seats=seats, taker=taker, gainer=taker, gain=ruling.taken, working=working
        )
    points = round(ruling.stakes * rules.stake)
    gainer = None if not points else PLAYER if points > 0 else DEALER
    return FlipView(cards=cards, seats=seats, taker=ruling.winner, gainer=gainer, gain=abs(points))


def _question(table: Table, wording: Wording) -> QuestionView | None:
    question = table.question
    if question is None:
        return None
    players = table.game.rules.players
    held = sum(not isinstance(item, Buzzer) for item in table.held)
    return QuestionView(
        time=question.time,
        kind=question.kind,
        text=say_question(wording, table),
        held=held,
        offer_count=held >= HELD_BEFORE_RECOUNT,
        answers=[
            AnswerView(
                key=answer_key(answer),
                kind=answer.kind,
                cards=by_seat(answer.cards, players) if answer.cards else [],
                seats=answer.seats,
                text=say_answer(wording, answer, question),
            )
            for answer in table.answers
        ],
        owls_cards=by_seat(owls_cards(table), players)[OWL - 1],
    )


def _casino(game: CasinoGame) -> CasinoView:
    stake = game.rules.stake
    return CasinoView(
        stake=stake * (2 if game.war else 1),
        half=stake // 2,
        tie_bet=stake if game.rules.tie_bet == "yes" else 0,
        shoe=game.shoe,
    )


def _match(table: Table, wording: Wording) -> MatchView:
    match = table.standing
    return MatchView(
        best_of=match.rules.best_of,
        deals_again=match.rules.deals_again,
        deal=len(table.match.games) + 1,
        wins=match.wins,
        games=[PlayedGame(winner=game.winner, counts=game.counts) for game in match.games],
        over=match.over,
        winner=match.winner,
        text=wording.say(match) if match.games and match.rules.is_match else verbatim(""),
    )


def _result(table: Table, end: End, wording: Wording) -> Result:
    match, several = table.standing, table.standing.rules.is_match
    if several and match.over:
        if leader(match.wins) and not match.rules.deals_again:
            score, note = match.wins, in_context("under a score", "in games")
        else:
            score, note = match.totals, in_context("under a score", "in all")
        return Result(of_the_match=True, winner=match.winner, text=wording.say(match), score=score, note=note)
    text = joined([wording.say(end), wording.say(match)]) if several else wording.say(end)
    note = in_context("under a score", "by {margin}", margin=end.margin) if end.margin else verbatim("")
    return Result(of_the_match=False, winner=end.winner, text=text, score=end.counts, note=note)
