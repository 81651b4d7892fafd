"""A station that takes nothing from the wall clock or from the system's chance."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from kiosk.journal import Journal
from kiosk.station import Source, Station
from referee.games.owl import shuffled_deck

MORNING = 1_800_000_000.0


def seeded_station(source: Source, folder: Path, deals: Random, clock: Callable[[], float]) -> Station:
    return Station(
        source,
        folder,
        journal=Journal.open(folder / "journal", clock=clock),
        owls_deal=lambda match: shuffled_deck(match.rules, deals),
        clock=clock,
    )
