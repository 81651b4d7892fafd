"""From the names that were typed, or those of the last game, to the children that a table is told of."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from kiosk.family.family import Family
from kiosk.family.members import (
    Learner,
    Member,
    drop_passers_by,
    is_a_guests,
    key,
    read_members,
    write_member,
)
from kiosk.family.store import FamilyError
from kiosk.journal import Archive
from kiosk.progress import due
from kiosk.station import Agree
from referee.quizzing.levels import Child, Sum
from referee.text.mascots import seat_names


class Seating:
    """Making one may read many games, so do that before the table is held still.

    `chosen` has, by seat, any level and language that a grown-up has just chosen.
    """

    def __init__(self, family: Family | None, typed: Agree, chosen: Mapping[int, Learner]) -> None:
        self._typed = typed
        self._chosen = {seat: one for seat, one in chosen.items() if seat in typed.rules.people}
        self._named = {
            seat: name
            for seat, name in enumerate(typed.names, 1)
            if seat in typed.rules.people and not is_a_guests(name)
        }
        self._family = family if self._named else None
        known = {key(one.name): one for one in self._family.members()} if self._family else {}
        self._members = {seat: known[key(name)] for seat, name in self._named.items() if key(name) in known}
        self._warm_ups = {one.id: self._warm_up(one) for one in self._members.values()}

    def changes_a_level(self, last: Agree | None) -> bool:
        """From a member's own, or from what the guest at that seat had in the `last` game."""
        usual = {seat: one for seat, one in guests_of(last).items() if seat not in self._named}
        usual |= {seat: member.learner for seat, member in self._members.items()}
        return any(one != usual.get(seat, Learner()) for seat, one in self._chosen.items())

    def agree(self, do: Callable[[Agree], object]) -> None:
        """If `do` raises, the family is as it was."""
        rules = self._typed.rules
        with self._seated() as members:
            names = [
                members[at].name if at in members else one for at, one in enumerate(self._typed.names, 1)
            ]
            children = tuple(self._child(seat, members.get(seat)) for seat in rules.seats)
            do(
                Agree(
                    rules,
                    seat_names(rules, names) if names else (),
                    () if {*children} == {Child()} else children,
                )
            )

    def _warm_up(self, member: Member) -> tuple[Sum, ...]:
        if not (self._family and self._typed.rules.kind.is_maths):
            return ()
        return due(self._family.answers(member.id), self._family.journal.today())

    def _child(self, seat: int, member: Member | None) -> Child:
        if member:
            return Child(member.id, *member.learner, self._warm_ups.get(member.id, ()))
        return Child("", *self._chosen.get(seat, Learner()))

    @contextmanager
    def _seated(self) -> Iterator[dict[int, Member]]:
        if not self._family:
            yield {}
            return
        with self._family.up_to_date() as connection:
            drop_passers_by(connection)
            known, seated = {key(one.name): one for one in read_members(connection)}, {}
            for seat, name in self._named.items():
                member = known.get(key(name)) or Member.new(name)
                if (learner := self._chosen.get(seat, member.learner)) != member.learner:
                    member = replace(member, learner=learner, kept=True)
                if member != known.get(key(name)):
                    write_member(connection, member)
                seated[seat] = known[key(name)] = member
            yield seated


def once_more(family: Family | None, last: Agree) -> Seating:
    """Members come under their present names, a guest keeps their level, and anybody deleted is a guest."""
    names = last.names
    if family and any(child.id for child in last.children):
        present = {member.id: member.name for member in family.members()}
        seats = zip(names, last.children, strict=True)
        names = tuple(present.get(child.id, "") if child.id else name for name, child in seats)
    return Seating(family, Agree(last.rules, names), guests_of(last) if family else {})


def guests_of(agreed: Agree | None) -> dict[int, Learner]:
    """By seat. A guest has no record, so their level lasts only from one game to the next."""
    children = enumerate(agreed.children if agreed else (), 1)
    return {seat: Learner(child.level, child.language) for seat, child in children if not child.id}


def last_game(family: Family | None, journal: Archive) -> Agree | None:
    """As it would be played again. Once a table has left a class, the pupils' names are not offered."""
    if not (game := journal.latest()):
        return None
    if family and game.names:
        with suppress(FamilyError):
            if (members := family.seats().get(game.game)) is None:
                return Agree(game.rules)
            names, children = list(game.names), list(game.children or [Child()] * len(game.names))
            for seat, member in members.items():
                names[seat - 1], children[seat - 1] = member.name, Child(member.id, *member.learner)
            return Agree(game.rules, tuple(names), tuple(children))
    return Agree(game.rules, game.names)
