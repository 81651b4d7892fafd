"""A game played from stacks: an immutable value whose every move returns the next game and its rulings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import add
from typing import NamedTuple

from languages import Text, plural
from referee.cards import Card
from referee.games import war_terms
from referee.games.showdown import PlayError, best_seats, laid, named_seats, no_cards, values_in
from referee.rules import Rules
from referee.rulings import (
    Cards,
    Cause,
    Counts,
    End,
    Out,
    Recount,
    Ruling,
    Rulings,
    Seats,
    Share,
    TimeUp,
    Trick,
    War,
    leader,
)


class Game(NamedTuple):
    """It sees only face-up cards, and counts the face-down ones by the rules."""

    rules: Rules
    stacks: Counts
    """Cards that each seat can still play, a pile waiting to be shuffled included."""
    scores: Counts
    """Cards won under `won_cards=aside`, which are never played again."""
    pot: int = 0
    war: War | None = None
    flips: int = 0
    rung: bool = False
    outcome: End | None = None

    @property
    def counts(self) -> Counts:
        """What each seat holds. A war's face-down cards leave it with the flip that follows them."""
        return tuple(map(add, self.stacks, self.scores))

    @property
    def set_aside(self) -> int:
        """Cards left over by the deal, or missing at a recount."""
        return self.rules.total - sum(self.counts) - self.pot

    @property
    def at_war(self) -> bool:
        return self.war is not None

    @property
    def due(self) -> Seats:
        """The seats that must turn up a new card now."""
        if self.outcome:
            return ()
        return self.war.due if self.war else self._playing()

    @property
    def still_in(self) -> Seats:
        """The seats that have cards to play, or a last card standing."""
        return tuple(sorted({*self._playing(), *(self.war.standing if self.war else ())}))

    @property
    def face_down(self) -> Counts:
        """How many cards each seat lays face down before it turns one up."""
        return self.war.face_down if self.war else (0,) * self.rules.players

    def flip(self, cards: Sequence[Card | None]) -> tuple["Game", Rulings]:
        """Rule a flip, with None for a seat not due. A standing last card may be repeated."""
        due = self.due
        flip = laid(self.rules, due, self.war, cards)
        return self._rule(due, flip, best_seats(self.rules, self._showing(due), flip))

    def decide(
        self, winners: Iterable[int], cards: Sequence[Card | None] | None = None, by: str = "order"
    ) -> tuple["Game", Rulings]:
        """Take a person's word for which seat won, or which seats tied, with any cards that were read.

        `by` is the setting that the ruling names.
        """
        flip = laid(self.rules, self.due, self.war, cards or no_cards(self.rules))
        best, flip = named_seats(self.rules, self._showing(self.due), winners, flip)
        return self._rule(self.due, flip, best, by)

    def surrender(self) -> tuple["Game", Rulings]:
        raise PlayError(Text("Only Casino War lets a player surrender."))

    def time_up(self, in_hand: bool = False) -> tuple["Game", Rulings]:
        """The timer rings. A war is finished first, and so is a flip with a card down (`in_hand`)."""
        if self.rung or (self.outcome and not self.rules.deals_again):
            return self, ()
        game, rule = self._replace(rung=True), self.rules.setting("minutes")
        if self.outcome:  # the cards were being shuffled for another deal
            return game._end("time", self.outcome.winner, rule, TimeUp(False, rule))
        ruling = TimeUp(in_hand or self.at_war, rule)
        return (game, (ruling,)) if ruling.finishing else game._close(ruling)

    def recount(self, counts: Sequence[int]) -> tuple["Game", Rulings]:
        """Take a count of the real cards, which wins even over the end of the game.

        The pot stays, and its war goes on, only if the counts leave exactly the pot over.
        """
        rules, held = self.rules, tuple(counts)
        if len(held) != rules.players or min(held) < 0 or not 0 < sum(held) <= rules.total:
            raise PlayError(
                plural(
                    "A count is {n} number, between 1 and {total}.",
                    "A count is {n} numbers that add up to between 1 and {total}.",
                    n=rules.players,
                    total=rules.total,
                )
            )
        stacks = tuple(map(min, self.stacks, held)) if rules.won_cards == "aside" else held
        scores = tuple(count - stack for count, stack in zip(held, stacks, strict=True))
        game = self._replace(stacks=stacks, scores=scores, war=None, outcome=None)
        if self.outcome and self.outcome.cause == "time" and not any(stacks):
            return game._replace(pot=0)._end("time", leader(scores), self.outcome.rule, Recount(held))
        if sum(held) != sum(self.counts):
            return game._replace(pot=0)._close(Recount(held))
        if self.war is None:
            return game._close(Recount(held))
        game, (_, *rulings) = game._tie(self.war.cards, self.war.tied, self._showing(self.due))
        return game, (Recount(held), *rulings)

    def _playing(self) -> Seats:
        each = self.rules.cards_each
        if min(self.stacks) >= each:
            return self.rules.seats
        return tuple(seat for seat, stack in enumerate(self.stacks, 1) if stack >= each)

    def _showing(self, due: Seats) -> Seats:
        return tuple(sorted(due + self.war.standing)) if self.war else due

    def _rule(self, due: Seats, cards: Cards, best: Seats, by: str = "order") -> tuple["Game", Rulings]:
        rules, showing = self.rules, self._showing(due)
        stacks, pot = list(self.stacks), self.pot
        for seat in due:
            played = rules.cards_each + (self.war.face_down[seat - 1] if self.war else 0)
            stacks[seat - 1] -= played
            pot += played
        game = Game(rules, tuple(stacks), self.scores, pot, None, self.flips + 1, self.rung)
        if len(best) > 1:
            game, rulings = game._tie(cards, best, best if rules.fighters == "tied" else showing)
        else:
            game, trick = game._award(cards, best[0], by)
            game, rulings = game._close(trick)
        if game.outcome or min(game.stacks) >= rules.cards_each:
            return game, rulings
        return game, rulings + game._dropped_out(showing, rulings)

    def _tie(self, cards: Cards, tied: Seats, fighters: Seats) -> tuple["Game", Rulings]:
        rules, short = self.rules, self.rules.setting("out_of_cards")
        down = war_terms.face_down_after(rules, cards, tied)
        settled = War(
            self.flips, cards, tied, (), (), (0,) * rules.players, self.pot, short, values_in(rules, cards)
        )
        if war_terms.is_drawn(rules, self.stacks, down):
            return self._end("out-of-cards", None, short, settled)

        staying = war_terms.survivors(rules, self.stacks, fighters, tied, down)
        outs = [Out(seat, self.stacks[seat - 1], short) for seat in fighters if seat not in staying]
        game = self._forfeit(outs)
        if len(staying) > 1:
            war = game._declare(cards, tied, staying, down)
            return game._replace(war=war), (war, *outs)
        if rules.won_cards != "aside" and len(left := {*game._playing(), *staying}) < 2:
            # The last player standing gathers the table; there is no trick to show for it.
            winner = min(left, default=None)
            game = game._take((winner,)) if winner else game
            return game._end("out-of-cards", winner, short, settled)
        if staying:
            game, trick = game._award(cards, staying[0], "out_of_cards")
            return game._close(settled, *outs, trick)
        if rules.won_cards == "aside":
            sharers = war_terms.last_to_run_out(self.stacks, fighters)
            each, game = game.pot // len(sharers), game._take(sharers)
            shared = rules.setting("won_cards")
            return game._close(replace(settled, rule=shared), Share(sharers, each, game.counts, shared))
        return game._close(settled, *outs)

    def _declare(self, cards: Cards, tied: Seats, fighters: Seats, down: int) -> War:
        each = self.rules.cards_each
        due = tuple(seat for seat in fighters if self.stacks[seat - 1] >= each)
        standing = tuple(seat for seat in fighters if seat not in due)
        face_down = tuple(
            min(down, stack - each) if seat in due else 0 for seat, stack in enumerate(self.stacks, 1)
        )
        at_stake = self.pot + sum(face_down) + len(due) * each
        in_full = all(self.stacks[seat - 1] >= down + each for seat in fighters)
        rule = self.rules.setting("face_down" if in_full else "out_of_cards")
        return War(
            self.flips, cards, tied, due, standing, face_down, at_stake, rule, values_in(self.rules, cards)
        )

    def _forfeit(self, outs: list[Out]) -> "Game":
        gone = {out.seat for out in outs}
        stacks = tuple(0 if seat in gone else stack for seat, stack in enumerate(self.stacks, 1))
        return self._replace(stacks=stacks, pot=self.pot + sum(out.forfeited for out in outs))

    def _award(self, cards: Cards, winner: int, key: str) -> tuple["Game", Trick]:
        game, rule = self._take((winner,)), self.rules.setting(key)
        return game, Trick(
            self.flips, cards, winner, self.pot, game.counts, rule, values=values_in(self.rules, cards)
        )

    def _take(self, seats: Seats) -> "Game":
        """Clear the pot to these seats equally. Odd cards are set aside."""
        aside = self.rules.won_cards == "aside"
        held = list(self.scores if aside else self.stacks)
        for seat in seats:
            held[seat - 1] += self.pot // len(seats)
        stacks, scores = (self.stacks, tuple(held)) if aside else (tuple(held), self.scores)
        return Game(self.rules, stacks, scores, 0, None, self.flips, self.rung)

    def _dropped_out(self, showing: Seats, rulings: Rulings) -> Rulings:
        """The seats that lost their last card in this flip, and have not been told so."""
        told = [ruling.seat for ruling in rulings if isinstance(ruling, Out)]
        rule = self.rules.setting("players")
        return tuple(Out(seat, 0, rule) for seat in showing if seat not in self.still_in and seat not in told)

    def _close(self, *rulings: Ruling) -> tuple["Game", Rulings]:
        """Between rounds: play on, or end the game."""
        rules, playing = self.rules, self._playing()
        if rules.deals_again and rules.won_cards != "aside" and 1 < len(playing) < rules.players:
            # Nobody is to sit and watch.
            return self._end("out-of-cards", leader(self.stacks), rules.setting("out_of_cards"), *rulings)
        if len(playing) > 1 and not self.rung:
            return self, rulings
        if rules.won_cards == "aside":
            game = self._replace(stacks=(0,) * rules.players)
            if len(playing) > 1:
                return game._end("time", leader(self.scores), rules.setting("minutes"), *rulings)
            return game._end("one-pass", leader(self.scores), rules.setting("won_cards"), *rulings)
        if len(playing) > 1:
            return self._end("time", leader(self.stacks), rules.setting("minutes"), *rulings)
        return self._take(playing)._end("all-cards", playing[0], rules.setting("game"), *rulings)

    def _end(self, cause: Cause, winner: int | None, rule: str, *rulings: Ruling) -> tuple["Game", Rulings]:
        if self.rung and self.rules.deals_again:  # that is what ends the match
            cause, rule = "time", self.rules.setting("minutes")
        end = End(cause, winner, self.counts, rule)
        return self._replace(outcome=end), (*rulings, end)
