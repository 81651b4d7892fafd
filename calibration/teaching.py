"""Teaches the reader an odd deck or an odd joker, from one showing of each card that it cannot read."""

import base64
from collections.abc import Sequence
from typing import Literal, Self

import cv2
import numpy as np
from pydantic import BaseModel, Field, model_validator

from calibration.errors import CalibrationError
from languages import Text, joined, plural
from referee.cards import Card
from vision.arrays import Picture
from vision.reading.pale_cards import pale_cards
from vision.reading.reader import Reader
from vision.reading.sighting import Sighting
from vision.reading.taught import EXAMPLE_SIZE, Example, TaughtDeck, flatten

MOST_EXAMPLES = 250
_NARROWEST = 60  # pixels


class _StoredCard(BaseModel):
    card: str
    png: str = Field(max_length=100_000)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        self.example()
        return self

    def example(self) -> Example:
        try:
            card = Card.from_code(self.card)
            picture = cv2.imdecode(np.frombuffer(base64.b64decode(self.png), np.uint8), cv2.IMREAD_COLOR)
        except (ValueError, cv2.error):
            picture = None
        if picture is None or picture.shape[1::-1] != EXAMPLE_SIZE:
            raise ValueError(f"its entry for {self.card[:20]!r} is damaged")  # english
        return Example(card, picture)


class StoredDeck(BaseModel):
    version: Literal[1] = 1
    cards: list[_StoredCard] = Field(max_length=MOST_EXAMPLES)

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Self:
        pngs = (base64.b64encode(cv2.imencode(".png", e.picture)[1].tobytes()).decode() for e in examples)
        return cls(
            cards=[_StoredCard(card=str(e.card), png=png) for e, png in zip(examples, pngs, strict=True)]
        )

    def examples(self) -> list[Example]:
        return [stored.example() for stored in self.cards]


def teach(reader: Reader, examples: Sequence[Example], picture: Picture, card: Card) -> list[Example]:
    """The examples, with the one unread or misread card in this picture. `reader` has been taught nothing."""
    sightings = [seen for seen in reader.read(picture) if seen.visible > 0.5]
    sightings = sightings or [Sighting(outline) for outline in pale_cards(picture)]
    if len(sightings) == 1 and sightings[0].card == card:
        raise CalibrationError(Text("I can read this card already, so there is nothing to teach."))
    # An odd joker may pass for a back, but beside an unread face a back is only somebody's stack.
    faces = [seen for seen in sightings if not seen.back]
    unread = (
        [seen for seen in faces if not seen.card]
        or [seen for seen in faces if seen.card != card]
        or sightings
    )
    if len(unread) != 1:
        doubt = plural("I see {n} card that could be it.", "I see {n} cards that could be it.", n=len(unread))
        fix = Text("Lay just that one flat and face up on a plain table, with nothing over it.")
        raise CalibrationError(joined([doubt, fix]))
    if unread[0].width < _NARROWEST:
        raise CalibrationError(Text("The card is too small in the picture. Bring the camera closer."))
    # The newest word stands: teaching a card again under another name corrects a slip.
    others = [
        e for e in examples if e.card == card or not TaughtDeck([e]).recognise(picture, unread[0].outline)
    ]
    if len(others) >= MOST_EXAMPLES:
        raise CalibrationError(
            plural(
                "The limit of {n} taught card is reached. Forget it and start again.",
                "The limit of {n} taught cards is reached. Forget them and start again.",
                n=MOST_EXAMPLES,
            )
        )
    return [*others, Example(card, flatten(picture, unread[0].outline))]
