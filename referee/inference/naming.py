"""Names that come late: from a second look at a card, or from the players' answer."""

from itertools import product

from referee.games.moves import Flip
from referee.games.showdown import values_in, whole_cards
from referee.inference import decide
from referee.inference.faces import Face
from referee.inference.observations import Reread
from referee.inference.reading import NAMES, Reading
from referee.inference.seats import Played
from referee.rulings import Cards
from referee.table.questions import Answer, Question
from referee.table.state import Table

_A_SECOND_LOOK = 0.5  # seconds that are worth waiting, if a card cannot be named in full


def may_read_better(flip: Flip, played: Played, time: float, patient: bool) -> bool:
    """Whether the ruling should wait. At a table that is not `patient`, a child's sum needs every card."""
    for slot, face in played.items():
        card, lain = flip.cards[slot - 1], time - face.since
        if card not in NAMES and face.shown and lain < _A_SECOND_LOOK:
            return True
        if not (card or patient) and lain < decide.PATIENCE:
            return True
    return False


def after_rereading(table: Table, ruled: Played, seen: Reread) -> Question | None:
    """What to ask, if a new name would change the latest ruling."""
    slot = next((slot for slot, one in ruled.items() if one.track == seen.track), None)
    if not (slot and table.latest) or table.question:
        return None
    (game, _, flip), rules = table.latest[-1], table.game.rules
    cards = tuple(seen.card if one == slot else old for one, old in enumerate(flip.cards, 1))
    if not all(whole_cards(rules, seat, cards) for seat in game.due):
        return None
    after = game.flip(cards)[0]
    same = (after.counts, after.face_down) == (table.game.counts, table.game.face_down)
    # In a maths game a child may have been marked on a value, so any change in one matters.
    values = zip(values_in(rules, flip.cards), values_in(rules, cards), strict=True)
    if same and all(old in (None, new) for old, new in values):
        return None
    return Question("reread", flip.time, flip.cards, (rules.seat_of(slot),), (cards,), seen.card)


def as_answer(flip: Flip) -> Answer:
    return Answer("winner", seats=flip.winners) if flip.winners else Answer("cards", flip.cards)


def faces_of(cards: Cards, asked: decide.Doubtful) -> dict[int, Face]:
    """The faces that an answer names. Two that read alike keep the seats that they seemed to have."""
    named = {seat: card for seat, card in enumerate(cards, 1) if card}
    found = {seat: face for seat, face in asked.played.items() if face.name and face.name == named.get(seat)}
    for seat, face in product(named, reversed(asked.faces)):
        if face.name == named[seat] and face not in found.values():
            found.setdefault(seat, face)
    return found


def name_faces(played: Played, cards: Cards) -> None:
    for seat, card in enumerate(cards, 1):
        if card and seat in played and not played[seat].name:
            played[seat].told = Reading.of(card)
