"""A seeded user who lays cards and taps at random, in Chromium. The page is checked after every step.

Every other evening is an honest family's. It plays with a real deck, through pauses, darkness and restarts,
and the table's counts are checked against its stacks. Its page is in a pseudo-language, and must show no
English. The other evenings take each real language in turn as well. Where the device is English, the children
read the pseudo-language.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2
from playwright.sync_api import Browser

from benchmarks.rigs.honest_family import HonestFamily
from benchmarks.rigs.pseudo_language import PSEUDO
from benchmarks.rigs.random_walk import new_page, parser_for, run
from benchmarks.rigs.seeded_station import MORNING, seeded_station
from benchmarks.rigs.still_table import PROFILE, StillTable
from kiosk.family import Family, Learner
from kiosk.family.seating import Seating
from kiosk.screen import Screen
from kiosk.screen.little_ones import LITTLE_ONES
from kiosk.screen.preferences import Preferences, save_preferences
from kiosk.screen.screens import screen_of
from kiosk.station import Agree, Arrange, Learn, Leave, Start, State
from languages.catalogue import SOURCE, codes
from referee.cards import Card
from referee.formats.typed_cards import read_cards
from referee.games.moves import Flip
from referee.quizzing.levels import FORMS, Child, Level, Sum
from referee.quizzing.quiz import Quiz
from referee.quizzing.warm_up import WarmUp
from referee.rules import PRESETS, Rules
from referee.table.facts import Tried

_STEPS_AN_EVENING = 100
_GAMES = {
    "single": (Rules(minutes=2), LITTLE_ONES, PRESETS["tod-und-leben"]),
    "match": (Rules(best_of=3, minutes=1), Rules(best_of=3, out_of_cards="draw")),
    "trio": (Rules(players=3, face_down=3), Rules(players=3, fighters="tied", best_of=3)),
    "lesson": (),
    "maths": (
        replace(PRESETS["addition"], wrong_answer="second-try"),
        replace(PRESETS["integer"], wrong_answer="trick", won_cards="under", minutes=2),
        replace(PRESETS["addition"], highest=5, won_cards="under", out_of_cards="deal-again", minutes=3),
        replace(PRESETS["fraction"], answers="choices", players=3),
        replace(PRESETS["compare"], highest=5, best_of=3),
        replace(PRESETS["times"], players=3),
        replace(PRESETS["place-value"], decimals="yes"),
        *(PRESETS[name] for name in ("bonds", "two-digit", "closest")),
    ),
    "owl": (PRESETS["owl"], replace(PRESETS["multiplication"], opponent="owl", answers="choices")),
    "casino": (Rules(game="casino", tie_bet="yes"), Rules(game="casino", decks=6, best_of=3)),
}
_KINDS = (*_GAMES, *["maths"] * 4)  # it has the most screens
_OF_A_CHILD = ("quiz", "warm-up", "family")
_A_DAY = 86_400
_RANKS = (*"A23456789", "10")
_NAMES = ("Mia", "Grandma <b>Wilhelmina", "Theo")
_MISSED = (
    Sum("compare", (7,)),
    Sum("addition", (3, 4)),
    Sum("subtraction", (9, 2)),
    Sum("multiplication", (6, 7)),
    Sum("division", (56, 8)),
    Sum("bonds", (3, 10)),
    Sum("integer", (-7, 3)),
    Sum("fraction", (2, 4)),
    Sum("decimal", (2, 8)),
    Sum("two-digit", (2, 4, 7, 9)),
    Sum("closest", (4, 7)),
)
_SPOTS = {2: (3.4, 5.4), 3: (2.4, 4.4, 6.4), 4: (1.9, 3.6, 5.2, 6.9)}
_DOWN = {1: (2.5,), 2: (1.7, 3.2), 3: (0.95, 2.5, 4.05)}
_BESIDE = 0.55  # four cards lie in two columns
_SIZES = ((800, 480), (390, 760), (1366, 768), (760, 360))
_A_STEP = 500  # milliseconds in a page, which is as long as it holds off a second tap
_IN_THE_PAGE = Path(__file__).with_suffix(".js")


class Evening:
    """One home, one tab, and whatever the user does with them after the first game has been started."""

    def __init__(self, browser: Browser, seed: int, home: Path, *, honest: bool) -> None:
        cv2.setNumThreads(1)
        honest = honest or seed % 2 == 1
        self.done: list[str] = []
        self._chance, self._deals, self._home = random.Random(seed), random.Random(seed), home
        self._faults: list[str] = []
        self._offered: list[dict[str, Any]] = []
        self._port, self._running, self._morning = 0, ExitStack(), MORNING
        save_preferences(
            Preferences(casino=True, voice="off", guess_first=seed % 6 == 0 and not honest), home
        )
        # A child's id seeds their questions.
        ids = (f"{n:014x}" for n in count())
        self._ids = patch("kiosk.family.members.secrets", token_hex=lambda _: next(ids))
        self._ids.start()
        self._stage = StillTable()
        url = self._switch_on()
        self._station.do(Arrange(self._chance.choice((PROFILE, PROFILE.with_places()))))
        self._family = (
            HonestFamily(self._stage, self._chance, self._tap_on, self._restart) if honest else None
        )
        languages = (PSEUDO, SOURCE, PSEUDO, *(code for code in codes() if code not in (PSEUDO, SOURCE)))
        self._devices = PSEUDO if honest else languages[seed // 2 % len(languages)]
        self._page = new_page(browser, self._chance.choice(_SIZES), _NAMES, self._devices)
        self._page.on("pageerror", lambda error: self._faults.append(f"script error: {error.stack}"))
        self._page.add_init_script(path=_IN_THE_PAGE)
        self._page.goto(url)
        if not honest:
            self._check()  # a table warms nobody up until a page has come
            self._have_a_past()
            self._begin(_KINDS[seed % len(_KINDS)])

    def steps(self, many: int) -> Iterator[tuple[str, list[str]]]:
        """The screen after each step, and what is wrong with it."""
        self._check()
        for _ in range(many):
            if self._family:
                self.done.append(self._family.step())
            else:
                self._step()
            yield self._check(), self._faults

    def close(self) -> None:
        self._page.context.close()
        self._running.close()
        self._ids.stop()

    def _switch_on(self) -> str:
        station = seeded_station(
            self._stage, self._home, self._deals, lambda: self._morning + self._stage.now()
        )
        self._station = self._stage.station = self._running.enter_context(station)
        self._stage.wait(0.3)
        url = self._running.enter_context(Screen(self._station, self._port)).url
        self._port = int(url.strip("/").rpartition(":")[2])
        return url

    def _have_a_past(self) -> None:
        """Two days of sums, after which there is a tally, Mia is ready to move up and Theo has warm-ups."""
        station, family = self._station, Family(self._home, self._station.journal)
        for _ in range(2):
            Seating(family, Agree(PRESETS["addition"], _NAMES[::2]), {}).agree(station.do)
            station.do(Start())
            for mias, theos in zip(_RANKS, _RANKS[1:] + _RANKS[:1], strict=True):
                station.do(Flip(read_cards(f"{mias}H {mias}S {theos}D {theos}C")))
                assert station.state.table and station.state.table.quiz
                for seat, problem in station.state.table.quiz.problems.items():
                    station.do(Tried(seat, None if seat == 2 and theos in "78" else problem.answer))
            station.do(Leave())
            self._morning += _A_DAY

    def _begin(self, kind: str) -> None:
        self.done.append(f"begin {kind}")
        self._station.do(Leave())
        if kind == "lesson":
            self._station.do(Learn())
            return
        rules = self._chance.choice(_GAMES[kind])
        names = ("Mia", "Owl") if kind == "owl" else _NAMES
        children = tuple(self._child() if seat in rules.people else Child() for seat in rules.seats)

        def agree(members: Agree) -> None:
            """The records get only the levels. A later game is in the device's language."""
            ids = [child.id for child in members.children] or [""] * rules.players
            seated = tuple(replace(child, id=id) for child, id in zip(children, ids, strict=True))
            self._station.do(replace(members, children=seated))

        levels = {seat: Learner(child.level) for seat, child in enumerate(children, 1)}
        family = Family(self._home, self._station.journal)
        Seating(family, Agree(rules, names[: rules.players]), levels).agree(agree)
        self._station.do(Start())
        self._stage.wait(0.3)

    def _child(self) -> Child:
        chance = self._chance
        level = Level(chance.choice((None, *FORMS)), chance.choice(((), (7,), (3, 12))))
        language = PSEUDO if self._devices == SOURCE else chance.choice((None, None, None, *codes()))
        return Child("", level, language, tuple(chance.sample(_MISSED, chance.choice((0, 2, 3)))))

    def _step(self) -> None:
        state, luck = self._station.state, self._chance.random()
        desks = state.table and (state.table.warm_up or state.table.quiz)
        cards = 0.05 if not state.in_play else 0.5 if screen_of(state) in ("play", "lesson") else 0.15
        if luck > 0.5 and state.in_play and desks:
            self._answer(desks)
        elif luck < cards:
            self._lay(state)
        elif luck < 0.93:
            self._tap(state)
        elif luck < 0.955:  # as by the browser's Back, since few walks would find their own way there
            self.done.append(f"open {(menu := self._chance.choice(('family', 'family', 'games')))}")
            self._page.evaluate("(menu) => (location.hash = menu)", menu)
        elif luck < 0.98:
            self.done.append("wait")
            self._stage.wait(self._chance.choice((4, 40)), every=2)
        elif luck < 0.995:
            self.done.append("reload")
            self._page.reload()
        else:
            self.done.append("restart")
            self._restart(lambda: None)

    def _restart(self, meanwhile: Callable[[], object]) -> None:
        self._running.close()
        self._stage.has_power = False
        meanwhile()
        self._stage.has_power = True
        self._switch_on()
        self._page.evaluate("user.hearsOfARestart()")

    def _tap_on(self, name: str, counts: Sequence[int] = ()) -> None:
        self._check()
        self._page.evaluate("(counts) => user.types(counts)", counts)
        number = next((one["number"] for one in self._offered if one["label"] == name), None)
        if spot := number is not None and self._page.evaluate("(number) => user.reaches(number)", number):
            self._page.mouse.click(*spot)
            self._page.evaluate("user.catchesUp(0)")
        else:
            self._faults.append(f"{name} cannot be tapped")

    def _lay(self, state: State) -> None:
        rules = state.agreed.rules if state.agreed else Rules()
        due = [seat for seat in (state.table and state.table.game.due) or rules.seats if seat in rules.people]
        kind = self._chance.choices(("good", "tied", "smeared"), (6, 2, 2))[0]
        deck, each = [card for card in dict.fromkeys(rules.cards) if card.suit], rules.cards_each
        cards = self._chance.sample(deck, rules.players * each)
        if kind == "tied":
            suits = self._chance.sample("SHDC", rules.players)
            cards = [Card(card.rank, suit) for suit in suits for card in cards[:each]]
        codes = [str(card) if at // each + 1 in due else "-" for at, card in enumerate(cards)]
        if kind == "smeared":
            codes[(self._chance.choice(due) - 1) * each] = "?"
        if kind == "good" and len(due) == len(codes) == 2 and self._chance.random() < 0.2:
            self._lay_by_hand(codes)
            return
        self.done.append(f"lay {' '.join(codes)}")
        hand = (
            [(x, y) for x in (-_BESIDE, _BESIDE) for y in _DOWN[2]]
            if each == 4
            else [(0, y) for y in _DOWN[each]]
        )
        self._stage.lay(*codes, spots=[(middle + x, y) for middle in _SPOTS[rules.players] for x, y in hand])
        self._stage.clear()

    def _answer(self, desks: Quiz | WarmUp) -> None:
        """On the keyboard, and mostly rightly. Stray taps on the keypad are among the other steps."""
        seat = self._chance.choice(desks.waiting or tuple(desks.problems))
        value = desks.problems[seat].answer + (self._chance.random() < 0.3) if desks.waiting else ""
        self.done.append(f"answer {value} at {seat}")
        self._page.evaluate(
            "(seat) => document.querySelector(`.sum-desk.seat-${seat} .entry`)?.focus()", seat
        )
        for key in (*str(value), "Enter"):
            self._page.keyboard.press(key)
            self._page.evaluate("user.catchesUp(0)")

    def _lay_by_hand(self, codes: list[str]) -> None:
        """Either player gathers, whoever has won."""
        seat = self._chance.choice((1, 2))
        self.done.append(f"bring {' '.join(codes)} for {seat}")
        self._stage.bring(*codes)
        self._stage.gather(seat)
        if self._chance.random() < 0.3:
            self._stage.hand_over(seat, 3 - seat)

    def _tap(self, state: State) -> None:
        if state.table and self._chance.random() < 0.8:
            self._page.evaluate("(counts) => user.types(counts)", self._counted(state))
        if self._page.evaluate("user.isAskedForAName()"):
            self._page.fill(
                "dialog[open] .field", self._chance.choice(("", "Q", "Z")) + self._chance.choice(_NAMES)
            )
        weights = [3 if one["onwards"] else 0.3 if one["minor"] else 1 for one in self._offered]
        chosen, twice = self._chance.choices(self._offered, weights)[0], self._chance.random() < 0.15
        self.done.append(f"tap{' twice' * twice} one of {len(weights)}: {chosen['name']}")
        if spot := self._page.evaluate("(number) => user.reaches(number)", chosen["number"]):
            self._page.mouse.click(*spot)
            if twice:
                self._page.evaluate("user.catchesUp(0)")
                self._page.mouse.click(*spot)

    def _counted(self, state: State) -> list[int]:
        """Some cards have changed hands, perhaps all that a player had. Now and then one is miscounted."""
        assert state.table
        counts = list(state.table.game.counts)
        giver, taker = self._chance.sample(range(len(counts)), 2)
        moved = min(counts[giver], self._chance.choice((0, 1, 3, 24, 52)))
        counts[giver] -= moved
        counts[taker] += moved + 7 * (self._chance.random() < 0.1)
        return counts

    def _check(self) -> str:
        self._page.evaluate("user.catchesUp", _A_STEP)
        state = self._station.state
        truth: dict[str, object] = {"real": self._family.counts} if self._family else {}
        truth["lang"] = _language(state, self._devices)
        seen = self._page.evaluate("(expected) => user.looks(expected)", _expected(state) | truth)
        self._offered = seen["offered"]
        self._faults += [
            *seen["faults"],
            *_lost_cards(state),
            *(self._family.faults(state) if self._family else ()),
        ]
        if seen["part"] or seen["screen"] in _OF_A_CHILD:
            return f"{seen['part'] or seen['screen']} {seen['lang']}"
        return f"complaint {state.complaint}" if seen["screen"] == "complaint" else str(seen["screen"])


def _expected(state: State) -> dict[str, Any]:
    """From the station itself, and not from the view that the page is sent."""
    table = state.table
    expected = {"screen": screen_of(state), "paused": bool(table) and not (state.in_play or state.over)}
    if table and expected["screen"] == "play":
        return expected | {"counts": table.game.counts, "war": table.game.at_war, "owed": bool(table.owed)}
    if table and (desks := table.warm_up or table.quiz) and expected["screen"] in ("quiz", "warm-up"):
        asked = () if table.quiz and table.quiz.doubt else desks.waiting
        questions = [
            ",".join(re.findall(r"\d+", desks.problems[seat].question)) if seat in asked else None
            for seat in table.game.rules.seats
        ]
        return expected | {"pads": len(desks.waiting), "questions": questions}
    if table and table.question and expected["screen"] == "question":
        return expected | {"answers": 0 if table.question.kind == "count" else len(table.answers)}
    if table and table.outcome and expected["screen"] == "result" and state.agreed:
        if table.game.rules.deals_again and not table.standing.over:
            return expected | {"heading": "Deal again"}
        winner = table.standing.winner if table.standing.over else table.outcome.winner
        names = state.agreed.names
        return expected | {"heading": f"{names[winner - 1]} wins" if winner else "draw"}
    return expected


def _language(state: State, devices: str) -> str:
    if not (state.agreed and state.agreed.children and state.stage in ("agreed", "game")):
        return devices
    first, *others = (state.agreed.children[seat - 1].language for seat in state.agreed.rules.people)
    return first if first and set(others) <= {first} else devices


def _lost_cards(state: State) -> list[str]:
    if not state.table or state.table.game.rules.game == "casino":
        return []
    game, rules = state.table.game, state.table.game.rules
    total, least = sum(game.counts) + game.pot, rules.dealt * rules.players
    most = max(len(rules.cards), least)  # the Owl has a deck of its own
    if game.outcome and rules.won_cards == "aside":
        least = 0  # by the rules, the cards that were never played do not score
    return [] if least <= total <= most else [f"the cards sum to {total}"]


def main() -> None:
    parser = parser_for(__doc__, 20_000, _STEPS_AN_EVENING)
    parser.add_argument("--honest", action="store_true", help="only the honest family's evenings")
    options = parser.parse_args()
    run(partial(Evening, honest=options.honest), _STEPS_AN_EVENING, options)


if __name__ == "__main__":
    main()
