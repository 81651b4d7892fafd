"""With no camera, the seats' buttons say who won a flip, or who tied."""

from dataclasses import dataclass
from typing import ClassVar

from firmware_bridge import Button
from kiosk.buttons.view import Reply, View, Words
from languages import in_context
from referee.games.moves import Flip
from referee.games.showdown import no_cards
from referee.rulings import Seats


@dataclass(frozen=True, slots=True)
class Winners:
    """Another seat's button makes it a tie. A second press confirms, so a double press is one flip."""

    lasts: ClassVar[float] = 4.0

    seats: Seats

    def words(self, view: View) -> Words:
        won = in_context("digits, 7 letters", "P{seat} WON", seat=self.seats[0])
        return Words(in_context("digits, 3 letters", "TIE") if self.seats[1:] else won, "?")

    def press(self, button: Button, view: View) -> Reply:
        rules = view.agreed.rules
        if (
            button.seat is None
            or button.seat not in rules.seats
            or not (view.state.by_taps and view.state.in_play)
        ):
            return Reply()
        if button.seat in self.seats:
            return Reply(None, (Flip(no_cards(rules), self.seats),))
        return Reply(Winners(tuple(sorted((*self.seats, button.seat)))))
