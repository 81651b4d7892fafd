"""What can go wrong with a journal. Each message names the cause and the fix."""

from kiosk.errors import InputError
from languages import Text


class JournalError(InputError):
    pass


class NoSuchGame(JournalError):
    def __init__(self, game: int) -> None:
        super().__init__(
            Text("There is no game {game} in the journal. Choose one from the list of past games.", game=game)
        )


class InUse(JournalError):
    """Another program is writing to it."""


class NoRoom(JournalError):
    """The disk is full, or fails as a full one does."""


class Damaged(JournalError):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "The journal is damaged. Start the table again, or run `wartable games repair`, "
                "to save what can be saved."
            )
        )
