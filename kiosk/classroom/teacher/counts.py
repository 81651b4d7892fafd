"""Which cards the teacher is to count, and whether her count adds up."""

from collections.abc import Sequence

from kiosk.classroom.teacher.register import Register
from kiosk.classroom.wire import Report
from referee.rules import Rules
from referee.rulings import Counts
from referee.text.table_talk import which_to_count
from referee.text.wording import Wording


def cards_that_count(rules: Rules, *, at_the_end: bool) -> str:
    wording = Wording(rules)
    if at_the_end and rules.won_cards == "aside":
        return wording.sentence("counting.won")
    return which_to_count(wording)


def doubt_about(counts: Counts, rules: Rules, likely: Sequence[int]) -> str | None:
    """`likely` are the totals that the table gives cause to expect, the likeliest first."""
    totals = (*likely, rules.dealt * rules.players, len(rules.cards))
    if sum(counts) in totals or not rules.kind.has_stacks:
        return None
    return f"That adds up to {sum(counts)}, and there should be {totals[0]}. Count again, or keep it."


def doubt_at_table(counts: Counts, register: Register, report: Report) -> str | None:
    if not (report.ticket and report.matter and (found := register.find(report.ticket))):
        return None
    return doubt_about(counts, found[0].rules_of(found[1]), report.matter.totals)
