"""What is stored beside a fact, so that a game can be read and exported without being ruled again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kiosk.journal.entries import Json
from kiosk.journal.facts import Timeline, write_fact
from referee.formats.events import by_seat
from referee.games.moves import Buzzer, Count, Flip, Move, Surrender
from referee.rules import Rules
from referee.rulings import Recount, TimeUp, Trick, War
from referee.table import folding
from referee.table.facts import Answered, Fact
from referee.table.questions import Question
from referee.table.state import Call, Held, News, Table, TakenBack
from referee.text.table_talk import event_of, say_answer, say_of_a_trick
from referee.text.wording import Wording


def write_rulings(
    before: Table, fact: Fact, after: Table, news: Sequence[News], wording: Wording, timeline: Timeline
) -> Iterator[Json]:
    """Each announcement as its JSON event. The first ruling of a move carries that `move`."""
    if isinstance(fact, Answered):
        text = say_answer(wording, fact.answer, before.question)
        yield {"event": "answer", "cards": by_seat(fact.answer.cards, wording.rules.players), "text": text}
    flips, ruled = _flips_behind(before, fact, after), before.game.flips
    for told in news:
        event = event_of(wording, told)
        move: Move | None = None
        match told:
            case War() | Trick() if told.flip > ruled:
                move, ruled = _for_the_record(next(flips), told, wording.rules), told.flip
                event["photo"] = timeline.stored(move.time)
            case Trick() if isinstance(fact, Surrender):
                move = fact
            case TimeUp():
                move = Buzzer(told.finishing)
            case Recount():
                move = Count(told.counts)
            case TakenBack():
                ruled = told.flip - 1
                event["rung"] = after.game.rung and not any(isinstance(other, TimeUp) for other in news)
            case Question():
                event["photo"] = timeline.stored(told.time)
            case Held() if isinstance(fact, Flip):
                event["photo"] = timeline.stored(fact.time)
            case Call(kind, trick) if kind == "handed" or trick is fact:
                event["noted"] = say_of_a_trick(wording, f"noted.{'taken' if trick is fact else kind}", trick)
        if move:
            event["move"] = write_fact(move, timeline)
        if "rule" in event:
            event["agreed"] = wording.rule(event["rule"])
        yield event
    yield from _marks_that_stand(before, fact, after, news)


def write_standing(table: Table, wording: Wording) -> Json:
    """Enough to list the game from its last entry alone."""
    match = table.standing
    result = match if match.games and match.rules.is_match else table.outcome
    return {
        "deal": len(table.match.games) + 1,
        "flips": table.game.flips,
        "counts": list(table.game.counts),
        "over": match.over,
        "winner": match.winner,
        "result": wording.say(result) if result else "",
    }


def _marks_that_stand(before: Table, fact: Fact, after: Table, news: Sequence[News]) -> Iterator[Json]:
    """Of a flip that has been taken back: at first, and again whenever some of them go."""
    if not before.marks or isinstance(fact, Count):  # that may change their seats, but takes none away
        return
    # By identity, since an answer that is carried over to the flip made again is marked anew.
    left, deal = set(map(id, after.marks)), len(after.match.games) + 1
    flips = {told.flip for told in news if isinstance(told, TakenBack)}
    for flip in flips | {mark.flip for mark in before.marks if id(mark) not in left}:
        if marks := [mark for mark in before.marks if (mark.deal, mark.flip) == (deal, flip)]:
            stand = [(mark.seat, mark.hand) for mark in marks if id(mark) in left]
            yield {"event": "marks-stand", "trick": flip, "stand": stand}


def _for_the_record(flip: Flip, ruling: War | Trick, rules: Rules) -> Flip:
    """Players may let a stray card count. A record refuses one, so it gets their verdict instead.

    Nor can it work out a forfeit among unread cards, so it gets only the winner.
    """
    flip = replace(flip, missed=()) if flip.winners else flip
    cards = tuple(card if card and rules.copies(card) else None for card in flip.cards)
    if cards == flip.cards:
        return flip
    return replace(flip, cards=cards, winners=ruling.tied if isinstance(ruling, War) else (ruling.winner,))


def _flips_behind(before: Table, fact: Fact, after: Table) -> Iterator[Flip]:
    """The flips that a fact may have had ruled, in order: its own, then those held behind a question."""
    if isinstance(fact, Answered) and before.held:
        after, _ = folding.after(replace(before, held=()), fact)
    if after.latest and after.latest is not before.latest:
        yield after.latest[-1].flip
    for item in before.held:
        if isinstance(item, Question):  # its cards may prove a whole flip; if not, nothing later is ruled yet
            yield Flip(item.cards, time=item.time)
        elif isinstance(item, Flip):
            yield item
