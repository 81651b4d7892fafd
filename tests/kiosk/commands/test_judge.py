import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from benchmarks.long_record import cost

GOLDEN = Path(__file__).parents[2] / "golden" / "record-v1.txt"
FOUR_FLIPS = "7♦ J♣\nAS 3H\nKS KH\n9C 4D\n\n6S 6H\n10H 10S\n2C QD\n"


@pytest.fixture
def judged(wartable, tmp_path):
    def run(content, *options):
        path = tmp_path / "[red]game.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return wartable("judge", path, "--json", *options)

    return run


def brief(result, *keys):
    return [tuple(line[key] for key in ("event", *keys) if key in line) for line in result.lines]


def test_the_contract(judged):
    result = judged(FOUR_FLIPS)
    assert (result.status, result.err) == (0, "")
    assert brief(result, "cards", "winner", "taken", "counts", "reason", "time") == [
        ("trick", ["7D", "JC"], 2, 2, [25, 27]),
        ("trick", ["AS", "3H"], 1, 2, [26, 26]),
        ("war", ["KS", "KH"]),
        ("trick", ["9C", "4D"], 1, 6, [29, 23]),
        ("war", ["6S", "6H"]),
        ("war", ["10H", "10S"]),
        ("trick", ["2C", "QD"], 2, 10, [24, 28]),
        ("end", None, [24, 28], "unfinished"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_encoding_and_line_end_reads_the_same(judged, encoding, line_end):
    assert judged(FOUR_FLIPS.replace("\n", line_end).encode(encoding)) == judged(FOUR_FLIPS)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_gives_what_its_text_gives(judged):
    rows = [["rules:", "peace"], [], ["Flip", "Ann, Jr", "Zoë", "Score"], [1, "7♦", 10, 25], [2, 9.0, "A"]]
    assert judged(workbook(game=rows)) == judged('rules: peace\nnames: "Ann, Jr", Zoë\n\n7D 10\n9 A')


def test_a_workbook_that_is_ambiguous_damaged_or_huge_is_refused(judged):
    assert "several sheets: May, June" in judged(workbook(May=[[2, 3]], June=[[4, 5]])).err
    assert "not an .xlsx workbook, or is damaged" in judged(workbook(May=[[2, 3]])[:2000]).err
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
        packed.writestr("sheet.xml", bytes(17_000_000))
    assert "more than the limit" in judged(file.getvalue()).err


def test_the_number_of_players_that_is_set_decides_what_a_dash_means(judged):
    three = judged("- 7 J", "--set", "players=3", "--counts", "0,26,26").lines
    assert (three[1]["cards"], judged("- 7 J").lines[0]["cards"]) == ([None, "7", "J"], ["7", "J"])


def test_standard_input(wartable, judged, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FOUR_FLIPS.encode())))
    assert wartable("judge", "-", "--json") == judged(FOUR_FLIPS)


def test_the_golden_record_is_ruled_to_its_end(wartable):
    assert brief(wartable("judge", GOLDEN, "--json"), "reason", "winner", "counts")[-1] == (
        "end",
        "time",
        1,
        [33, 19],
    )


def test_options_override_the_header(judged):
    record = "rules: three-down\nK K\n9 4"
    options = ([], ["--set", "face_down=2"], ["--rules", "bicycle"])
    assert [judged(record, *option).lines[1]["taken"] for option in options] == [10, 8, 6]


def test_a_seat_that_sits_out_is_null(judged):
    result = judged("KS KH 2C\n3S 4H -", "--set", "players=3", "--set", "fighters=tied")
    assert result.lines[1]["cards"] == ["3S", "4H", None]


def test_a_doubt_does_not_stop_the_ruling(judged):
    result = judged("7D JC\n7D 3S")
    assert (result.status, brief(result, "line")) == (
        0,
        [("trick", 1), ("trick", 2), ("doubt", 2), ("end", 2)],
    )


def test_a_match_runs_on_from_game_to_game(judged):
    games = ["count 30 22\n9 4\ntime\n", "9 4\ncount 24 28\ntime up\n", "9 4\ncount 33 19\nTime is up!\n"]
    last = judged("best of: 3\n" + "".join(games)).lines[-1]
    assert (last["event"], last["winner"], last["wins"], last["totals"]) == ("end", 1, [2, 1], [88, 68])


def test_a_match_that_stops_early_is_unfinished(judged):
    result = judged("9 4\ntime\ntime", "--set", "best_of=3")
    assert brief(result, "reason")[-3:] == [("end", "time"), ("match",), ("end", "unfinished")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("# nothing yet\n", "holds no flips"),
        (bytes(range(256)), "not plain text"),
        ("7D JC\n".encode("utf-16")[:-1], "not plain text"),
        ("7D JC\nAS\x003H\n", "not plain text"),
        ("{\\rtf1\\ansi\n\\f0 9S 4C\\\nKH 2D}", "is rich text (RTF), not plain text. Save it as plain text"),
        ("<html><p>9S 4C".encode("utf-16"), "is a web page"),
        ("7D JC\n7X JC", "line 2: '7X' is not a card"),
        ("7D JC\n7S", "line 2: A flip is 2 cards"),
        ("7D JC 2S", "line 1: There are 3 cards here, but 2 players"),
        ("7D -", "line 1: Seat 2 takes part"),
        ("7D JOKER", "line 1: JOKER is not in the deck under jokers=none"),
        ("deck: 32\n7D 2S", "line 2: 2S is not in the deck under deck=32"),
        ("K K\nsurrender", "line 2: Only Casino War"),
        ("count 51 1\n9 4\n\n8 3", "line 4: The game was already over, after line 2"),
    ],
)
def test_a_bad_record_gets_one_message(judged, content, cause):
    result = judged(content)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "[red]game.txt" in result.err
    assert cause in result.err


def test_a_record_beyond_the_limit_is_refused(judged):
    assert "larger than the limit" in judged(b"7D JC\n" * 2_700_000).err


@pytest.mark.parametrize("name", ["missing.txt", "missing", "my 2 games.txt", "."])
def test_a_missing_file_is_named(wartable, name):
    result = wartable("judge", name)
    assert (result.status, result.out) == (1, "")
    assert f"Cannot read {name}" in result.err


@pytest.mark.parametrize("words", [["two", "kings"], ["two kings"], ["K", "vs", "K"], ["k♠,k♥"]])
def test_an_argument_on_the_command_line(wartable, words):
    assert "Two kings: war! One down, one up. Six cards at stake." in wartable("judge", *words).out


def test_a_war_with_one_card_left(wartable):
    lost = wartable("judge", "7 7", "--counts", "50,2")
    assert "Seat 1 wins!" in lost.out
    assert "Agreed (out_of_cards=lose): A player with too few cards" in lost.out
    stood = wartable("judge", "7 7 then Q Q then 9 Q", "--counts", "50,2", "--set", "out_of_cards=last-card")
    assert "Seat 2 takes seven cards.  [45-7]" in stood.out


@pytest.mark.parametrize(
    "options",
    [["7X vs JC"], ["K K", "--counts", "60,2"], ["K K", "--rules", "nope"], ["K K", "--set", "players=9"]],
)
def test_bad_usage(wartable, options):
    result = wartable("judge", *options)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.slow
def test_memory_grows_no_faster_than_the_record():
    assert cost(1500).peak_bytes < 6 * cost(300).peak_bytes
