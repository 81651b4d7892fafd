"""The teacher's folder: the classroom's key, its tables and its classes."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import Field

from kiosk.classroom.keys import new_secret
from kiosk.classroom.stored import HexKey, Stored
from kiosk.classroom.teacher import database, old_register
from kiosk.classroom.teacher.classes import Classes
from kiosk.classroom.teacher.register import Register
from kiosk.errors import InputError
from kiosk.storage.causes import cause_of
from kiosk.storage.home import make_private, save
from languages import Text


class Roll(Stored):
    secret: HexKey
    tables: dict[HexKey, int] = Field(default_factory=dict)
    """Each table's number, by its public key."""
    open: bool = True
    """Whether new tables may join."""


def read_classes(home: Path) -> Classes:
    """This changes nothing, and works beside a running classroom."""
    return _read(home / "classroom")[1]


def read_register(home: Path, called: str | None = None) -> Register:
    """Of one class, by its name or id. None is the one that the teacher has chosen."""
    return read_classes(home).called(called)


def _read(folder: Path) -> tuple[Classes | None, Classes]:
    """What the database holds, and that with any earlier version's file."""
    earlier = folder / old_register.FILE_NAME
    old = old_register.read_old(earlier)
    stored = database.read(folder / database.FILE_NAME, was_made=earlier.exists() and not old)
    return stored, old_register.taken_in(old, stored) if old else stored or Classes()


class TeacherFolder:
    """Held by one program at a time. `roll` and `classes` are replaced whole, and only once saved."""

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
        with ExitStack() as opened:
            opened.callback(self._lock.release)
            # A kill in the middle of a save leaves a draft, with names in it that nothing else would delete.
            for draft in self._folder.glob(".*.json.*"):
                draft.unlink()
            stored, self.classes = _read(self._folder)
            self.database = opened.enter_context(
                closing(database.Database(self._folder / database.FILE_NAME))
            )
            self._move_in(stored)
            with suppress(InputError):  # the room tries again, and says why
                self.database.scrub()
            self.roll = Roll.load(self._folder / "tables.json") or self.new_code()
            self._opened = opened.pop_all()

    @property
    def register(self) -> Register:
        """Of the class that is in the room."""
        return self.classes.current

    def new_code(self) -> Roll:
        """Every table must then join again."""
        self._keep_roll(Roll(secret=new_secret().hex()))
        return self.roll

    @contextmanager
    def changing_classes(self) -> Iterator[Classes]:
        """After a deletion, `database.scrub` is owed."""
        yield (draft := self.classes.draft())
        self.database.write(self.classes, draft)
        self.classes = draft

    @contextmanager
    def changing_roll(self) -> Iterator[Roll]:
        yield (draft := self.roll.model_copy(deep=True))
        self._keep_roll(draft)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _move_in(self, stored: Classes | None) -> None:
        """An earlier version's file goes only once the database has it. A kill between steps does no harm."""
        if stored is not self.classes:
            self.database.write(stored, self.classes)
        signpost = self._folder / old_register.FILE_NAME
        if self.classes.imported or not signpost.exists():
            save(signpost, old_register.SIGNPOST)
            with self.changing_classes() as classes:
                classes.imported = None

    def _keep_roll(self, roll: Roll) -> None:
        roll.save(self._folder / "tables.json")
        self.roll = roll
