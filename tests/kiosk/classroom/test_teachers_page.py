"""The teacher's page and the projector in Chromium, over a school whose clock stands still."""

import io
from random import Random

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from kiosk.classroom.wire import Result
from kiosk.station import Agree, Pause, Start
from referee.games.moves import Count
from referee.rules import Rules
from referee.table.facts import Corrected

GIVEN = ["Charlotte", "Alexander", "Muhammad", "Isabella", "Theodore", "Florence", "Oscar", "Ava"]
FAMILY = ["Papadopoulos", "Montgomery", "Ramanathan", "Cunningham", "Li"]
CLASS = [f"{GIVEN[at % 8]} {FAMILY[at % 5]}" for at in range(30)] + ["Maximiliana Featherstonehaugh-Jones"]
# Each name on the wall: how tall its letters are, and whether any of it is cut off.
WALL = """() => [...document.querySelectorAll(".pupil")].map((name) => {
    const [box, room] = [name, name.closest(".fitted")].map((one) => one.getBoundingClientRect());
    const spare = Math.min(room.right - box.right, room.bottom - box.bottom, innerHeight - box.bottom);
    const size = parseFloat(getComputedStyle(name).fontSize) * box.width / name.offsetWidth;
    return [name.textContent, size, spare > -1 && name.scrollWidth <= name.offsetWidth + 1];
})"""
# The wall's pages turn only when they are told to.
TURNED_BY_HAND = """{
    const [after, waiting] = [setTimeout, []];
    window.setTimeout = (work, delay) => (delay === 8000 ? waiting.push(work) : after(work, delay));
    window.turn = () => new Promise((done) => after(done, 0, waiting.splice(0).forEach((work) => work())));
}"""


@pytest.fixture
def desk(school, visit):
    return visit(school.serve())


def upload(desk, name, content):
    desk.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def pupils(school):
    return [pupil.name for pupil in school.register.pupils]


def test_the_teacher_ticks_the_names_in_a_list(school, desk):
    box, tick = desk.page.get_by_label("Names, one a line"), desk.page.get_by_label
    desk.tap("Class")
    book = Workbook()
    book.active.append(["Not this sheet"])
    sheet = book.create_sheet("3B")
    for row in (
        ["Oak Primary"],
        ["Lovelace", "Ada", "nut allergy"],
        ["Turing", "Alan"],
        ["Hopper", "Grace", "ADHD"],
    ):
        sheet.append(row)
    book.save(file := io.BytesIO())
    upload(desk, "class.xlsx", file.getvalue())
    desk.sees("I found 1 name.")
    tick("Sheet").select_option("3B")
    desk.inspect("list-table", 'I cannot tell whether "Ada" is a pupil')
    for label in ("Column 1", "Column 2", "Column 1"):
        tick(label).tap()
    expect(tick("Names on the projector")).to_have_text("Ada LovelaceAlan TuringGrace Hopper")
    expect(tick("Rows left out")).to_contain_text("Oak Primary")
    desk.tap("Keep these names")
    desk.sees("3 of 3 are here")
    assert pupils(school) == ["Ada Lovelace", "Alan Turing", "Grace Hopper"]

    box.fill("Ada Lovelace\nAlan Turing\nSam, Ben, Cy\nDee, Sam")
    desk.tap("Keep this list")
    desk.tap("Each ticked cell is a pupil")
    desk.sees("I found 5 names.")
    desk.tap("Keep these names")
    desk.sees("Grace Hopper will leave the list")
    desk.tap("Keep the new list")
    desk.sees("Some share a name, so I wrote Sam (2).")

    desk.tap("delete Cy")
    desk.inspect("pupil", "Never at a table with")
    desk.tap("Delete this pupil")
    desk.tap("Delete")
    desk.sees("6 of 6 are here")
    desk.tap("delete Sam (2)")
    tick("New name").fill("Sam <B>")
    desk.tap("Rename")
    expect(box).to_have_value("Ada Lovelace\nAlan Turing\nSam\nBen\nDee\nSam <B>")
    desk.tap("delete Ben")
    tick("Never at a table with").select_option("Dee")
    desk.tap("Keep apart")
    desk.inspect("class-apart", "Ben and Dee")


def test_the_teacher_chooses_seats_and_rules_and_has_the_last_word(school, desk):
    def tile(number):
        return desk.page.get_by_role("listitem", name=f"Table {number}")

    first, second = school.seat(pupils=5, tables=2)
    (one, stays), (other, moves, remains) = school.seats.values()
    desk.tap(one)
    desk.tap(other)
    expect(tile(1)).to_contain_text(other)
    desk.tap(moves)
    desk.inspect("seats", f"Who changes places with {moves}?")
    desk.tap(f"{moves} joins them")
    desk.tap("Rules for table 2")
    desk.tap("Peace")
    desk.inspect("table-rules", "Rules for table 2")
    desk.tap("Use these rules")
    desk.does_not_see("Use these rules")
    expect(tile(2)).to_contain_text("Peace")
    school.press("start")
    assert (first.state.agreed.names, second.state.agreed.names) == ((other, stays, moves), (one, remains))

    first.flip("AS", "3H", "4C")
    second.flip("AS", "3H")
    second.station.do(Pause(argument=True))
    school.wait(0)
    for name, count in ((one, "30"), (remains, "2")):
        desk.page.get_by_label(f"{name} has").fill(count)
    desk.tap("That's the count")
    desk.inspect("count-doubt", "That adds up to 32, and there should be 52.")
    with desk.page.expect_response("**/settle"):
        desk.tap(f"{one} won it")
    school.wait(0)
    desk.inspect("moving-cards", f"{remains} hands the two cards of that trick to {one}.")
    desk.does_not_see(f"{one} hands")
    with desk.page.expect_response("**/settle"):
        desk.tap("play on")
    school.press("end")
    school.wait(6, every=2)
    second.transport.cut = True
    school.wait(8, every=2)
    second.station.do(Corrected(winners=(2,)))
    second.transport.cut = False
    school.wait(6, every=2)
    desk.inspect("result-changed", f"It was {one} 27, {remains} 25")
    desk.tap("Go back to the first")

    desk.tap("Results")
    desk.sees(f"{one} won (corrected)")
    desk.tap("round 1, table 1")
    desk.inspect("change-result", "The table said:")
    desk.tap("Void this game")
    desk.inspect("results-void", "Void")
    assert [row["pupil"] for row in school.view["standings"]] == [one, remains]


def test_the_teacher_moves_a_pair_checks_their_result_and_deletes_one_with_pages_open(school, desk, visit):
    dead, spare = school.seat(pupils=2, tables=2)
    school.press("start")
    gone, stays = dead.state.agreed.names
    dead.flip("3H", "AS")
    dead.station.do(Count((40, 12)))
    school.wait(0)
    dead.transport.cut = True
    school.wait(8, every=2)
    desk.inspect("table-offline", "Table 1: Offline")
    desk.tap("Move to a spare table")
    desk.inspect("move", "the pupils recounted: 25–27 became 40–12")
    with desk.page.expect_response("**/move"):
        desk.tap("Move them")
    school.wait(0)
    pupils, wall = visit(spare.serve()), visit(f"{desk.page.url}#projector")
    pupils.sees_counts(40, 12)
    pupils.keep("moved-here")
    school.press("end")
    school.wait(6, every=2)
    wall.inspect("wall-to-come", "1 result still to come")
    desk.inspect("to-check", "It counts once you have seen this.")
    desk.tap("Let it count")
    wall.sees("Standings")

    school.change(lambda register: register.set_class([stays], []))
    other = visit(f"{desk.page.url}#results")
    other.sees(f"{gone} won")
    school.change(lambda register: register.set_class([stays, "Zed"], []))
    school.seat_next()
    school.press("start")
    other.does_not_see(f"{gone} won")
    other.page.get_by_label("Round", exact=True).select_option(label="Round 1")
    other.tap("round 1, table 2")
    other.inspect("change-with-changes", f"The table said: {gone} 40")
    desk.tap("Class")
    desk.inspect("class-former", "Off the list")
    desk.tap(f"Delete {gone}")
    with desk.page.expect_response("**/delete-pupil"):
        desk.page.get_by_role("dialog").get_by_role("button", name="Delete").tap()
    school.wait(0)
    desk.inspect("class-deleting", "Not yet deleted at table 1.")
    for page in (desk, other, wall, pupils):
        expect(page.page.locator("body")).not_to_contain_text(gone)


def test_a_pupil_who_is_on_no_list_is_deleted_by_typing_the_name(school, desk):
    table = school.add_table(by_taps=True)
    table.station.do(Agree(Rules(), ("Zoe", "Kid")))
    table.station.do(Start())
    desk.tap("Class")
    typed = desk.page.get_by_label("Delete a pupil who is not listed")
    typed.fill("Zoë Clark")
    typed.press("Enter")
    desk.page.get_by_role("dialog").get_by_role("button", name="Delete").tap()
    expect(typed).to_have_value("")
    school.wait(4, every=2)
    assert list(table.station.journal.games()) == []


def test_a_double_tap_does_not_pause_the_round_that_it_starts_and_icons_are_fetched_once(school, desk):
    school.seat()
    desk.taps_twice("Start all", between=lambda: desk.sees("Pause all"))
    desk.sees("Pause all")
    assert school.register.round.phase == "running"
    school.press("pause")
    desk.sees("Play on")
    fetched = "performance.getEntriesByName(`${location.origin}/art.svg`).filter((one) => one.transferSize)"
    assert desk.page.evaluate(f"{fetched}.length") <= 1


def test_the_projector_shows_a_full_class_whole_with_draws_and_latecomers(school, visit):
    def check(name, expected, least):
        for width, height in ((1920, 1080), (1024, 768), (1280, 720)):
            wall.page.set_viewport_size({"width": width, "height": height})
            wall.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            wall.keep(f"{name}-{width}")
            shown = wall.page.evaluate(WALL)
            for _ in wall.page.locator(".page-dots i").all()[1:]:
                wall.page.evaluate("turn()")
                shown += wall.page.evaluate(WALL.replace('".pupil"', '".board:not(.late) .pupil"'))
            names, sizes, whole = zip(*shown, strict=True)
            assert (sorted(names), all(whole)) == (sorted(expected), True)
            assert min(sizes) > least * width / 100

    def finish(register):
        for game in register.round.games:
            counts = (20, 16, 15) if game.pupils[2:] else (26 + game.table % 4, 26 - game.table % 4)
            winner = 1 if counts[0] > counts[1] else None
            game.result = Result(
                ticket=game.ticket, finished=True, winner=winner, counts=counts, flips=90, wars=5
            )

    # Tables that are enrolled will do: nothing here needs them to play.
    numbers = [school.join(school.folder / f"table-{number}") for number in range(15)]
    school.change(lambda register: register.set_class(CLASS, numbers))
    school.change(lambda register: register.seat_round(numbers, school.time, Random(1)))
    wall = visit(f"{school.serve()}#projector")
    wall.page.evaluate(TURNED_BY_HAND)
    wall.sees("Find your table")
    expect(wall.page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    check("wall-seats", CLASS, 1.4)

    school.press("start")
    school.change(finish)
    wall.sees("Standings")
    wall.does_not_see("scan this")
    check("wall-standings", CLASS, 2.4)
    drawn = school.seats[4][0]
    row = wall.page.get_by_role("row", name=drawn)
    for _ in wall.page.locator(".page-dots i").all():
        wall.page.evaluate("" if row.count() else "turn()")
    expect(row.get_by_role("cell")).to_have_text(["13", drawn, "0", "1", "0"])

    late = CLASS[:3]
    for name in late:
        school.change(lambda register, name=name: register.mark(name, False, numbers))
    school.change(lambda register: register.seat_round(numbers, school.time, Random(1)))
    school.press("start")
    for name in late[:2]:
        school.change(lambda register, name=name: register.mark(name, True, numbers))
    school.change(lambda register: register.seat_waiting(numbers, school.time, Random(1)))
    school.change(lambda register: register.mark(late[2], True, numbers))
    arrived = wall.page.get_by_role("region", name="Latecomers")
    expect(arrived.get_by_role("row", name=late[0])).to_contain_text("15")
    expect(arrived.get_by_role("row", name=late[2])).to_contain_text("Next round")
    check("wall-late", CLASS + late, 1.3)
    wall.inspect("wall", "Just arrived?")
