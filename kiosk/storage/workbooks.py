"""An Excel workbook, as the CSV that it would be saved as."""

import csv
import io
import warnings
from pathlib import Path
from zipfile import ZipFile

from kiosk.errors import InputError

_MOST_COLUMNS = 50


def is_workbook(content: bytes) -> bool:
    """Or any other office document, which `as_csv` refuses by name."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def as_csv(content: bytes, path: Path, *, most_bytes: int) -> str:
    """Line numbers are those of the rows. `most_bytes` is for the unpacked workbook."""
    sheets = sheets_of(content, str(path), most_bytes=most_bytes)
    if len(sheets) > 1:
        raise InputError(f"{path} has several sheets: {', '.join(sheets)}. Save the game's one as CSV.")
    return "".join(sheets.values())


def sheets_of(content: bytes, name: str, *, most_bytes: int) -> dict[str, str]:
    """Each visible sheet that is not empty, by its title. An error calls the file by `name`."""
    from openpyxl import load_workbook  # slow to import, and few commands need it

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > most_bytes:
            raise InputError(f"{name} holds more than the limit of {most_bytes:,} bytes. Save it as CSV.")
        sheets = {}
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # other programs state them wrongly
                text = "".join(map(_line, sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True)))
                if sheet.sheet_state == "visible" and text.strip():
                    sheets[sheet.title] = text
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"{name} is not an .xlsx workbook, or is damaged. Save it as CSV.") from error
    return sheets


def _line(row: tuple[object, ...]) -> str:
    cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row]
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue().rstrip(",") + "\n"
