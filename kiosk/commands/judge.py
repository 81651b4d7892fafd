"""`wartable judge`: rule a written game, or one argument, with no camera."""

import os.path
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kiosk.commands.options import JsonOption, RulesOption, SetOption, resolve_rules
from kiosk.errors import InputError, UsageError
from kiosk.storage.house_rules import named_rules
from kiosk.storage.text_files import as_text, read_bytes
from kiosk.storage.workbooks import as_csv, is_workbook
from kiosk.terminal.printer import Printer
from referee import judge as referee
from referee.formats.record import Record, RecordError, read_counts, read_record
from referee.formats.typed_cards import CardError, one_flip_a_line, read_cards
from referee.games.moves import Count

_MOST_BYTES = 16_000_000


def judge(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="RECORD|CARDS",
            help="A text, CSV or .xlsx file with one flip a line (- for standard input), or the cards.",
        ),
    ],
    rules: RulesOption = None,
    settings: SetOption = None,
    counts: Annotated[
        str | None,
        typer.Option(
            metavar="N,N", help="What each seat held before the first flip, stack and won pile together."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rule a written game, or settle one argument, with no camera.

    Try: wartable judge two kings

    Or a war with one card left: wartable judge 7 vs 7 --counts 50,2
    """
    path = Path(words[0]) if len(words) == 1 and not _is_cards(words[0]) else None
    try:
        text = _written(path) if path else one_flip_a_line(" ".join(words))
        given = None if rules is None else resolve_rules(rules, None)
        record = read_record(text, named_rules, given, partial(resolve_rules, None, settings))
        if not record.moves:
            raise InputError(f"{path or 'That'} holds no flips. Write one a line, such as: 7D JC")
        _announce(_from_position(record, counts), as_json=as_json)
    except RecordError as error:
        if path and error.line:
            raise InputError(f"{path}, {error}") from error
        raise UsageError(error.cause) from error


def _announce(record: Record, *, as_json: bool) -> None:
    printer = Printer(record.rules, as_json=as_json, names=record.names)
    for line, news in referee.judge(record.rules, record.moves):
        printer.announce(news, line=line)


def _written(path: Path) -> str:
    content = read_bytes(path, most_bytes=_MOST_BYTES)
    return as_csv(content, path, most_bytes=_MOST_BYTES) if is_workbook(content) else as_text(content, path)


def _is_cards(text: str) -> bool:
    """One argument names a file, unless there is none and it is several words with a card among them."""
    if os.path.lexists(text) or re.search(r"[/\\]|\.\w{2,4}$", text):
        return False
    words = re.split(r"[\s,;]+", text.strip())
    return len(words) > 1 and any(map(_is_card, words))


def _is_card(word: str) -> bool:
    try:
        return bool(read_cards(word))
    except CardError:
        return False


def _from_position(record: Record, counts: str | None) -> Record:
    if counts is None:
        return record
    try:
        return replace(record, moves=(Count(read_counts(counts)), *record.moves))
    except CardError as error:
        raise UsageError(str(error)) from error
