"""The likeliest stories of the new faces. In each, a face is a seat's play in some flip, or no play."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from operator import itemgetter
from typing import Literal, NamedTuple

from referee.inference.evidence import FAINTEST, Evidence
from referee.inference.faces import Face
from referee.inference.scorer import RISK, Term
from referee.inference.seats import Rows
from referee.rules import Rules
from referee.rulings import Seats

BEAM = 24  # stories, for each rival
_HOPELESS = -math.log(FAINTEST)

Laying = tuple[tuple[int, Face], ...]
"""One flip's faces with their seats, in the order in which they landed."""
Played = dict[int, Face]
"""By slot, which is the seat when each has one card."""


class Story(NamedTuple):
    flips: tuple[Laying, ...] = ()
    state: Literal["none", "begun", "whole", "extra", "lost"] = "none"
    """Of the first flip. A `lost` one is over, though some of its cards were never seen."""
    winners: Seats = ()

    @property
    def faces(self) -> list[Face]:
        return [face for plays in self.flips[:1] for _, face in plays]

    @property
    def later(self) -> list[Face]:
        return [face for plays in self.flips[1:] for _, face in plays]

    @property
    def rows(self) -> Rows:
        return rows_of(self.flips[0] if self.flips else ())

    def played(self, rules: Rules) -> Played:
        rows = self.rows.items()
        return {
            slot: face for seat, row in rows for slot, face in zip(rules.slots([seat]), row, strict=False)
        }


Stories = dict[Story, float]
"""With the chance of each, the likeliest first."""


class _Draft(NamedTuple):
    score: float
    flips: tuple[Laying, ...]
    terms: tuple[Term, ...]

    def goes_on(self, flips: tuple[Laying, ...], *terms: Term) -> "_Draft":
        return _Draft(self.score + sum(term.score for term in terms), flips, self.terms + terms)


def tell(evidence: Evidence) -> Stories:
    chances = evidence.plays.scorer.choose("story", evidence, search(evidence, [*evidence.cards], _HOPELESS))
    return {story: chance for story, chance in chances.items() if chance > RISK**2}


def search(evidence: Evidence, faces: Sequence[Face], hopeless: float) -> dict[Story, Sequence[Term]]:
    """Takes the faces as they landed. A draft whose score falls `hopeless` behind the best is dropped."""
    expected, anybody = evidence.plays.expected, evidence.plays.anybody
    each, due = expected.table.game.rules.cards_each, expected.due

    @cache
    def ending(plays: Laying, over: bool = False, until: float | None = None) -> Term:
        return evidence.ending(rows_of(plays), over=over, until=until)

    def with_face(draft: _Draft, face: Face) -> Iterator[_Draft]:
        yield draft
        *before, plays = draft.flips or ((),)
        twice = (evidence.twice(other, face) for flip in draft.flips for _, other in flip)
        draft = draft.goes_on(draft.flips, *twice)
        for seat in anybody if before else due:
            if sum(one == seat for one, _ in plays) <= each - bool(before):  # the first may have one too many
                pairs = (term for one, other in plays for term in evidence.pair(other, one, face, seat))
                yield draft.goes_on((*before, (*plays, (seat, face))), evidence.play(face, seat), *pairs)
        for seat in anybody if plays else ():
            terms = evidence.play(face, seat), ending(plays, True, face.since)
            yield draft.goes_on((*draft.flips, ((seat, face),)), *terms)

    @cache
    def numbering(plays: Laying) -> list[Term]:
        return evidence.numbering(rows_of(plays)) if len(plays) == each * len(due) else []

    @cache
    def outcomes(plays: Laying) -> list[tuple[Seats, list[Term]]]:
        laid, chances = [face for _, face in plays], expected.outcomes(rows_of(plays))
        return [(one, numbering(plays) + evidence.outcome(laid, one, chances[one])) for one in chances]

    def finished(draft: _Draft) -> Iterator[tuple[Story, Sequence[Term]]]:
        flips, rows = draft.flips, rows_of(draft.flips[0])
        sizes, terms = [len(rows.get(seat, ())) for seat in due], (*draft.terms, ending(flips[-1]))
        if max(sizes) > each:
            yield Story(flips, "extra"), terms
        elif min(sizes) == each:
            for winners, more in outcomes(flips[0]):
                yield Story(flips, "whole", winners), (*terms, *more)
        elif len(flips) > 1:
            yield Story(flips, "lost"), terms
        else:
            yield Story(flips, "begun"), terms
            yield Story(flips, "lost"), (*draft.terms, ending(flips[0], True))

    def promise(draft: _Draft) -> float:
        """A flip that is short may yet be made whole by a later face."""
        last = (one for one in draft.flips[-1:] if face is faces[-1] or len(one) >= each * len(due))
        terms = *map(ending, last), *(term for plays in draft.flips[:1] for term in numbering(plays))
        return draft.score + sum(term.score for term in terms)

    drafts, faces = [_Draft(0.0, (), ())], sorted(faces, key=lambda face: face.since)
    for face in faces:
        longer = [(promise(one), one) for draft in drafts for one in with_face(draft, face)]
        best = nlargest(BEAM * max(1, len(due) - 1), longer, key=itemgetter(0))
        drafts = [draft for score, draft in best if score > best[0][0] - hopeless]
    return dict([(Story(), ()), *(story for draft in drafts if draft.flips for story in finished(draft))])


def rows_of(plays: Laying) -> Rows:
    return {
        seat: [face for one, face in plays if one == seat] for seat in sorted({seat for seat, _ in plays})
    }
