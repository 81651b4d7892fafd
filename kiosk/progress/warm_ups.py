"""Which missed facts come back next."""

from datetime import date

from kiosk.progress.summary import Answers, summary_of
from referee.quizzing.levels import MOST_IN_A_WARM_UP, Sum


def due(answers: Answers, today: date) -> tuple[Sum, ...]:
    """A child's next warm-up.

    One place goes to the fact that has waited longest, so that each gets its turn. The rest go first to facts
    that need only one more day, so that some are cleared however many are waiting.
    """
    coming_back = summary_of(answers).coming_back
    waiting = [fact for fact, right_on in coming_back.items() if right_on != today]
    rest = sorted(waiting[1:], key=lambda fact: coming_back[fact] is None)
    return (*waiting[:1], *rest[: MOST_IN_A_WARM_UP - 1])
