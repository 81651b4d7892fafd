"""Names that come late: from a second look at a card, from a card laid again, or from the players' answer."""

from itertools import product
from operator import eq

from referee.cards import Card
from referee.games.moves import Flip
from referee.games.showdown import seats_in, values_in, whole_cards
from referee.inference.decide import Doubtful, ruling
from referee.inference.expected import Expected, is_shown_again
from referee.inference.faces import Face
from referee.inference.observations import A_MOMENT, LIKELY, PATIENCE
from referee.inference.reading import NAMES, SURE
from referee.inference.scorer import PLAIN
from referee.inference.stories import Played, Story
from referee.rulings import Cards
from referee.table.questions import Answer, Question
from referee.table.state import Table

_LAID_AGAIN = 2.0  # seconds: a card that nobody answers for this long is no new flip


def may_read_better(flip: Flip, played: Played, time: float, patient: bool) -> bool:
    """Whether the ruling should wait. At a table that is not `patient`, a child's sum needs every card."""
    cards = ((flip.cards[slot - 1], face.laid.visible, time - face.since) for slot, face in played.items())
    return any(
        (card not in NAMES or visible < LIKELY) and lain < (A_MOMENT if card or patient else PATIENCE)
        for card, visible, lain in cards
    )


def after_rereading(table: Table, ruled: Played, face: Face) -> Question | None:
    """What to ask, if a new name would change the latest ruling."""
    slot = next(
        (
            slot
            for slot, one in ruled.items()
            if one is face or (one is face.before and face.laid.sameness > PLAIN)
        ),
        None,
    )
    if not (slot and table.latest and face.name) or table.question:
        return None
    (game, _, flip), rules = table.latest[-1], table.game.rules
    cards = tuple(face.name if one == slot else old for one, old in enumerate(flip.cards, 1))
    if not all(whole_cards(rules, seat, cards) for seat in game.due):
        return None
    after = game.flip(cards)[0]
    same = (after.counts, after.face_down) == (table.game.counts, table.game.face_down)
    # In a maths game a child may have been marked on a value, so any change in one matters.
    values = zip(values_in(rules, flip.cards), values_in(rules, cards), strict=True)
    if same and all(old in (None, new) for old, new in values):
        return None
    return Question("reread", flip.time, flip.cards, (rules.seat_of(slot),), (cards,), face.name)


def laid_again(table: Table, question: Question, time: float) -> Answer | None:
    """The whole of the doubtful flip was lifted, and is now held behind its own question."""
    flip = table.held[0]
    if not isinstance(flip, Flip) or flip.winners or time - flip.time < PATIENCE:
        return None
    again = any(is_shown_again(table, cards, flip.cards) for cards in (question.cards, *question.readings))
    return as_answer(flip) if again and seats_in(table.game.rules, flip.cards) == table.laying else None


def mended(table: Table, asked: Doubtful, new: list[Face], time: float) -> tuple[Flip, Story] | None:
    """A doubtful card is read where it lies, or one card is lifted and laid again."""
    rules, kind = table.game.rules, asked.question.kind
    found = {
        slot: face.now if face.chance_of_being(face.now) > SURE else face
        for slot, face in asked.played.items()
    }
    kept = {slot: face for slot, face in found.items() if face.shown}
    new = [face for face in new if face not in (*kept.values(), *asked.faces)]
    free = [slot for slot in rules.slots(table.laying) if slot not in kept]
    # One that was not seen to leave may lie under the next flip's card.
    is_known = all(one.shown or one.has_gone or one.now in new for one in asked.faces)
    wait = _LAID_AGAIN * (1 if is_known else 2)
    if not (kept and len(free) == len(new) <= 1 and all(time - face.since >= wait for face in new)):
        return None
    played = kept | dict(zip(free, new, strict=True))
    seats, zones = [*map(rules.seat_of, played)], [face.laid.zone for face in played.values()]
    # A card that has been pushed into a zone is that seat's, and one that is left on a line is the other's.
    if (
        kind == "whose-card"
        and zones.count(None) <= 1
        and any(one not in asked.faces for one in played.values())
    ):
        plays = tuple(
            (face.laid.zone or max(seats, key=lambda s: s not in zones), face) for face in played.values()
        )
    else:
        plays = tuple(
            (face.laid.zone or rules.seat_of(slot), face)
            for slot, face in played.items()
            if kind == "unreadable"
        )
    if sorted(seat for seat, _ in plays) != sorted(seats):
        return None
    expected = Expected(table, is_behind=False)
    chances = expected.outcomes(Story((plays,)).rows)
    return ruling(
        {
            Story((plays,), "whole", one): chances[one]
            for one in sorted(chances, key=lambda one: -chances[one])
        },
        expected,
    )


def as_answer(flip: Flip) -> Answer:
    return Answer("winner", seats=flip.winners) if flip.winners else Answer("cards", flip.cards)


def tells_of_another_flip(table: Table, asked: Doubtful, answer: Answer) -> bool:
    """No choice of these cards gives that winner, so one flip was half seen and they are the next."""
    winners = {table.winners_by(Answer("cards", cards)) for cards in asked.question.readings}
    is_read = all(face.name for face in asked.faces) and table.game.rules.opponent == "people"
    unfit = answer.kind == "winner" and bool(winners) and answer.seats not in winners
    return asked.question.kind == "extra-card" and is_read and unfit


def faces_of(cards: Cards, asked: Doubtful) -> Played:
    """The faces that an answer names. Two that read alike keep the seats that they seemed to have."""
    named = {seat: card for seat, card in enumerate(cards, 1) if card}
    found: Played = {}
    # A guess names only the rank of a card that may be another seat's.
    for fits in (eq, _may_be) if asked.question.guess else (eq,):
        for seat, face in (*asked.played.items(), *product(named, reversed(asked.faces))):
            if seat in named and face.name and fits(face.name, named[seat]) and face not in found.values():
                found.setdefault(seat, face)
    return found


def _may_be(one: Card, other: Card) -> bool:
    return one.is_a(other) or other.is_a(one)


def surely_played(table: Table, asked: Doubtful, answer: Answer) -> list[Face]:
    """A question may show an older trick's cards, and whoever takes those has not taken this one."""
    if answer.cards:
        return list(faces_of(answer.cards, asked).values())
    is_whole = len(asked.faces) == len(table.game.rules.slots(table.laying))
    return asked.faces if is_whole and asked.question.kind in ("unreadable", "whose-card") else []
