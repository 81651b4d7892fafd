"""The face-down cards of a war. They are often missed, so only what is plainly amiss counts."""

from referee.games.playing import AnyGame
from referee.inference.faces import Face
from referee.inference.lying import Lying
from referee.inference.seats import Played, Seats
from referee.rulings import Seats as Due
from referee.table.questions import Answer, Question

_NEAR = 2.25  # card widths from the tie: further out are the stacks
_TOO_SOON = 0.3  # seconds after another seat's first back, in which no face can have followed a back
_A_CARD_LATER = 0.6


class Backs:
    def __init__(self) -> None:
        self._counted = True  # until the players say that what looked like a wrong line was right
        self._missed = False  # they have said that a face with no back before it was meant to fight

    def hear(self, question: Question, answer: Answer) -> None:
        self._counted &= not (question.kind == "miscount" and answer.kind == "keep")
        self._missed |= question.kind == "face-up" and answer.kind == "cards"

    def slip(self, face: Face, lying: Lying, tie: Played, seats: Seats) -> float:
        """The odds that a face in a war is a face-down card, laid face up by mistake."""
        others = [other for other in lying.new if other is not face]
        if [one for one in lying.new if any(back.under is one for back in lying.backs)] == [face]:
            return 1e3  # after another tie, every seat's face would have a back on it
        fought = face.has_gone and all(tied.has_gone for tied in tie.values())
        if not (face.shown or fought) and all(other.since >= face.hidden for other in others):
            return 50.0  # it was turned over before anyone else had flipped
        backs = _near(lying, tie)
        owner = max(tie, key=lambda seat: seats.owns(seat, face))
        own = any(seats.owns(owner, back) > 0.1 and back.since < face.since for back in backs)
        if self._missed or own or not backs or face.since - tie[owner].hidden >= _A_CARD_LATER:
            return 0.0
        accepted = face.has_gone and any(other.has_gone for other in others)
        return float(face.since - backs[0].since < _TOO_SOON and not accepted)

    def miscounted(self, game: AnyGame, lying: Lying, tie: Played) -> Due:
        """Only a line can be counted, and a back or two may be missed even there."""
        backs, agreed = _near(lying, tie), sum(game.face_down)
        in_a_line = all(one.changed - one.since < _TOO_SOON and one.shown and one.view for one in backs)
        clear = all(back.gap(tied) > 1 for back in backs for tied in tie.values())
        if not (self._counted and agreed and in_a_line and clear and len(backs) % len(game.due) == 0):
            return ()
        return game.due if backs and not agreed / 3 < len(backs) <= agreed else ()


def _near(lying: Lying, tie: Played) -> list[Face]:
    return [back for back in lying.backs if back.zone or any(back.gap(one) < _NEAR for one in tie.values())]
