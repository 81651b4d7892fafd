"""A seeded teacher and three tables of pupils tap at random, in Chromium. Every step is checked."""

import json
import random
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, Response

from benchmarks.classroom.promises import Promises
from benchmarks.classroom.school import School, Table, seeded_tokens
from benchmarks.random_user import _A_STEP, _IN_THE_PAGE, _SIZES, _expected, _language, _lost_cards
from benchmarks.rigs.pseudo_language import PSEUDO
from benchmarks.rigs.random_walk import new_page, parser_for, run
from kiosk.classroom.answers import Answer
from kiosk.classroom.wire import SILENCE, FullResult
from kiosk.errors import InputError
from kiosk.screen.preferences import Preferences, save_preferences
from languages.catalogue import SOURCE, catalogue, codes
from referee.cards import Card
from referee.games.moves import Flip
from referee.rules import PRESETS, Rules

_STEPS_A_LESSON = 150
_NAMES = (
    "Philippa",
    "Xavier <b>",
    "Oluwaseun",
    "Zsófia",
    "Bartholomew Featherstonehaugh",
    "Yusuf",
    "Quentin",
    "Ngozi",
)
_A_DAY = 24 * 60 * 60
_SUMS = [rules for rules in PRESETS.values() if rules.kind.is_maths]
_NEWCOMERS = ("Wilhelmina", "Ignatius", "Perpetua")
_OF_A_TERM = ("class", "progress", "Set levels", "Kind of question", "Add a class")
"""The report says in which languages these were reached."""
_AT_THE_DESK = Path(__file__).with_suffix(".js")


class Lesson:
    """The teacher's page, the projector, and a page at each table. Two tables play by taps."""

    def __init__(self, browser: Browser, seed: int, home: Path) -> None:
        self.done: list[str] = []
        self._browser, self._chance = browser, random.Random(seed)
        self._faults: list[str] = []
        self._pages: list[Page] = []
        self._short: set[tuple[Table, int | None]] = set()  # games whose count the teacher insisted on
        self._school = school = School(home)
        school.enter_context(seeded_tokens(seed))
        for number in range(3):
            save_preferences(Preferences(voice="off"), home / f"table-{number}")
            school.add_table(by_taps=number > 0)
        school.change(lambda register: register.set_class(_NAMES[3:], []))
        with school.changing() as classes:
            classes.add(_NEWCOMERS[0], school.time).set_class(_NAMES[: self._chance.randint(5, 8)], [])
        if seed % 2:
            self._have_a_past()
        rules = self._chance.choice(_SUMS) if seed % 4 == 1 else Rules()
        minutes = self._chance.choice((2, 2, None))
        school.change(lambda register: register.set_rules(replace(rules, minutes=minutes)))
        if seed % 2:
            sums = replace(
                self._chance.choice(_SUMS), answers="choices", won_cards="under" if seed % 4 == 1 else "aside"
            )
            school.change(lambda register: register.set_table_rules(2, sums))
        if seed % 3:
            school.seat_next()
        self._promises, url = Promises(school), school.serve()
        self._desk = self._open(url, (1366, 768))
        self._wall = self._open(f"{url}#projector", (1024, 768))
        self._languages = dict.fromkeys((self._desk, self._wall), PSEUDO)
        self._screens = {
            table: self._open(table.serve(), self._chance.choice(_SIZES)) for table in school.tables
        }

    def steps(self, many: int) -> Iterator[tuple[str, list[str]]]:
        """The teacher's tab or dialog after each step, and what is wrong."""
        self._catch_up()
        for _ in range(many):
            by_teacher = self._step()
            self._school.wait(0)
            self._catch_up()
            if self.done[-1].endswith("Keep this count"):
                self._short |= {
                    (one, one.state.game) for one in self._school.tables if _lost_cards(one.state)
                }
            self._faults += self._promises.broken(by_teacher=by_teacher)
            self._look(self._wall)
            where = self._look(self._desk)["where"]
            yield f"{where} {self._languages[self._desk]}" if where in _OF_A_TERM else where, self._faults

    def close(self) -> None:
        for page in self._pages:
            page.context.close()
        self._school.close()

    def _have_a_past(self) -> None:
        """Two days of sums, after which some are ready to move up and others have warm-ups."""
        school = self._school
        school.change(lambda register: register.set_rules(PRESETS["addition"]))
        for _ in range(2):
            school.seat_next()
            school.press("start")
            with school.changing() as classes:
                for game in classes.current.rounds[-1].games:
                    seats = range(1, len(game.pupils) + 1)
                    answers = [
                        Answer(seat, (n, 3), ("0",), "missed", "addition")
                        if game.pupils[seat - 1] == classes.current.pupils[0].id and n < 4
                        else Answer(seat, (n, 3), (f"{n + 3}",), "right", "addition", seconds=n)
                        for seat in seats
                        for n in range(1, 11)
                    ]
                    result = FullResult(
                        ticket=game.ticket,
                        finished=True,
                        winner=None,
                        counts=(20,) * len(seats),
                        flips=10,
                        wars=0,
                        answers=tuple(answers),
                    )
                    classes.keep(result)
            school.wait(_A_DAY, every=_A_DAY)

    def _open(self, url: str, size: tuple[int, int]) -> Page:
        def check(response: Response) -> None:
            if response.status >= 500:
                self._faults.append(f"{response.url} failed")

        page = new_page(self._browser, size, [*_NAMES, *_NEWCOMERS])
        self._pages.append(page)
        page.on("pageerror", lambda error: self._faults.append(f"script error: {error.stack}"))
        page.on("response", check)
        for script in (_IN_THE_PAGE, _AT_THE_DESK):
            page.add_init_script(path=script)
        page.goto(url)
        return page

    def _catch_up(self) -> None:
        for page in self._pages:  # all at once, since each mostly waits
            page.evaluate("(time) => void (window.caughtUp = user.catchesUp(time))", _A_STEP)
        for page in self._pages:
            page.evaluate("caughtUp")

    def _step(self) -> bool:
        """Whether it was the teacher's."""
        luck, table = self._chance.random(), self._chance.choice(self._school.tables)
        playing = [one for one in self._school.tables if one.state.in_play and not one.state.over]
        if luck < 0.42:
            self._teach()
        elif luck < 0.58 and playing:
            self._flip(self._chance.choice(playing))
        elif luck < 0.89:
            self._play(table)
        else:
            self._befall(table)
        return luck < 0.42

    def _teach(self) -> None:
        offered, lead = self._look(self._desk)["offered"], self._chance.choice((0, 1, 4, 26))
        counts = {
            2: (26 + lead, self._chance.choice((26 - lead, 26 - lead, 2))),
            3: (17 + lead % 17, 17, 17 - lead % 17),
        }
        name = self._chance.choice((*_NAMES, *_NEWCOMERS))
        self._desk.evaluate("teacher.types", {"luck": self._chance.random(), "name": name, "counts": counts})
        self._tap(self._desk, "teacher", offered, "teacher")

    def _play(self, table: Table) -> None:
        page, who = self._screens[table], f"table {table.state.table_number}"
        language = _language(table.state, PSEUDO)
        if language not in (PSEUDO, SOURCE):  # the fingers cannot read it
            self.done.append(f"{who} is in {language}")
            if page.evaluate("!location.hash && document.documentElement.lang") not in (False, language):
                self._faults.append(f"{who} is not in its pupils' language")
            return
        expected = _expected(table.state) | {"lang": language}
        seen = page.evaluate("(expected) => user.looks(expected)", expected)
        lost = [] if (table, table.state.game) in self._short else _lost_cards(table.state)
        self._faults += [f"{who}: {fault}" for fault in (*seen["faults"], *lost)]
        self._faults += [
            f"{who} shows {name}" for name in self._promises.erased(table) if name in page.inner_text("body")
        ]
        if table.state.table:
            page.evaluate("(counts) => user.types(counts)", table.state.table.game.counts)
        self._tap(page, "user", seen["offered"], who)

    def _tap(self, page: Page, fingers: str, offered: list[dict[str, Any]], who: str) -> None:
        weights = [3 if one["onwards"] else 0.3 if one["minor"] else 1 for one in offered]
        chosen, twice = self._chance.choices(offered, weights)[0], self._chance.random() < 0.1
        self.done.append(f"{who} taps{' twice' * twice} one of {len(weights)}: {chosen['name']}")
        if spot := page.evaluate(f"(number) => {fingers}.reaches(number)", chosen["number"]):
            for _ in range(1 + twice):
                page.mouse.click(*spot)
                page.evaluate("user.catchesUp(0)")

    def _flip(self, table: Table) -> None:
        """From any pack, so that a short deck gets a card that is not in it, and asks."""
        assert table.state.table
        game = table.state.table.game
        seats = [seat for seat in game.rules.seats for _ in range(game.rules.cards_each)]
        ranks = (3, 4, 4, 5, 9, 14) if game.rules.kind.is_maths else (3, 9, 9, 12, 13, 14)
        cards = [Card(self._chance.choice(ranks), "R") if seat in game.due else None for seat in seats]
        self.done.append(f"table {table.state.table_number} flips {' '.join(map(str, cards))}")
        with suppress(InputError):  # a question hangs over the game's last flip
            table.station.do(Flip(tuple(cards)))

    def _befall(self, table: Table) -> None:
        school, number = self._school, table.state.table_number
        events = {"wait": 5, "long wait": 4, "network": 2, "reload": 1, "table restart": 0.5, "restart": 0.5}
        events |= {"language": 4, "printing": 2}
        (event,) = self._chance.choices(list(events), list(events.values()))
        self.done.append(f"{event} ({number})")
        if event == "network":
            for one in school.tables:
                one.transport.cut = one is table and not any(other.transport.cut for other in school.tables)
        elif event == "reload":
            self._chance.choice(self._pages).reload()
        elif event == "language":
            for page in self._languages:
                self._languages[page] = code = self._chance.choice((PSEUDO, *codes()))
                url = page.url
                page.goto("about:blank")  # or it would reload itself, whenever it saw the cookie
                page.context.add_cookies([{"name": "wartable-locale", "value": code, "url": url}])
                page.goto(url)
        elif event == "printing":
            self._print_the_pages()
        elif event == "table restart":
            table.restart()
            self._screens[table].evaluate("user.hearsOfARestart()")
        elif event == "restart":
            school.restart_teacher()
        school.wait(70 if event == "long wait" else SILENCE + 1, every=2)

    def _print_the_pages(self) -> None:
        desk, back, pupils = self._desk, self._desk.url, self._school.register.pupils
        desk.goto(urljoin(back, "sheet/take-home.html"))
        desk.locator("nav > :nth-child(2)").wait_for()  # Print comes with the sheets
        sheets = desk.locator("article").evaluate_all("all => all.map((one) => [one.lang, one.textContent])")
        if [lang for lang, _ in sheets] != [
            catalogue(one.language or self._languages[desk]).tag for one in pupils
        ]:
            self._faults.append("there is not a page for each pupil, in their language")
        if any(re.search(r"undefined|NaN|null(?!e)|[{}]", text) for _, text in sheets):
            self._faults.append("a word is missing on a page to take home")
        desk.goto(back)

    def _look(self, page: Page) -> dict[str, Any]:
        view = {
            key: value for key, value in self._school.view.items() if key not in ("revision", "invitation")
        }
        language = catalogue(self._languages[page], top_it=view["topIt"])
        seen: dict[str, Any] = page.evaluate(
            "teacher.looks", [json.dumps(language.say_all(view)), language.code == PSEUDO]
        )
        self._faults += [
            f"{'the teacher' if page is self._desk else 'the wall'}: {one}" for one in seen["faults"]
        ]
        return seen


def main() -> None:
    run(Lesson, _STEPS_A_LESSON, parser_for(__doc__, 6000, _STEPS_A_LESSON).parse_args())


if __name__ == "__main__":
    main()
