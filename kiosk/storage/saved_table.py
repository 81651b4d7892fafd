"""The table's profile and its taught cards, as files."""

from collections.abc import Sequence
from pathlib import Path

from calibration.profile import Profile
from calibration.teaching import StoredDeck
from kiosk.storage.home import home
from kiosk.storage.versioned import Remedy, load_file, save_file
from languages import Text
from vision.reading.taught import Example

_MOST_BYTES = 16_000_000
_SET_UP = Remedy(
    Text("Mend it, or delete it, then set the table up again."),
    Text("Upgrade wartable, or delete it, then set the table up again."),
)
_TEACH = Remedy(
    Text("Mend it, or delete it, then teach the cards again."),
    Text("Upgrade wartable, or delete it, then teach the cards again."),
)


def profile_path(folder: Path | None = None) -> Path:
    return (folder or home()) / "profile.json"


def taught_path(folder: Path | None = None) -> Path:
    return (folder or home()) / "taught.json"


def load_profile(folder: Path | None = None) -> Profile:
    return load_file(Profile, profile_path(folder), most_bytes=_MOST_BYTES, remedy=_SET_UP) or Profile()


def save_profile(profile: Profile, folder: Path | None = None) -> None:
    save_file(profile, profile_path(folder))


def remember_camera(name: str, folder: Path | None = None) -> None:
    """Whatever else was chosen for this run alone is not saved with it."""
    if (saved := load_profile(folder)).camera != name:
        save_profile(saved.model_copy(update={"camera": name}), folder)


def load_taught(folder: Path | None = None) -> list[Example]:
    deck = load_file(StoredDeck, taught_path(folder), most_bytes=_MOST_BYTES, remedy=_TEACH)
    return deck.examples() if deck else []


def save_taught(examples: Sequence[Example], folder: Path | None = None) -> None:
    save_file(StoredDeck.of(examples), taught_path(folder), indent=1)
