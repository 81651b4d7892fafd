"""What a table puts before the teacher, and the command behind each thing that the teacher may choose."""

import hashlib
from typing import Literal, NamedTuple

from kiosk.classroom.wire import Dispute, Option, Verdict
from kiosk.classroom.words import NOTHING
from kiosk.screen.remedies import remedies
from kiosk.screen.words import COMPLAINTS
from kiosk.station import Command, Start, State
from languages import Text, joined
from referee.arguments.counting import likely_totals
from referee.games.moves import Count
from referee.quizzing.learning import as_said
from referee.table.facts import Answered, Corrected, Undone
from referee.table.questions import Answer
from referee.table.state import Table
from referee.text.table_talk import how_to_count, say, say_answer
from referee.text.wording import Wording

_THAT_IS_RIGHT = Option(text=Text("That is right: play on"))
_PLACES_ARE_RIGHT = Option(text=Text("The places are right: play on"))


class Case(NamedTuple):
    matter: Dispute
    commands: dict[str, Command]
    """By their options' English, which stays the same while a question is brought up to date."""
    photo_time: float | None

    def command_for(self, verdict: Verdict) -> Command | None:
        if verdict.matter != self.matter.name:
            return None
        if verdict.counts and self.matter.how_to_count:
            return Count(verdict.counts)
        return self.commands.get(verdict.option)


def case_of(state: State) -> Case | None:
    if not state.agreed:
        return None
    table, wording = state.snapshot and state.snapshot.table, Wording(state.agreed.rules, state.agreed.names)
    if table and (question := table.question):
        answers = {Option(text=say_answer(wording, one, question)): Answered(one) for one in table.answers}
        text, counting = say(wording, question), how_to_count(wording, table)
        return _case(state, "question", text, {**answers}, question.time, counting)
    if table and state.argument:
        text, time = _latest_flip(table, wording)
        quoted = state.complaint and Text('"{complaint}."', complaint=COMPLAINTS[state.complaint])
        text = joined([quoted, text, *_answers_given(table, wording)])
        return _case(state, "argument", text, _remedies(table, wording), time, how_to_count(wording, table))
    if state.moved and not state.over:
        text = Text("The camera has moved. Check the places on this table's screen.")
        return _case(state, "moved", text, {_PLACES_ARE_RIGHT: Start()}, None)
    return None


def _latest_flip(table: Table, wording: Wording) -> tuple[Text, float | None]:
    """In words, and the time that names its photo."""
    if quiz := table.quiz:
        read = [] if quiz.doubt else [say_answer(wording, Answer("cards", quiz.flip.cards))]
        return joined([Text("The latest flip is waiting for its answers."), *read]), quiz.flip.time
    if ruling := table.last_ruling:
        return Text("The latest flip: {ruling}", ruling=wording.say(ruling)), table.latest[-1].flip.time
    return Text("There is no flip to take back."), None


def _answers_given(table: Table, wording: Wording) -> list[Text]:
    latest = len(table.match.games) + 1, table.game.flips
    ruled = [mark for mark in table.marks if (mark.deal, mark.flip) == latest and table.latest]
    marks = table.quiz.marks if table.quiz else ruled
    return [
        Text("{who} said {given}.", who=wording.seat(mark.seat), given=as_said(mark.given)) for mark in marks
    ]


def _remedies(table: Table, wording: Wording) -> dict[Option, Command]:
    """A mended game stays paused, so that its cards can be moved without being scored."""
    offered = remedies(table, wording)
    options: dict[Option, Command] = {_THAT_IS_RIGHT: Start()}
    for mended in offered.corrections:
        options[Option(text=mended.text, advice=mended.move)] = Corrected(winners=mended.winners)
    if offered.undo:
        options[Option(text=Text("Take the flip back"), advice=joined(offered.undo))] = Undone()
    return options


def _case(
    state: State,
    kind: Literal["question", "argument", "moved"],
    text: Text,
    options: dict[Option, Command],
    time: float | None,
    counting: Text = NOTHING,
) -> Case:
    game = state.table and state.table.game
    about = state.sitting, kind, time, game and (game.flips, game.counts)
    matter = Dispute(
        name=hashlib.sha256(repr(about).encode()).hexdigest()[:16],
        kind=kind,
        text=text,
        options=tuple(options),
        how_to_count=counting,
        totals=likely_totals(state.table) if state.table else (),
    )
    return Case(matter, {option.text: command for option, command in options.items()}, time)
