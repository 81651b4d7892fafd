import base64
import io

import pytest
from openpyxl import Workbook

from kiosk.classroom.teacher.api.lists import read_list
from kiosk.classroom.teacher.class_list import Ticks, checked_names, guess, names_by_row, read_class_list
from kiosk.classroom.teacher.encodings import readings
from kiosk.classroom.teacher.list_cells import cells_of
from kiosk.errors import InputError

CLASS = ["Zoë Müller", "Ben O'Neil", "Chloé Dubois"]


def names_in(content):
    return read_class_list(next(iter(readings(content).values()))).names


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nBen O'Neil\nChloé Dubois",
        "Class 3B\r\n\r\n1. Zoë Müller\r\n2) Ben O'Neil\r\n- Chloe\u0301\xa0Dubois\r\nTotal: 3\r\n",
        "Zoë Müller, Ben O'Neil, Chloé Dubois",
        "Oak School,,\nID,Last name,First name\n1,Müller,Zoë\n2,O'Neil,Ben\n,,\n3,Dubois,Chloé\n",
        "sep=;\nName;Vorname;Klasse\nMüller;Zoë;3b\nO'Neil;Ben;3b\nDubois;Chloé;3b\n",
        '"Nom"\t"Prénom"\r"Müller"\t"Zoë"\r"O\'Neil"\t"Ben"\r"Dubois"\t"Chloé"\r',
        "Autumn term\n7|Zoë Müller|F|z@s.example\n8|Ben O'Neil|M|b@s.example\n9|Chloé Dubois|F|c@s.example",
        "Pupil's last name,Pupil's first name\nMüller,Zoë\nO'Neil,Ben\nDubois,Chloé",
        "Name:,Mr Ito\nRoom:,4\n\nForename,Surname\nZoë,Müller\nBen,O'Neil\nChloé,Dubois",
        "Name,Year 4\nTerm,Spring\n\n#,Student\n1,Zoë Müller\n2,Ben O'Neil\n#,Student\n3,Chloé Dubois",
        "Seat,Name,Seat,Name\n1,Zoë Müller,2,Ben O'Neil\n3,Chloé Dubois,,",
        "Name,Role\nZoë Müller,Student\nBen O'Neil,Student\nChloé Dubois,Student",
        'Parent name,Student name,Notes\nA B,Zoë Müller,"by,\nAl"\nC D,Ben O\'Neil,\nE F,Chloé Dubois,',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lists_as_teachers_have_them(text, encoding):
    assert names_in(text.encode(encoding)) == CLASS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", CLASS),
        ("cp1252", ["José", "María", "Iñigo", "Søren", "Inès", "João"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
        ("cp850", CLASS),
        ("cp1251", ["Анна Иванова", "Пётр Смирнов"]),
    ],
)
def test_old_code_pages_are_told_apart(encoding, names):
    assert names_in("\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    ("encoding", "title", "text"),
    [
        ("cp1254", "Turkish", "Ayşe\nÇağla"),
        ("cp1250", "Central European", "Łukasz Wójcik\nMichał Dąbrowski"),
        ("mac_roman", "Mac", "\n".join(CLASS)),
        ("gb18030", "Chinese", "王伟\n李娜"),
    ],
)
def test_a_code_page_that_cannot_be_told_is_offered(encoding, title, text):
    assert readings(text.encode(encoding))[title] == text


@pytest.mark.parametrize(
    "names", [["Kit (6)", "Noor (11)", "Ola"], ["Mia Roster", "Klas Ek", "Jo Grade", "Al Child"]]
)
def test_no_pupil_is_taken_for_a_title(names):
    assert read_class_list("\n".join(names)) == (names, [])


@pytest.mark.parametrize(
    ("text", "unclear", "first_column"),
    [
        ("Kit Ek,asthma\nNoor Ali,\nOla Berg,", "asthma", ["Kit Ek", "Noor Ali", "Ola Berg"]),
        ("Kit,Boy\nNoor,Girl\nOla,Girl", "Boy", ["Kit", "Noor", "Ola"]),
        ("Kit, Noor, Ola\nPia, Raj", "Noor", ["Kit", "Pia"]),
        ("Kit, Noor", "Noor", ["Kit"]),
        ("Name\nEk, Kit\nAli, Noor", "Kit", ["Ek", "Ali"]),
        ("First,Last,First,Last\nKit,Ek,Noor,Ali", "Noor", ["Kit Ek"]),
    ],
)
def test_an_ambiguous_list_gets_a_message_and_a_guess_that_joins_nothing_unheaded(
    text, unclear, first_column
):
    with pytest.raises(InputError, match=f'whether "{unclear}" is a pupil'):
        read_class_list(text)
    cells = cells_of(text)
    assert [name for row in names_by_row(cells, guess(cells)[0]) for name in row] == first_column


def test_the_teachers_ticks_decide():
    cells = cells_of("Ek,Kit,asthma\nAli,Noor,\n,Ola,")
    assert names_by_row(cells, Ticks([1, 0], [0, 2], each=False)) == [["Kit Ek"], [], ["Ola"]]
    assert names_by_row(cells, Ticks([0, 1], [1, 2], each=True)) == [[], ["Ali", "Noor"], ["Ola"]]


def test_a_workbook_reads_as_its_csv_would_and_a_program_must_choose_among_sheets():
    def read(**options):
        book.save(file := io.BytesIO())
        return read_list(base64.b64encode(file.getvalue()).decode(), **options)["names"]

    book = Workbook()
    for row in ([], [None, "No.", "Name", "Notes"], *([None, 1, name, "a; b; c"] for name in CLASS)):
        book.active.append(row)
    assert read() == CLASS
    book.create_sheet("4A").append(["Ek, Kit"])
    with pytest.raises(InputError, match="several sheets: Sheet, 4A"):
        read()
    assert read(encoding="4A") == ["Ek, Kit"]


def test_what_is_left_out_is_shown():
    assert read_class_list("Class 3B\nName\nAda\nTotal: 1") == (["Ada"], ["Class 3B", "Name", "Total: 1"])


def test_names_are_made_plain_and_told_apart():
    assert checked_names(["Sam", " sam ", "", "A\u202eda\x00B"]) == ["Sam", "sam (2)", "Ada B"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04...", "not an .xlsx workbook"),
        (b"%PDF-1.4", "That is a document"),
        (b"Ada\n" * 2000, "at most 1100 rows"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01", "not a text or CSV file"),
        (b"", "no names"),
        (b"Name\n", "no names"),
        (b'Name\n"Ada\nBen\nCleo', "quotation mark"),
        (b"x" * 61, "60 letters"),
        (b"\n".join(b"Pupil %d" % number for number in range(1001)), "at most 1000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_list_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        names_in(content)
