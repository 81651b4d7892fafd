"""Imports a command's module only when it is run or listed, so that `judge` does not wait for OpenCV."""

from collections import UserDict
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperArgument, TyperGroup

# Each command, in the order of the help, and its module.
_MODULES = {
    "demo": "demo",
    "play": "play",
    "watch": "watch",
    "track": "track",
    "read": "read",
    "calibrate": "calibrate",
    "teach": "calibrate",
    "judge": "judge",
    "rules": "rules",
    "simulate": "simulate",
    "flash": "board",
    "board": "board",
    "doctor": "doctor",
    "shortcut": "shortcut",
    "install": "install",
    "uninstall": "install",
    "fullscreen": "install",
    "games": "games",
    "classroom": "classroom",
}
_HIDDEN = ("fullscreen",)


class LazyCommands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands(_MODULES)


class _Commands(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        defined = getattr(import_module(f"kiosk.commands.{self.data[name]}"), name)
        holder = typer.Typer(rich_markup_mode=None)
        if isinstance(defined, typer.Typer):
            holder.add_typer(defined, name=name)
        else:
            holder.command(hidden=name in _HIDDEN)(defined)
        return _with_plain_help(typer.main.get_group(holder).commands[name])


def _with_plain_help(command: Any) -> Any:
    """Typer would cut the summary short, and list each argument with its Python type."""
    command.short_help = " ".join(command.help.partition("\n\n")[0].split())
    for argument in command.params:
        if isinstance(argument, TyperArgument) and argument.help:
            command.help += f"\n\n{argument.metavar}: {argument.help}"
            argument.hidden = True
    for inner in getattr(command, "commands", {}).values():
        _with_plain_help(inner)
    return command
