"""For each complaint: the flips that are its evidence, what the table knows, the rule, and the ways on.

It says only what it saw or ruled, and blames nobody.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from kiosk.journal import Moment
from kiosk.screen.words import FINDINGS
from kiosk.station.commands import Complaint, Mend
from kiosk.station.mending import is_a_mend, remedy_for
from languages import Text, joined
from referee.cards import Card
from referee.rules import Rules
from referee.rulings import Trick
from referee.table.state import Table
from referee.text.table_talk import say_of_a_trick
from referee.text.wording import Wording

Way = Literal["correct", "count", "as-they-lie"] | Mend


class Finding(NamedTuple):
    said: Sequence[Text]
    rule: Text
    flips: Sequence[Moment] = ()
    """The earlier one first."""
    ways: Sequence[Way] = ()


def complaints(rules: Rules) -> list[Complaint]:
    if rules.opponent == "owl":
        return ["won", "card", "score", "rule"]
    return [one for one in _FINDERS if rules.kind.has_stacks or one in ("won", "looked", "score", "rule")]


def finding(complaint: Complaint, table: Table, flips: Sequence[Moment], wording: Wording) -> Finding:
    """`flips` are those of this game that stand, and then any that waits for its answers."""
    if table.quiz and not table.quiz.doubt and complaint in ("won", "card"):
        rule = wording.rule(wording.rules.setting("game"))
        return Finding([FINDINGS["card.read"]], rule, flips[-1:], ["correct"])
    found = _FINDERS[complaint](table, flips, wording)
    if table.quiz:
        return found._replace(said=[*found.said, FINDINGS["quiz"]], ways=())
    ways = [way for way in found.ways if _is_open(way, table)]
    return found._replace(said=[*found.said, *[FINDINGS["question"]] * bool(table.question)], ways=ways)


def _is_open(way: Way, table: Table) -> bool:
    if way == "as-they-lie":
        return bool(table.owed and remedy_for(table, "hand-over"))
    return not is_a_mend(way) or bool(remedy_for(table, way))


def _won(table: Table, flips: Sequence[Moment], wording: Wording) -> Finding:
    if ruling := table.last_ruling:
        rule = ruling.rule if isinstance(ruling, Trick) else wording.rules.setting("order")
        return Finding([wording.say(ruling)], wording.rule(rule), flips[-1:], ["correct"])
    said = FINDINGS["counted" if flips else "nothing"]
    return Finding([said], wording.rule(wording.rules.setting("order")), flips[-1:], ["count"])


def _took(table: Table, flips: Sequence[Moment], wording: Wording) -> Finding:
    rule = wording.rule(wording.rules.setting("won_cards"))
    for owed in table.owed[:1]:
        evidence = [flip for flip in flips if flip.flip == owed.flip]
        return Finding(
            [say_of_a_trick(wording, "noted.taken", owed)], rule, evidence, ["hand-over", "as-they-lie"]
        )
    trick = next((flip for flip in reversed(flips) if flip.winner), None)
    if not (trick and trick.winner):
        return Finding([FINDINGS["no-trick"]], rule, ways=["level"])
    seen = "seen" if trick.gathered == trick.winner else "settled" if trick.gathered else "unseen"
    said = FINDINGS[f"took.{seen}"].format(who=wording.seat(trick.winner))
    return Finding([said], rule, [trick], ["hand-over", "level"])


def _card(table: Table, flips: Sequence[Moment], wording: Wording) -> Finding:
    doubt, rule = table.misplaced, wording.rule(wording.rules.setting("won_cards"))
    rules = wording.rules
    strayed = doubt and doubt.won and doubt.flip == table.game.flips
    if (rules.kind.is_maths or rules.opponent == "owl") and table.latest and not strayed:
        rule = wording.rule(rules.setting("game" if rules.kind.is_maths else "order"))
        return Finding([FINDINGS["card.read"]], rule, flips[-1:], ["correct"])
    if not (doubt and doubt.won):
        return Finding([FINDINGS["card.none"]], rule, flips[-1:], ["correct", "level"])
    # In a war, the card may have been turned up before the flip that won it.
    earlier = [flip for flip in flips if (flip.flip or 0) <= doubt.won.flip and _shows(flip, doubt.card)]
    again = FINDINGS["card.again"].format(who=wording.seat(doubt.seat), flip=doubt.flip)
    both = [*earlier[-1:], *(flip for flip in flips if flip.flip == doubt.flip)]
    way: Way = "give-back" if remedy_for(table, "give-back") else "level"
    return Finding([wording.say(doubt), again, FINDINGS["card.why"]], rule, both, [way, "count"])


def _shows(flip: Moment, card: Card) -> bool:
    return any(str(card) in code.split("+") for code in flip.cards if code)


def _face_down(table: Table, flips: Sequence[Moment], wording: Wording) -> Finding:
    rule = wording.rule(wording.rules.setting("face_down"))
    tie = max((place for place, flip in enumerate(flips) if flip.tied), default=None)
    if tie is None:
        return Finding([FINDINGS["no-war"]], rule)
    return Finding([FINDINGS["face-down"]], rule, flips[tie : tie + 2][-1:], ["level", "count"])


def _looked(table: Table, _: Sequence[Moment], wording: Wording) -> Finding:
    fair_way = [FINDINGS["looked.shuffle"]] * bool(remedy_for(table, "shuffle"))
    return Finding([FINDINGS["looked"], *fair_way], wording.sentence("fair"), ways=["shuffle"])


def _score(table: Table, _: Sequence[Moment], wording: Wording) -> Finding:
    counts = enumerate(table.game.counts, 1)
    said = [
        joined(FINDINGS["score.has"].format(who=wording.seat(seat), count=count) for seat, count in counts)
    ]
    said += [FINDINGS["score.doubtful"]] * table.doubtful
    return Finding(said, wording.rule("recount"), ways=["count", "level"])


def _rule(table: Table, _: Sequence[Moment], wording: Wording) -> Finding:
    ruling = table.last_ruling
    return Finding(
        [FINDINGS["rule"]], wording.rule(ruling.rule if ruling else wording.rules.setting("order"))
    )


_FINDERS: dict[Complaint, Callable[[Table, Sequence[Moment], Wording], Finding]] = {
    "won": _won,
    "took": _took,
    "card": _card,
    "face-down": _face_down,
    "looked": _looked,
    "score": _score,
    "rule": _rule,
}
