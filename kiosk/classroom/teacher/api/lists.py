"""Reading a class list. Nothing here is kept."""

import base64
import binascii
from typing import Annotated

from fastapi import APIRouter, Body

from kiosk.classroom.teacher.class_list import (
    MOST_BYTES,
    guess,
    names_by_row,
    read_class_list,
)
from kiosk.classroom.teacher.encodings import readings
from kiosk.classroom.teacher.list_cells import cells_of
from kiosk.classroom.teacher.view import Json
from kiosk.errors import InputError
from kiosk.storage.workbooks import is_workbook

router = APIRouter()

_File = Annotated[str, Body(description="In base64.")]
_Places = Annotated[list[Annotated[int, Body(ge=0)]] | None, Body()]


@router.post("/class/read")
def read_list(file: _File, encoding: Annotated[str | None, Body()] = None) -> Json:
    """For a program, which cannot tick columns: an ambiguous list is refused. Nothing is kept."""
    texts = readings(content := _decoded(file))
    if is_workbook(content) and len(texts) > 1 and encoding not in texts:
        raise InputError(f"That workbook has several sheets: {', '.join(texts)}. Name one as the encoding.")
    encoding = encoding if encoding in texts else next(iter(texts))
    names, left_out = read_class_list(texts[encoding])
    return {"names": names, "leftOut": left_out, "encoding": encoding, "encodings": list(texts)}


@router.post("/class/table")
def show_list(
    file: _File,
    reading: Annotated[str | None, Body()] = None,
    columns: _Places = None,
    rows: _Places = None,
    each: Annotated[bool | None, Body()] = None,
) -> Json:
    """The list as a table, with the names that these ticks give. Those not given are guessed."""
    texts = readings(content := _decoded(file))
    reading = reading if reading in texts else next(iter(texts))
    cells = cells_of(texts[reading])
    guessed, doubt = guess(cells, each)
    ticks = guessed._replace(
        columns=guessed.columns if columns is None else columns, rows=guessed.rows if rows is None else rows
    )
    return ticks._asdict() | {
        "cells": cells,
        "names": names_by_row(cells, ticks),
        "doubt": doubt,
        "reading": reading,
        "readings": list(texts),
        "sheets": is_workbook(content),
    }


def _decoded(file: str) -> bytes:
    try:
        content = base64.b64decode(file, validate=True)
    except (binascii.Error, ValueError) as error:
        raise InputError("The list was not sent as base64. Load the page again.") from error
    if len(content) > MOST_BYTES:
        raise InputError(f"A class list is at most {MOST_BYTES // 1024} KB. Is it the right file?")
    return content
