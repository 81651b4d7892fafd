"""The teacher's classes, and what concerns them all: which is in the room, and what tables must delete."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

from pydantic import Field

from kiosk.classroom.channel import token
from kiosk.classroom.names import Fit, as_dealt, as_typed, only_theirs, prints_of
from kiosk.classroom.stored import Part
from kiosk.classroom.teacher.list_cells import plain
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.wire import Deletion, FullResult, Token
from kiosk.errors import InputError
from languages import Text, listed, plural
from referee.formats.record import LONGEST_NAME

MOST_CLASSES = 20


class Pending(Part):
    """A deletion that some table has yet to carry out."""

    deletion: Deletion
    done_at: list[int] = Field(default_factory=list)


class Classes(Part):
    all: list[Register] = Field(default_factory=lambda: [Register()], exclude=True)
    """There is always one."""
    chosen: int = 0
    muted: bool = False
    erasure: Token | None = None
    pending: list[Pending] = Field(default_factory=list)
    deletions: int = 0
    """How many there have been."""
    imported: str | None = None
    """The hash of an earlier version's file that has been taken in, until that file is known to be gone."""

    def draft(self) -> Self:
        return self.model_copy(update={"all": [register.draft() for register in self.all]})

    @property
    def current(self) -> Register:
        return self.all[self.chosen]

    def called(self, which: str | None) -> Register:
        """By its id or name. None is the current one."""
        if which is None:
            return self.current
        for register in self.all:
            if which == register.id or plain(which).casefold() == register.title.casefold():
                return register
        titles = listed([register.title for register in self.all], "or")
        raise InputError(Text('There is no class "{name}". Choose {classes}.', name=which, classes=titles))

    # Adding, naming and choosing

    def add(self, name: str, now: float) -> Register:
        """It becomes the current one."""
        if len(self.all) >= MOST_CLASSES:
            raise InputError(
                plural(
                    "The register holds {n} class. Export it, then delete it.",
                    "The register holds {n} classes. Export one, then delete it.",
                    n=MOST_CLASSES,
                )
            )
        added = Register(name=self._free(name), top_it=self.current.top_it)
        self.all.append(added)
        self.switch(added.id, (), now)
        return added

    def rename(self, which: str, name: str) -> None:
        register = self.called(which)
        register.name = self._free(name, register)

    def switch(self, which: str, tables: Sequence[int], now: float) -> None:
        if (register := self.called(which)) is not self.current:
            self.current.check_between_rounds(now)
            self._bring_in(register, self.current, tables)

    def _bring_in(self, register: Register, after: Register, tables: Sequence[int]) -> None:
        after.lesson = None
        register.turn = max(register.turn, after.turn) + 1  # tables know a new clock by its turn
        register.come_in(tables)
        self.chosen = [one.id for one in self.all].index(register.id)

    def _free(self, typed: str, own: Register | None = None) -> str:
        if not 0 < len(name := plain(typed)) <= LONGEST_NAME:
            raise InputError(
                plural(
                    "Give the class a name of {n} letter.",
                    "Give the class a name of up to {n} letters.",
                    n=LONGEST_NAME,
                )
            )
        if any(other is not own and other.title.casefold() == name.casefold() for other in self.all):
            raise InputError(Text('There is a class "{name}" already. Choose another name.', name=name))
        return name

    # Results, which a table that was offline may bring for any class

    def lacks(self, table: int, result: FullResult) -> bool:
        register = self._dealer_of(result.ticket)
        return bool(register and register.lacks(table, result))

    def keep(self, result: FullResult) -> None:
        if (register := self._dealer_of(result.ticket)) and (found := register.to_change(result.ticket)):
            found[0].keep(found[1], result)

    def _dealer_of(self, ticket: str) -> Register | None:
        others = (register for register in self.all if register is not self.current)
        return next((register for register in (self.current, *others) if register.find(ticket)), None)

    def remove_table(self, table: int, tables: Sequence[int]) -> None:
        for register in self.all:
            register.remove_table(table, tables)

    # Deleting

    def delete_pupil(self, who: str, tables: Sequence[int]) -> None:
        """Of the current class, listed or not. It may also be a name that only the tables still have."""
        if pupil := self.current.known(who):
            self._tell_tables_to_delete([pupil])
            self.current.forget(pupil, tables)
            return
        for register in (register for register in self.all if register.known(who)):
            raise InputError(
                Text('{name} is in "{other}". Switch to that class first.', name=who, other=register.title)
            )
        others = [(other.name, other.prints) for register in self.all for other in register.everyone]
        for other in (name for name, prints in others if as_typed(who) in prints):
            raise InputError(
                Text(
                    "{name} may be {other}. Type the whole name, or delete {other} instead.",
                    name=who,
                    other=other,
                )
            )
        typed = dict.fromkeys(prints_of(who), Fit.LAST_NAME)  # so that it yields to every pupil who is known
        self._add_deletion(only_theirs(typed, (prints for _, prints in others)))

    def delete_class(self, which: str | None = None, tables: Sequence[int] = ()) -> None:
        register, current = self.called(which), self.current
        if len(self.all) == 1:
            self.delete_everything()
            return
        self._tell_tables_to_delete(register.everyone)
        self.all = [other for other in self.all if other is not register]
        if register is current:
            self._bring_in(self.all[0], register, tables)
        else:
            self.chosen = [one.id for one in self.all].index(current.id)

    def delete_everything(self) -> None:
        """The teacher's choices for the current class, such as the rules and Top It, stay."""
        self._tell_tables_to_delete([pupil for register in self.all for pupil in register.everyone])
        choices = {key: getattr(self.current, key) for key in ("rules", "table_rules", "top_it", "lesson")}
        self.all = [Register(turn=self.current.turn + 1, **choices)]
        self.chosen, self.erasure = 0, token()

    def pending_after(self, done: Mapping[int, Collection[str]]) -> list[Pending]:
        """`done` has every table, with the deletions that it reports. One that all have done is dropped."""
        pending = []
        for one in self.pending:
            tables = [table for table in done if table in one.done_at or one.deletion.name in done[table]]
            if len(tables) < len(done):
                pending.append(Pending(deletion=one.deletion, done_at=sorted(tables)))
        return pending

    def _tell_tables_to_delete(self, pupils: Sequence[Pupil]) -> None:
        """A namesake's dealt games are spared by their tickets, so the exact names can always be sent."""
        ids, theirs = {pupil.id for pupil in pupils}, dict[str, Fit]()
        for pupil in pupils:
            theirs |= {one: max(fit, theirs.get(one, fit)) for one, fit in pupil.prints.items()}
        others = (one.prints for register in self.all for one in register.everyone if one.id not in ids)
        self._add_deletion(only_theirs(theirs, others) | {as_dealt(pupil.name) for pupil in pupils}, ids)

    def _add_deletion(self, prints: Collection[str], ids: Collection[str] = ()) -> None:
        deletion = Deletion(name=token(), prints=tuple(sorted(prints)), children=tuple(sorted(ids)))
        self.pending = [*self.pending, Pending(deletion=deletion)]
        self.deletions += 1
