"""One timed round of `wartable classroom`, in which every tablet sends one film, scored as they saw it."""

import os
import re
import time
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from kiosk.classroom.teacher.folder import read_register
from referee.rules import PRESETS
from rigs.chromium import CHROMIUM
from rigs.classroom.processes import Json, Teacher
from rigs.classroom.replaying import WIDTH, Replayer, Shown, shots_of
from rigs.films import Event, truth_of
from rigs.phone import FRAME_NOW, RATE, as_a_camera, first_at_rest, with_a_camera

# Seconds.
_LEAD = 25.0  # of Chromium's film, while its pages join and the round begins
_TOO_LATE = 1.5  # a flip that rests so soon before the buzzer is not scored
_WARNED = 1.0, 6.0  # before and after a missed flip, in which its table must have said something
_WATCH = """async () => {
    const { live } = await import("./view.js");
    window.shown = [];
    window.wasSlowed = false;
    setInterval(() => (wasSlowed ||= Boolean(document.querySelector(".slow"))), 1000);
    const buzzer = ({ lines }) => lines.some(({ sound }) => sound === "time-up");
    const pick = (view) => [view.game && { ...view.game, secondsLeft: 0 }, buzzer(view)];
    live(document.body.appendChild(document.createElement("span")), pick, ([game, rung]) => {
        const at = Date.now() / 1000;
        requestAnimationFrame(() => shown.push([frameNow(), at, game, rung]));
    });
}"""


class Film:
    """Its first `flips`, made ready once for any number of rounds."""

    def __init__(self, path: Path, folder: Path, flips: int | None = None) -> None:
        truth = truth_of(path)
        self.rules, self.flips = PRESETS[truth["rules"]], truth["events"][:flips]
        self.rests = [index / RATE for index in first_at_rest(path, self.flips)]
        self.seconds = self.flips[-1]["time"] + 1
        self.shots = shots_of(path, self.seconds)
        self._path, self._camera = path, folder / "camera.y4m"

    def for_chromium(self) -> Path:
        if not self._camera.exists():
            as_a_camera(self._path, self._camera, (0, self.seconds, self.seconds), _LEAD, WIDTH)
        return self._camera


@dataclass
class Score:
    flips: int = 0
    delays: list[float] = field(default_factory=list)
    """Of the true rulings, from the cards' coming to rest."""
    wrong: int = 0
    silent: int = 0
    """Flips with no ruling, no question and no word that the table could not see."""
    stopped: int = 0
    """Tables that asked, or said that they could not see."""
    buzzers: list[float] = field(default_factory=list)
    """After the round's end on the teacher's clock."""

    def add(self, film: Film, shown: list[Shown], ends_at: float) -> None:
        games = [(one.film_time, one.game) for one in shown if one.game and one.film_time > 0]
        rulings = {game["flips"]: (when, game) for when, game in reversed(games) if game["flip"]}
        warned = [when for when, game in games if game["blind"] or game["question"]]
        rung = [one for one in shown if one.buzzer][:1]
        self.buzzers += [one.at - ends_at for one in rung]
        self.stopped += bool(warned)
        self.wrong += sum(not any(_names(game, flip) for flip in film.flips) for _, game in rulings.values())
        last = shown[-1].film_time + ends_at - shown[-1].at - _TOO_LATE
        for flip, rest in zip(film.flips, film.rests, strict=True):
            if rest > last:
                break
            self.flips += 1
            ruled = [
                (when, game) for when, game in rulings.values() if _names(game, flip) and when > rest - 1
            ]
            if not ruled:
                self.silent += not any(-_WARNED[0] < when - rest < _WARNED[1] for when in warned)
            elif _agrees(min(ruled, key=lambda one: one[0])[1], flip):
                self.delays.append(min(when for when, _ in ruled) - rest)
            elif not any(when < rest for when in warned):  # after a flip that was missed, all counts differ
                self.wrong += 1


@dataclass
class Round:
    replayed: Score
    in_chromium: Score
    slowed: int
    """Tablets that said that the computer was busy."""
    memory: int
    """The teacher's program's peak, in bytes."""
    browser_memory: int
    cores: float
    """That the teacher's program used."""
    load: float


def play(film: Film, folder: Path, tablets: int, pages: int, apart: float) -> Round:
    """The replayed tablets begin evenly over `apart` seconds. The buzzer rings while all still play."""
    with ExitStack() as stack:
        teacher = stack.enter_context(Teacher(folder))
        replayers = [
            stack.enter_context(Replayer(teacher.tablet_link, film.shots)) for _ in range(tablets - pages)
        ]
        browsers = _browsers(stack, teacher.tablet_link, film.for_chromium(), pages) if pages else []
        teacher.post("class", names=[f"Pupil {number}" for number in range(2 * tablets)])
        teacher.until_tables("connected", [True] * tablets)
        first = round(_LEAD * RATE) - 1  # the number of the film's first frame, when it is last shown
        rolls_at = time.time() + ((first - browsers[0].evaluate("frameNow()")) / RATE if pages else 2)
        minutes = (rolls_at + film.rests[-1] - 0.5 - time.time()) / 60
        teacher.post("rules", settings=asdict(replace(film.rules, minutes=minutes)))
        for step in ("seat", "start"):
            teacher.post(f"round/{step}")
        teacher.until_tables("doing", ["Playing"] * tablets)
        if time.time() > rolls_at:
            raise TimeoutError("The film began before the round did. Let the computer be idle.")
        for number, replayer in enumerate(replayers):
            replayer.rolls_at = rolls_at + apart * number / len(replayers)
        playing = read_register(folder).round
        assert playing and playing.ends_at
        time.sleep(rolls_at - time.time())
        program = psutil.Process(teacher.child.pid)
        program.cpu_percent()
        time.sleep(playing.ends_at + 1.5 - time.time())
        cores, load = program.cpu_percent() / 100, os.getloadavg()[0]

        replayed, in_chromium = Score(), Score()
        for replayer in replayers:
            replayed.add(film, replayer.shown, playing.ends_at)
        for page in browsers:  # a frame stays for a whole interval, so on average it is half of one old
            shown = [Shown((frame + 0.5 - first) / RATE, *rest) for frame, *rest in page.evaluate("shown")]
            in_chromium.add(film, shown, playing.ends_at)
        slowed = sum(one.was_slowed for one in replayers) + sum(one.evaluate("wasSlowed") for one in browsers)
        return Round(replayed, in_chromium, slowed, _peak(program), _of_chromium(), cores, load)


def _browsers(stack: ExitStack, link: str, camera: Path, count: int) -> list[Page]:
    flags = [*with_a_camera(camera), "--ignore-certificate-errors"]
    browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=CHROMIUM, args=flags)
    stack.callback(browser.close)
    pages = [
        browser.new_page(viewport={"width": 800, "height": 480}, reduced_motion="reduce")
        for _ in range(count)
    ]
    for page in pages:
        page.goto(link)
    for page in pages:
        page.get_by_role("button", name="Use the camera").click(no_wait_after=True)
    for page in pages:
        page.locator("body > video").wait_for(state="attached")
        page.get_by_role("button", name="Done").click()
        page.evaluate(FRAME_NOW)
        page.evaluate(_WATCH)
    return pages


def _names(game: Json, flip: Event) -> bool:
    return bool(game["flip"]["cards"] == flip["cards"])


def _agrees(game: Json, flip: Event) -> bool:
    return bool(game["war"] if flip["event"] == "war" else game["counts"] == flip["counts"])


def _peak(program: psutil.Process) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{program.pid}/status").read_text())
    assert found
    return 1024 * int(found[1])


def _of_chromium() -> int:
    """What its processes share is counted once. Its film is mapped from a file, and is left out."""
    ours = (one for one in psutil.Process().children(recursive=True) if "chrom" in one.name())
    return sum(part.pss for one in ours for part in one.memory_maps() if not part.path.endswith(".y4m"))
