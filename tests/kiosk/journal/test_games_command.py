from html.parser import HTMLParser

import pytest

from kiosk.journal import Journal
from referee.formats.record import read_record
from referee.games.moves import Buzzer
from referee.rules import Rules
from tests.kiosk.journal.tables import Sitting, on_disk

NAMES = ["<b>Zoë</b>", "[red]O'Neil\"); DROP TABLE facts;--"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def find(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


def play(journal, names):
    table = Sitting(journal.start(Rules(minutes=5), names))
    table.lay("QD JC")
    table.lay("3S 2S")
    table.say(Buzzer())
    return table


@pytest.fixture
def played():
    with Journal.open() as journal:
        play(journal, NAMES)
        journal.start(Rules(face_down=3))


def test_listing_nothing_creates_nothing(wartable, home):
    assert "No games yet" in wartable("games").out
    assert not home.exists()


def test_games_are_listed_newest_first_even_beside_a_running_table(wartable, played, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    with Journal.open():
        listed, shown = wartable("games", "--json").lines, wartable("games").out
    assert [(game["game"], game["rules"], game["winner"]) for game in listed] == [
        (2, "three-down", None),
        (1, "bicycle", 1),
    ]
    assert listed[1]["names"] == NAMES
    assert all(name in shown for name in NAMES) and "Not finished: 26-26" in shown


def test_the_record_is_judged_to_the_same_result(wartable, played, tmp_path):
    wartable("games", "export", 1, tmp_path / "game.txt")
    end = wartable("judge", tmp_path / "game.txt", "--json").lines[-1]
    assert (end["winner"], end["counts"], end["text"]) == (1, [28, 24], "<b>Zoë</b> wins by 4: 28 to 24!")
    assert wartable("games", "export", 1).out == (tmp_path / "game.txt").read_text(encoding="utf-8")


def test_the_longest_name_of_a_class_is_exported_whole(wartable, journal):
    play(journal, [name := "Maximiliana Featherstonehaugh-Cholmondeley de la Tour-Maubourg"[:60], "Ben"])
    assert read_record(wartable("games", "export", 1).out).names == (name, "Ben")


def test_any_name_leaves_a_record_that_can_be_judged(wartable, journal, tmp_path):
    play(journal, ["", "#1\x1b[2J\n\ud800" + "long" * 20])
    wartable("games", "export", 1, tmp_path / "game.txt")
    assert wartable("judge", tmp_path / "game.txt", "--json").lines[-1]["text"].startswith("Seat 1 wins")
    assert "\x1b" not in wartable("games").out


def test_the_report_stands_alone_and_names_stay_text(wartable, played, tmp_path):
    wartable("games", "export", 1, tmp_path / "game.HTML")
    page = Page((tmp_path / "game.HTML").read_text(encoding="utf-8"))
    assert "<b>Zoë</b> wins by 4: 28 to 24!" in page.text and NAMES[1] in page.text
    assert not (page.find("b") or page.find("script") or page.find("link"))
    assert [image["src"][:27] for image in page.find("img")] == ["data:image/jpeg;base64,/9j/"] * 2
    ahead, behind = (line["points"] for line in page.find("polyline"))
    assert (ahead, behind) == ("0.0,120.0 320.0,80.0 640.0,40.0", "0.0,120.0 320.0,160.0 640.0,200.0")


@pytest.mark.parametrize("game", [1, 2])
def test_a_report_without_photos_or_without_flips(wartable, played, tmp_path, game):
    wartable("games", "export", game, tmp_path / "game.html", "--no-photos")
    page = Page((tmp_path / "game.html").read_text(encoding="utf-8"))
    assert "What we agreed" in page.text and not page.find("img")


def test_an_export_does_not_overwrite_unasked(wartable, played, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    assert "--replace" in wartable("games", "export", 1, path).err
    assert path.read_text() == "mine"
    assert wartable("games", "export", 1, path, "--replace").status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["export", 9], 1, "There is no game 9"),
        (["export", 1, "."], 1, "is a folder"),
        (["delete", 1, 9], 1, "There is no game 9"),
        (["delete"], 2, "Say what to delete"),
        (["delete", 1, "--all"], 2, "Say what to delete"),
    ],
)
def test_mistakes_are_explained_and_delete_nothing(wartable, played, arguments, status, message):
    result = wartable("games", *arguments)
    assert result.status == status and message in result.err
    assert len(wartable("games", "--json").lines) == 2


def test_a_deleted_game_leaves_no_trace_on_the_disk_while_the_table_runs(journal):
    play(journal, ["Wilhelmina", "Ben"])
    play(journal, ["Bartholomew", "Ben"])
    journal.delete(1)
    assert b"Wilhelmina" not in on_disk(journal.folder) and b"Bartholomew" in on_disk(journal.folder)
    assert {path.name[0] for path in (journal.folder / "photos").iterdir()} == {"2"}


def test_a_game_deleted_in_play_goes_on_unrecorded_and_its_number_is_not_used_again(journal):
    table = Sitting(journal.start(Rules(), ["Wilhelmina", "Ben"]))
    journal.delete_everything()
    table.lay("QD JC")
    assert (table.last.blind, table.last.table.game.counts) == (None, (27, 25))
    assert b"Wilhelmina" not in on_disk(journal.folder) and b"JFIF" not in on_disk(journal.folder)
    assert journal.start(Rules()).game == 2


def test_photos_are_deleted_in_one_step(wartable, played, folder):
    assert wartable("games", "delete", "--photos").out == "Photos deleted: 2.\n"
    assert b"JFIF" not in on_disk(folder)
    assert wartable("games", "delete", 2).status == 0
    assert [game["game"] for game in wartable("games", "--json").lines] == [1]
