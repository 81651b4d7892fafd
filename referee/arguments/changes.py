"""The ways in which people change a game, beside playing it."""

from typing import Literal

Kind = Literal[
    "answer",  # to the table's question
    "recount",
    "undo",
    "correction",
    "swap",
    "as-they-lie",
    "level",
    "dispute",  # of cards that were waiting for their sums
    "argument",
    "taps",  # in place of the camera
    "finish",
    "leave",
    "other",
]
