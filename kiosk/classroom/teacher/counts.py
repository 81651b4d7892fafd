"""Which cards the teacher is to count, and whether her count adds up."""

from collections.abc import Sequence
from functools import lru_cache

from kiosk.classroom.teacher.register import Register
from kiosk.classroom.wire import Report
from languages import Text
from referee.rules import Rules
from referee.rulings import Counts
from referee.text.table_talk import which_to_count
from referee.text.wording import Wording


@lru_cache
def cards_that_count(rules: Rules, *, at_the_end: bool) -> Text:
    wording = Wording(rules)
    if at_the_end and rules.won_cards == "aside":
        return wording.sentence("counting.won")
    return which_to_count(wording)


def doubt_about(counts: Counts, rules: Rules, likely: Sequence[int]) -> Text | None:
    """`likely` are the totals that the table gives cause to expect, the likeliest first."""
    totals = (*likely, rules.dealt * rules.players, len(rules.cards))
    if sum(counts) in totals or not rules.kind.has_stacks:
        return None
    return Text(
        "That adds up to {sum}, and there should be {total}. Count again, or keep it.",
        sum=sum(counts),
        total=totals[0],
    )


def doubt_at_table(counts: Counts, register: Register, report: Report) -> Text | None:
    if not (report.ticket and report.matter and (found := register.find(report.ticket))):
        return None
    return doubt_about(counts, found[0].rules_of(found[1]), report.matter.totals)
