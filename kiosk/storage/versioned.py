"""Loads and saves the versioned JSON files that a table or a classroom keeps for itself."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from kiosk.errors import InputError
from kiosk.storage.home import save
from kiosk.storage.text_files import decode, read_bytes

Model = TypeVar("Model", bound=BaseModel)


def load_file(
    model: type[Model], path: Path, *, most_bytes: int = 65_536, remedy: str = "delete it to start afresh."
) -> Model | None:
    """None if there is no such file. The default of the model's `version` is the newest that is known."""

    def refusal(cause: str, fix: str = "Mend it") -> InputError:
        return InputError(f"Cannot use {path}: {cause}. {fix}, or {remedy}")

    if not path.exists():
        return None
    decoded = decode(read_bytes(path, most_bytes=most_bytes))
    if not (decoded and decoded[1].strip()):
        raise refusal("it is empty" if decoded else "it is not text")
    try:
        content = json.loads(decoded[1])
    except (ValueError, RecursionError) as error:
        raise refusal(f"it is not valid JSON ({error})") from None
    version = content.get("version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > model.model_fields["version"].default:
        newer = f"it has format version {version}, from a newer wartable than this one"
        raise refusal(newer, "Upgrade wartable")
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its content"
        raise refusal(f"{place}: {first['msg'].removeprefix('Value error, ')}") from None


def save_file(content: BaseModel, path: Path, *, indent: int | None = 2) -> None:
    save(path, content.model_dump_json(indent=indent).encode() + b"\n")
