"""Spreadsheets as replies that a browser saves, in their reader's language."""

from collections.abc import Sequence

from fastapi import Response

from kiosk.storage.spreadsheets import Separator, Sheet, as_csv
from kiosk.storage.xlsx import MEDIA_TYPE, as_xlsx
from kiosk.web.readers import reader


def csv_download(name: str, sheet: Sheet, separator: Separator) -> Response:
    return _download(as_csv(sheet, separator, reader()), f"{name}.csv", "text/csv")


def xlsx_download(name: str, sheets: Sequence[Sheet]) -> Response:
    return _download(as_xlsx(sheets, reader()), f"{name}.xlsx", MEDIA_TYPE)


def _download(content: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)
