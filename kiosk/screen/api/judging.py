"""An argument that the table did not see: the players give the cards. Nothing is kept."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from kiosk.errors import InputError
from kiosk.screen.api.agreeing import Settings, chosen_rules
from kiosk.screen.context import Here
from kiosk.screen.game_view import FlipView, flip_view
from kiosk.screen.models import Line, Seat, Sent
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.taps import Taps, flip_of_cards, showing, taps_in
from kiosk.screen.view import seats
from kiosk.screen.words import FINDINGS
from kiosk.station import Agree
from kiosk.web.readers import Said
from languages import Text, plural, why
from referee.games.playing import AnyGame, new_game
from referee.games.showdown import PlayError
from referee.games.war import Game
from referee.rules import Rules
from referee.rulings import End, Ruling, Rulings, Trick, War
from referee.text.table_talk import which_to_count
from referee.text.wording import Wording

router = APIRouter()

_Flip = Annotated[list[Annotated[str, Field(max_length=80)] | None], Field(max_length=4)]


class Case(BaseModel):
    settings: Settings
    left: Annotated[list[Annotated[int, Field(ge=0, le=99)] | None], Field(max_length=4)] = []
    """For each seat to play, with any pile to be shuffled, once the first flip was down. None is plenty."""
    flips: Annotated[list[_Flip], Field(max_length=30)] = []
    """The first, and those of its wars."""


class Judged(Sent):
    seats: list[Seat]
    flip: FlipView | None
    said: list[Line]
    rules: list[Line]
    taps: Taps | None
    """For the next flip, unless the trick is decided."""
    how_to_count: Said
    """Which cards a player has `left`, under these rules."""


@router.post("/judge")
def judge(case: Case, here: Here) -> Judged:
    # The table sees every game with the Owl, so here both seats' cards are given.
    agreed = Agree(chosen_rules(case.settings | {"opponent": "people"}, here))
    game, narrator = _position(agreed.rules, case.left), Narrator(agreed)
    rulings: Rulings = ()
    played = showing(game)
    for codes in case.flips:
        if rulings and not game.at_war:
            raise InputError(Text("That trick was decided already. Start again for another."))
        played = showing(game)
        try:
            game, rulings = game.flip(flip_of_cards(game, codes).cards)
        except PlayError as error:
            raise InputError(why(error)) from error
    last = next((one for one in reversed(rulings) if isinstance(one, Trick | War)), None)
    rules = dict.fromkeys(one.rule for one in rulings if not _is_a_count(one))
    return Judged(
        seats=seats(agreed),
        flip=flip_view(last, agreed.rules, played) if last else None,
        said=[Line(**line(_say(narrator.wording, one))) for one in rulings],
        rules=[Line(**line(narrator.wording.rule(rule))) for rule in rules],
        taps=taps_in(game) if game.at_war or not rulings else None,
        how_to_count=which_to_count(narrator.wording, "count-left"),
    )


def _position(rules: Rules, left: list[int | None]) -> AnyGame:
    """Cards that nobody accounts for are shared among those who had plenty."""
    if not rules.kind.has_stacks:
        return new_game(rules)
    each, given = rules.cards_each, [*left, *[None] * rules.players][: rules.players]
    rest = len(rules.cards) - sum(many + each for many in given if many is not None)
    plenty = given.count(None)
    if rest < plenty * each:
        raise InputError(
            plural(
                "That is more cards than the {n} in the deck. Count again.",
                "That is more cards than the {n} in the deck. Count again.",
                n=len(rules.cards),
            )
        )
    stacks = tuple(rest // plenty if many is None else many + each for many in given)
    return Game(rules, stacks, (0,) * rules.players)


def _is_a_count(ruling: Ruling) -> bool:
    return isinstance(ruling, End) and ruling.cause == "one-pass"


def _say(wording: Wording, ruling: Ruling) -> Text:
    return FINDINGS["judged.count"] if _is_a_count(ruling) else wording.say(ruling)
