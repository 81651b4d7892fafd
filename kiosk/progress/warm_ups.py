"""Which missed facts come back next."""

from datetime import date

from kiosk.progress.summary import Answers, summary_of
from referee.quizzing.levels import MOST_IN_A_WARM_UP, Sum


def due(answers: Answers, today: date) -> tuple[Sum, ...]:
    """A child's next warm-up.

    One place goes to the fact that has waited longest, so that each gets its turn. The rest go first to facts
    that need only one more day, so that some are cleared however many are waiting.
    """
    facts = summary_of(answers).facts
    waiting = [
        fact
        for fact, learnt in facts.items()
        if learnt.slipped and learnt.standing == "coming_back" and today not in learnt.right_on
    ]
    waiting.sort(key=lambda fact: facts[fact].asked)
    rest = sorted(waiting[1:], key=lambda fact: not facts[fact].right_on)
    return (*waiting[:1], *rest[: MOST_IN_A_WARM_UP - 1])
