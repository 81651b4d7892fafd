"""A film's rulings as they finally stand. docs/reference/formats.md describes the file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from calibration.teaching import StoredDeck
from kiosk.journal.entries import Json
from kiosk.journal.facts import Timeline, write_fact
from referee.formats.events import as_event
from referee.games.match import Match
from referee.games.moves import Flip, Move, play
from referee.rules import Rules
from referee.rulings import Ruling, Seats, Trick, War
from vision.language import Language

_MARKED = ("event", "cards", "winner", "taken", "counts")


class Truth(BaseModel):
    version: Literal[1] = 1
    rules: str
    settings: tuple[str, ...]
    players: int
    language: Language
    zones: list[str]
    card_width: float | None
    seconds: float = 0.0
    pauses: list[tuple[float, float]] = []
    events: list[Json] = []
    moves: list[Json] = []
    owls_decks: list[list[str]] = []
    taught: StoredDeck | None


def events_and_moves(
    rules: Rules, deals: Sequence[Sequence[Move]], start: float, end: float
) -> tuple[list[Json], list[Json]]:
    """For a film that runs between these times of the journal. Only the flips in it are given a time."""
    events, moves = list[Json](), list[Json]()
    for number, deal in enumerate(deals):
        game = Match(rules).next_game()
        moves += [{"fact": "dealt"}] * (number > 0)
        for move in deal:
            before, (game, rulings) = game, play(game, move)
            if not isinstance(move, Flip):
                moves.append(_untimed(move))
                continue
            if move.time > end:
                return events, moves
            moves.append(_untimed(Flip(move.cards, winners_of(rulings))))
            if move.time >= start:
                time = moves[-1]["time"] = round(move.time - start, 2)
                # No camera sees a wrong answer. And where a winner had to be named, the cards are in doubt.
                _, seen = play(before, replace(move, missed=()))
                keys = [key for key in _MARKED if not (key == "cards" and move.winners)]
                for event in (as_event(one) for one in seen if isinstance(one, Trick | War)):
                    events.append({key: event[key] for key in keys if key in event} | {"time": time})
    return events, moves


def winners_of(rulings: Sequence[Ruling]) -> Seats:
    """Who won a flip, or tied it."""
    first = next(one for one in rulings if isinstance(one, Trick | War))
    return first.tied if isinstance(first, War) else (first.winner,)


def _untimed(move: Move) -> Json:
    return {key: value for key, value in write_fact(move, Timeline()).items() if key != "time"}
