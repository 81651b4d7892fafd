"""The table's profile and its taught cards, as files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from calibration.profile import Profile
from calibration.stored import CalibrationError, parse
from calibration.teaching import read_examples, write_examples
from kiosk.errors import InputError
from kiosk.home import home, save
from kiosk.text_files import read_text
from vision.taught import Example

_Loaded = TypeVar("_Loaded")


def profile_path() -> Path:
    return home() / "profile.json"


def taught_path() -> Path:
    return home() / "taught.json"


def load_profile() -> Profile:
    return _load(profile_path(), partial(parse, Profile), Profile(), "wartable calibrate")


def save_profile(profile: Profile) -> None:
    save(profile_path(), profile.model_dump_json(indent=2).encode() + b"\n")


def load_taught() -> list[Example]:
    return _load(taught_path(), read_examples, [], "wartable teach")


def save_taught(examples: Sequence[Example]) -> None:
    save(taught_path(), write_examples(examples).encode() + b"\n")


def _load(path: Path, read: Callable[[str], _Loaded], default: _Loaded, command: str) -> _Loaded:
    if not path.exists():
        return default
    try:
        return read(read_text(path, most_bytes=16_000_000))
    except CalibrationError as error:
        raise InputError(f"Cannot use {path}: {error}. Mend it, or delete it and run: {command}") from error
