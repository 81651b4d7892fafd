"""Loads and saves the versioned JSON files that a table or a classroom keeps for itself."""

import json
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from kiosk.errors import InputError
from kiosk.storage.home import save
from kiosk.storage.text_files import decode, read_bytes
from languages import Text, in_context, joined

Model = TypeVar("Model", bound=BaseModel)  # english


class Remedy(NamedTuple):
    damaged: Text
    too_new: Text


DELETE = Remedy(
    Text("Mend it, or delete it to start afresh."), Text("Upgrade wartable, or delete it to start afresh.")
)
MOVE_AWAY = Remedy(
    Text("Mend it, or move it away to start afresh."),
    Text("Upgrade wartable, or move it away to start afresh."),
)
TOO_NEW = Text("Cannot use {path}: it has format version {version}, from a newer wartable than this one.")


def load_file(
    model: type[Model], path: Path, *, most_bytes: int = 65_536, remedy: Remedy = DELETE
) -> Model | None:
    """None if there is no such file. The default of the model's `version` is the newest that is known."""

    def refusal(cause: Text, fix: Text = remedy.damaged) -> InputError:
        return InputError(joined([cause.format(path=path), fix]))

    if not path.exists():
        return None
    decoded = decode(read_bytes(path, most_bytes=most_bytes))
    if not decoded:
        raise refusal(Text("Cannot use {path}: it is not text."))
    if not decoded[1].strip():
        raise refusal(Text("Cannot use {path}: it is empty."))
    try:
        content = json.loads(decoded[1])
    except (ValueError, RecursionError) as error:
        raise refusal(Text("Cannot use {path}: it is not valid JSON ({detail}).", detail=error)) from None
    version = content.get("version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > model.model_fields["version"].default:
        raise refusal(TOO_NEW.format(version=version), remedy.too_new)
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its content"  # english
        detail = f"{place}: {first['msg'].removeprefix('Value error, ')}"  # english
        damaged = in_context(
            "say that it is damaged: the detail is in English", "Cannot use {path}: {detail}."
        )
        raise refusal(damaged.format(detail=detail)) from None


def save_file(content: BaseModel, path: Path, *, indent: int | None = 2) -> None:
    save(path, content.model_dump_json(indent=indent).encode() + b"\n")
