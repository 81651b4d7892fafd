import pytest

from benchmarks import films
from kiosk.terminal.printer import Printer
from tests.drawn import flips_film, table_with, write_film


@pytest.fixture
def film(tmp_path):
    return flips_film(tmp_path / "game.avi", "7D JC", "AS 3H")


@pytest.mark.parametrize("own_zones", [True, False], ids=["its zones", "no zones"])
def test_four_flips_reach_the_boards_digits(wartable, shared, emulator, own_zones):
    film = shared / "games" / "four-flips.mp4"
    truth = films.truth_of(film)
    zones = [f"--zone={zone}" for zone in truth["zones"] if own_zones]
    with emulator.free_running():
        result = wartable("watch", film, *zones, "--board", emulator.port, "--json")
    assert (result.status, films.compare(result.lines, truth["events"]).faults) == (0, [])
    end = result.lines[-1]
    assert (end["event"], end["reason"], end["winner"], end["counts"]) == (
        "end",
        "unfinished",
        None,
        [24, 28],
    )
    assert emulator.last_counts == (24, 28)


@pytest.mark.slow
def test_the_agreed_rules_decide(wartable, film):
    lines = wartable("watch", film, "--rules", "peace", "--set", "jokers=shuffled", "--json").lines
    assert [(line["event"], line["counts"]) for line in lines] == [
        ("trick", [28, 26]),
        ("trick", [27, 27]),
        ("end", [27, 27]),
    ]


@pytest.mark.slow
def test_the_timer_runs_on_the_videos_time(wartable, film):
    lines = wartable("watch", film, "--set", "minutes=0.03", "--json").lines
    assert [line["event"] for line in lines] == ["trick", "time-up", "end"]
    assert (lines[-1]["winner"], lines[-1]["counts"]) == (2, [25, 27])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", None, "no video"),
        ("a.mp4", b"", "empty"),
        ("a.mp4", bytes(range(256)) * 40, "corrupt"),
        ("a.txt", b"7D JC\n" * 2000, "not a video"),
    ],
    ids=["missing", "empty", "corrupt", "text"],
)
def test_a_bad_video_gets_one_message(wartable, tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = wartable("watch", tmp_path / name, "--json")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err and name in result.err


@pytest.mark.slow
def test_a_video_cut_short_keeps_its_rulings_and_says_so(wartable, film):
    film.write_bytes(film.read_bytes()[: film.stat().st_size * 2 // 5])
    result = wartable("watch", film, "--json")
    assert (result.status, [line["event"] for line in result.lines]) == (1, ["trick", "end"])
    assert "corrupt after" in result.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "status", "named"),
    [
        (["--rules", "nonsense"], 2, "nonsense"),
        (["--zone", "0,0,1"], 2, "0,0,1"),
        (["--zone", "0,0,0.5,1"], 2, "2 times"),
        (["--zone", "0,0,0.7,1", "--zone", "0.3,0,1,1"], 2, "overlap"),
        (["--board", "no-such-port"], 1, "no-such-port"),
    ],
)
def test_bad_options_are_named(wartable, film, options, status, named):
    result = wartable("watch", film, *options, "--json")
    assert (result.status, result.out, result.err.count("\n"), named in result.err) == (status, "", 1, True)


@pytest.mark.slow
def test_a_board_unplugged_in_mid_game_does_not_stop_it(wartable, film, cable, monkeypatch):
    def unplug_after_a_ruling(self, event, time=None):
        if event.get("flip") == 1:
            cable.unplug()
        emit(self, event, time)

    emit = Printer.emit
    monkeypatch.setattr(Printer, "emit", unplug_after_a_ruling)
    result = wartable("watch", film, "--board", cable.port, "--json")
    assert (result.status, [line["event"] for line in result.lines]) == (0, ["trick", "trick", "end"])
    assert cable.port in result.err


@pytest.mark.slow
def test_a_later_game_of_a_match_is_timed_from_its_first_card(wartable, tmp_path):
    flip, empty = table_with(("7D", 340, 270), ("JC", 620, 270)), table_with()
    film = write_film(tmp_path / "match.avi", [(0.5, empty), (1, flip), (12, empty), (1, flip), (4, empty)])
    lines = wartable("watch", film, "--set", "minutes=0.05", "--set", "best_of=3", "--json").lines
    assert [line["event"] for line in lines].count("trick") == 2
    assert (lines[-1]["reason"], lines[-1]["wins"]) == ("match", [0, 2])
