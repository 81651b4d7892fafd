"""The bases of all that a page is sent and sends. The page's own types are generated from these models."""

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from kiosk.web.readers import Said


class Sent(BaseModel):
    """Every field is always there, under its name as it is written."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Shown(Sent):
    """A part of the view. Its keys are in camel case."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Spoken(Shown):
    locale: str
    sentences: tuple[str, ...]
    """For a device's own voice, with signs and fractions in words."""
    nameless: tuple[str, ...]
    """The same with each player's animal, for a voice that may not be on the device."""
    clips: tuple[tuple[str, ...], ...]
    """For each sentence. Only English has any."""


class Line(Spoken):
    text: Said
    own: Spoken | None = None
    """The same in the language of the child that it is for. A device with such a voice says this instead."""


class Seat(Shown):
    name: Said
    mascot: str
