"""The guide's lesson for 27 pupils, by one command and then only taps in Chromium, mishaps included."""

import argparse
import io
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
from openpyxl import Workbook, load_workbook
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.classroom.processes import Teacher, free_port
from benchmarks.rigs.chromium import CHROMIUM
from benchmarks.rigs.film_camera import with_a_camera
from benchmarks.rigs.still_table import StillTable

_GIVEN = ("Amelia", "Muhammad", "Zoë", "Oluwaseun", "Isla", "Theodore", "Wei", "Charlotte", "Noah")
_FAMILY = ("Okafor", "Müller", "O'Neil")
_CLASS = [(given, family) for family in _FAMILY for given in _GIVEN]
_TABLETS, _PATIENCE = len(_CLASS) // 2, 60_000  # milliseconds, and only a fault waits that long


class Lesson:
    """The first tablet has a camera, which sees no cards. The others play by taps."""

    def __init__(self, browser: Browser, teacher: Teacher, pictures: Path | None) -> None:
        self.errors: list[str] = []
        self._browser, self._teacher, self._pictures, self._chance = browser, teacher, pictures, Random(0)
        self._desk = self._open(teacher.url, 1366, 768)
        with self._desk.expect_popup() as opened:
            _tap(self._desk, "Projector")
        self._wall = opened.value
        self._tablets: list[Page] = []

    def set_up(self) -> None:
        book, desk = Workbook(), self._desk
        sheet = book.worksheets[0]
        for row in (("Surname", "Forename", "Notes"), *((*name[::-1], "nut allergy") for name in _CLASS)):
            sheet.append(row)
        book.save(file := io.BytesIO())
        self._keep("first", desk, self._wall)
        _tap(desk, "Add your class")
        desk.locator("[type=file]").set_input_files(
            {"name": "3B.xlsx", "mimeType": "", "buffer": file.getvalue()}
        )
        _sees(desk, f"I found {len(_CLASS)} names")
        self._keep("list", desk)
        _tap(desk, "Keep these names", twice=True)
        _sees(desk, f"{len(_CLASS)} of {len(_CLASS)} are here")
        address = self._wall.locator(".tablet-code b").inner_text()
        for number in range(1, _TABLETS + 1):
            self._tablets.append(tablet := self._open(f"http://{address}", 1024, 768))
            if number == 1:
                _sees(tablet, "Make this tablet a table")
                self._keep("joining", tablet)
                _tap(tablet, "Use the camera")
                _tap(tablet, "Advanced")
                _tap(tablet, "Proceed to")
                _sees(tablet, "Lean the tablet")
                self._keep("aiming", tablet)
                _tap(tablet, "Done")
            else:
                _tap(tablet, "Play by taps", twice=number % 2 == 0)
            _sees(tablet, f"Table {number}")
        _tap(desk, "Tables")
        _sees(desk, f"{_TABLETS} of {_TABLETS} tables are connected")
        self._keep("joined", desk, self._wall, self._tablets[1])
        _tap(desk, "New tables may join")
        _tap(desk, "Room")

    def learn(self) -> None:
        _tap(self._desk, "Seat the class", twice=True)
        self._all_see("Wait for your teacher to start")
        self._keep("seated", self._desk, self._wall, self._tablets[1])
        _tap(self._desk, "Start the lesson", twice=True)
        self._all_see("Learn to play")
        self._keep("learning", self._desk, self._wall, self._tablets[1])
        _tap(self._desk, "Stop the lesson")
        self._all_see("Wait for your teacher to start")

    def play(self, number: int) -> None:
        desk, arguing = self._desk, self._tablets[2]
        _tap(desk, "Start all", twice=True)
        self._flip(3)
        self._keep(f"playing-{number}", desk, self._wall, *self._tablets[:2], self._tablets[-1])
        _tap(arguing, "Argument!")
        _tap(arguing, "I won that one")
        _sees(desk, "Table 3: Argument")
        self._keep(f"argument-{number}", desk, arguing)
        _tap(desk, "That is right: play on", twice=True)
        _tap(desk, "Pause all", twice=True)
        self._all_see("Paused by your teacher")
        _tap(desk, "Play on")
        for page in (desk, self._wall, *self._tablets[:2]):
            page.reload()
        if number == 1:
            self._restart()
        self._flip(2)
        _tap(desk, "End all")
        _tap(desk, "End the round")
        _sees(desk, f"Round {number} · Over")
        expect(desk.get_by_text("Finishing").or_(desk.get_by_text("Playing", exact=True))).to_have_count(0)
        # The camera's table asks if it missed a flip in the restart, or in a reload that took long.
        if desk.get_by_text("Table 1: Question").count():
            _tap(desk, "We didn't flip")
        expect(desk.get_by_text("Table 1: Question")).to_have_count(0)
        _sees(desk, "Not played")
        self._keep(f"over-{number}", desk, self._wall, *self._tablets[:2])

    def seat_again(self) -> None:
        _tap(self._desk, "Seat the next round", twice=True)
        self._all_see("Wait for your teacher to start")

    def pack_up(self) -> Counter[str]:
        """How many rows of the export have each result."""
        desk = self._desk
        _tap(desk, "Results")
        with desk.expect_download() as download:
            _tap(desk, "Export for Excel")
        headings, *rows = load_workbook(io.BytesIO(download.value.path().read_bytes()))["Results"].values
        self._keep("results", desk)
        _tap(desk, "Rename or delete")
        _tap(desk, "Delete the class")
        _tap(desk, "Delete for good")
        for page in (desk, self._wall, *self._tablets):
            for family in _FAMILY:
                expect(page.get_by_text(family)).to_have_count(0)
        self._keep("deleted", desk, self._wall, self._tablets[1])
        return Counter(str(row[headings.index("Result")]) for row in rows)

    def keep_the_last(self) -> None:
        self._keep("last", self._desk, *self._tablets)

    def _restart(self) -> None:
        before = [tablet.locator(".count").all_inner_texts() for tablet in self._tablets]
        self._teacher.kill()
        _sees(self._desk, "The classroom has stopped")
        self._all_see("I can't reach the table")
        self._keep("stopped", self._desk, self._wall, self._tablets[1])
        self._teacher.start()
        for number, (tablet, counts) in enumerate(zip(self._tablets, before, strict=True), 1):
            expect(tablet.get_by_text("I can't reach the table")).to_be_hidden()
            _sees(tablet, f"Table {number}")
            expect(tablet.locator(".count")).to_have_text(counts)
        expect(self._desk.get_by_text("Offline")).to_have_count(0)
        self._keep("restarted", self._desk, *self._tablets[:2])

    def _flip(self, flips: int) -> None:
        for _ in range(flips):
            for tablet in self._tablets[1:]:
                won = tablet.locator(".won")
                expect(won.nth(1)).to_be_visible()
                won.nth(self._chance.randrange(2)).click()

    def _all_see(self, text: str) -> None:
        for tablet in self._tablets:
            _sees(tablet, text)

    def _open(self, url: str, width: int, height: int) -> Page:
        context = self._browser.new_context(
            viewport={"width": width, "height": height}, reduced_motion="reduce"
        )
        context.set_default_timeout(_PATIENCE)
        context.on("weberror", lambda failure: self.errors.append(str(failure.error.stack)))
        page = context.new_page()
        page.goto(url)
        return page

    def _keep(self, name: str, *pages: Page) -> None:
        for number, page in enumerate(pages) if self._pictures else ():
            page.screenshot(path=f"{self._pictures}/{name}-{number}.png")


def _tap(page: Page, name: str, *, twice: bool = False) -> None:
    scope = page.locator("dialog[open], body:not(:has(dialog[open]))").last
    control = scope.get_by_role("button", name=name)
    for role in ("link", "switch"):
        control = control.or_(scope.get_by_role(role, name=name))
    expect(page.locator("body.just-tapped")).to_have_count(0)
    control.first.click(click_count=1 + twice, delay=80 if twice else 0)


def _sees(page: Page, text: str) -> None:
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each step")
    options, began = parser.parse_args(), time.monotonic()
    if not CHROMIUM:
        parser.exit(1, "This needs Chromium on PATH: sudo apt install chromium\n")
    expect.set_options(timeout=_PATIENCE)
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        # Ports that stay the same through its restart, as the usual ones do.
        ports = "--port", free_port(), "--tablets", f"127.0.0.1:{free_port()}"
        teacher = stack.enter_context(Teacher(home, None, *ports))
        camera = home / "camera.mjpeg"
        camera.write_bytes(cv2.imencode(".jpg", StillTable().picture())[1].tobytes())
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=CHROMIUM, args=[*with_a_camera(camera), "--mute-audio"]
        )
        lesson = Lesson(browser, teacher, options.pictures)
        stack.callback(lesson.keep_the_last)
        lesson.set_up()
        lesson.learn()
        lesson.play(1)
        lesson.seat_again()
        lesson.play(2)
        results = lesson.pack_up()
        files = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    kept = sum(any(family.encode() in content for family in _FAMILY) for content in files)
    print(
        f"results  {results.total()}: {dict(results)}", f"files with a name, once deleted  {kept}", sep="\n"
    )
    print(f"script errors  {len(lesson.errors)}", *lesson.errors, sep="\n")
    print(f"seconds  {time.monotonic() - began:.0f}")
    raise SystemExit(bool(kept or lesson.errors or results.total() != 2 * len(_CLASS)))


if __name__ == "__main__":
    main()
