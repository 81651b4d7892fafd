"""Two children with a real deck, who play on whether or not the table is watching, and answer it truly."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Protocol

import numpy as np

from benchmarks.rigs.still_table import StillTable
from kiosk.station import Agree, Leave, Start, State
from referee.cards import Card
from referee.games.war import Game
from referee.rules import PRESETS, Rules
from referee.rulings import Cards, Counts, Seats, Trick, War, leader
from referee.table.questions import ABOUT_A_FLIP, Answer, Question
from referee.table.state import Table
from referee.text.table_talk import say_answer
from referee.text.wording import Wording

_NAMES = "Mia", "Theo"
_GAMES = Rules(), Rules(deck=32), Rules(deck=32, face_down=3, won_cards="pile"), PRESETS["tod-und-leben"]
_ACROSS, _DOWN = (3.4, 5.4), (0.95, 4.05, 2.5)  # card widths
_TO_ASK = 3.0  # seconds that the table may take to make up its mind


class Tap(Protocol):
    def __call__(self, name: str, counts: Counts = ()) -> None:
        """The button with this name, after typing any `counts`."""


@dataclass
class _Made:
    cards: Cards
    best: Seats
    missed: bool
    """The table was not keeping score when it was finished."""


class HonestFamily:
    def __init__(
        self, stage: StillTable, chance: Random, tap: Tap, restart: Callable[[Callable[[], object]], None]
    ) -> None:
        self._stage, self._chance, self._tap, self._restart = stage, chance, tap, restart
        self._is_dark = self._is_over = False
        self._deal()

    @property
    def counts(self) -> Counts:
        return self._game.counts

    def faults(self, state: State) -> Iterator[str]:
        """In one pass, cards that were never played do not score, so only the lead must agree."""
        end = state.table and state.table.outcome
        real = self._game.counts
        if end and (end.winner, end.counts[0] - end.counts[1]) != (leader(real), real[0] - real[1]):
            yield f"the game ended at {end.counts}, against a real {real}"

    def step(self) -> str:
        """What was done. The table is given time to ask about a flip of which it saw only a part.

        It takes that for a flip still being made, until the cards are gathered or more are laid.
        """
        did = self._act()
        if self._is_behind or (self._table.question and did.startswith("lay")):
            self._stage.wait(_TO_ASK, every=0.2)
        if self._is_behind and self._rows and self._is_watched:
            did += f", {self._play()}"
            self._stage.wait(_TO_ASK, every=0.2)
        return did

    @property
    def _is_behind(self) -> bool:
        return self._table.game.counts != self._game.counts and not (self._table.question or self._is_dark)

    @property
    def _state(self) -> State:
        return self._stage.station.state

    @property
    def _table(self) -> Table:
        assert self._state.table
        return self._state.table

    @property
    def _unscored(self) -> list[_Made]:
        return self._made[self._table.game.flips - self._counted_at :]

    def _act(self) -> str:
        luck, state, table = self._chance.random(), self._state, self._table
        between_tricks = not (self._laid or self._game.at_war)
        if table.outcome:
            return self._deal()
        if self._is_dark and luck < 0.4:
            return self._light()
        if not state.in_play and luck < 0.4:
            self._tap("Play on")
            return "play on"
        if table.question and luck < 0.85 and not self._laid and (said := self._answer(table.question)):
            return said
        return self._interrupt(between_tricks=between_tricks) or self._play()

    def _interrupt(self, *, between_tricks: bool) -> str | None:
        luck, state = self._chance.random(), self._state
        if luck < 0.08 and state.in_play:
            self._tap("Pause")
            return "pause"
        if 0.08 <= luck < 0.16 and not self._is_dark:
            self._is_dark, self._stage.has_camera = True, luck < 0.12
            self._stage.lens = np.zeros_like
            self._stage.wait(self._chance.choice((0.2, 1, 3)), every=0.2)
            return "dark" if self._stage.has_camera else "unplug"
        if 0.16 <= luck < 0.2:
            played: list[str] = []
            self._restart(
                lambda: played.extend(self._play() for _ in range(self._chance.choice((0, 1, 2, 5))))
            )
            self._stage.wait(self._chance.choice((0, 1)))
            return f"restart after {played}"
        if (
            (luck > 0.99 or self._game.outcome)
            and between_tricks
            and not (self._table.question or self._is_over)
        ):
            self._is_over = True
            self._tap("Finish")
            self._tap("Finish")
            return "finish"
        return None

    def _deal(self) -> str:
        rules = self._chance.choice(_GAMES)
        deck = self._chance.sample(rules.cards, len(rules.cards))
        self._stacks = [deck[: rules.dealt], deck[rules.dealt :]]
        self._won: list[list[Card]] = [[], []]
        self._game = Game(rules, (rules.dealt,) * 2, (0, 0))
        self._pot: list[Card] = []
        self._laid: dict[int, Card] = {}
        self._made: list[_Made] = []  # since the last count
        self._counted_at = self._rows = 0
        self._is_over = False
        self._light()
        self._stage.clear()
        for command in Leave(), Agree(rules, _NAMES), Start():
            self._stage.station.do(command)
        self._stage.wait(0.5)
        return "deal"

    def _light(self) -> str:
        self._is_dark, self._stage.has_camera, self._stage.lens = False, True, np.asarray
        self._stage.wait(1)
        return "light"

    def _play(self) -> str:
        game = self._game
        if self._rows and not (self._laid or game.at_war):
            self._rows = 0
            self._stage.clear()
            return "gather"
        if game.outcome or self._is_over:
            self._stage.wait(1, every=0.5)
            return "wait"
        if not (self._laid or self._rows) and self._is_watched and self._chance.random() < 0.1:
            return self._play_by_hand()
        seats = [seat for seat in game.due if seat not in self._laid]
        seats = seats if self._chance.random() < 0.75 else [self._chance.choice(seats)]
        for seat in seats:
            self._laid[seat] = self._turn_up(seat)
        codes = [str(self._laid[seat]) if seat in seats else "-" for seat in (1, 2)]
        aside = 1.2 * (self._rows // len(_DOWN))
        down = _DOWN[self._rows % len(_DOWN)]
        missed = not self._is_watched
        self._stage.lay(*codes, spots=[(_ACROSS[0] - aside, down), (_ACROSS[1] + aside, down)])
        if len(self._laid) == len(game.due):
            self._rows += 1
            self._end_the_flip(missed=missed)
        return f"lay {' '.join(codes)}"

    @property
    def _is_watched(self) -> bool:
        snapshot = self._stage.has_power and self._state.snapshot
        return bool(snapshot and not (snapshot.paused or snapshot.unwatched or self._is_dark))

    def _play_by_hand(self) -> str:
        self._laid = {seat: self._turn_up(seat) for seat in (1, 2)}
        codes = [str(card) for card in self._laid.values()]
        if self._laid[1].rank == self._laid[2].rank:
            self._stage.lay(*codes, spots=[(across, _DOWN[0]) for across in _ACROSS])
            self._rows = 1
            self._end_the_flip()
            return f"lay {' '.join(codes)}"
        self._stage.bring(*codes)
        self._stage.gather(self._end_the_flip())
        return f"bring {' '.join(codes)}"

    def _turn_up(self, seat: int) -> Card:
        stack, won = self._stacks[seat - 1], self._won[seat - 1]
        for _ in range(self._game.face_down[seat - 1] + 1):
            if not stack:
                stack += self._chance.sample(won, len(won))
                won.clear()
            self._pot.append(stack.pop(0))
        return self._pot[-1]

    def _end_the_flip(self, *, missed: bool = False) -> int:
        """Who takes the trick, or 0."""
        cards, self._laid = (self._laid.get(1), self._laid.get(2)), {}
        self._game, rulings = self._game.flip(cards)
        best = rulings[0].tied if isinstance(rulings[0], War) else ()
        taker = next((one.winner for one in rulings if isinstance(one, Trick)), 0)
        self._made.append(_Made(cards, best or (taker,), missed))
        if taker:
            (self._stacks if self._game.rules.won_cards == "under" else self._won)[taker - 1].extend(
                self._pot
            )
            self._pot = []
        return taker

    def _answer(self, question: Question) -> str | None:
        table = self._table
        if question.kind == "count":
            return None if self._game.at_war else self._count()
        made = next(iter(self._unscored), None)
        if question.kind == "unseen" and made and (not made.missed or self._is_held(made)):
            made = None
        true = (
            [Answer("cards", made.cards), Answer("winner", seats=made.best)] if made else [Answer("replay")]
        )
        true = true if question.kind in ABOUT_A_FLIP and self._chance.random() < 0.9 else []
        text = say_answer(
            Wording(table.game.rules, _NAMES),
            next(answer for answer in (*true, Answer("dont-know")) if answer in table.answers),
            question,
        )
        self._tap(text)
        return f"answer {question.kind}: {text}"

    def _is_held(self, made: _Made) -> bool:
        """It lay in view when sight came back, and the screen says that it was seen."""
        return any(isinstance(one, Question) and made.cards in one.readings for one in self._table.held)

    def _count(self) -> str:
        self._rows = 0
        self._stage.clear()
        self._tap("That's the count", self._game.counts)
        self._made, self._counted_at = [], self._table.game.flips
        return "count"
