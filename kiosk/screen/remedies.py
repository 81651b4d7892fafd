"""The ways to mend the latest flip, and the real cards that must move, in words and for pictures."""

from collections.abc import Iterator
from contextlib import suppress

from kiosk.screen.models import Line, Sent, Shown
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.taps import may_tie, showing
from kiosk.screen.words import CUES
from kiosk.station import State
from kiosk.station.mending import remedy_showing
from kiosk.web.readers import Said
from languages import Text, joined, why
from referee.arguments.remedies import Remedy, Step, StepKind, to_correct, to_undo
from referee.formats.events import codes
from referee.games.showdown import PlayError
from referee.quizzing.marking import as_if_ruled
from referee.rulings import Counts, Seats, Trick, War
from referee.table.facts import Corrected, Undone
from referee.table.folding import after
from referee.table.state import Table
from referee.text.table_talk import say_step
from referee.text.wording import Wording


class Correction(Sent):
    winners: Seats
    text: Said
    move: Said
    counts: Counts


class Remedies(Sent):
    """With no undo there is a `reason`, and a recount is the only remedy."""

    flip: int
    reason: Said | None
    undo: list[Said] | None
    corrections: list[Correction]


class StepView(Shown):
    """Of its `many` cards, those that are not among `cards` are drawn face down."""

    line: Line
    kind: StepKind
    giver: int | None
    taker: int | None
    many: int
    cards: list[str | None]
    counts: Counts


class RemedyView(Shown):
    note: Line | None
    steps: list[StepView]
    decided: bool
    """The ruling has been changed already, so there is no going back."""


def remedies(table: Table, wording: Wording, *, lies_there: bool = False) -> Remedies:
    flip, ruled, table = table.game.flips, None if table.quiz else table.last_ruling, as_if_ruled(table)
    try:
        after(table, Undone())
    except PlayError as error:
        return Remedies(flip=flip, reason=why(error), undo=None, corrections=[])
    undo = in_words(to_undo(table, lies_there=lies_there), wording)
    corrections = list(_corrections(table, ruled, wording, lies_there))
    return Remedies(flip=flip, reason=None, undo=undo, corrections=corrections)


def in_words(remedy: Remedy, wording: Wording) -> list[Text]:
    return [say_step(wording, step) for step in remedy]


def remedy_view(state: State, narrator: Narrator) -> RemedyView | None:
    steps = [step_view(step, narrator) for step in remedy_showing(state)]
    if not steps:
        return None
    undone = any(step.kind in ("put-back", "lift") for step in steps) and not state.considering
    note = Line(**line(CUES["mistap"])) if state.by_taps and undone else None
    return RemedyView(note=note, steps=steps, decided=not state.considering)


def step_view(step: Step, narrator: Narrator) -> StepView:
    said = Line(**line(say_step(narrator.wording, step)))
    return StepView.model_validate(step._asdict() | {"line": said, "cards": codes(step.cards)})


def _corrections(
    table: Table, ruling: Trick | War | None, wording: Wording, lies_there: bool
) -> Iterator[Correction]:
    """All but the `ruling` that has been announced, if one has."""
    before = table.latest[-1].game
    ruled = (ruling.winner,) if isinstance(ruling, Trick) else ruling and ruling.tied
    for winners in (*((seat,) for seat in showing(before)), *may_tie(before)):
        if winners != ruled:
            with suppress(PlayError):
                mended, _ = after(table, Corrected(winners=winners))
                move = joined(in_words(to_correct(table, mended, lies_there=lies_there), wording))
                yield Correction(
                    winners=winners, text=_verdict(winners, wording), move=move, counts=mended.game.counts
                )


def _verdict(winners: Seats, wording: Wording) -> Text:
    if len(winners) == 1:
        return Text("{who} won it", who=wording.seats(winners))
    if wording.rules.players == 2:
        return Text("It was a tie")
    return Text("{who} tied", who=wording.seats(winners))
