"""Reads `register.json`, in which versions 1 to 5 kept one class, with names where there are now ids."""

import hashlib
from itertools import count
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, model_validator

from kiosk.classroom.stored import Part, Stored
from kiosk.classroom.teacher.classes import Classes, Pending
from kiosk.classroom.teacher.games import ANSWERS, DELETED, Game
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.wire import Token
from referee.rules import Rules

FILE_NAME = "register.json"
SIGNPOST = b'{"version":6}\n'
"""What is left in the file's place. An older wartable refuses it, and so starts no empty class."""


class _Pupil(Part):
    name: str
    present: bool = True


class _Game(Game):
    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, stored: Any) -> Any:
        """Before version 4, the one change that was kept was `early`: the pupils had called time."""
        if not isinstance(stored, dict):
            return stored
        stored = dict(stored)
        if stored.pop("early", False) and isinstance(result := stored.get("result"), dict):
            counts = {"before": result.get("counts"), "after": result.get("counts")}
            stored["changes"] = [{"entry": 0, "kind": "finish", "flip": result.get("flips"), **counts}]
        return stored | {"answered": ANSWERS.dump_json(ANSWERS.validate_python(stored.pop("answers", ())))}


class _Round(Round):
    games: list[_Game] = Field(default_factory=list)  # type: ignore[assignment]
    replaced: list[_Game] = Field(default_factory=list)  # type: ignore[assignment]


class _File(Stored):
    """Each version only added fields, with defaults."""

    version: Literal[1, 2, 3, 4, 5, 6] = 6  # type: ignore[assignment]
    pupils: list[_Pupil] = Field(default_factory=list)
    rules: Rules = Rules(minutes=7)
    rounds: list[_Round] = Field(default_factory=list)
    turn: int = 0
    muted: bool = False
    lesson: Token | None = None
    erasure: Token | None = None
    apart: list[tuple[str, str]] = Field(default_factory=list)
    table_rules: dict[int, Rules] = Field(default_factory=dict)
    renamed: dict[str, tuple[Token, ...]] = Field(default_factory=dict)
    pending: list[Pending] = Field(default_factory=list)
    deletions: int = 0
    top_it: bool = False


def read_old(path: Path) -> Classes | None:
    """None if there is no such file, or only the signpost."""
    if not (old := _File.load(path)) or not old.model_fields_set - {"version"}:
        return None
    return Classes(
        all=[_register(old)],
        muted=old.muted,
        erasure=old.erasure,
        pending=old.pending,
        deletions=old.deletions,
        imported=hashlib.sha256(path.read_bytes()).hexdigest(),
    )


def taken_in(old: Classes, stored: Classes | None) -> Classes:
    """A file that turns up beside the database, such as a backup, becomes one more class."""
    if not stored or stored.imported == old.imported:
        return stored or old
    taken = {register.name for register in stored.all}
    old.current.name = next(name for n in count(2) if (name := f"({n})") not in taken)
    return stored.model_copy(update={"all": [*stored.all, old.current], "imported": old.imported})


def _register(old: _File) -> Register:
    listed = {one.name: one.present for one in old.pupils}
    groups = [group for played in old.rounds for group in (played.waiting, *(g.pupils for g in played.dealt))]
    left = sorted(set(old.renamed).union(*groups, *old.apart) - {DELETED, *listed})
    pupils = {
        name: Pupil(name=name, present=listed.get(name, True), earlier=old.renamed.get(name, ()))
        for name in (*listed, *left)
    }
    ids = {name: pupil.id for name, pupil in pupils.items()}
    return Register(
        pupils=tuple(pupils[name] for name in listed),
        leavers=tuple(pupils[name] for name in left),
        rules=old.rules,
        rounds=[_round(played, ids | {DELETED: DELETED}) for played in old.rounds],
        turn=old.turn,
        lesson=old.lesson,
        apart=[(ids[one], ids[other]) for one, other in old.apart],
        table_rules=old.table_rules,
        top_it=old.top_it,
    )


def _round(old: _Round, ids: dict[str, str]) -> Round:
    def with_ids(stored: _Game) -> Game:
        game, rules = Game(**dict(stored)), old.rules_of(stored)
        game.pupils = tuple(ids[name] for name in stored.pupils)
        game.absent = tuple(ids[name] for name in stored.absent if name in stored.pupils)
        game.warm_ups = None if old.phase == "ready" else ()
        game.keep_answers((answer.completed(rules) for answer in stored.answers), rules)
        return game

    games, replaced = (list(map(with_ids, some)) for some in (old.games, old.replaced))
    waiting = [ids[name] for name in old.waiting]
    return Round.model_validate(dict(old) | {"games": games, "replaced": replaced, "waiting": waiting})
