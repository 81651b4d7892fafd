"""The versioned JSON that a profile and a taught deck are kept in."""

import json
from typing import TypeVar

from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)


class CalibrationError(Exception):
    """Its message says what to change."""


def parse(model: type[Model], text: str) -> Model:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise CalibrationError(f"it is not valid JSON ({error})") from None
    known = model.model_fields["version"].default
    version = content.get("version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > known:
        raise CalibrationError(f"it has format version {version}, from a newer wartable than this one")
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its content"
        raise CalibrationError(f"{place}: {first['msg'].removeprefix('Value error, ')}") from None
