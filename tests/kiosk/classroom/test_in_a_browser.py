"""A whole lesson: Chromium on the teacher's page, and six `wartable play` processes that watch streams."""

from itertools import combinations

import httpx
from playwright.sync_api import expect

from benchmarks.classroom.processes import WARTABLE, Process, Teacher, view_when
from benchmarks.rigs.still_table import PROFILE
from calibration.profile import Profile
from kiosk.storage.saved_table import save_profile
from tests.kiosk.classroom.cameras import Cameras
from tests.workbooks import read_back

NAMES = ["<b>Zoë</b>", "=Ben+1", "Chloé", "Dev", "Elif", "Finn", "Grace", "Hugo", "Inès", "Jonas", "Kofi"]
NAMES += ["Léa", "Maximiliana Featherstonehaugh", "Noah"]
CLASS_LIST = "Class 3B;;\r\n\r\nNo.;Name;Born\r\n" + "".join(
    f"{n};{name};2018\r\n" for n, name in enumerate(NAMES)
)


def open_tables(teacher, cameras, running, home):
    tables = []
    for number in range(1, 7):
        folder = home / "stations" / f"t{number}"
        assert teacher.enrol(folder) == number
        save_profile(Profile(card_width=PROFILE.card_width), folder)
        options = ["--source", cameras.url(number), "--board", "none", "--no-browser", "--port", 0]
        tables.append(running(Process([*WARTABLE, "--station", f"t{number}", "play", *options], home)))
    urls = [table.says("The table is at ").split()[0] for table in tables]
    teacher.until_tables("connected", [True] * 6)
    return tables, urls


def start_round(desk, teacher, cameras, urls):
    seats = [table["names"] for table in teacher.until_tables("doing", ["Ready"] * 6)["tables"]]
    assert sorted(map(len, seats)) == [2, 2, 2, 2, 2, 3]
    for url, names in zip(urls, seats, strict=True):
        view_when(url, lambda view, names=names: [seat["name"] for seat in view["seats"]] == names)
    # This also shows that every table has seen bare cloth.
    for show, blind in ((cameras.cover, True), (cameras.lay, False)):
        for number in range(1, 7):
            show(number)
        teacher.until(lambda view, blind=blind: all(bool(table["need"]) == blind for table in view["tables"]))
        desk.sees("Table 6: Cannot see" if blind else "Ready")
    desk.tap("Start all")
    teacher.until_tables("doing", ["Playing"] * 6)
    # Cards that show as a camera is uncovered were lying there, so each table's own clock must move on first.
    clocks = [view_when(url, lambda view: view["game"]["secondsLeft"])["game"]["secondsLeft"] for url in urls]
    for url, left in zip(urls, clocks, strict=True):
        view_when(url, lambda view, left=left: view["game"]["secondsLeft"] < left - 1)
    return seats


def end_round(desk):
    desk.tap("End all")
    desk.tap("End the round")


def test_two_rounds_for_thirteen_pupils_at_six_tables(running, visit, home, tmp_path):
    cameras, teacher = running(Cameras()), running(Teacher(tmp_path / "teacher"))
    desk = visit(teacher.url)
    desk.inspect("first-start", "Add your class")
    tables, urls = open_tables(teacher, cameras, running, home)
    desk.tap("Tables")
    desk.inspect("tables", "6 of 6 tables are connected")

    desk.tap("Class")
    file = {"name": "3B.csv", "mimeType": "text/csv", "buffer": CLASS_LIST.encode("cp1252")}
    desk.page.locator("input[type=file]").set_input_files(file)
    desk.page.get_by_label("If these look wrong, try").select_option("Western European")
    desk.sees("Chloé")
    for row in ("Row 3", "Row 4"):
        desk.page.get_by_label(row, exact=True).first.check()
    desk.sees("I found 14 names.")
    desk.tap("Keep these names")
    desk.page.get_by_role("switch", name="Noah").tap()
    desk.inspect("class", "13 of 14 are here")

    desk.tap("Room")
    desk.tap("Start the lesson")
    teacher.until_tables("doing", ["Lesson, step 1 of 7"] * 6)
    desk.tap("Rules:")
    desk.sees("Rules for the class")
    desk.tap("Tod und Leben")
    desk.page.get_by_label("Minutes a round").fill("20")
    desk.inspect("rules", "Rules for the class")
    desk.tap("Use these rules")
    desk.tap("Seat the class")
    wall = visit(f"{teacher.url}#projector")
    wall.inspect("projector-seats", "Round 1 · Find your table")
    first = start_round(desk, teacher, cameras, urls)

    # A 3 is not in this game's deck, so the first table asks. The second table argues.
    for number, names in enumerate(first, 1):
        cameras.lay(number, *(("AS", "3H" if number == 1 else "9H", "8C")[: len(names)]))
    teacher.until_tables("flips", [0, 1, 1, 1, 1, 1])
    httpx.post(f"{urls[1]}api/do/argue", json={}, trust_env=False).raise_for_status()
    view = teacher.until(
        lambda view: all(table["need"] and table["need"]["photo"] for table in view["tables"][:2])
    )
    for number in (1, 2):
        expect(desk.page.get_by_alt_text(f"The flip at table {number}")).not_to_have_js_property(
            "naturalWidth", 0
        )
    desk.inspect("room-needs", "Table 2: Argument")
    desk.tap("That is right: play on")
    desk.tap(view["tables"][0]["need"]["options"][0]["text"])
    teacher.until(lambda view: all(table["flips"] == 1 and not table["need"] for table in view["tables"]))
    desk.tap("Mute all")
    for url in urls:
        view_when(url, lambda view: view["muted"])
    visit(urls[2]).inspect("table-in-class", "Table 3")
    desk.tap("Pause all")
    teacher.until_tables("doing", ["Paused"] * 6)
    desk.inspect("room", "Round 1 · Paused")
    desk.tap("Play on")
    end_round(desk)
    teacher.until(lambda view: view["tables"][0]["need"])  # the stray card makes it ask for a count
    desk.tap("It is right as it stands.")
    expect(desk.page.locator(".doing")).to_have_text(["Finished"] * 6)

    desk.tap("Seat the next round")
    second = start_round(desk, teacher, cameras, urls)
    pairs = [frozenset(pair) for names in first + second for pair in combinations(names, 2)]
    assert len(set(pairs)) == len(pairs)
    for number, names in enumerate(second, 1):
        cameras.lay(number, *(("7D", "KC", "10S")[: len(names)]))
    teacher.until_tables("flips", [1] * 6)
    wall.inspect("projector-standings", "Standings")
    expect(wall.page.get_by_role("row").last).to_be_in_viewport()
    end_round(desk)
    teacher.until_tables("doing", ["Finished"] * 6)
    wall.inspect("projector-wars", "10 flips so far. 0 were wars.")

    desk.tap("Results")
    desk.inspect("results", "Tod und Leben")
    expect(desk.page.get_by_role("cell", name="<b>Zoë</b>", exact=True).first).to_be_visible()
    with desk.page.expect_download() as download:
        desk.tap("Export for Excel")
    _, *rows = read_back(download.value.path().read_bytes())["Results"]
    winners = [(row[0], row[3]) for row in rows if row[5] == "won"]
    assert winners == [(1, names[0]) for names in first] + [(2, names[1]) for names in second]
    assert len(rows) == 26
    assert [line for process in (teacher, *tables) for line in process.lines if "Traceback" in line] == []
