"""What children's answers show over the weeks, at home and in a class. It has no I/O and no clock."""

from kiosk.progress.figures import Progress, Week, every_week, latest_week, progress_of
from kiosk.progress.readiness import suggestion
from kiosk.progress.summary import Answers, Summary, summary_of
from kiosk.progress.warm_ups import due

__all__ = [
    "Answers",
    "Progress",
    "Summary",
    "Week",
    "due",
    "every_week",
    "latest_week",
    "progress_of",
    "suggestion",
    "summary_of",
]
