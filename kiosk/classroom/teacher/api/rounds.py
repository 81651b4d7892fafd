"""A round: its rules, its seats and its clock."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Body

from kiosk.classroom.teacher.api.asking import Here, Name, On, Sure, Table
from kiosk.classroom.teacher.counts import doubt_about
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.wire import Counts
from kiosk.errors import InputError
from kiosk.screen.words import PRESET_TITLES
from kiosk.web.readers import Reply
from referee.formats.settings import with_settings
from referee.rules import PRESETS, Rules, RulesError
from referee.text.phrases import PHRASES

router = APIRouter()

_Settings = dict[str, str | int | float | tuple[int, ...] | None]


@router.get("/presets")
def presets() -> list[Reply]:
    """In a class a maths game goes on to the buzzer, so its won cards go under the stack."""
    wars = {name: rules for name, rules in PRESETS.items() if rules.tricks_are_real}
    return [
        {
            "title": PRESET_TITLES[name],
            "summary": PHRASES[f"preset.{name}"],
            "settings": asdict(replace(rules, won_cards="under") if rules.kind.is_maths else rules),
            "maths": rules.kind.is_maths,
        }
        for name, rules in wars.items()
    ]


@router.post("/rules")
def set_rules(settings: Annotated[_Settings, Body(embed=True)], room: Here) -> None:
    rules = _rules(settings)
    room.change(lambda register: register.set_rules(rules))


@router.post("/table/rules")
def set_table_rules(table: Table, room: Here, settings: Annotated[_Settings | None, Body()] = None) -> None:
    """With no settings, the table plays by the class's rules again."""
    number, rules = room.line(table).number, None if settings is None else _rules(settings)
    room.change(lambda register: register.set_table_rules(number, rules))


@router.post("/seats/swap")
def swap(names: Annotated[tuple[str, str], Body(embed=True)], room: Here) -> None:
    room.change(lambda register: register.swap(*names))


@router.post("/seats/move")
def move(name: Name, table: Table, room: Here) -> None:
    room.change(lambda register: register.move(name, table))


@router.post("/round/{step}")
def run_round(step: str, room: Here) -> None:
    steps: dict[str, Callable[[Register], None]] = {
        "seat": lambda register: register.seat_round(room.connected, room.clock(), room.chance),
        "seat-as-before": lambda register: register.seat_as_before(room.connected),
        "seat-waiting": lambda register: register.seat_waiting(room.connected, room.clock(), room.chance),
        "pause": lambda register: register.pause(room.clock()),
        "end": lambda register: register.end(room.clock()),
    }
    if step == "start":
        room.start()
    elif step in steps:
        room.change(steps[step])
    else:
        raise InputError(f"There is no such step. Choose from: start, {', '.join(steps)}.")  # english


@router.post("/table/deal-again")
def deal_again(table: Table, room: Here) -> None:
    room.change(lambda register: register.deal_again(table, room.clock()))


@router.post("/table/move")
def move_table(
    table: Table, to: Table, room: Here, counts: Annotated[Counts, Body()] = (), sure: Sure = True
) -> Reply:
    """With no counts, the game keeps its score."""
    register, last = room.folder.register, room.line(table).report.position
    game = register.game_in_hand(table, room.clock())
    rules = register.rounds[-1].rules_of(game)
    if counts and not sure and (doubt := doubt_about(counts, rules, [sum(last.counts)] if last else [])):
        return {"doubt": doubt}
    room.move(table, to, counts)
    return {"doubt": None}


@router.post("/lesson")
def lesson(on: On, room: Here) -> None:
    room.change(lambda register: register.set_lesson(on, room.clock()))


def _rules(settings: _Settings) -> Rules:
    try:
        return with_settings(Rules(), [f"{key}={value}" for key, value in settings.items()])
    except RulesError as error:
        raise InputError(str(error)) from error
