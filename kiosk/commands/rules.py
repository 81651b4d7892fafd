"""`wartable rules`: list the presets, read out an agreement, and save house rules."""

import json
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from kiosk.commands.options import JsonOption, RulesOption, SetOption, resolve_rules
from kiosk.errors import InputError, UsageError
from kiosk.storage.house_rules import is_saved, named_rules, save_rules, saved_names
from kiosk.terminal.language import said
from languages import Text
from referee.formats.settings import as_settings
from referee.rules import DEFAULT_PRESET, PRESETS, Rules
from referee.text.agreement import agreement, arguments
from referee.text.phrases import PHRASES
from referee.text.wording import Wording


def rules(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The same as --rules.")] = None,
    named: RulesOption = None,
    settings: SetOption = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep these rules, to use as --rules NAME.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Let --save overwrite saved rules.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the presets, or read out the chosen rules and settle the usual arguments.

    Try: wartable rules three-down --set minutes=10 --save family
    """
    if name and named:
        raise UsageError(f"Choose either {name} or {named}, not both.")
    chosen = resolve_rules(name or named, settings)
    console = Console(markup=False, highlight=False, emoji=False)
    path = None if save is None else save_rules(save, chosen, replace=replace)
    if not (name or named or settings or path):
        _list_rules(console, as_json=as_json)
    if as_json:
        print(json.dumps(_described(chosen) | ({"saved": str(path)} if path else {})))
        return
    _read_out(console, chosen)
    if path:
        console.print(f"\nSaved in {path}. Use them with --rules {path.stem}", soft_wrap=True)


def _list_rules(console: Console, *, as_json: bool) -> None:
    rows = {name: said(PHRASES[f"preset.{name}"]) for name in PRESETS if not is_saved(name)}
    rows |= {name: _saved_summary(name) for name in saved_names() if name not in rows}
    if as_json:
        for name, summary in rows.items():
            print(json.dumps({"name": name, "preset": not is_saved(name), "summary": summary}))
        return
    heading = Text("Rules to choose from with --rules NAME ({preset} unless you say)", preset=DEFAULT_PRESET)
    console.print(said(heading), style="bold")
    console.print(_grid(list(rows.items())), "")


def _saved_summary(name: str) -> str:
    try:
        return said(Text("Your house rules: {rules}", rules=_title(named_rules(name))))
    except InputError as error:
        return str(error)


def _described(rules: Rules) -> dict[str, object]:
    wording = Wording(rules)
    return {
        "settings": asdict(rules),
        "agreement": list(map(said, agreement(wording))),
        "arguments": [
            {"topic": topic, "question": said(question), "answer": said(answer)}
            for topic, question, answer in arguments(wording)
        ],
    }


def _read_out(console: Console, rules: Rules) -> None:
    wording = Wording(rules)
    heading = Text("Read this aloud before the first flip ({rules})", rules=_title(rules))
    console.print(said(heading), style="bold")
    console.print(_grid([(f"{nth}.", said(clause)) for nth, clause in enumerate(agreement(wording), 1)]))
    console.print("\n" + said(Text("If there is an argument")), style="bold")
    for argument in arguments(wording):
        console.print(f"  {said(argument.question)}", style="cyan")
        console.print(Padding(said(argument.answer), (0, 0, 0, 4), expand=False))


def _title(rules: Rules) -> str:
    base, changes = as_settings(rules)
    return ", ".join([base, *changes])


def _grid(rows: list[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    grid.add_column(style="cyan")
    for row in rows:
        grid.add_row(*row)
    return grid
