"""The menu. Menu steps through it, seats 1 and 2 turn a dial down and up, Start chooses and Undo leaves."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

from firmware_bridge import Button
from firmware_bridge.board import MAX_BRIGHTNESS, MODULE_DIGITS
from firmware_bridge.segments import spelled
from kiosk.board.words import on_digits
from kiosk.buttons import rule_books
from kiosk.buttons.counting import STEPS, Counting
from kiosk.buttons.view import FindPlaces, ForgetPlaces, Order, Reply, View, Words
from kiosk.station import Agree, Finish, Leave
from languages import in_context, joined
from referee.cards import Card
from referee.games.moves import Surrender
from referee.rules import Rules
from referee.table.facts import Answered
from referee.table.questions import Answer
from referee.table.state import Table


class Entry(NamedTuple):
    words: Words
    chosen: Reply = Reply()
    turned: Callable[[int], Order] | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    lasts: ClassVar[float] = 20.0

    place: int = 0

    def words(self, view: View) -> Words:
        return _entries(view)[self.place].words

    def press(self, button: Button, view: View) -> Reply:
        entries = _entries(view)
        entry = entries[self.place]
        if button is Button.MENU and self.place + 1 < len(entries):
            return Reply(Menu(self.place + 1))
        if button is Button.START:
            return entry.chosen
        if button in STEPS and entry.turned:
            return Reply(self, (entry.turned(STEPS[button]),))
        return Reply(self if button.seat else None)


def rules_name(view: View) -> str:
    rules = view.agreed.rules
    unnamed = rules.game if rules.kind.for_adults else in_context("digits, 8 letters", "CUSTOM")
    return rule_books.name_of(rules, view.rule_books) or unnamed


def timer(rules: Rules) -> str:
    return str(math.ceil(rules.minutes)) if rules.minutes else ""


def _entries(view: View) -> list[Entry]:
    return [*(_in_a_game(view.table, view) if view.table else _before_a_game(view)), *_the_board(view)]


def _before_a_game(view: View) -> Iterator[Entry]:
    rules = view.agreed.rules

    def agree(changed: Rules) -> Agree:
        return replace(view.agreed, rules=changed) if changed.players == rules.players else Agree(changed)

    def dial(key: str, step: int) -> Agree:
        return agree(rule_books.dialled(rules, key, step))

    def turn_the_page(step: int) -> Agree:
        return agree(rule_books.next_book(rules, view.rule_books, step))

    yield Entry(
        Words(rules_name(view), detail=in_context("digits, 8 letters", "RULES")), turned=turn_the_page
    )
    yield Entry(
        Words(
            in_context("digits, 4 letters", "CLOC"), timer(rules) or in_context("digits, 3 letters", "OFF")
        ),
        turned=partial(dial, "minutes"),
    )
    yield Entry(
        Words(in_context("digits, 6 letters", "SEATS"), str(rules.players)), turned=partial(dial, "players")
    )
    yield Entry(
        Words(in_context("digits, 6 letters", "BEST"), str(rules.best_of)), turned=partial(dial, "best_of")
    )
    yield _offer(in_context("digits, 7 letters", "PLACES"), FindPlaces())
    if view.state.zones:
        yield _offer(in_context("digits, 8 letters", "NO PLACE"), ForgetPlaces())


def _in_a_game(table: Table, view: View) -> Iterator[Entry]:
    for answer in table.answers:
        if answer.kind == "replay" and table.question and table.question.kind == "unseen":
            yield _offer(in_context("digits, 7 letters", "NO FLIP"), Answered(answer))
        elif answer.kind != "dont-know":  # which only leads to the count
            yield _offer(_answer(table.game.rules, answer), Answered(answer))
    if table.game.rules.kind.may_surrender and table.game.at_war and not table.question:
        yield _offer(in_context("digits, 7 letters", "FOLD"), Surrender())
    yield Entry(Words(in_context("digits, 7 letters", "COUNT"), "?"), Counting.begin(view))
    if not table.outcome:
        yield _offer(in_context("digits, 4 letters", "END"), Finish())
    yield _offer(in_context("digits, 7 letters", "QUIT"), Leave())


def _the_board(view: View) -> Iterator[Entry]:
    settings = view.settings

    def light(step: int) -> Order:
        return settings.model_copy(
            update={"brightness": min(max(settings.brightness + step, 0), MAX_BRIGHTNESS)}
        )

    def beep(_: int) -> Order:
        return settings.model_copy(update={"mute": not settings.mute})

    def digits(_: int) -> Order:
        return settings.model_copy(update={"modules": 3 - settings.modules})

    yield Entry(Words(in_context("digits, 5 letters", "LIGHT"), str(settings.brightness)), turned=light)
    yield Entry(
        Words(
            in_context("digits, 4 letters", "BEEP"),
            in_context("digits, 3 letters", "OFF")
            if settings.mute
            else in_context("digits, 3 letters", "ON"),
        ),
        turned=beep,
    )
    yield Entry(Words(in_context("digits, 6 letters", "DIGITS"), str(8 * settings.modules)), turned=digits)


def _offer(label: str, order: Order) -> Entry:
    return Entry(Words(label, "?" * (len(on_digits(label)) < 8)), Reply(None, (order,)))


def _answer(rules: Rules, answer: Answer) -> str:
    match answer.kind, answer.seats:
        case "winner", (seat,):
            return in_context("digits, 7 letters", "P{seat} WON", seat=seat)
        case "winner", seats:
            return joined([in_context("digits, 3 letters", "TIE"), "".join(map(str, seats))])
        case "cards", _:
            with_suits = 2 * len(answer.cards) <= MODULE_DIGITS or rules.kind.by_colour
            cards = (card if with_suits or not card else Card(card.rank) for card in answer.cards)
            codes = [str(card or "-").replace("JOKER", "JO").replace("10", "T") for card in cards]
            return (" " if len(codes) < 4 else "").join(map(spelled, codes))
        case "replay", _:
            return in_context("digits, 7 letters", "REPLAY")
    return in_context("digits, 7 letters", "KEEP")
