"""A flip is posed, the children try it, and then it is ruled and their answers are marked."""

from dataclasses import replace
from random import Random

from languages import Text
from referee.games.moves import Flip
from referee.games.owl import with_owls_cards
from referee.games.playing import showing_in
from referee.games.showdown import PlayError
from referee.quizzing.first_answers import marks_on, without
from referee.quizzing.levels import Sum
from referee.quizzing.problems import Problem, problem_from, problem_of
from referee.quizzing.quiz import Marked, Quiz, TryAgain, known_cards
from referee.quizzing.warm_up import WarmUp, warmed_up
from referee.table.facts import Asked, Posed, Quizzing, Revealed, Tried, WarmingUp, WentOn
from referee.table.questions import Question
from referee.table.scoring import rule_or_hold
from referee.table.state import Step, Table


def after(table: Table, fact: Quizzing) -> Step:
    if isinstance(fact, Posed):
        return _pose(without_warm_up(table), fact)
    if isinstance(fact, WarmingUp):
        warm_up = WarmUp(fact.asked)
        return replace(without_warm_up(table), warm_up=warm_up), (warm_up,)
    if table.warm_up:
        return _warm_up(table, table.warm_up, fact)
    if not table.quiz or isinstance(fact, WentOn):
        raise PlayError(Text("No flip is waiting for answers."))
    if isinstance(fact, Tried):
        quiz = table.quiz.tried(fact.seat, fact.value, fact.seconds)
        return replace(table, quiz=quiz), (TryAgain(fact.seat),) if fact.seat in quiz.waiting else ()
    binding = not table.quiz.waiting or (fact.binding and not fact.disputed)
    skips = () if fact.disputed else table.quiz.skips
    return _reveal(replace(table, quiz=None, skips=table.skips + skips), table.quiz, binding=binding)


def as_if_ruled(table: Table) -> Table:
    """For working out what it would mean to undo or correct a flip that still waits for answers."""
    return after(table, Revealed(disputed=True))[0] if table.quiz and not table.quiz.doubt else table


def without_warm_up(table: Table) -> Table:
    """Play has begun, so none is going on and none is to come."""
    if table.warm_up or any(child.warm_up for child in table.children):
        return replace(table, warm_up=None, children=warmed_up(table.children))
    return table


def problems_in(table: Table, posed: Posed) -> dict[int, Problem]:
    """Whoever has answered for these cards keeps that question, even if their level has changed since."""
    rules, flip = table.match.rules, posed.flip
    first = {one.seat: one for one in marks_on(table, flip) if one.seat in posed.repeating}
    # Whoever was skipped has seen the working since. A guess still needs every answer, to bear it out.
    asked = [seat for seat in table.laying if seat in first or seat not in posed.repeating or posed.doubt]
    problems = {
        seat: problem_from(rules, table.child(seat).level, cards, table.turn_of(seat))
        for seat, cards in known_cards(rules, tuple(asked), flip).items()
    }
    return problems | {
        seat: problem_of(mark.working, mark.form, Random(table.turn_of(seat)), gap=mark.gap)
        for seat, mark in first.items()
        if (Sum.of(mark.working), mark.form) != (Sum.of(problems[seat].working), problems[seat].form)
    }


def _warm_up(table: Table, warm_up: WarmUp, fact: Tried | WentOn | Revealed) -> Step:
    if isinstance(fact, Revealed):
        return without_warm_up(table), ()
    news: tuple[Marked, ...] = ()
    if isinstance(fact, WentOn):
        warm_up = warm_up.went_on(fact.seat)
    else:
        warm_up, mark = warm_up.tried(fact.seat, fact.value, fact.seconds)
        table, news = replace(table, marks=(*table.marks, mark)), (Marked((mark,)),)
    return replace(table, warm_up=warm_up if warm_up.problems else None), news


def _pose(table: Table, posed: Posed) -> Step:
    if table.quiz:
        raise PlayError(Text("This flip is waiting for its answers."))
    rules, game, deal = table.match.rules, table.game, len(table.match.games) + 1
    flip = replace(posed.flip, cards=with_owls_cards(game, table.owls_deck, posed.flip.cards))
    first = {one.seat: one for one in marks_on(table, flip) if one.seat in posed.repeating}
    unsure = tuple(seat for seat in flip.unsure if seat not in first or first[seat].verdict == "unmarked")
    quiz = Quiz(
        rules,
        deal,
        game.flips + 1,
        replace(flip, unsure=unsure),
        posed.problems or problems_in(table, posed),
        {seat: mark.given for seat, mark in first.items()},
        posed.doubt,
        posed.unread,
        {seat: mark.seconds for seat, mark in first.items()},
    )
    return replace(table, quiz=quiz), (quiz,)


def _reveal(table: Table, quiz: Quiz, *, binding: bool) -> Step:
    marks = quiz.marks
    marked = replace(table, marks=without(table.marks, marks_on(table, quiz.flip)) + marks)
    if quiz.doubt:
        if marks and quiz.is_borne_out:  # the guess follows at once, as the answer
            return replace(marked, question=quiz.doubt), (Marked(marks),)
        return rule_or_hold(table, Asked(quiz.doubt))
    ruled, news = rule_or_hold(marked, quiz.flip)
    if binding and quiz.forfeits:
        forfeited = rule_or_hold(marked, _forfeited(table, quiz))
        ruled, news = (ruled, news) if forfeited[0].game == ruled.game else forfeited
    return ruled, (Marked(marks), *news) if marks else news


def _forfeited(table: Table, quiz: Quiz) -> Flip | Asked:
    """The best of the rest takes the flip. If an unread card hides who that is, the players are asked."""
    flip, missed = quiz.flip, quiz.forfeits
    rest = tuple(seat for seat in showing_in(table.game) if seat not in missed)
    if not flip.winners:
        return replace(flip, missed=missed)
    if winners := rest if len(rest) == 1 else tuple(seat for seat in flip.winners if seat in rest):
        return replace(flip, winners=winners, missed=missed)
    return Asked(Question("lone-card", flip.time, flip.cards, quiz.unread, missed=missed))
