"""Turns observations, given the state of the table, into a whole flip or a question.

A flip is ruled only when each seat that is due has exactly one new card, and all are in view together.
Anything else waits a moment, in case the players mend it themselves, and then becomes a question.
"""

from collections.abc import Sequence
from dataclasses import replace

from referee.facts import Answered, Asked, Corrected, Dealt, Fact, Undone
from referee.game import AnyGame
from referee.laid import Laid, certain, is_whole, question_about, trouble
from referee.moves import Count, Flip
from referee.observations import Covered, Gone, Landed, Moved, Observation, Reread, Uncovered
from referee.old_cards import Backs, OldCards
from referee.questions import Answer, Kind, Question
from referee.rulings import Cards
from referee.table import Table

# Seconds.
_PATIENCE = 1.0
_PATIENCE_IN_WAR = 2.5  # time to turn a card over again
_HIDDEN_TOO_LONG = 4.0
_FLASH = 0.45  # a face that shows for less than this, and is not part of a whole flip, was not played
_STILL_SLIDING = 0.6
_SHOWN_AGAIN = 2.0  # a card that nobody answers for this long is the unread one again, not a new flip


class Flips:
    """Call `observe` for each look, then `next_fact` until it has none, and `note` every fact applied."""

    def __init__(self) -> None:
        self._laid: list[Laid] = []
        self._asking: Question | None = None  # about the cards in `_laid`
        self._asked: list[Laid] = []  # the cards of the open question, once it is whole
        self._ruled: list[Laid] = []
        self._old = OldCards()
        self._backs = Backs()
        self._ready: list[Fact] = []

    @property
    def begun(self) -> float | None:
        """When the first card of the flip in hand came to rest."""
        return min((one.since for one in self._laid if not one.withdrawn), default=None)

    @property
    def table_is_clear(self) -> bool:
        return not (self._laid or self._old.lying)

    def observe(self, table: Table, time: float, observations: Sequence[Observation], playing: bool) -> None:
        """Cards that land while nobody is `playing` are the baseline, and are never scored."""
        for seen in observations:
            self._backs.observe(seen, time)
            self._old.observe(seen)
            if isinstance(seen, Landed):
                self._land(table, time, seen, playing)
            elif isinstance(seen, Moved | Covered | Uncovered | Reread | Gone):
                for one in (*self._laid, *self._asked):
                    if one.track == seen.track:
                        _update(one, seen, time)
                if isinstance(seen, Reread):
                    self._reread(table, time, seen)

    def next_fact(self, table: Table, time: float) -> Fact | None:
        if self._ready:
            return self._ready.pop(0)
        self._laid = [one for one in self._laid if not _was_a_flash(one, time)]
        return self._shown_again(table, time) or self._settle(table, time)

    def note(self, before: Table, fact: Fact, table: Table) -> None:
        if table.game.flips != before.game.flips or isinstance(fact, Count | Dealt):
            self._backs.start_flip(after_war=any(before.game.face_down) and not table.game.at_war)
        if isinstance(fact, Answered) and before.question:
            self._asked = []
            if fact.answer.kind == "keep" and before.question.kind == "miscount":
                self._backs.trusted = False
            if self._asking and self._asking.time == before.question.time:
                self._keep_only(fact.answer, table.game.flips == before.game.flips)
        elif isinstance(fact, Count | Undone | Dealt):
            self._retire()
            self._asked, self._ready = [], []
        if isinstance(fact, Answered | Count | Undone | Corrected | Dealt):
            self._ruled = []

    def _land(self, table: Table, time: float, seen: Landed, playing: bool) -> None:
        if seen.back:
            self._turn_over(table, seen.seat)
            return
        again = next(
            (one for one in self._laid if seen.card and one.card == seen.card and not one.shown), None
        )
        if again:
            again.track, again.gone, again.withdrawn, again.covered_at = seen.track, False, False, None
            _update(again, Moved(seen.track, seen.seat), time)
        elif seen.baseline or not playing or table.game.outcome or self._old.is_old(table, seen):
            self._old.add(seen.track, seen.card)
        else:
            laid = self._in_play()
            collected = laid and not any(one.shown for one in laid) and any(one.gone for one in laid)
            if collected or (
                laid and is_whole(laid, table.game.due) and trouble(laid, table.game.due) == "unreadable"
            ):
                # This card opens the next flip, so the last one can no longer mend itself.
                self._ready.append(
                    self._ask(table, time, trouble(laid, table.game.due) or "lone-card", close=True)
                )
            self._laid.append(Laid(seen.track, seen.seat, seen.card, seen.since, time))

    def _turn_over(self, table: Table, seat: int | None) -> None:
        """A back, where a face showed too early in a war, is that card turned over again."""
        if seat and not table.question and self._backs.count(seat) <= table.game.face_down[seat - 1]:
            for one in self._laid:
                one.withdrawn |= one.seat == seat and not one.shown

    def _in_play(self) -> list[Laid]:
        return [one for one in self._laid if not one.withdrawn]

    def _settle(self, table: Table, time: float) -> Fact | None:
        laid, due = self._in_play(), table.game.due
        if not laid or not due:
            return None
        kind, whole = trouble(laid, due), is_whole(laid, due)
        quiet = time - max(one.changed for one in laid)
        if kind is None and whole and not self._asking:
            early = [] if table.question else self._backs.lacking(table.game, due)
            if not all(one.shown for one in laid):
                kind = "lone-card" if quiet >= _HIDDEN_TOO_LONG else None
            elif early:
                kind = "face-up"
            elif not self._backs.heap_is_lifting(time) or time - max(one.since for one in laid) >= _FLASH:
                return self._flip(table, time, laid)
        if kind is None:
            return self._mended(table, time, laid, whole) if self._asking else None
        patience = _PATIENCE_IN_WAR if any(table.game.face_down) and kind != "unreadable" else _PATIENCE
        if quiet < patience and not self._asking:
            return None
        asked = self._asking
        fact = self._ask(table, time, kind, close=whole or all(one.gone for one in laid))
        return None if fact.question == asked else fact

    def _mended(self, table: Table, time: float, laid: list[Laid], whole: bool) -> Fact | None:
        """The unread card was read, or the card on the line was pushed off it."""
        if table.question == self._asking:
            return Answered(Answer("cards", certain(laid, table.game.rules.seats)))
        assert self._asking
        return self._ask(table, time, self._asking.kind, close=True) if whole else None

    def _ask(self, table: Table, time: float, kind: Kind, close: bool) -> Asked:
        laid, game = self._in_play(), table.game
        question = question_about(
            kind, self._asking.time if self._asking else time, laid, table.game.due, game.rules.seats
        )
        if kind == "face-up":
            question = replace(question, seats=tuple(self._backs.lacking(game, game.due)))
        first = table.question is None or table.question.time == question.time
        self._asking = question
        if close:
            self._asked = laid if first else self._asked
            self._retire()
        return Asked(question)

    def _flip(self, table: Table, time: float, laid: list[Laid]) -> Flip:
        miscounted = [] if table.question else self._backs.miscounted(table.game, table.game.due)
        flip = Flip(certain(laid, table.game.rules.seats), time=time)
        if miscounted:
            self._ready.append(Asked(Question("miscount", time + 0.001, flip.cards, tuple(miscounted))))
        self._ruled = [] if table.question else laid
        self._retire()
        return flip

    def _retire(self) -> None:
        self._old.age()
        for one in self._laid:
            self._old.add(one.track, one.card, one.gone)
        self._laid, self._asking = [], None

    def _keep_only(self, answer: Answer, unruled: bool) -> None:
        """An answer to a flip that is still short of cards says which of them stay in play."""
        kept = []
        for seat, card in enumerate(answer.cards if unruled else (), 1):
            if one := next((one for one in self._laid if card and one.card == card and not one.gone), None):
                self._laid.remove(one)
                kept.append(replace(one, seat=seat))
        self._retire()
        self._laid = kept

    def _shown_again(self, table: Table, time: float) -> Answered | None:
        """The unread card is read where it lies, or is lifted and laid again while the others wait."""
        question, asked = table.question, self._asked
        if not question or question.kind != "unreadable" or not asked or table.held:
            return None
        laid = self._in_play()
        if len(laid) == 1 and laid[0].card and laid[0].shown and time - laid[0].since >= _SHOWN_AGAIN:
            others = [one for one in asked if one.seat != laid[0].seat]
            lifted = [one for one in asked if one.seat == laid[0].seat and one.card is None and one.gone]
            if lifted and all(one.card and one.shown for one in others):
                asked = [*others, *laid]
                self._retire()
        if all(one.card for one in asked) and is_whole(asked, table.game.due):
            return Answered(Answer("cards", certain(asked, table.game.rules.seats)))
        return None

    def _reread(self, table: Table, time: float, seen: Reread) -> None:
        one = next((one for one in self._ruled if one.track == seen.track), None)
        if not (one and one.seat and table.latest) or table.question:
            return
        before = table.latest[-1]
        cards = tuple(
            seen.card if seat == one.seat else card for seat, card in enumerate(before.flip.cards, 1)
        )
        if _verdict(before.game, cards) != _verdict(before.game, before.flip.cards):
            self._ready.append(
                Asked(Question("reread", time, before.flip.cards, (one.seat,), (cards,), seen.card))
            )


def _verdict(game: AnyGame, cards: Cards) -> tuple[object, ...]:
    after, _ = game.flip(cards)
    return after.counts, after.due, after.face_down


def _update(one: Laid, seen: Observation, time: float) -> None:
    match seen:
        case Moved() if seen.seat != one.seat:
            # A card that crosses to another zone after it has lain a while could be anybody's.
            sliding = one.seat is None or time - one.since < _STILL_SLIDING
            one.seat = seen.seat if sliding else None
        case Covered():
            one.covered_at = time
        case Uncovered():
            one.covered_at, one.withdrawn = None, False
        case Reread():
            one.card = seen.card
        case Gone():
            one.gone = True
    one.changed = time


def _was_a_flash(one: Laid, time: float) -> bool:
    return one.gone and one.card is not None and (one.covered_at or time) - one.since < _FLASH + 0.1
