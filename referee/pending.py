"""Sorts the faces that land into old cards, new plays, and suspects that have still to prove themselves."""

from collections.abc import Sequence
from dataclasses import replace

from referee.backs import Backs
from referee.cards import Card
from referee.laid import Laid, is_whole
from referee.observations import (
    Covered,
    Gone,
    Landed,
    Moved,
    Observation,
    Reread,
    Revealed,
    Uncovered,
    View,
)
from referee.old_cards import OldCards
from referee.questions import Question
from referee.rulings import Cards, Seats
from referee.stirring import SETTLED, hiding_a_double, never_ruled, stirred
from referee.table import Table

# Seconds.
_PROOF = 0.25  # a suspect lies clear for this long before it counts as played
_DAWDLE = 0.7
_FLASH = 0.55  # a face that is gone sooner than this, and was not part of a whole flip, was not played
_BLUR = 0.35  # ... and the same for an unread one
_NO_NEXT_FLIP = 0.45  # an unread face on a card that was ruled this recently is likely that card, nudged
_LONG_ENOUGH = 0.5  # two cards that lay together for this long may have been taken for a flip


class Pending:
    """The faces on the table that no flip or question has claimed yet."""

    def __init__(self) -> None:
        self.backs = Backs()
        self._old = OldCards()
        self._laid: list[Laid] = []
        self._left_behind: dict[int, Laid] = {}  # by track: cards as they lay before they seemed to move
        self._now = 0.0
        self._unread_flip = False  # a whole flip with an unread card is waiting to be asked about

    @property
    def played(self) -> list[Laid]:
        """In the order in which they came to rest."""
        played = (one for one in self._laid if one.needs is None and not one.withdrawn)
        return sorted(played, key=lambda one: one.since)

    @property
    def seats_begun(self) -> list[int | None]:
        """A seat for each read card that is played, or may yet prove to be."""
        return [one.seat for one in self._laid if one.card and not one.barred]

    @property
    def table_is_clear(self) -> bool:
        return not (self._laid or self._old.any_lying(self._now))

    def is_old(self, card: Card) -> bool:
        return self._old.knows(card)

    def name(self, track: int, card: Card) -> None:
        """The players have said what an unread card was."""
        self._old.name(track, card)

    def observe(self, table: Table, time: float, seen: Observation, playing: bool) -> None:
        self._old.observe(seen, time)
        self._unread_flip = self._has_unread_flip(table)
        if seat := self.backs.observe(seen):
            self._turn_over(table, seat)
        if isinstance(seen, Landed):
            if not seen.back:
                self._land(table, time, seen, watched=playing and not seen.baseline)
        elif isinstance(seen, Moved | Covered | Uncovered | Revealed | Reread | Gone):
            for one in (same := [one for one in self._laid if one.track == seen.track]):
                self._follow(table, time, one, seen, playing)
            if same:
                return
            if isinstance(seen, Uncovered) and seen.track in self._left_behind:
                self._part_doubles(self._left_behind.pop(seen.track), time)
            elif isinstance(seen, Moved | Uncovered) and playing:
                self._laid += stirred(table, self._old, self._laid, time, seen)
            elif isinstance(seen, Reread):
                self._laid += hiding_a_double(table, self._old, time, seen.track, barred=True)

    def sift(self, table: Table, time: float) -> None:
        """Admit the suspects that have proved themselves, and drop what was never played."""
        self._now = time
        if not self._laid:
            return
        self._unread_flip = self._has_unread_flip(table)
        for one in self._laid:
            if self._is_proven(one, time):
                one.needs = None
        for one in [one for one in self._laid if one.gone and self._was_not_played(one, time)]:
            self._laid.remove(one)

    def rivals(self, time: float) -> list[Laid]:
        """Suspects that lay with another seat's card, before their own seat had played one."""
        played = self.played

        def is_rival(suspect: Laid) -> bool:
            until = min((own.since for own in played if own.seat == suspect.seat), default=time)
            return any(suspect.lay_with(other, until) >= _LONG_ENOUGH for other in played)

        suspects = (one for one in self._laid if one.needs is not None)
        return [one for one in suspects if (one.double or one.view >= View.WHOLE) and is_rival(one)]

    def unproven_flip(self, due: Seats, time: float) -> list[Laid]:
        """A suspect at every seat: with no played card to be the rival of, they would pass in silence."""
        plain = (one for one in self._laid if one.shown and (one.double or one.view >= View.WHOLE))
        flip = list({one.seat: one for one in plain if one.lasted(time) >= _LONG_ENOUGH}.values())
        doubtful = any(one.barred for one in flip) or all(
            one.double and not self._old.get(one.track) for one in flip
        )
        return flip if doubtful and {one.seat for one in flip} == set(due) else []

    def close(self, table: Table, cards: Sequence[Laid], held_over: Sequence[Laid]) -> None:
        """These have been ruled or asked about. Whatever may belong to the next flip stays pending."""
        last = max((one.since for one in cards if one not in held_over), default=self._now)
        lying = (one for one in self._laid if one.shown or (one.flash and not one.gone))
        fresh = [one for one in lying if one.since > last and not one.double]
        later = [one for one in self._laid if one not in cards and one in (*self.played, *fresh)]
        self._old.age()
        for one in self._laid:
            if one not in later and not (one.double and self._old.get(one.track)):
                self._old.add(one.track, one.card, one.seat, self._now, one.gone)
        doubted = [replace(one, needs=View.WHOLE, barred=True, held_over=True) for one in held_over]
        self._laid, self._left_behind = [*doubted, *later], {}
        at_war = any(table.game.face_down)
        backs = self.backs.close(at_war)
        if at_war or (backs and table.question) or any(one.card is None for one in cards):
            self._old.heap_up(backs)

    def settle(self, question: Question, answer: Cards) -> None:
        """A card that the players name has had its turn. One held over that they do not name is next."""
        for one in list(self._laid):
            named = one.card and one.card in (answer[one.seat - 1 : one.seat] if one.seat else answer)
            if named and one.card in question.cards and not one.held_over:
                one.needs, one.barred = View.WHOLE, True  # laid again, or just won and played again
            elif named:
                self._laid.remove(one)
                self._old.add(one.track, one.card, one.seat, self._now, one.gone)
            elif one.held_over and one.card and one.shown and answer:
                one.needs, one.barred, one.held_over = None, False, False

    def _follow(self, table: Table, time: float, one: Laid, seen: Observation, playing: bool) -> None:
        if isinstance(seen, Reread) and one.card is None and self._may_be_the_next(one, seen.card, time):
            self._succeed(one, Laid(one.track, one.seat, seen.card, time, time, one.view, missed=True))
        elif isinstance(seen, Reread) and one.card is None:
            self._laid.remove(one)
            if one.needs is None:
                read = Landed(one.track, one.seat, seen.card, one.since, view=one.view)
                self._land(table, time, read, watched=playing and not one.missed)
        elif isinstance(seen, Reread) and one.needs is None:
            one.card, one.changed = None, time  # one of its two readings is wrong
        elif not isinstance(seen, Moved):
            one.update(seen, time)
            if isinstance(seen, Uncovered) and one.seat and one.card is None and self._has_lain(one, time):
                self._laid.append(never_ruled(time, one.track, one.seat))
        elif one.card and self._old.get(one.track) and not (one.double or one.held_over):
            self._laid.remove(one)  # an old card that stirs again is weighed afresh
            self._laid += stirred(table, self._old, self._laid, time, seen)
        elif self._is_replaced(one):
            self._succeed(one, Laid(one.track, seen.seat, None, time, time, missed=not playing))
        elif not self._has_lain(one, time) or one.seat is None:
            one.update(seen, time)
        elif seen.seat == one.seat and one.card is None:
            self._laid.append(never_ruled(time, one.track, one.seat))

    def _succeed(self, unread: Laid, new: Laid) -> None:
        """The track goes on with the new card."""
        self._laid.append(new)
        unread.update(Gone(unread.track), new.since)
        unread.track = -unread.track

    def _land(self, table: Table, time: float, seen: Landed, watched: bool) -> None:
        card = seen.card
        again = next((one for one in self._laid if _is_found_again(table, one, seen)), None)
        if card and again and again.gone and again.needs is None and self._unread_flip:
            # That flip has been collected, so this may be a new play: its double, or the card just won.
            one = Laid(seen.track, seen.seat, card, seen.since, time, seen.view, needs=View.ALONE)
            one.missed, one.barred = not watched, table.game.rules.copies(card) <= 1
            self._laid.append(one)
            return
        if again:
            if self._has_lain(again, time) and again.seat not in (None, seen.seat):
                self._old.add(seen.track, card, seen.seat, time)
            else:
                if again.seat != seen.seat and card and table.game.rules.copies(card) > 1:
                    self._left_behind[again.track] = replace(again)
                again.turn_up(seen, time)
            return
        stirring = (one for one in self._laid if one.double and one.shown and self._old.get(one.track))
        if (
            seen.twin
            and seen.view is View.PART
            and (top := next((o for o in stirring if o.card == card), None))
        ):
            # The old track went with the new card on top, and this is the old card peeping out.
            top.needs, top.double, top.barred = View.WHOLE, False, False
            self._old.add(seen.track, card, seen.seat, time)
            return
        old = card is not None and not seen.twin and self._old.rules_out(table, seen.seat, card)
        # The ledger has not heard of the flips that wait on a question, and they may have freed this card.
        unsure = self._unread_flip or table.question is not None or table.ledger.doubtful
        disputed = old and unsure and watched and seen.seat is not None
        # A card that lands unwatched is the baseline, unless it answers one that is waiting.
        if (old and not disputed) or table.game.outcome or not (watched or self.played):
            self._old.add(seen.track, card, seen.seat, time)
            return
        one = Laid(seen.track, seen.seat, card, seen.since, time, seen.view, missed=not watched)
        self._laid.append(one)
        if card is None:
            if seen.instead_of and (under := self._old.get(seen.instead_of)):
                one.may_be_old = True
                if not under.flips and seen.since - under.since < _NO_NEXT_FLIP:
                    one.needs, one.barred = View.WHOLE, True
            return
        one.needs = View.WHOLE if seen.twin else self._old.proof_against(card, time)
        fighting_on = table.game.at_war and not (table.question or self._unread_flip)
        if disputed:
            one.needs, one.barred = View.WHOLE, one.needs is not None
        elif one.needs is None and self._may_flash(time) and not fighting_on:
            one.needs, one.flash = View.WHOLE, True
        elif one.needs is None and self._may_be_misread(table, seen.seat, card):
            one.needs = View.WHOLE
        elif not seen.twin and table.game.rules.copies(card) > 1:
            one.double = card in self._old.lying_at(seen.seat)

    def _part_doubles(self, first: Laid, time: float) -> None:
        """The card that seemed to have crossed the line is still in its place, so there are two."""
        for one in self._laid:
            if one.card == first.card and one.seat is None:
                one.seat = one.found_at
        first.update(Uncovered(first.track), time)
        self._laid.append(first)

    def _has_unread_flip(self, table: Table) -> bool:
        played = self.played
        return any(one.card is None for one in played) and is_whole(played, table.expected)

    def _has_lain(self, one: Laid, time: float) -> bool:
        """Such a card is still the card of the seat that laid it, wherever it turns up."""
        return self._unread_flip and one.needs is None and time - one.since >= SETTLED

    def _is_replaced(self, one: Laid) -> bool:
        """An unread card that shifts after the rest of its flip has gone may be the next unread card."""
        return self._unread_flip and not (one.card or one.needs) and any(other.gone for other in self.played)

    def _may_be_the_next(self, unread: Laid, card: Card, time: float) -> bool:
        """Whether a late name may be that of another card, which has landed exactly on the unread one."""
        if unread.barred:
            return unread.may_be_old and not self._old.knows(card)
        seats = self.seats_begun
        return self._has_lain(unread, time) and len(set(seats)) < len(seats)

    def _may_flash(self, time: float) -> bool:
        """An unread card has no name to give it away, if it is read at last as it is dragged off."""
        return self._unread_flip or self._old.may_flash(time)

    def _may_be_misread(self, table: Table, seat: int | None, card: Card) -> bool:
        """A card that its seat cannot hold may be an old one, misread as it is dragged through."""
        return bool(seat and self._old.resembles(card) and not table.ledger.allows(table.game, seat, card))

    def _is_proven(self, one: Laid, time: float) -> bool:
        if one.needs is None or one.barred or not (one.shown and one.card):
            return False
        last_flip = self._old.lying_at(one.seat)
        if one.double and (self._old.get(one.track) or one.card in last_flip):
            return False
        # What seems to lie alone may hide the card that it has been dragged onto.
        if time - one.since < (_DAWDLE if one.needs is View.ALONE and last_flip else _PROOF):
            return False
        return one.view >= one.needs or (one.flash and not self._may_flash(time))

    def _turn_over(self, table: Table, seat: int) -> None:
        """A back, where a face showed too early in a war, is that card turned over again."""
        if self._unread_flip:  # it may have tied, and then this back begins the next war
            return
        if any(one.gone and one.seat != seat for one in self.played):  # they are collecting the trick
            return
        if not table.question and 0 < table.game.face_down[seat - 1] >= self.backs.count(seat):
            for one in self._laid:
                one.withdrawn |= one.seat == seat and not one.shown

    def _was_not_played(self, one: Laid, time: float) -> bool:
        company = [one.lay_with(other, time) for other in self.played if other.seat != one.seat]
        if one.needs is not None:
            return max(company, default=0) < _LONG_ENOUGH
        if one.card is None:
            return one.lasted(time) < _BLUR and max(company, default=0) <= 0
        in_a_flip = self._unread_flip and max(company, default=0) > 0
        return one.lasted(time) < _FLASH and not (one.withdrawn or in_a_flip)


def _is_found_again(table: Table, one: Laid, seen: Landed) -> bool:
    if seen.card is None or one.card != seen.card or one.shown or one.double:
        return False
    could_be_another = one.needs is not None or (one.gone and table.game.rules.copies(seen.card) > 1)
    return one.seat == seen.seat or not could_be_another
