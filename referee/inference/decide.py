"""Groups the accounts by the ruling that they lead to. Rules if one holds nearly all the weight, or asks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from referee.cards import Card, Value
from referee.games.moves import Flip
from referee.games.showdown import cards_of, whole_cards
from referee.inference.explain import Account
from referee.inference.faces import Face
from referee.inference.odds import Expected
from referee.inference.reading import NAMES
from referee.inference.rows import rows_of
from referee.inference.seats import Played, Seats
from referee.rules import Rules
from referee.rulings import Cards
from referee.rulings import Seats as Due
from referee.table.questions import Kind, Question

RISK = 1e-3
"""The most weight that all other rulings together may hold when a flip is ruled."""
MARKING_RISK = 3e-4
"""The most weight that a seat's other values may hold, if its child is to be marked wrong."""
WORTH_ASKING = 0.03
"""The least weight that a flip must hold to be asked about, when it can no longer be ruled."""

# Seconds.
PATIENCE = 1.15  # the players may mend a flip themselves
_LONG_PATIENCE = 2.5  # time to turn a card over again, or for the winner to take the trick
_RESTLESS = 1.6  # a shaking camera never gives a quiet moment
A_MOMENT = 0.35  # in which it may show that a card was only being carried past

_NAMED = 0.99  # the chance at which a name that the camera read is passed on
_GUESSED = 0.6  # the chance at which a flip is worth checking against the children's sums
_MOST_READINGS = 8
_MOST_ACCOUNTS = 24


class Doubtful(NamedTuple):
    """A question, and the faces that it is about."""

    question: Question
    played: Played
    faces: list[Face]
    later: set[Face]
    """Those on the table that may well have begun the next flip."""


def ruling(accounts: Sequence[Account], expected: Expected, seats: Seats) -> tuple[Flip, Played] | None:
    rules, faces = expected.table.game.rules, set(accounts[0].played.values())
    alike = [one for one in accounts if one.state == "whole" and set(one.played.values()) == faces]
    alike = [one for one in alike if not one.extra][:_MOST_ACCOUNTS]
    # That an earlier card may have been a lone one changes nothing in this flip.
    earlier = [one for one in accounts if one.state == "spoilt" and faces <= set(one.later)]
    earlier = earlier if sum(map(_at_stake, earlier)) < WORTH_ASKING else []
    repeats = (one for one in accounts if alike and one not in alike and _repeats(one, alike[0]))
    sure = sum(one.weight for one in (*alike, *repeats)) / (1 - sum(one.weight for one in earlier))
    if sure < 1 - RISK:
        return None
    ends = [
        {
            w: p * seats.took(w, faces) * _acted_on(w, one, expected)
            for w, p in _outcomes([one], expected).items()
        }
        for one in alike
    ]
    alike = [one._replace(weight=sum(end.values())) for one, end in zip(alike, ends, strict=True)]
    winners = max((one for end in ends for one in end), key=lambda one: sum(end.get(one, 0) for end in ends))
    chance = sum(end.get(winners, 0) for end in ends) / sum(one.weight for one in alike)
    played = max(alike, key=lambda one: one.weight).played
    cards = _cards(played, alike, expected)
    doubts = {seat: _doubt(seat, cards, alike, expected) for seat in rows_of(rules, played)}
    if sure * max(chance, 1 - sum(doubts.values())) < 1 - RISK:
        return None
    if len(winners) > 1 and not any(any(cards_of(rules, seat, cards)) for seat in winners):
        return None
    unsure = tuple(seat for seat in doubts if rules.kind.is_maths and doubts[seat] > MARKING_RISK)
    named = all(whole_cards(rules, seat, cards) for seat in doubts)
    return Flip(cards, () if named else winners, unsure=unsure), played


def knows_whose(accounts: Sequence[Account], played: Played, rules: Rules) -> bool:
    """Whether there is only one likely way to give these faces to seats."""
    faces, owned = set(played.values()), _owned(rules, played)
    alike = [one for one in accounts if set(one.played.values()) == faces]
    same = sum(one.weight for one in alike if _owned(rules, one.played) == owned)
    return same >= (1 - RISK) * sum(one.weight for one in alike)


def must_ask(accounts: Sequence[Account], time: float, quiet: float, at_war: bool, *, patient: bool) -> bool:
    """Whether a flip is in doubt, and waiting will not help. Nothing has changed for `quiet` seconds.

    It is not `patient` with children who wait for it before they take a trick.
    """
    over = waiting = overtaken = 0.0
    for one in (one for one in accounts if one.played):
        faces = one.played.values()
        unread = one.weight > 0.5 and any(max(face.reading.ranks) < 0.3 for face in faces)
        more_to_see = at_war or (patient and any(face.hands and not face.takers for face in faces))
        patience = _LONG_PATIENCE if more_to_see and not unread else PATIENCE
        troubled = (one.state != "begun" or unread or one.extra) and quiet >= patience
        if not all(face.is_double for face in one.later):
            signs = [one.later[0].since, *(face.gone for face in faces if face.has_gone)]
            overtaken += _at_stake(one) * (time - max(signs) >= A_MOMENT)
        if troubled or all(time - face.gone >= A_MOMENT for face in faces):
            over += _at_stake(one)
        else:
            waiting += one.weight
    return over >= max(WORTH_ASKING, waiting) or overtaken >= WORTH_ASKING


def has_stalled(accounts: Sequence[Account], whole: int, time: float, quiet: float) -> bool:
    """Enough cards have landed, but one stays covered, or they keep flickering and never read any better."""
    best = accounts[0]
    if len(best.played) < whole:
        return False
    return quiet >= PATIENCE or time - max(face.since for face in best.played.values()) >= _RESTLESS


def question(accounts: Sequence[Account], expected: Expected, due: Due, time: float) -> Doubtful:
    """About the flip that the table would most likely lose by keeping quiet."""
    accounts = [one for one in accounts if one.played and one.weight > 1e-3 * RISK]
    total, best = sum(one.weight for one in accounts), accounts[0]
    rules = expected.table.game.rules
    each, whole = rules.cards_each, len(rules.slots(due))
    involved: dict[Face, float] = defaultdict(float)
    for one in accounts:
        for face in (*one.played.values(), *one.extra):
            involved[face] += one.weight / total
    later = {face for one in accounts if one.weight > WORTH_ASKING * total for face in one.later}
    # A face is shown only if it is a fair part of the reason for asking.
    doubt = 1 - (best.state == "whole") * next(iter(_outcomes([best], expected).values())) / total
    least = WORTH_ASKING * max(doubt, RISK)
    faces = sorted((face for face, share in involved.items() if share > least), key=lambda face: face.since)
    accounts = [one for one in accounts if set(one.played.values()) <= set(faces)] or [best]
    owners = {face: face.zone or _owner(rules, face, accounts) for face in faces}
    own = {seat: [face for face in faces if owners[face] == seat] for seat in due}
    rows = {seat: row for seat, row in own.items() if len(row) <= each and not set(row) & set(best.later)}
    alone = {s: face for seat, row in rows.items() for s, face in zip(rules.slots([seat]), row, strict=False)}
    cards = _cards(alone, accounts, expected)
    unread = tuple(dict.fromkeys(rules.seat_of(slot) for slot in alone if not cards[slot - 1]))
    kind: Kind = "lone-card"
    seats = tuple(seat for seat in due if not whole_cards(rules, seat, cards))
    if len(faces) > whole or any(len(one) > each for one in own.values()):
        two_flips = len(faces) >= 2 * whole
        kind, seats = "extra-card", tuple(seat for seat in due if len(own[seat]) > each or two_flips)
    elif len(alone) < len(faces) and (len(faces) == whole or any(face.zone for face in faces)):
        kind = "whose-card"
    elif unread:
        kind, seats = "unreadable", unread
    elif (
        len(alone) == whole and next(iter(_outcomes([best._replace(weight=1)], expected).values())) < 1 - RISK
    ):
        poorest = min(alone, key=lambda slot: alone[slot].reading.likeliest[1])
        kind, seats = "unreadable", (rules.seat_of(poorest),)
        cards = tuple(None if slot == poorest else card for slot, card in enumerate(cards, 1))
    full = [one for one in accounts if len(one.played) == min(len(faces), whole)] or accounts
    owned = _owned(rules, alone)
    full = [one for one in full if owned <= _owned(rules, one.played)] or full
    flips = (
        tuple(f.name if (f := one.played.get(s)) else None for s in range(1, len(cards) + 1)) for one in full
    )
    readings = tuple(dict.fromkeys(flip for flip in flips if all(whole_cards(rules, s, flip) for s in due)))
    asked = Question(
        kind,
        time,
        cards,
        seats,
        () if kind == "unreadable" else readings[:_MOST_READINGS],
        guess=_guess(accounts, total, whole, expected) if rules.kind.is_maths else (),
    )
    return Doubtful(asked, full[0].played, faces, later)


def _guess(accounts: Sequence[Account], total: float, slots: int, expected: Expected) -> Cards:
    best, rules = accounts[0], expected.table.game.rules
    if len(best.played) < slots or best.later or any(face.has_gone for face in best.played.values()):
        return ()
    cards = list(_cards(best.played, accounts, expected))
    for slot, face in best.played.items():
        chances, named = expected.telling(rules.seat_of(slot), face.reading), cards[slot - 1]
        cards[slot - 1] = (
            named if named and rules.kind.telling(named) else max(chances, key=chances.__getitem__)
        )
    # The answers also tell whose card is whose, so it is enough that these are the flip's cards.
    faces = set(best.played.values())
    whole = [one for one in accounts if set(one.played.values()) == faces]
    doubt = max(_doubt(seat, tuple(cards), [best], expected) for seat in rows_of(rules, best.played))
    return tuple(cards) if (1 - doubt) * sum(one.weight for one in whole) >= _GUESSED * total else ()


def _at_stake(account: Account) -> float:
    """A single card that came and went was mostly taken back, and then no flip is lost."""
    return account.weight * (0.15 if account.state == "spoilt" and len(account.played) == 1 else 1)


def _repeats(one: Account, best: Account) -> bool:
    """Whether they differ only in which of two faces with one name is the play."""
    names = {seat: face.name for seat, face in best.played.items() if face.name}
    same = names == {seat: face.name for seat, face in one.played.items()}
    return one.state == "whole" and same and all(face.name in names.values() for face in one.extra)


def _acted_on(winners: Due, account: Account, expected: Expected) -> float:
    """How well the players' next move fits this outcome: they take a trick away, and play on over a tie."""
    gone = [face.has_gone for face in account.played.values()]
    must_fight = not expected.table.game.rules.kind.may_surrender
    if len(winners) > 1:
        return 0.1 if all(gone) and must_fight else 1.0
    backs = min(face.backs for face in account.played.values())
    return 0.1 ** (bool(account.later and not any(gone)) + (backs > 1))


def _owned(rules: Rules, played: Played) -> set[tuple[int, Face]]:
    return {(rules.seat_of(slot), face) for slot, face in played.items()}


def _doubt(seat: int, cards: Cards, accounts: Sequence[Account], expected: Expected) -> float:
    """The chance that a seat's value is not that of the cards named."""
    rules = expected.table.game.rules
    if not (named := whole_cards(rules, seat, cards)):
        return 1.0
    value, right = rules.kind.value(rules, named), 0.0
    for one in accounts:
        readings = tuple(face.reading for face in rows_of(rules, one.played).get(seat, ()))
        right += one.weight * expected.values(seat, readings).get(value, 0) if readings else 0
    return 1 - right / sum(one.weight for one in accounts)


def _owner(rules: Rules, face: Face, accounts: Sequence[Account]) -> int | None:
    chances: dict[int, float] = defaultdict(float)
    for one in accounts:
        for seat in (rules.seat_of(slot) for slot, played in one.played.items() if played is face):
            chances[seat] += one.weight
    best = max(chances, key=chances.__getitem__, default=None)
    return best if best and chances[best] > (1 - RISK / 2) * sum(chances.values()) else None


def _cards(played: Played, accounts: Sequence[Account], expected: Expected) -> Cards:
    """Only what the camera read, and no suit where it is unclear whose card is whose, as in a tie."""

    rules = expected.table.game.rules
    rows = [(one.weight, rows_of(rules, one.played)) for one in accounts]

    def card(seat: int, face: Face) -> Card | None:
        theirs = [(weight, [f.name for f in by[seat] if f.name]) for weight, by in rows if seat in by]
        name, least = face.name, 0 if face.zone else _NAMED * sum(weight for weight, _ in theirs)
        if not name:
            return None
        chances = dict(zip(NAMES, expected.names(seat, face.reading), strict=True))
        best = face.reading.likeliest[0]
        colour = [Card(name.rank, best.colour)] if rules.kind.by_colour else []
        for told in (name, *colour, Card(name.rank)):  # the most that can be said of it
            read = sum(chance for one, chance in chances.items() if one.is_a(told)) >= _NAMED
            held = (weight for weight, names in theirs if any(n == name or n.is_a(told) for n in names))
            if read and sum(held) >= least:
                return told
        return None

    return tuple(card(rules.seat_of(s), played[s]) if s in played else None for s in rules.slots(rules.seats))


def _outcomes(accounts: Sequence[Account], expected: Expected) -> dict[Due, float]:
    """The weight of each winner, or set of seats that tie, the likeliest first."""
    rules, weights = expected.table.game.rules, defaultdict[Due, float](float)
    for account in accounts[:_MOST_ACCOUNTS]:
        values = expected.unlaid | {
            seat: expected.values(seat, tuple(face.reading for face in row))
            for seat, row in rows_of(rules, account.played).items()
            if len(row) == rules.cards_each
        }
        leads: dict[tuple[Value, Due], float] = {(0, ()): 1.0}
        for seat in sorted(values):
            before, leads = leads, defaultdict(float)
            for (lead, seats), weight in before.items():
                for value, chance in values[seat].items() if weight > 1e-4 * RISK else ():
                    top = rules.kind.best(rules, [lead, value]) if seats else value
                    leads[top, seats * (top == lead) + (seat,) * (top == value)] += weight * chance
        for (_, seats), weight in leads.items():
            weights[seats] += account.weight * weight
    return dict(sorted(weights.items(), key=lambda item: -item[1]))
