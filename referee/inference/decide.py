"""Groups the stories by the ruling that they lead to. Rules if one holds nearly all the weight, or asks."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from referee.cards import Card
from referee.games.moves import Flip
from referee.games.showdown import cards_of, whole_cards
from referee.inference.evidence import Evidence
from referee.inference.expected import Expected
from referee.inference.faces import Face
from referee.inference.observations import A_MOMENT, LIKELY, LONG_PATIENCE, PATIENCE
from referee.inference.reading import NAMES
from referee.inference.scorer import PLAIN, RISK
from referee.inference.stories import BEAM, Played, Stories, Story
from referee.rulings import Cards
from referee.table.questions import Kind, Question

WORTH_ASKING = 0.03
"""The least chance that a flip must have to be asked about, when it can no longer be ruled."""
_MARKING_RISK = 3e-4  # that a seat's value is misread, if its child is to be marked wrong
_FIRST_DOUBT = 0.02  # that these cards are a flip at all, while waiting might still tell
_LAST_RISK = 4 * RISK  # of a wrong winner, when the only other course is to ask
_MOST_SLIP = 0.1  # the chance that a war's card was meant to lie face down
_MOST_READINGS = 8


class Doubtful(NamedTuple):
    """A question, and the faces that it is about."""

    question: Question
    played: Played
    faces: list[Face]
    later: set[Face]
    """Those on the table that may well have begun the next flip."""


def chance_that(stories: Stories, holds: Callable[[Story], object]) -> float:
    return sum(chance for story, chance in stories.items() if holds(story))


def ruling(stories: Stories, expected: Expected, *, last_call: bool = False) -> tuple[Flip, Story] | None:
    """At the `last_call` the only other course is to ask, and it is enough that there plainly was a flip."""
    rules, best = expected.table.game.rules, next(iter(stories))
    if (
        best.state != "whole"
        or chance_that(stories, lambda one: one.winners == best.winners) < 1 - WORTH_ASKING
    ):
        return None
    # Only the players know what came before a card that landed unseen, or why one lies at an empty seat.
    if any(face.laid.baseline or face.laid.zone not in (None, *expected.due) for face in best.faces):
        return None
    alike = {
        one: chance for one, chance in stories.items() if one.state == "whole" and _same_cards(one, best)
    }
    # That an earlier card may have been a lone one changes nothing in this flip.
    earlier = chance_that(stories, lambda one: one.state == "lost" and set(best.faces) <= set(one.later))
    agreeing = chance_that(alike, lambda one: one.winners == best.winners)
    rivals = chance_that(stories, lambda one: one.winners and one.winners != best.winners)
    most_rivals, most_doubt = (_LAST_RISK, WORTH_ASKING) if last_call else (RISK, _FIRST_DOUBT)
    if rivals > most_rivals or agreeing < (1 - most_doubt) * (1 - earlier):
        return None
    agreed = {one: chance for one, chance in alike.items() if one.winners == best.winners}
    cards = _cards(best.played(rules), agreed, expected)
    if earlier > WORTH_ASKING or (
        best.winners[1:] and not any(any(cards_of(rules, s, cards)) for s in best.winners)
    ):
        return None
    doubts = {seat: _doubt(seat, cards, agreed, expected) for seat in best.rows if rules.kind.is_maths}
    unsure = tuple(seat for seat in doubts if doubts[seat] > _MARKING_RISK)
    named = all(whole_cards(rules, seat, cards) for seat in best.rows)
    return Flip(cards, () if named else best.winners, unsure=unsure), best


def may_rule(story: Story, evidence: Evidence, *, last_call: bool) -> bool:
    """Simulated children seldom do these things, so the scorer makes too light of them."""
    faces, plays = story.faces, evidence.plays
    first, last = min(face.since for face in faces), max(face.since for face in faces)
    apart = [face for face in faces if face.now.laid.hidden < last]  # never seen beside the last card
    if any(face.now.has_gone for face in apart) and any(face.now.shown for face in faces):
        return False
    is_piled = any(one.played for face in faces if face.since == first for one in plays.faces.beneath(face))
    if evidence.may_hide_a_card and is_piled and last - first > 2 * A_MOMENT:
        return False
    if any(plays.slip(face) > _MOST_SLIP for face in faces):
        return False

    def is_plain(seat: int, face: Face) -> bool:
        """It is not in the air, being dragged, more like another's, or on a card that was never read."""
        under = (one for one, _ in face.earlier() if not (one.name or one.played) and face.gap(one) < LIKELY)
        on_one = any(one.since + 2 * A_MOMENT < one.laid.hidden < face.since for one in under)
        is_theirs = 2 * plays.whose(face)[seat] > max(plays.whose(face).values())
        lies = face.in_play > LIKELY and (face.was_brought or face.laid.visible > LIKELY)
        return lies and is_theirs and not on_one

    return last_call or (not apart and all(is_plain(*one) for one in story.flips[0]))


def _same_cards(one: Story, other: Story) -> bool:
    """One card may have been found in several places."""

    def is_among(face: Face, faces: list[Face]) -> bool:
        return any(face.chance_of_being(f) > LIKELY or (face.name and face.name == f.name) for f in faces)

    own, others = one.faces, other.faces
    return own == others or all(all(is_among(f, b) for f in a) for a, b in ((own, others), (others, own)))


def knows_whose(stories: Stories, best: Story) -> bool:
    """A tie is ruled whoever laid which card, so it may not show where the players sit."""
    seats = {face: seat for seat, face in best.flips[0]}
    others = chance_that(
        stories, lambda one: one.winners and any(seats.get(f, s) != s for s, f in one.flips[0])
    )
    return others < 1 - PLAIN


def idle(stories: Stories, faces: list[Face], time: float, due: int) -> list[Face]:
    """The faces that no story of `due` cards needs. One that still lies in play has longer to be joined."""
    chances = dict.fromkeys(faces, 0.0)
    for story, chance in stories.items():
        for face in (*story.faces, *story.later):
            chances[face] += chance

    def is_idle(face: Face) -> bool:
        lies = face.shown and face.in_play > WORTH_ASKING
        least = WORTH_ASKING if face.has_gone and time - face.changed > PATIENCE else RISK / BEAM
        return chances[face] < least and time - face.since > (LONG_PATIENCE if lies else A_MOMENT)

    return [*filter(is_idle, faces), *sorted(faces, key=chances.__getitem__)[: -max(BEAM // 2, 2 * due)]]


def must_ask(stories: Stories, time: float, patience: float) -> bool:
    """Whether a flip is in doubt, and waiting will not help."""
    any_flip = chance_that(stories, lambda story: story.flips)

    def is_over(story: Story) -> bool:
        wait = A_MOMENT if story.state == "whole" else PATIENCE
        quiet = time - max(
            face.since if face.shown or face.has_gone else face.changed for face in story.faces
        )
        taken = all(time - face.left >= PATIENCE for face in story.faces)
        overtaken = len(story.later) >= len(story.faces) and time - story.later[-1].since >= wait
        if story.state == "begun":  # but a likely play that cannot be read need not wait for the others
            is_unread = any(face.shown and not face.name for face in story.faces)
            return is_unread and any_flip > LIKELY and quiet >= min(patience, PATIENCE)
        # Seeing who gathers the trick may settle whose card is whose, but not these.
        plain = story.state == "extra" or any(
            face.laid.place.zoned or face.laid.baseline or not face.name for face in story.faces
        )
        plain &= story.state != "lost"
        return quiet >= min(patience, PATIENCE if plain else patience) or taken or overtaken

    over = chance_that(stories, lambda story: story.flips and is_over(story))
    return over >= max(WORTH_ASKING, any_flip - over)


def question(stories: Stories, expected: Expected, time: float) -> Doubtful:
    """About the flip that the table would most likely lose by keeping quiet."""
    total = chance_that(stories, lambda story: story.flips)
    stories = {one: chance / total for one, chance in stories.items() if one.flips}
    rules, due, best = expected.table.game.rules, expected.due, next(iter(stories))
    each, whole = rules.cards_each, len(rules.slots(due))
    # An earlier flip is asked about first, and one that shares no card with it is another question.
    earlier = (one for one in stories if stories[one] > WORTH_ASKING and set(best.faces) <= set(one.later))
    best = next(earlier, best)
    stories = {one: stories[one] for one in (best, *stories) if set(one.faces) & set(best.faces)}
    later = {face for one, chance in stories.items() if chance > WORTH_ASKING for face in one.later}
    # A face is shown only if it is a fair part of the reason for asking, and each card only once.
    least = WORTH_ASKING * max(RISK, 1 - stories[best] * (best.state == "whole"))
    faces = list(best.faces)

    def matters(face: Face) -> bool:
        """One that has plainly begun the next flip is left to that."""
        chance = chance_that(stories, lambda story: face in story.faces)
        return chance > (WORTH_ASKING if face in best.later else least)

    for one in stories:
        more = (face for face in one.faces if all(face.chance_of_being(other) < LIKELY for other in faces))
        faces += [face for face in more if matters(face)]
    faces.sort(key=lambda face: face.since)
    stories = {one: chance for one, chance in stories.items() if set(one.faces) <= set(faces)}
    own = {
        seat: [face for face in faces if (face.laid.zone or _owner(face, stories)) == seat] for seat in due
    }
    rows = {seat: row for seat, row in own.items() if len(row) <= each and not set(row) & set(best.later)}
    alone = {s: face for seat, row in rows.items() for s, face in zip(rules.slots([seat]), row, strict=False)}
    cards = _cards(alone, stories, expected)
    unread = tuple(dict.fromkeys(rules.seat_of(slot) for slot in alone if not cards[slot - 1]))
    kind: Kind = "lone-card"
    seats = tuple(seat for seat in due if not whole_cards(rules, seat, cards))
    if len(faces) > whole or any(len(one) > each for one in own.values()):
        kind, seats = (
            "extra-card",
            tuple(seat for seat in due if len(own[seat]) > each or len(faces) >= 2 * whole),
        )
    elif len(alone) < len(faces) and (len(faces) == whole or any(face.laid.zone for face in faces)):
        kind = "whose-card"
    elif unread:
        kind, seats = "unreadable", unread
    elif len(alone) == whole and max(expected.outcomes(rows).values()) < 1 - RISK:
        poorest = min(alone, key=lambda slot: alone[slot].reading.likeliest[1])
        kind, seats = "unreadable", (rules.seat_of(poorest),)
        cards = tuple(None if slot == poorest else card for slot, card in enumerate(cards, 1))
    elif len(alone) == whole and any(expected.table.game.face_down):
        slip = min(alone, key=lambda slot: chance_that(stories, lambda story: alone[slot] in story.faces))
        kind, seats = ("face-up", (rules.seat_of(slip),)) if not alone[slip].has_gone else (kind, seats)
    ways = [way for one in stories for way in _flips_in(one, expected)]
    full = [way for way in ways if len(way) == min(len(faces), whole)] or ways
    owned = {(rules.seat_of(slot), face) for slot, face in alone.items()}
    full = [
        way for way in full if owned <= {(rules.seat_of(slot), face) for slot, face in way.items()}
    ] or full
    flips = (
        tuple(way[slot].name if slot in way else None for slot in rules.slots(rules.seats)) for way in full
    )
    readings = tuple(dict.fromkeys(flip for flip in flips if all(whole_cards(rules, s, flip) for s in due)))
    guess = _guess(stories, expected) if rules.kind.is_maths else ()
    asked = Question(
        kind, time, cards, seats, () if kind == "unreadable" else readings[:_MOST_READINGS], guess=guess
    )
    return Doubtful(asked, full[0], faces, later)


def _flips_in(story: Story, expected: Expected) -> list[Played]:
    """Where a seat has a card too many, any one of its cards may be that."""
    rules, plays = expected.table.game.rules, story.flips[0]
    spare = [play for play in reversed(plays) if len(story.rows[play[0]]) > rules.cards_each]
    fewer = [Story((tuple(one for one in plays if one is not play),)) for play in spare]
    return [one.played(rules) for one in fewer or [story]]


def _guess(stories: Stories, expected: Expected) -> Cards:
    """The flip that is worth checking against the children's sums."""
    best, rules = next(iter(stories)), expected.table.game.rules
    # One card of a long row may seem to have gone when the next is laid over it.
    is_taken = any(2 * sum(face.has_gone for face in row) >= len(row) for row in best.rows.values())
    if best.state != "whole" or best.later or is_taken:
        return ()
    cards = list(_cards(best.played(rules), stories, expected))
    for slot, face in best.played(rules).items():
        chances, named = expected.telling(rules.seat_of(slot), face.reading), cards[slot - 1]
        cards[slot - 1] = (
            named if named and rules.kind.telling(named) else max(chances, key=chances.__getitem__)
        )
    # The answers also tell whose card is whose, so it is enough that these are the flip's cards.
    doubt = max(_doubt(seat, tuple(cards), {best: 1.0}, expected) for seat in best.rows)
    return (
        tuple(cards)
        if (1 - doubt) * chance_that(stories, lambda one: _same_cards(one, best)) > LIKELY
        else ()
    )


def _doubt(seat: int, cards: Cards, stories: Stories, expected: Expected) -> float:
    """The chance that a seat's value is not that of the cards named."""
    rules = expected.table.game.rules
    if not (named := whole_cards(rules, seat, cards)):
        return 1.0
    value, right = rules.kind.value(rules, named), 0.0
    for one, chance in stories.items():
        right += chance * expected.values(seat, tuple(face.reading for face in one.rows[seat])).get(value, 0)
    return 1 - right / sum(stories.values())


def _owner(face: Face, stories: Stories) -> int | None:
    chances = defaultdict[int, float](float)
    for one, chance in stories.items():
        for seat in (seat for seat, played in one.flips[0] if played is face):
            chances[seat] += chance
    return next((seat for seat in chances if chances[seat] > (1 - _LAST_RISK) * sum(chances.values())), None)


def _cards(played: Played, stories: Stories, expected: Expected) -> Cards:
    """Only what the camera read, and no suit where it is unclear whose card is whose, as in a tie."""
    rules, rows = expected.table.game.rules, [(chance, one.rows) for one, chance in stories.items()]

    def card(seat: int, face: Face) -> Card | None:
        if not (name := face.name):
            return None
        theirs = [(chance, by[seat]) for chance, by in rows if seat in by]
        least = 0 if face.laid.zone else PLAIN * sum(chance for chance, _ in theirs)
        chances = dict(zip(NAMES, expected.names(seat, face.reading), strict=True))
        colour = [Card(name.rank, face.reading.likeliest[0].colour)] if rules.kind.by_colour else []
        for told in (name, *colour, Card(name.rank)):  # the most that can be said of it
            read = sum(chance for one, chance in chances.items() if one.is_a(told)) >= PLAIN
            held = (
                chance
                for chance, row in theirs
                if any(
                    f.name.is_a(told) or face is f if f.name else face.chance_of_being(f) > LIKELY
                    for f in row
                )
            )
            if read and sum(held) >= least:
                return told
        return None

    return tuple(card(rules.seat_of(s), played[s]) if s in played else None for s in rules.slots(rules.seats))
