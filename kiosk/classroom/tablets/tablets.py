"""All the tablets of one computer. Each table has a folder, and belongs to the one tablet with its secret."""

import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from calibration.profile import Profile
from kiosk.classroom.address import Address
from kiosk.classroom.keys import Code
from kiosk.classroom.table.membership import join, membership
from kiosk.classroom.tablets.holder import Holder, key_of
from kiosk.classroom.tablets.pictures import forget_sender
from kiosk.classroom.tablets.tablet import Shared, Tablet
from kiosk.errors import InputError
from kiosk.journal import Archive
from kiosk.storage.causes import cause_of
from kiosk.storage.saved_table import save_profile
from kiosk.storage.tables import tables_in
from languages import Text, plural

MOST_TABLETS = 30
_AGAIN_AFTER = 1.0  # seconds


class Tablets:
    """Any thread may call it. It takes up this classroom's tables, and deletes any other's."""

    def __init__(
        self, folder: Path, broker: Address, code: Code, shared: Shared, most: int = MOST_TABLETS
    ) -> None:
        self._folder, self._code, self._shared, self._most = folder, code, shared, most
        self._broker = broker.model_copy(update={"password": None})  # only to be stored: `connect` has it
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._running: dict[str, Tablet] = {}
        self._joining, self._handing_over = 0, threading.Lock()
        self.host: str | None = None
        """The name or address in the tablets' link."""
        for table in tables_in(folder):
            self._take_up(table)

    @property
    def numbers(self) -> list[int]:
        return sorted(self._numbered())

    @property
    def unclaimed(self) -> list[int]:
        """The tables that no tablet has a cookie for at this host. One that is only asleep has."""
        tables = self._numbered().items()
        return sorted(number for number, tablet in tables if self.host and tablet.holder.host != self.host)

    @property
    def top_it(self) -> bool:
        return any(tablet.top_it for tablet in list(self._running.values()))

    def find(self, secret: str) -> Tablet | None:
        key = key_of(secret)
        return next((tablet for tablet in list(self._running.values()) if tablet.holder.key == key), None)

    def hear_from(self, tablet: Tablet) -> None:
        """Its cookie has come, so it has one for this host."""
        tablet.hear_from()
        if (holder := tablet.holder).key and holder.host != self.host:
            with self._handing_over, suppress(InputError):  # a full disk is no reason not to play
                if tablet.holder is holder:
                    tablet.holder = Holder(key=holder.key, host=self.host)
                    tablet.holder.keep(tablet.folder)

    def claim(self, number: int) -> str:
        """A new secret for an unclaimed table. It starts afresh from its journal, with no old picture."""
        secret = secrets.token_urlsafe(16)
        with self._handing_over:
            tablet = self._numbered().get(number)
            if not tablet or number not in self.unclaimed:
                raise InputError(
                    Text(
                        "Table {table} is not waiting for a tablet. "
                        "If it is yours, ask the teacher to free it.",
                        table=number,
                    )
                )
            tablet.give_to(Holder(key=key_of(secret), host=self.host))
            self._running.pop(tablet.folder.name, None)
        tablet.stop()
        tablet.wait()
        forget_sender(tablet.folder)
        try:
            tablet.note_claim()
        finally:
            self._open(tablet.folder)
        return secret

    def free(self, number: int) -> None:
        """Its tablet is shut out, and any tablet may claim it."""
        with self._handing_over:
            if not (tablet := self._numbered().get(number)):
                raise InputError(Text("Table {table} is not one of this computer's tablets.", table=number))
            tablet.give_to(Holder(key=None, host=None))

    def add(self) -> str:
        """A new table's secret. The teacher may refuse it, as any table."""
        secret = secrets.token_urlsafe(16)
        table = self._folder / key_of(secret)
        with self._a_place():
            try:
                save_profile(Profile(), table)  # a table in a class needs no set-up
                number = join(table, self._broker, self._code, self._shared.connect)
                Holder(key=table.name, host=self.host).keep(table)
                self._open(table)
                self._running[table.name].attend(number)
            except InputError:
                shutil.rmtree(table, ignore_errors=True)
                raise
        return secret

    def close(self) -> None:
        """The photos and replays go, except those of a game that is being argued about."""
        with self._lock:
            self._closing.set()
            running = list(self._running.values())
        for tablet in running:
            tablet.stop()
        for tablet in running:
            tablet.wait()
        disputed = {tablet.folder: tablet.disputed_game for tablet in running}
        for table in tables_in(self._folder):
            try:
                Archive(table / "journal").delete_photos(but=disputed.get(table))
            except InputError as error:
                self._shared.warn(str(error))

    def _numbered(self) -> dict[int, Tablet]:
        return {number: tablet for tablet in list(self._running.values()) if (number := tablet.number)}

    @contextmanager
    def _a_place(self) -> Iterator[None]:
        with self._lock:
            if len(self._running) + self._joining >= self._most:
                raise InputError(
                    plural(
                        "This computer runs {n} tablet, and can take no more. Ask the teacher to "
                        "remove a table that is not in use, or to start a second laptop.",
                        "This computer runs {n} tablets, and can take no more. Ask the teacher to "
                        "remove a table that is not in use, or to start a second laptop.",
                        n=self._most,
                    )
                )
            self._joining += 1
        try:
            yield
        finally:
            with self._lock:
                self._joining -= 1

    def _take_up(self, table: Path) -> None:
        """One table's damaged file keeps no other from its game."""
        try:
            self._open(table)
        except InputError as error:
            self._running.pop(table.name, None)
            self._shared.warn(str(error))

    def _open(self, table: Path) -> None:
        joined = membership(table)
        if not (joined and joined.code == self._code):
            self._delete(table)
            return
        tablet = Tablet(table, joined, self._shared, self._ended)
        with self._lock:
            self._running[table.name] = tablet
            if self._closing.is_set():
                tablet.stop()
            tablet.start()

    def _ended(self, tablet: Tablet) -> None:
        """A station that failed is started again, as a table's own computer would be."""
        if tablet.is_removed:
            self._delete(tablet.folder)
        elif self._is_current(tablet) and not self._closing.wait(_AGAIN_AFTER) and self._is_current(tablet):
            self._take_up(tablet.folder)

    def _is_current(self, tablet: Tablet) -> bool:
        """One that has been claimed is started again by whoever claimed it."""
        return self._running.get(tablet.folder.name) is tablet

    def _delete(self, table: Path) -> None:
        try:
            shutil.rmtree(table)
        except OSError as error:
            self._shared.warn(
                Text("Cannot delete {path}: {cause}. Delete it by hand.", path=table, cause=cause_of(error))
            )
        self._running.pop(table.name, None)
