"""Who has beaten whom, and the longest war."""

from typing import NamedTuple

from kiosk.family.family import Family

_RIVALS = """
SELECT first.name, last.name, sum(one.outcome = 'won'), sum(other.outcome = 'won'),
    sum(one.outcome = 'drew' AND other.outcome = 'drew')
FROM seats AS one JOIN seats AS other ON one.game = other.game AND one.member != other.member
JOIN members AS first ON first.id = one.member JOIN members AS last ON last.id = other.member
WHERE first.rowid < last.rowid AND one.outcome IS NOT NULL
GROUP BY one.member, other.member ORDER BY max(one.game) DESC, first.rowid, last.rowid
"""
_LONGEST = "SELECT game, ties FROM games WHERE at_home AND ties > 0 ORDER BY ties DESC, game LIMIT 1"


class Rivals(NamedTuple):
    """A winner has beaten everybody at the table. The others have not beaten each other."""

    names: tuple[str, str]
    """Whoever has won more comes first."""
    wins: tuple[int, int]
    draws: int


class LongestWar(NamedTuple):
    """Of two that are as long, the first keeps the record."""

    game: int
    ties: int


class Tally(NamedTuple):
    rivals: list[Rivals]
    """Those who met last come first. A match counts once."""
    longest_war: LongestWar | None


def tally(family: Family) -> Tally:
    family.digest()
    with family.up_to_date() as connection:
        rivals = [
            Rivals((one, other), (won, lost), draws)
            if won >= lost
            else Rivals((other, one), (lost, won), draws)
            for one, other, won, lost, draws in connection.execute(_RIVALS)
            if won or lost or draws
        ]
        longest = connection.execute(_LONGEST).fetchone()
    return Tally(rivals, longest and LongestWar(*longest))
