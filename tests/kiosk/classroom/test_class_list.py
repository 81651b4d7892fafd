"""Class lists, sent to the route that the teacher's page uses."""

import base64
import io
from datetime import date
from pathlib import Path

import httpx
import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from kiosk.classroom import teacher
from kiosk.classroom.teacher.api.lists import router
from kiosk.screen.serving import listen, page_app

CLASS = ["Zoë Müller", "Ben O'Neil", "Chloé Dubois"]
FULL = ["Kit Ek", "Noor Ali", "Ola Berg", "Pia Rossi", "Raj Shah", "Tom Wu"]
FIRST = [name.split()[0] for name in FULL]


@pytest.fixture(scope="module")
def send():
    server = listen(page_app([router], Path(teacher.__file__).with_name("page")), 0, 0, 1_000_000)
    with httpx.Client(base_url=f"{server.url}api/class/", trust_env=False, timeout=60) as client:

        def sent(content, **more):
            content = content.encode() if isinstance(content, str) else content
            return client.post("table", json={"file": base64.b64encode(content).decode(), **more}).json()

        yield sent
    server.close()


@pytest.fixture
def asked(send):
    """The table of a list that must be a question."""

    def table_of(content):
        table = send(content)
        assert table["doubt"]
        return table

    return table_of


@pytest.fixture
def plain(send):
    """The names in a list that must raise no question."""

    def names_in(content, **more):
        table = send(content, **more)
        assert table["doubts"] == []
        return table["pupils"]

    return names_in


def lines(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


def workbook(*rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append([row] if isinstance(row, str) else row)
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nBen O'Neil\nChloé Dubois",
        "\r\n1. Zoë Müller\r\n\r\n2) Ben O'Neil\r\n\r\n- Chloe\u0301\xa0Dubois\r\n",
        "Zoë Müller, Ben O'Neil, Chloé Dubois",
        "ID,Last name,First name\n1,Müller,Zoë\n2,O'Neil,Ben\n,,\n3,Dubois,Chloé\n",
        "sep=;\nName;Vorname;Klasse\nMüller;Zoë;3b\nO'Neil;Ben;3b\nDubois;Chloé;3b\n",
        '"Nom"\t"Prénom"\r"Müller"\t"Zoë"\r"O\'Neil"\t"Ben"\r"Dubois"\t"Chloé"\r',
        "7|Zoë Müller|F|z@s.example\n8|Ben O'Neil|M|b@s.example\n9|Chloé Dubois|F|c@s.example",
        "Pupil's last name,Pupil's first name\nMüller,Zoë\nO'Neil,Ben\nDubois,Chloé",
        "Name,Role\nZoë Müller,Student\nBen O'Neil,Student\nChloé Dubois,Student",
        'Student,Name,Notes\n1,Zoë Müller,"by,\nAl"\n2,Ben O\'Neil,\n3,Chloé Dubois,nut allergy',
        'Zoë Müller <z@s.example>, "Ben O\'Neil" <b@s.example>,\nChloé Dubois <c@s.example>',
        "Zoë Müller <z@s.example>; Ben O'Neil <b@s.example>; Chloé Dubois <c@s.example>;",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plain_list_goes_straight_through(plain, text, encoding):
    assert plain(text.encode(encoding)) == CLASS


@pytest.mark.parametrize(
    "names",
    [
        "Kit/Noor/Christian/Ola/Pia",
        "Christian/Kit/Noor/Ola",
        "Kit (6)/Noor (11)/Ola",
        "Mia Roster/Klas Ek/Jo Grade/Al Child/James Last",
        "Kit/Sam B/Sam T./AJ/Anne-Marie/Zoe B",
        "Sam B/Sam C/Kit/Noor/Ola/Pia",
        "Sam B/Kit Ek/Noor Ali/Ola Berg",
        "kit/noor/ola",
        "KIT EK/NOOR ALI/OLA BERG",
        "DUPONT Léa/LATOUR Hugo/N’DIAYE Awa/PETIT Jean-Luc",
        "Sem van der Berg/Noor de Wit/Daan van 't Hof/Tess Bos",
        "Анна Иванова/Пётр Смирнов/Олег Попов",
        "山田 太郎/佐藤 さくら/鈴木 一郎/林 翔",
        "김민준/이서연/박지호",
        "محمد علي/خالد حسن/ليلى عمر",
        "आरव शर्मा/दिया पटेल/ईशान सिंह",
        "Kit",
    ],
)
@pytest.mark.parametrize("heading", ["", "Name"])
def test_ordinary_names_raise_no_doubt(plain, heading, names):
    assert plain(lines(heading, names.split("/"))) == names.split("/")


@pytest.mark.parametrize(
    ("names", "unusual"),
    [
        ("Ana Ruiz Gil/María del Carmen Soto Paz/Luis Mora/Iñigo Rey Sáez", "Luis Mora"),
        ("Nguyễn Văn An/Trần Thị Thu Hà/Lê Minh/Phạm Gia Bảo", "Trần Thị Thu Hà"),
        ("王伟/李小娜/欧阳一一/张敏", "李小娜"),
    ],
)
def test_names_of_many_lengths_stay_ticked_with_a_question(asked, names, unusual):
    table = asked(lines(names.split("/")))
    assert table["pupils"] == names.split("/") and unusual in table["doubt"]


@pytest.mark.parametrize(
    ("names", "odd"),
    [
        (FULL, "Raj Has Asthma"),
        (FULL, "Ana Sofia Reis"),
        (FULL, "Gus Day Jo Ito"),
        (FULL, "Όνομα Μαθητή"),
        (FIRST, "Egg Allergy"),
        (FIRST, "Mary Jane"),
        (FIRST, "Όνομα"),
        (FIRST, "氏名"),
        ([f"{name} B" for name in FIRST], "Egg Allergy"),
        ([name.lower() for name in FIRST], "wears glasses"),
        ([name.lower() for name in FULL], "mia le coeliac"),
        ([name.upper() for name in FULL], "GUS DAY EAL"),
        (["김민준", "이서연", "박지호", "정하윤"], "이름"),
    ],
)
def test_a_row_of_a_rare_shape_starts_unticked_wherever_it_stands(send, names, odd):
    for place in (0, 2, len(names)):
        table = send(lines(names[:place], odd, names[place:]))
        assert table["pupils"] == names and odd in table["doubt"]


def test_a_line_that_is_added_is_compared_with_the_class(send):
    assert send("Raj Has Asthma\nGus Day", kept=FULL)["pupils"] == ["Gus Day"]
    assert send("Gus Day", kept=[*FULL, "Cher", " "])["doubt"] is None


def test_a_longer_name_in_a_registers_full_row_stays_ticked_with_a_question(asked):
    names = [*FULL, "Mary Jane Day"]
    table = asked(lines("No,Name,Class", [f"{at},{name},3B" for at, name in enumerate(names, 11)]))
    assert table["pupils"] == names and "Mary Jane Day" in table["doubt"]


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ("Here,Gone,Here,Gone,Here,Here", '4 rows have "Here", unlike Noor Ali ("Gone") and Pia Rossi'),
        (",,2026-11-02,,2026-12-01,", 'nothing, unlike Ola Berg ("2026-11-02") and Raj Shah ("2026-12-01")'),
        ("3B,3B,3B,4A,4A,4A", 'Pia Rossi ("4A"), Raj Shah ("4A") and Tom Wu ("4A")'),
        ("N,N,N,N,Y,N", 'unlike Raj Shah ("Y")'),
    ],
)
@pytest.mark.parametrize("heading", ["", "Name,House,Other"])
def test_rows_that_another_column_marks_are_named(asked, heading, cells, told):
    rows = map(",".join, zip(FULL, ["Oak", "Elm"] * 3, cells.split(","), strict=True))
    table = asked(lines(heading, rows))
    assert table["pupils"] == FULL and told in table["doubt"]


@pytest.mark.parametrize(
    "heading",
    [
        "Nom;Prénom;Classe",
        "Nom de l'élève;Prénom de l'élève;Classe",
        "NOMS;PRÉNOMS;Groupe",
        "Nachname;Vorname;Klasse",
        "Name des Kindes;Vorname des Kindes;Klasse",
        "Apellidos;Nombre;Curso",
        "Apellidos del alumno;Nombre del alumno;Grupo",
    ],
)
def test_a_family_name_is_known_by_its_heading_in_each_language(plain, heading):
    assert plain(lines(heading, [";".join([*name.split()[::-1], "3B"]) for name in FULL])) == FULL


@pytest.mark.parametrize(
    "heading",
    ["Nombre y apellidos", "Nombre completo", "Alumno/a", "Prénom et nom", "Vor- und Nachname", "Schüler/in"],
)
@pytest.mark.parametrize("genders", ["HM", ("Fille", "Garçon"), ("männlich", "weiblich")])
def test_a_whole_name_is_known_by_its_heading_in_each_language(plain, heading, genders):
    assert plain(lines(f"{heading};S", [f"{name};{genders[at % 2]}" for at, name in enumerate(FULL)])) == FULL


@pytest.mark.parametrize("surnames", ["Primer apellido;Segundo apellido", "Apellido 1;Apellido 2"])
def test_both_spanish_surnames_are_kept(plain, surnames):
    assert plain(f"{surnames};Nombre\nRuiz;Gil;Ana\nSanz;Paz;Leo") == ["Ana Ruiz Gil", "Leo Sanz Paz"]


def test_a_pupil_with_no_second_surname_is_still_a_pupil(asked):
    rows = ["Ruiz;Gil;Ana", "Sanz;Paz;Leo", "Chen;;Wei", "Mora;Rey;Eva", "Soto;Luna;Teo"]
    assert "Wei Chen" in asked(lines("Primer apellido;Segundo apellido;Nombre", rows))["pupils"]


@pytest.mark.parametrize("odd", ["Klasse Drei", "Grupo Azul", "Madame Roux", "Señora Gil", "Classe Verte"])
def test_a_group_or_a_grown_up_is_left_out_in_each_language(asked, odd):
    assert asked(lines(odd, FULL))["pupils"] == FULL


def test_one_cell_like_a_formula_is_only_an_odd_row(asked):
    assert asked(lines(FULL, "=Gus"))["doubt"] == '"=Gus" does not look like a name. I left it out.'


def test_a_registers_other_columns_raise_no_doubt(send):
    names = ["Gus Day", *FULL]
    rows = [
        [at + 1, name, "Female" if at % 2 else "Male", date(2018, 3, at + 1), "3B"]
        for at, name in enumerate(names)
    ]
    answer = send(workbook(["No.", "Name", "Gender", "Born", "Class"], rows[0], [], *rows[1:]))
    assert (answer["pupils"], answer["doubts"]) == (names, [])
    assert [row["text"] for row in answer["leftOut"]] == ["No., Name, Gender, Born, Class"]


@pytest.mark.parametrize(
    "odd",
    [
        "Class 3B",
        "Maple Class",
        "Mrs Ito",
        "Pupil List",
        "Total: 6",
        "6 Kinder",
        "GROUP ONE",
        "Noor sees the speech therapist",
        "Raj has ADHD",
        "Ola (inhaler)",
        "Ola - Asthma",
        "Ola Berg EAL",
        "Please Bring Packed Lunches Tomorrow",
        "Bitte Hausschuhe mitbringen",
        "office@school.example",
        "----",
    ],
)
@pytest.mark.parametrize("place", [0, 3, 6])
@pytest.mark.parametrize("names", [FULL, FIRST], ids=["full", "first"])
def test_a_row_unlike_the_rest_starts_unticked(send, names, place, odd):
    table = send(lines(names[:place], odd, names[place:]))
    assert (table["pupils"], [row["text"] for row in table["leftOut"]]) == (names, [odd])
    assert odd in table["doubt"]


@pytest.mark.parametrize(
    "text",
    [
        lines("Oppilas", FULL),
        lines("Jungen", FULL[:3], "Mädchen", FULL[3:]),
        lines("Oak Tree Primary", FULL),
        lines("Oak Primary", "", FULL, "", "Jo Ito"),
        lines("Oak Primary", [f"{at}. {name}" for at, name in enumerate(FULL, 1)]),
        lines("Oak Primary", "Name", FULL),
        lines("Name", FULL[:3], "Name", FULL[3:]),
        lines(FULL, FULL[0]),
        lines("Sıra;Adı Soyadı", [f"{at};{name}" for at, name in enumerate(FULL, 1)]),
        lines("Nº;Cognome e nome;Gruppo", [f"1;{name};3B" for name in FULL]),
        lines("Name:,Mr Ito", "Room:,4", "Forename,Surname", [name.replace(" ", ",") for name in FULL]),
        lines("No,Name,Mark", [f"1,{name},7" for name in FULL], ",Highest Mark,9"),
        lines("Name,Stars", [f"{name},3" for name in FULL], "Alle Zusammen,18"),
        lines("First,Last,Quiz", "Points,,10", [f"{name.replace(' ', ',')},7" for name in FULL]),
        lines("Name,Born,Sex", "Red Table,,", [f"{name},2018-03-01,F" for name in FULL]),
        workbook("Oak Primary", *FULL, change=lambda sheet: setattr(sheet["A1"], "font", Font(bold=True))),
        workbook(*FULL, "Gus Gone", change=lambda sheet: setattr(sheet["A7"], "font", Font(strike=True))),
        workbook(*FULL, "Gus Gone", change=lambda sheet: sheet.row_dimensions.group(7, hidden=True)),
        workbook(
            ["Spring register"],
            ["No.", "Last name", "First name"],
            *([1, *name.split()[::-1]] for name in FULL),
            [None, "Kit leaves early for therapy"],
            change=lambda sheet: sheet.merge_cells("A1:C1"),
        ),
    ],
    ids=lambda text: text[:30] if isinstance(text, str) else "workbook",
)
def test_titles_totals_and_hidden_rows_are_left_out_with_a_question(asked, text):
    assert asked(text)["pupils"] == FULL


@pytest.mark.parametrize(
    ("text", "unclear", "pupils"),
    [
        ("Kit Ek,asthma\nNoor Ali,\nOla Berg,", '"asthma"', FULL[:3]),
        ("Kit,Boy\nNoor,Girl\nOla,Girl", '"Boy"', FIRST[:3]),
        ("Kit, Noor", '"Noor"', ["Kit"]),
        ("Kit Ek      Noor Ali", '"Noor Ali"', ["Kit Ek"]),
        ("Kit Noor Ola Pia Raj", "several pupils", ["Kit Noor Ola Pia Raj"]),
        ("Name\nEk, Kit\nAli, Noor", '"Kit"', ["Ek", "Ali"]),
        ("First,Last,First,Last\nKit,Ek,Noor,Ali", '"Noor"', ["Kit Ek"]),
        ("Seat,Name,Seat,Name\n1,Kit Ek,2,Noor Ali\n3,Ola Berg,,", "same heading", FULL[:3]),
        ("Pupil,Name,Phone\nKit Ek,Jo Ek,1\nNoor Ali,Mo Ali,2", '"Jo Ek", under "Name"', FULL[:2]),
        ("Kind,Name\nKit Ek,Jo Ek\nNoor Ali,Mo Ali", '"Kit Ek", under "Kind"', ["Jo Ek", "Mo Ali"]),
        ("Cognome 1;Nombre\nEk;Kit\nAli;Noor", '"Ek", under "Cognome 1"', FIRST[:2]),
        ("First name,Initial\nSam,A\nSam,B\nKit,E", '"A", under "Initial"', None),
        ("Name,Kit,Noor,Ola\nAge,7,8,7", 'along the top, from "Kit"', None),
        (lines("Name,Class", [f"{name},3B" for name in FULL], "Gus Day,4A"), 'Gus Day ("4A")', None),
        ("Kit 3B\nNoor 3B", "I ticked it", ["Kit 3B", "Noor 3B"]),
        (lines("Robins", FIRST[:3], "", "Wrens", FIRST[3:]), 'again at "Wrens"', None),
        (lines("Name,Role", [f"{name},Student" for name in FULL], "Jo Ito,Teacher"), "unlike Jo Ito", None),
    ],
)
def test_what_could_be_read_two_ways_is_a_question(asked, text, unclear, pupils):
    table = asked(text)
    assert unclear in table["doubt"]
    assert pupils in (table["pupils"], None)


def test_a_hidden_column_is_never_ticked_by_guess(asked):
    rows = [["Name", "Known as"], *zip(FULL, FIRST, strict=True)]
    hidden = workbook(*rows, change=lambda sheet: sheet.column_dimensions.group("A", hidden=True))
    assert asked(hidden)["pupils"] == FIRST


def test_the_teachers_ticks_decide(send):
    text = "Ek,Kit,asthma\nAli,Noor,\n,Ola,"
    assert send(text, columns=[1, 0], rows=[0, 2])["names"] == [["Kit Ek"], [], ["Ola"]]
    assert send(text, columns=[0, 1], rows=[1, 2], each=True)["pupils"] == ["Ali", "Noor", "Ola"]
    assert send(text, columns=[1, 0])["pupils"] == FULL[:2]


def test_names_are_shown_as_they_will_be_kept(send):
    assert send("Sam\n Sam \nA\u202eda\nKit")["pupils"] == ["Sam", "Sam (2)", "Ada", "Kit"]


@pytest.mark.parametrize(
    ("encoding", "title", "names"),
    [
        ("cp1252", "Western European", ["José", "María", "Iñigo", "Søren", "Inès", "João"]),
        ("cp850", "DOS", CLASS),
        ("mac_roman", "Mac", CLASS),
        ("cp1250", "Central European", ["Michał Wiśniewski", "Żaneta Zając", "Paweł Bąk"]),
        ("cp1251", "Cyrillic", ["Анна Иванова", "Пётр Смирнов"]),
        ("cp932", "Japanese", ["山田太郎", "佐藤花子"]),
        ("gb18030", "Chinese", ["王伟明", "李小娜", "张敏华", "刘海洋", "陈静文", "杨丽华", "赵国强"]),
        ("cp950", "Traditional Chinese", ["陳志明", "林美玲", "黃雅婷"]),
        ("cp949", "Korean", ["김민준", "이서연", "박지호"]),
    ],
)
def test_an_old_code_page_is_a_question_until_it_is_named(plain, asked, encoding, title, names):
    content = lines(names).encode(encoding)
    table = asked(content)
    assert (table["reading"], table["pupils"]) == (title, names)
    assert table["accented"] == [one for one in names if not one.isascii()]
    assert plain(content, reading=title) == names


def test_a_code_page_that_cannot_be_told_can_be_named(plain, asked):
    content = "Ayşe\nÇağla".encode("cp1254")
    assert "Turkish" in asked(content)["readings"]
    assert plain(content, reading="Turkish") == ["Ayşe", "Çağla"]


def test_accents_outside_the_names_need_no_check(plain):
    assert plain("Prénom;Nom\nKit;Ek\nNoor;Ali".encode("cp1252")) == FULL[:2]


def test_a_program_must_choose_among_the_sheets_that_excel_shows(plain, asked):
    def add(sheet, state):
        other = sheet.parent.create_sheet("4A")
        other["A1"], other.sheet_state = "Ek, Kit", state

    assert plain(workbook(*CLASS, change=lambda sheet: add(sheet, "hidden"))) == CLASS
    two = workbook(*CLASS, change=lambda sheet: add(sheet, "visible"))
    assert "several sheets: Sheet, 4A" in asked(two)["doubt"]
    assert plain(two, reading="4A") == ["Ek, Kit"]


def test_formulas_with_no_values_are_named_and_their_columns_can_be_ticked(send, asked):
    content = workbook(["Name", "a", "b"], ['=B2&" "&C2', "Kit", "Ek"], ['=B3&" "&C3', "Noor", "Ali"])
    assert asked(content)["doubt"].startswith("The names are formulas")
    assert send(content, columns=[1, 2])["pupils"] == FULL[:2]


def test_a_style_in_excels_last_row_is_no_part_of_the_list(plain):
    content = workbook(*FULL, change=lambda sheet: setattr(sheet["A1048576"], "font", Font(bold=True)))
    assert plain(content) == FULL


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04...", "not an .xlsx workbook"),
        (b"%PDF-1.4", "That is a PDF"),
        (b"{\\rtf1 Kit\\par Noor}", "rich text"),
        (b"\xef\xbb\xbf\r\n<TABLE><TR><TD>Kit</TD></TR></TABLE>", "a web page"),
        (b"Ada\n" * 2000, "at most 1100 rows"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01", "not a text or CSV file"),
        (b"", "no names"),
        (workbook(), "no names"),
        (b'Name\n"Ada\nBen\nCleo', "quotation mark"),
        (b"Ada\n" * 1001, "at most 1000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_list_is_refused_with_its_cause(send, content, cause):
    assert cause in send(content)["error"]


def test_a_heading_alone_is_no_class(asked):
    assert asked("Name\n")["doubt"].startswith("I found no names")


def test_a_line_too_long_for_a_name_is_left_out(asked):
    assert [row["reason"] for row in asked("x" * 61)["leftOut"]] == [f'"{"x" * 61}" is too long for a name.']
