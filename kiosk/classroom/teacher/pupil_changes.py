"""Every change to a class's pupils: the list, and each one's name, attendance, level and language."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from kiosk.classroom.teacher.games import DELETED
from kiosk.classroom.teacher.matching import match, unasked, without_number
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.seat_changes import SeatChanges
from kiosk.errors import InputError
from languages import Text
from referee.formats.record import LONGEST_NAME
from referee.quizzing.levels import Level


class PupilChanges(SeatChanges):
    def set_class(
        self, names: Sequence[str], tables: Sequence[int], ids: Sequence[str | None] | None = None
    ) -> None:
        """`ids` says which pupil each name is, or None for a new one. Whoever leaves keeps their results."""
        if ids is None:
            ids = unasked(match(names, self.pupils, self.leavers), self.everyone)
        before, staying = self.by_id, [one for one in ids if one is not None]
        if len(ids) != len(names) or not set(staying) <= set(before):
            raise InputError(Text("The class has changed since this list was checked. Check it again."))
        for twice in (one for one in staying if staying.count(one) > 1):
            raise InputError(Text("Two of these names cannot both be {who}.", who=before[twice].name))
        back = {pupil.id: pupil.model_copy(update={"present": True}) for pupil in self.leavers}
        leavers = [pupil for pupil in self.everyone if pupil.id not in staying and self._is_on_record(pupil)]
        self.pupils = tuple(
            back.get(one, before[one]).called(name) if one else Pupil(name=name)
            for name, one in zip(names, ids, strict=True)
        )
        self.leavers = tuple(_with_own_names(leavers, names))
        self.apart = [pair for pair in self.apart if set(pair) <= set(staying)]
        self._deal_again_if_ready({one for one in staying if before[one].name != self.by_id[one].name})
        self._mend_seats(tables)

    def mark(self, who: str, present: bool, tables: Sequence[int], now: float = 0.0) -> None:
        """A game that is still being played does not count while one of its pupils is absent."""
        marked = self._listed(who).id
        self._update([marked], lambda _: {"present": present})
        self._mend_seats(tables)
        if self.round and not self.round.is_over(now):
            absent = {pupil.id for pupil in self.pupils if not pupil.present}
            for game in self.round.games:
                if marked in game.pupils and not game.is_finished:
                    game.absent = tuple(pupil for pupil in game.pupils if pupil in absent)

    def rename(self, who: str, name: str) -> None:
        """A table that is playing shows the old name until its game ends."""
        pupil = self._listed(who)
        if name.casefold() in {
            DELETED,
            *(other.name.casefold() for other in self.everyone if other is not pupil),
        }:
            raise InputError(
                Text(
                    "The name {name} is another pupil's, in the list or the results. Add an initial.",
                    name=name,
                )
            )
        self.pupils = tuple(other.called(name) if other is pupil else other for other in self.pupils)
        self._deal_again_if_ready({pupil.id})

    def keep_apart(self, who: tuple[str, str], on: bool, tables: Sequence[int]) -> None:
        pair = self._listed(who[0]).id, self._listed(who[1]).id
        if pair[0] == pair[1]:
            raise InputError(Text("Choose two different pupils."))
        self.apart = [other for other in self.apart if set(other) != set(pair)] + [pair] * on
        self._mend_seats(tables)

    def set_levels(self, who: Sequence[str] | None, level: Callable[[Pupil], Level]) -> None:
        """None is the whole class."""
        self._update(who, lambda pupil: {"level": level(pupil)})

    def accept_suggestions(self, who: Sequence[str] | None) -> None:
        totals = self.totals
        self.set_levels(who, lambda pupil: totals.learner(pupil.id).suggestion(pupil.level) or pupil.level)

    def set_language(self, who: Sequence[str] | None, language: str | None) -> None:
        self._update(who, lambda _: {"language": language})

    def forget(self, pupil: Pupil, tables: Sequence[int]) -> None:
        """`Classes.delete_pupil` tells the tables too."""
        self.pupils = tuple(other for other in self.pupils if other is not pupil)
        self.leavers = tuple(other for other in self.leavers if other is not pupil)
        self.apart = [pair for pair in self.apart if pupil.id not in pair]
        self._mend_seats(tables)
        for index, played in enumerate(self.rounds):
            if played.has(pupil.id):
                self.open_round(index).forget(pupil.id)

    def _update(self, who: Sequence[str] | None, changes: Callable[[Pupil], dict[str, object]]) -> None:
        chosen = self.by_id if who is None else {self._listed(one).id for one in who}
        self.pupils = tuple(
            pupil.model_copy(update=changes(pupil)) if pupil.id in chosen else pupil for pupil in self.pupils
        )

    def _is_on_record(self, pupil: Pupil) -> bool:
        begun = (played for played in reversed(self.rounds) if played.phase != "ready")
        return bool(pupil.earlier) or any(played.has(pupil.id) for played in begun)


def _with_own_names(leavers: Sequence[Pupil], listed: Sequence[str]) -> Iterator[Pupil]:
    """A leaver whose name a listed pupil now has is numbered, so that results never mix the two."""
    clashing = {name.casefold() for name in listed}
    taken = clashing | {leaver.name.casefold() for leaver in leavers}
    for leaver in leavers:
        name = leaver.name
        if name.casefold() in clashing:
            numbered = (
                f"{without_number(leaver.name)[: LONGEST_NAME - 7]} ({number})" for number in count(2)
            )
            name = next(one for one in numbered if one.casefold() not in taken)
            taken.add(name.casefold())
        yield leaver.called(name)
