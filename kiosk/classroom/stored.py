"""The classroom's files: versioned JSON, replaced in one step, in a folder that only its owner can open."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from kiosk.storage.home import make_private
from kiosk.storage.versioned import MOVE_AWAY, load_file, save_file

HexKey = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Stored(Part):
    version: Literal[1] = 1

    @classmethod
    def load(cls, path: Path) -> Self | None:
        return load_file(cls, path, most_bytes=64_000_000, remedy=MOVE_AWAY)

    def save(self, path: Path) -> None:
        make_private(path.parent)
        save_file(self, path, indent=None)
