"""Renews the manual's pictures: the real pages in Chromium, on drawn tables and with made-up names."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.classroom.school import School, Table
from benchmarks.rigs.chromium import CHROMIUM, QUIET
from benchmarks.rigs.still_table import StillTable
from kiosk.classroom.address import Address
from kiosk.classroom.keys import Code
from kiosk.classroom.table.link import TeacherLink
from kiosk.classroom.table.membership import join, membership
from kiosk.classroom.teacher.hosting import hosted
from kiosk.classroom.teacher.register import Register
from kiosk.screen import Screen
from kiosk.station import Agree, Pause, Start, Station, TakeAnswers, cameras
from kiosk.web.phones import Phones
from referee.cards import FULL_DECK
from referee.games.moves import Flip
from referee.quizzing.levels import Child, Level
from referee.quizzing.quiz import Quiz
from referee.quizzing.warm_up import WarmUp
from referee.rules import PRESETS
from referee.table.facts import Tried

PICTURES = Path(__file__).parents[1] / "docs" / "guides" / "pictures"
PUPILS = ["Ada", "Ben", "Chloé", "Dev", "Elif", "Finn", "Grace", "Hugo", "Inès", "Jonas", "Kofi", "Léa"]
DAY = 24 * 60 * 60
FOUR_CARDS = [(across, 2.5) for across in (2.3, 3.4, 5.4, 6.5)]


def visit(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.add_init_script("Element.prototype.requestFullscreen = async () => {}")
    page.goto(url)
    return page


def tap(page: Page, name: str) -> None:
    page.wait_for_timeout(800)  # or it would count as a double tap
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def shoot(page: Page, name: str, once_it_says: str) -> None:
    expect(page.get_by_text(once_it_says).filter(visible=True).first).to_be_visible(timeout=30_000)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # for the camera's picture
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, kmeans=2, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)


def drawn_table(stack: ExitStack, folder: Path) -> StillTable:
    table = StillTable()
    table.station = stack.enter_context(Station(table, folder))
    table.wait(0.5)
    return table


def family(browser: Browser, stack: ExitStack, folder: Path) -> None:
    table = drawn_table(stack, folder)
    page = visit(
        browser,
        stack.enter_context(Screen(table.station, 0, phones=Phones(lambda: "127.0.0.1"))).url,
        928,
        522,
    )
    tap(page, "Use a phone")
    shoot(page, "pairing", "Allow the camera")
    tap(page, "Close")
    tap(page, "Set up the table")
    tap(page, "Next")
    table.lay("7D", "JC", row=1)
    shoot(page, "deck", "I can read every card")
    tap(page, "Done")
    table.clear()

    tap(page, "New game")
    page.get_by_label("Who is Fox?").fill("Ada")
    page.get_by_label("Who is Owl?").fill("Ben")
    shoot(page, "new-game", "The classic game")
    tap(page, "Next")
    tap(page, "Start")
    expect(page.get_by_text("Flip your cards!").first).to_be_visible()
    table.wait(0.5)
    for cards in (("7D", "JC"), ("10H", "4S"), ("9S", "2D"), ("5C", "8D")):
        table.flip(*cards)
    table.lay("QH", "AS", row=1)
    shoot(page, "trick", "Ace beats queen")
    table.clear()

    table.lay("KS", "KH", row=1)
    shoot(page, "war", "Two kings: war!")
    table.lay("#", "#", row=0)
    table.lay("9C", "4D", row=2)
    table.clear()
    table.lay("JH", "?", row=1)
    shoot(page, "question", "I can't read the card")
    tap(page, "Ben won")
    table.clear()
    table.bring("AD", "3H")
    table.gather(1)
    tap(page, "Argument!")
    shoot(page, "complaints", "I won that one")
    tap(page, "I won that one")
    shoot(page, "argument", "When I spoke")


def play_one_pass(table: StillTable, random: Random) -> None:
    """Only the last flip goes through the camera, for its photo."""
    last = ("6S", "JC")
    deck = [card for card in FULL_DECK if str(card) not in last]
    random.shuffle(deck)
    while len(deck) >= 4:
        one, other = deck.pop(), deck.pop()
        table.station.do(Flip((one, other)))
        if one.rank == other.rank:
            del deck[-2:]
    table.lay(*last, row=1)


def classroom(browser: Browser, stack: ExitStack, folder: Path) -> None:
    room = stack.enter_context(hosted(folder, Address(host="127.0.0.1", port=0), 0))
    *_, address, code = room.invitation.split()
    tables = []
    for place in (folder / f"table-{number}" for number in range(len(PUPILS) // 2)):
        join(place, Address.read(address), Code(code))
        tables.append(table := drawn_table(stack, place))
        joined = membership(place)
        assert joined
        stack.enter_context(TeacherLink(table.station, joined, print).running())
    page = visit(browser, room.url, 1100, 900)
    page.request.post(f"{room.url}api/class", data={"names": PUPILS})
    expect(page.get_by_text("Not playing")).to_have_count(len(tables), timeout=30_000)
    tap(page, "Seat the class")
    tap(page, "Start all")
    expect(page.get_by_text("Playing", exact=True)).to_have_count(len(tables), timeout=30_000)
    for seed, table in enumerate(tables, 2):  # so that no war is open at table 2
        table.wait(0.5)
        play_one_pass(table, Random(seed))
    tables[1].station.do(Pause(argument=True))
    shoot(page, "room", "Jack beats six")
    tap(page, "That is right: play on")
    page.request.post(f"{room.url}api/round/end", data={})
    expect(page.get_by_text("Round 1 · Over")).to_be_visible(timeout=30_000)
    for table in tables:
        table.wait(3, every=1)
    shoot(visit(browser, f"{room.url}#projector", 1100, 620), "projector", "were wars")


def sums(browser: Browser, stack: ExitStack, folder: Path) -> None:
    table = drawn_table(stack, folder)
    page = visit(browser, stack.enter_context(Screen(table.station, 0)).url, 928, 522)
    for command in (Agree(PRESETS["addition"], ("Ada", "Ben")), Start()):
        table.station.do(command)
    table.wait(0.5)
    table.lay("3H", "4S", "5D", "8C", spots=FOUR_CARDS)
    for answer in (Tried(1, 7), Tried(2, 13)):
        table.station.do(answer)
    shoot(page, "working", "Ben takes four cards")


def levels(browser: Browser, stack: ExitStack, folder: Path) -> None:
    table = drawn_table(stack, folder)
    page = visit(browser, stack.enter_context(Screen(table.station, 0)).url, 928, 522)
    children = Child(level=Level("counting")), Child(level=Level("missing"))
    for command in (Agree(PRESETS["addition"], ("Ada", "Ben"), children), Start()):
        table.station.do(command)
    table.wait(0.5)
    table.lay("3H", "4S", "5D", "8C", spots=FOUR_CARDS)
    shoot(page, "levels", "That's not my card")


def weeks_of_tables(browser: Browser, stack: ExitStack, folder: Path) -> None:
    """Two lessons a week. A large product is missed more often, and less so at its second lesson."""
    school, random = stack.enter_context(School(folder)), Random(0)
    for _ in range(3):
        school.add_table(by_taps=True).station.do(TakeAnswers())
    school.change(lambda register: register.set_class(PUPILS[:6], []))
    for tables in ((2, 10), (5,), (3,), (4,)):
        rules = replace(PRESETS["times"], tables=tables, minutes=7)
        school.change(partial(Register.set_rules, rules=rules))
        for nights, skill in ((2, 100), (5, 250)):
            school.seat_next()
            school.press("start")
            decks = [random.sample(rules.cards, len(rules.cards)) for _ in school.tables]
            while any(decks):
                for table, deck in zip(school.tables, decks, strict=True):
                    if deck and not asking_at(table):
                        table.station.do(Flip((deck.pop(), deck.pop())))
                school.wait(seconds := random.uniform(2, 4) + 400 / skill, every=seconds)
                for table in school.tables:
                    answer_at(table, random, skill)
            school.press("end")
            school.wait(8, every=4)
            school.wait(nights * DAY, every=nights * DAY)
            school.wait(4, every=2)
    shoot(visit(browser, f"{school.serve()}#progress", 1100, 1100), "progress", "Multiplication")


def asking_at(table: Table) -> Quiz | WarmUp | None:
    assert table.state.table
    return table.state.table.warm_up or table.state.table.quiz


def answer_at(table: Table, random: Random, skill: int) -> None:
    if not (asking := asking_at(table)):
        return
    for seat in asking.waiting:
        answer = asking.problems[seat].answer
        slips = isinstance(asking, Quiz) and random.uniform(0, skill) < answer
        table.station.do(Tried(seat, answer + slips))


def main() -> None:
    cameras.camera_names = list  # so that no real camera is opened, or shown
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for scene in (family, classroom, sums, levels, weeks_of_tables):
            with TemporaryDirectory() as folder, ExitStack() as stack:
                scene(browser, stack, Path(folder))


if __name__ == "__main__":
    main()
