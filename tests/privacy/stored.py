"""Games with photos, put where a table, a tablet or another station keeps them."""

import time

from kiosk.journal import Journal
from referee.rules import Rules
from tests.kiosk.journal.tables import Sitting

DAY = 24 * 3600
TABLETS = [f"classroom/tablets/{'a' * 32}", f"tablets/{'b' * 32}"]


def play(table, days_ago=0, names=("Zebedee", "Ben")):
    """One flip, with its photo and its replay. The files themselves are new."""
    with Journal.open(table / "journal", clock=lambda: time.time() - days_ago * DAY) as journal:
        sitting = Sitting(journal.start(Rules(), names))
        sitting.lay("7D JC")
        sitting.writer.keep_clip(1.5, lambda: b'{"stills":[]}')


def pictures(folder):
    """Each as its game's number and its kind."""
    return sorted(f"{path.name.partition('_')[0]}{path.suffix}" for path in folder.glob("**/photos/*"))
