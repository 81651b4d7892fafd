import io
from datetime import date, datetime

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from kiosk.errors import InputError
from kiosk.storage.answer_sheets import class_sheets
from kiosk.storage.spreadsheets import Name, Share, Sheet
from kiosk.storage.xlsx import as_xlsx
from languages import Text
from languages.catalogue import catalogue
from referee.quizzing.levels import Sum
from referee.quizzing.quiz import Mark
from tests.workbooks import read_back


def written(*cells):
    sheet = Sheet(Text("Results"), [Text("Pupils")] * len(cells), [cells])
    return load_workbook(io.BytesIO(as_xlsx([sheet]))).active


def mark(terms, given, verdict, seconds, flip=1, form="keypad"):
    return Mark(1, flip, 1, Sum("addition", terms).working, given, verdict, form, seconds)


@pytest.mark.parametrize(
    "name", ["=1+1", "007", "3/4", "#N/A", "TRUE", "'Jo", " Al ", "a\x07\r\ufffeb", "_x0041_", "<&>", "李😀"]
)
def test_a_name_stays_text(name):
    cell = written(Name(name))["A2"]
    assert (cell.data_type, unescape(cell.value)) == ("s", name)


def test_half_a_letter_spoils_nothing_else():
    assert written(Name("a\ud800b"))["A2"].value == "a?b"


def test_figures_have_their_types_under_a_frozen_heading():
    sheet = written(0, -6, 2.5, Share(1, 4), Share(0, 0), date(2027, 1, 15), "x" * 30, "x" * 300)
    assert [(cell.value, cell.number_format) for cell in sheet[2][:6]] == [
        *((0, "General"), (-6, "General"), (2.5, "0.0"), (0.25, "0%"), (None, "0%")),
        (datetime(2027, 1, 15), "mm-dd-yy"),
    ]
    assert [sheet.column_dimensions[letter].width for letter in "FGH"] == [13, 33, 60]
    assert (sheet.freeze_panes, sheet["A1"].font.bold) == ("A2", True)


def test_more_rows_than_excel_holds_are_refused():
    with pytest.raises(InputError, match="more rows than Excel"):
        as_xlsx([Sheet(Text("Answers"), [Text("Pupils")], [[1]] * 2**20)])


def test_a_full_disk_is_explained_and_no_name_is_left_among_the_temporary_files(tmp_path, monkeypatch):
    from tests.kiosk.journal.test_full_disk import full_disk  # not on Windows

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    before = set(tmp_path.iterdir())
    with pytest.raises(InputError, match="disk not full"), full_disk():
        as_xlsx([Sheet(Text("Answers"), [Text("Pupils")], [[Name("Ada")]] * rows) for rows in (1, 999)])
    assert set(tmp_path.iterdir()) == before


def test_a_class_has_each_pupils_weeks_and_every_answer():
    friday, monday = date(2027, 1, 15), date(2027, 1, 18)
    ada = [
        (friday, mark((6, 9), (14, 15), "second-try", 8.0)),
        (friday, mark((2, 2), (4,), "right", 3.0, form="choices")),
        (friday, mark((1, 2), (9,), "unmarked", 50.0)),
        (monday, mark((6, 9), (15,), "right", 2.5, flip=0)),
    ]
    sheets = class_sheets([("=Ada", ada), ("Ben", [(friday, mark((6, 9), (None,), "missed", None))])])
    book, on_friday = read_back(as_xlsx(sheets)), datetime(2027, 1, 15)
    assert book["Pupils"][1] == ["=Ada", 3, 2, pytest.approx(2 / 3), 1, 0, "6 + 9 = 15"]
    assert book["Weeks"][1:] == [
        ["=Ada", datetime(2027, 1, 11), 2, 1, 0.5, 5.5],
        ["=Ada", datetime(2027, 1, 18), 1, 1, 1, 2.5],
        ["Ben", datetime(2027, 1, 11), 1, 0, 0, None],
    ]
    assert book["Answers"][1:] == [
        [on_friday, "=Ada", "Addition", "6 + 9 = 15", "Keypad", "14 then 15", "Second try", 8, None],
        [on_friday, "=Ada", "Addition", "2 + 2 = 4", "Three choices", "4", "Right first time", 3, None],
        [on_friday, "=Ada", "Addition", "1 + 2 = 3", "Keypad", "9", "Not marked", 50, None],
        [on_friday, "Ben", "Addition", "6 + 9 = 15", "Keypad", "don't know", "Missed", None, None],
        [
            datetime(2027, 1, 18),
            "=Ada",
            "Addition",
            "6 + 9 = 15",
            "Keypad",
            "15",
            "Right first time",
            2.5,
            "yes",
        ],
    ]
    assert read_back(as_xlsx(sheets, catalogue("de")))["Antworten"][0][0] == "Datum"
    assert [len(rows) for rows in read_back(as_xlsx(class_sheets([("Ada", [])]))).values()] == [1] * 4
