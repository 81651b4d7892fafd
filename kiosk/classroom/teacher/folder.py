"""The teacher's folder: the classroom's key, its tables and its register."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from filelock import FileLock, Timeout
from pydantic import Field

from kiosk.classroom.keys import new_secret
from kiosk.classroom.stored import HexKey, Stored
from kiosk.classroom.teacher.register import Register
from kiosk.errors import InputError
from kiosk.storage.causes import cause_of
from kiosk.storage.home import make_private
from languages import Text

_Kept = TypeVar("_Kept", bound=Stored)


class Roll(Stored):
    secret: HexKey
    tables: dict[HexKey, int] = Field(default_factory=dict)
    """Each table's number, by its public key."""
    open: bool = True
    """Whether new tables may join."""


def read_register(home: Path) -> Register:
    """This works beside a running classroom."""
    return Register.load(home / "classroom" / "register.json") or Register()


class TeacherFolder:
    """Held by one program at a time. `roll` and `register` are replaced whole, and only once saved."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "classroom"
        make_private(self._folder)
        self._lock = FileLock(self._folder / "lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                Text("The classroom is already running here. Use its page, or stop it first.")
            ) from None
        except OSError as error:
            raise InputError(
                Text(
                    "Cannot use {path}: {cause}. Check that it is writable.",
                    path=self._folder,
                    cause=cause_of(error),
                )
            ) from error
        try:
            # A kill in the middle of a save leaves a draft, with names in it that nothing else would delete.
            for draft in self._folder.glob(".*.json.*"):
                draft.unlink()
            self.register = read_register(home)
            self.roll = Roll.load(self._folder / "tables.json") or self.new_code()
        except BaseException:
            self._lock.release()
            raise

    def new_code(self) -> Roll:
        """Every table must then join again."""
        self.roll = self._saved(Roll(secret=new_secret().hex()), "tables.json")
        return self.roll

    @contextmanager
    def changing_register(self) -> Iterator[Register]:
        yield (draft := self.register.model_copy(deep=True))
        self.register = self._saved(draft, "register.json")

    @contextmanager
    def changing_roll(self) -> Iterator[Roll]:
        yield (draft := self.roll.model_copy(deep=True))
        self.roll = self._saved(draft, "tables.json")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def _saved(self, draft: _Kept, name: str) -> _Kept:
        draft.save(self._folder / name)
        return draft
