"""A family at a served table, and journals as an earlier release left them."""

import sqlite3
from contextlib import closing

from kiosk.journal import Journal
from kiosk.journal.entries import Entry
from kiosk.station import Finish, Leave
from referee.rules import Rules
from referee.table.facts import Tried
from tests.kiosk.journal.tables import Sitting
from tests.kiosk.screen.conftest import Kiosk


class Home(Kiosk):
    def get(self, path, **query):
        return self.http.get(f"api/{path}", params=query).raise_for_status().json()

    @property
    def family(self):
        return {one["name"]: one for one in self.get("family")}

    def change(self, who, **changes):
        return self.post("family/change", id=self.family[who]["id"], **changes)

    def progress(self, who):
        progress = self.get(f"family/members/{self.family[who]['id']}")["progress"]
        return progress["tried"], progress["right"]

    def play(self, *names, flips=("9H 3S",), **settings):
        self.start(*names, **settings)
        for flip in flips:
            self.flip(*flip.split())
        self.station.do(Finish())

    def add_up(self, *names, answers=(7, 11)):
        """One flip of 3 + 4 against 5 + 6, and the game is left."""
        self.start(*names, **self.addition)
        self.flip("3H", "4S", "5D", "6C")
        for seat, value in enumerate(answers, 1):
            self.station.do(Tried(seat, value))
        self.station.do(Leave())

    @property
    def addition(self):
        return next(one for one in self.get("choices")["presets"] if one["title"] == "Addition")["settings"]


def store_old_games(folder, *tables):
    """One flip for each list of names, in version 5, which knew no ids."""
    with Journal.open(folder / "journal") as journal:
        for names in tables:
            Sitting(journal.start(Rules(players=len(names)), names)).say(" ".join("9532"[: len(names)]))
    with closing(sqlite3.connect(folder / "journal/journal.sqlite")) as connection, connection:
        for row in connection.execute("SELECT * FROM facts WHERE number = 0").fetchall():
            first = {
                key: value for key, value in Entry(*row).content().items() if key not in ("crc", "children")
            }
            connection.execute(
                "REPLACE INTO facts VALUES (?, ?, ?)", Entry.seal(row[0], 0, first | {"version": 5})
            )
