"""What a table says beyond the rulings, as words and as the JSON events of the command line."""

from typing import Any

from languages import Text, joined
from referee.arguments.remedies import Step
from referee.formats.events import as_event, as_json, by_seat
from referee.games.moves import Buzzer
from referee.games.showdown import cards_of
from referee.inference.observations import Blind, Sighted
from referee.quizzing.quiz import Mark, Marked, Quiz, TryAgain
from referee.quizzing.warm_up import WarmUp
from referee.table.facts import Misgathered
from referee.table.questions import MOST_RECALLED, Answer, Question
from referee.table.state import Call, Held, Looping, News, Table, TakenBack
from referee.text.sums import say_mark
from referee.text.wording import Wording

Told = News | Blind | Sighted

# For each question that asks yes or no, the kinds of answer that mean yes, and those that mean no.
YES_AND_NO = {
    "stray": (("replay",), ("cards", "winner")),
    "face-up": (("cards", "winner"), ("replay",)),
    "reread": (("cards",), ("keep",)),
    "miscount": (("dont-know",), ("keep",)),
}


def say(wording: Wording, news: Told) -> Text:
    match news:
        case Question():
            who = wording.seats(news.seats) if news.seats else ""
            rule = wording.rule(wording.rules.setting("face_down"))
            return wording.sentence(
                _phrase_of(wording, news),
                who=who,
                card=wording.card(news.card) if news.card else "",
                rule=rule,
            )
        case Held():
            return wording.sentence("held.recount" if news.offer_recount else "held")
        case TakenBack():
            return wording.sentence("taken-back", flip=news.flip)
        case Looping():
            return wording.sentence("looping")
        case Call():
            said = say_of_a_trick(wording, f"call.{news.kind}", news.trick)
            return joined([said, wording.sentence("call.offer")]) if news.kind == "kept" else said
        case Quiz():
            return wording.sentence("quiz")
        case WarmUp():
            return wording.sentence("warm-up")
        case TryAgain():
            return wording.sentence("quiz.again", who=wording.seat(news.seat))
        case Marked():
            return joined(say_mark(wording, mark) for mark in news.marks)
        case Blind():
            return wording.sentence(f"blind.{news.why}")
        case Sighted():
            return wording.sentence("sighted")
        case _:
            return wording.say(news)


def say_question(wording: Wording, table: Table) -> Text:
    """The open one. Players who have flipped on past it must not tell again of flips that were seen."""
    assert table.question
    seen = sum(not (isinstance(item, Buzzer) or _is_a_break(item)) for item in table.held)
    if not (_is_a_break(table.question) and seen) or table.question.recalled >= MOST_RECALLED:
        return say(wording, table.question)
    return joined([wording.sentence("question.unseen.saw", seen), wording.sentence("question.unseen.before")])


def _is_a_break(item: object) -> bool:
    return isinstance(item, Question) and item.kind == "unseen"


def say_of_a_trick(wording: Wording, key: str, trick: Misgathered) -> Text:
    who, owner = wording.seat(trick.seat), wording.seat(trick.owner)
    return wording.sentence(key, who=who, owner=owner, n=trick.taken, flip=trick.flip)


def say_step(wording: Wording, step: Step) -> Text:
    giver, taker = (wording.seat(seat) if seat else "" for seat in (step.giver, step.taker))
    up, known = len(step.cards), [card for card in step.cards if card]
    unread = wording.sentence("step.unread.several" if up > 1 else "step.unread")
    card = wording.faces(known) if known and len(known) == up else unread
    shares = joined(
        wording.sentence("step.share", who=wording.seat(seat), count=count)
        for seat, count in enumerate(step.counts, 1)
    )
    down = step.kind == "put-back" and step.many > up
    many = step.many - up * down
    key = f"step.{step.kind}" + ".down" * down
    key += ".aside" * (step.kind == "level" and wording.rules.won_cards == "aside")
    which = which_to_count(wording)
    return wording.sentence(key, giver=giver, taker=taker, card=card, n=many, shares=shares, which=which)


def how_to_count(wording: Wording, table: Table) -> Text:
    """Which cards, and what to do first with those on the table."""
    return wording.sentence(_counting(table), which=which_to_count(wording))


def _counting(table: Table) -> str:
    if not table.game.rules.kind.has_stacks:
        return "counting.casino"
    if table.game.rules.opponent == "owl":
        return "counting.owl"
    if table.game.outcome and table.game.rules.won_cards == "aside":
        return "counting.won"
    asked = table.question and not table.game.outcome
    return "counting" + ".war" * table.game.at_war + ".asked" * bool(asked)


def which_to_count(wording: Wording, key: str = "count") -> Text:
    """A player's cards may lie in two places, and the rules say whether both count."""
    won_cards = wording.rules.won_cards
    return wording.sentence(f"{key}.{won_cards if won_cards in ('pile', 'aside') else 'stack'}")


def _is_about_an_outsider(wording: Wording, question: Question | None) -> bool:
    card = question.card if question and question.kind == "stray" else None
    return bool(card and not any(one.is_a(card) for one in wording.rules.cards))


def _phrase_of(wording: Wording, question: Question) -> str:
    if _is_about_an_outsider(wording, question):
        return "question.stray.outside"
    if question.kind == "unseen" and question.recalled:
        return "question.unseen.more" if question.recalled < MOST_RECALLED else "question.unseen.many"
    if question.missed:
        return "question.forfeit"
    if question.kind == "extra-card" and len(question.seats) != 1:
        return "question.extra-card.anyone"
    if question.kind == "whose-card" and not question.readings:
        return "question.whose-card.unread"
    confirming = question.kind == "count" and question.seats
    return "question.count.confirm" if confirming else f"question.{question.kind}"


def say_answer(wording: Wording, answer: Answer, question: Question | None = None) -> Text:
    yes, no = YES_AND_NO.get(question.kind if question else "", ((), ()))
    said = _what_it_means(wording, answer, question)
    if answer.kind in yes:
        said = wording.sentence("reply.count") if answer.kind == "dont-know" else said
        return wording.sentence("reply.yes", answer=said)
    return wording.sentence("reply.no", answer=said) if answer.kind in no else said


def _what_it_means(wording: Wording, answer: Answer, question: Question | None) -> Text:
    if question and question.kind == "unseen" and answer.kind in ("replay", "dont-know"):
        return wording.sentence(f"reply.{answer.kind}.unseen" + ".more" * bool(question.recalled))
    if answer.kind == "replay" and _is_about_an_outsider(wording, question):
        return wording.sentence("reply.replay.outside")
    if answer.kind == "cards":
        rules = wording.rules
        played = {seat: list(filter(None, cards_of(rules, seat, answer.cards))) for seat in rules.seats}
        return joined(
            wording.sentence("reply.card", who=wording.seat(seat), card=wording.faces(cards))
            for seat, cards in played.items()
            if cards
        )
    if answer.kind == "winner":
        return wording.sentence(
            "reply.tie" if answer.seats[1:] else "reply.winner", who=wording.seats(answer.seats)
        )
    return wording.sentence(f"reply.{answer.kind}")


def _as_json(mark: Mark) -> dict[str, Any]:
    working = mark.working
    return {
        "seat": mark.seat,
        "fact": working.fact,
        "value": as_json(working.value),
        "given": list(mark.given),
        "verdict": mark.verdict,
        "sum": working.game.name,
        "terms": list(working.terms),
        "form": mark.form,
        "gap": mark.gap,
        "hand": list(mark.hand),
        "seconds": mark.seconds,
    }


def event_of(wording: Wording, news: Told) -> dict[str, Any]:
    event: dict[str, Any]
    seats = wording.rules.players
    match news:
        case Question():
            event = {
                "event": "question",
                "kind": news.kind,
                "seats": list(news.seats),
                "cards": by_seat(news.cards, seats),
            }
        case Held():
            event = {"event": "unruled", "cards": by_seat(news.cards, seats)}
        case TakenBack():
            event = {"event": "taken-back", "flip": news.flip, "counts": list(news.counts)}
        case Looping():
            event = {"event": "looping"}
        case Call(kind, trick):
            whose = {"seat": trick.seat, "owner": trick.owner, "taken": trick.taken}
            event = {"event": "gathering", "kind": kind, "trick": trick.flip, **whose}
        case Quiz():
            cards = (news.doubt or news.flip).cards
            event = {"event": "quiz", "cards": by_seat(cards, seats), "seats": list(news.waiting)}
        case WarmUp():
            event = {"event": "warm-up", "seats": list(news.waiting)}
        case TryAgain():
            event = {"event": "try-again", "seat": news.seat}
        case Marked():
            marks = list(map(_as_json, news.marks))
            event = {"event": "marked", "trick": news.marks[0].flip, "marks": marks}
        case Blind():
            event = {"event": "blind", "why": news.why}
        case Sighted():
            event = {"event": "sighted"}
        case _:
            event = as_event(news)
    return event | {"text": say(wording, news)}
