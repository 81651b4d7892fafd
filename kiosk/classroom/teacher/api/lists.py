"""Reading a class list. Nothing here is kept."""

import base64
import binascii
from typing import Annotated

from fastapi import APIRouter, Body

from kiosk.classroom.teacher.class_list import MOST_BYTES, checked_names, guess, names_by_row
from kiosk.classroom.teacher.encodings import label_of, read_file
from kiosk.classroom.teacher.list_cells import NO_NAMES, row_text
from kiosk.errors import InputError
from kiosk.storage.workbooks import is_workbook
from kiosk.web.readers import Reply
from languages import Text, joined

router = APIRouter()

_SEVERAL_SHEETS = Text('That workbook has several sheets: {sheets}. I took "{sheet}".')
_UNKNOWN_LETTERS = Text('That file does not say how its letters are stored. Is "{name}" right?')
_NOT_TICKED = Text('"{row}" is not ticked.')

_File = Annotated[str, Body()]  # in base64
_Places = Annotated[list[Annotated[int, Body(ge=0)]] | None, Body()]


@router.post("/class/table")
def show_list(
    file: _File,
    reading: Annotated[str | None, Body()] = None,
    columns: _Places = None,
    rows: _Places = None,
    each: Annotated[bool | None, Body()] = None,
    kept: Annotated[list[str] | None, Body()] = None,
) -> Reply:
    """The list as a table, with the names that these ticks give. Those not given are guessed.

    `kept` are the pupils whom the list will join.
    """
    grid, title, titles = read_file(content := _decoded(file), reading)
    ticks, reasons, doubts = guess(grid, columns, each, checked_names(kept or ()))
    ticks = ticks if rows is None else ticks._replace(rows=rows)
    names = names_by_row(grid.cells, ticks)
    pupils = checked_names(name for row in names for name in row)
    sheets, several = is_workbook(content), len(titles) > 1
    accented = [name for name in pupils if several and not sheets and not name.isascii()]
    if reading != title and sheets and several:
        doubts.insert(0, _SEVERAL_SHEETS.format(sheets=", ".join(titles), sheet=title))
    elif reading != title and accented:
        doubts.insert(0, _UNKNOWN_LETTERS.format(name=accented[0]))
    if not (pupils or doubts) and columns is None and rows is None:
        doubts.append(NO_NAMES)
    return ticks._asdict() | {
        "cells": grid.cells,
        "names": names,
        "pupils": pupils,
        "leftOut": [
            {
                "row": at,
                "text": row_text(row),
                "reason": reasons.get(at, _NOT_TICKED).format(row=row_text(row)),
            }
            for at, row in enumerate(grid.cells)
            if not names[at]
        ],
        "accented": accented,
        "doubts": doubts,
        "doubt": joined(doubts) or None,
        "reading": title,
        "readings": titles,
        "readingLabels": titles if sheets else list(map(label_of, titles)),
        "sheets": sheets,
    }


def _decoded(file: str) -> bytes:
    try:
        content = base64.b64decode(file, validate=True)
    except (binascii.Error, ValueError) as error:
        raise InputError(Text("The list was not sent as base64. Load the page again.")) from error
    if len(content) > MOST_BYTES:
        raise InputError(
            Text("A class list is at most {size} KB. Is it the right file?", size=MOST_BYTES // 1024)
        )
    return content
