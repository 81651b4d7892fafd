"""A child's language follows them to any seat. The whole table speaks it if nobody there reads another."""

from kiosk.station import State
from languages.catalogue import codes


def languages_at(state: State, screens: str) -> dict[int, str]:
    """What the person at each seat reads. Whoever has no language that is spoken here reads the screen's."""
    if state.stage not in ("agreed", "game") or not state.agreed:
        return {}
    own = {seat: child.language for seat, child in enumerate(state.agreed.children, 1)}
    people = state.agreed.rules.people
    return {seat: code if (code := own.get(seat)) and code in codes() else screens for seat in people}


def tables_language(state: State, devices: str) -> str:
    read = set(languages_at(state, devices).values())
    return read.pop() if len(read) == 1 else devices
