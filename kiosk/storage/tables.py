"""Where the tables of one home keep their files: its own, its tablets' and its other stations'."""

from pathlib import Path


def has_joined(home: Path) -> bool:
    """A classroom."""
    return (home / "joined" / "membership.json").exists()


def teachers_tablets(home: Path) -> Path:
    return home / "classroom" / "tablets"


def second_laptops_tablets(home: Path) -> Path:
    return home / "tablets"


def tables_in(tablets: Path) -> list[Path]:
    return sorted(tablets.glob("[0-9a-f]" * 32))


def tablets_journals(home: Path) -> list[Path]:
    places = teachers_tablets(home), second_laptops_tablets(home)
    return [table / "journal" for place in places for table in tables_in(place)]


def other_stations(home: Path) -> list[Path]:
    """The homes that `--station` makes."""
    return sorted(home.glob("stations/*"))
