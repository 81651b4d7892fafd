"""The ledger remembers who won each card, and raises a doubt when honest play cannot explain a flip."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Literal, NamedTuple

from referee.cards import Card
from referee.games.playing import AnyGame
from referee.games.showdown import cards_of
from referee.ledger.whereabouts import ANY_CARD, Whereabouts
from referee.rules import Rules
from referee.rulings import Cards, Out, Recount, Rulings, Trick, War

_MOST_ACCOUNTS = 64


class Win(NamedTuple):
    seat: int
    flip: int


@dataclass(frozen=True, slots=True)
class Doubt:
    """`won` is where the card last went, or else which trick this seat should have been playing from."""

    kind: Literal["outside-deck", "second-copy", "wrong-seat", "out-of-turn", "overdue"]
    flip: int
    seat: int
    card: Card
    won: Win | None = None


@dataclass(frozen=True, slots=True)
class Ledger:
    """An immutable value. Start it with `Ledger.open`, and show it every move with `after`."""

    rules: Rules
    _accounts: tuple[Whereabouts, ...]
    """Every honest account of the game so far. There are none if won cards never come back."""
    doubtful: bool = False
    """Whether the counts need confirming: true from a doubt until a recount."""
    _shown: tuple[Card, ...] = ()
    """Face-up cards that cannot come again yet."""
    _wins: Mapping[Card, Win] = field(default_factory=dict)
    _strays: frozenset[Card] = frozenset()
    """Cards already reported as not belonging, which prove nothing when they come round again."""

    @classmethod
    def open(cls, rules: Rules) -> "Ledger":
        return cls(rules, (Whereabouts.unseen((rules.dealt,) * rules.players),) if _recycles(rules) else ())

    def allows(self, game: AnyGame, seat: int, card: Card, deeper: int = 0) -> bool:
        """Whether this seat could honestly turn up this card now, or so many cards later."""
        if seat not in game.due or self._shown_too_often(card):
            return False
        cards, top = self.rules.places(card), game.face_down[seat - 1] + deeper
        depths = range(top, top + self.rules.cards_each)
        return not self._accounts or any(
            a.packet(seat, at).cards & cards for a in self._accounts for at in depths
        )

    def after(self, game: AnyGame, rulings: Rulings) -> tuple["Ledger", tuple[Doubt, ...]]:
        """Enter the rulings of one move, given the game as it was before that move."""
        ledger, doubts = self, list[Doubt]()
        first = rulings[0] if rulings else None
        if isinstance(first, War | Trick) and first.flip > game.flips:
            ledger, doubts = self._enter_flip(game, first.flip, first.cards)
        for ruling in rulings:
            if isinstance(ruling, Trick):
                ledger = ledger._enter_trick(ruling)
            elif isinstance(ruling, Out):
                ledger = ledger._with(a.lay_unseen(ruling.seat, ruling.forfeited) for a in ledger._accounts)
            elif isinstance(ruling, Recount):
                ledger = ledger._enter_recount(ruling, pot_stays=sum(ruling.counts) == sum(game.counts))
        return ledger, tuple(doubts)

    def shuffled(self) -> "Ledger":
        """Each seat has the same cards, in any order."""
        return self._with(account.shuffled() for account in self._accounts)

    def forgotten(self, game: AnyGame) -> "Ledger":
        """Any card may be in any stack."""
        return replace(self._enter_recount(Recount(game.counts), pot_stays=True), doubtful=self.doubtful)

    def _enter_flip(self, game: AnyGame, flip: int, cards: Cards) -> tuple["Ledger", list[Doubt]]:
        ledger, doubts = self, list[Doubt]()
        for seat in (seat for seat in game.due if seat in self.rules.people):
            up, down = cards_of(self.rules, seat, cards), game.face_down[seat - 1]
            if honest := ledger._lay_in_any_order(seat, down, up):
                ledger = honest
                continue
            for card in up:
                entered = ledger._lay(seat, down, card)
                if entered is None and card:
                    doubt = ledger._doubt(flip, seat, down, card)
                    doubts.append(doubt)
                    ledger = ledger._forget(doubt)
                    entered = ledger._lay(seat, down, card)
                ledger, down = entered or ledger, 0
        return ledger, doubts

    def _lay_in_any_order(self, seat: int, down: int, up: Cards) -> "Ledger | None":
        """Nobody knows which of a seat's cards came off its stack first."""
        ways = list[Ledger]()
        for first, *rest in permutations(up):
            way = self._lay(seat, down, first)
            for card in rest:
                way = way and way._lay(seat, 0, card)
            ways += [way] if way else []
        if len(ways) < 2:
            return ways[0] if ways else None
        accounts = dict.fromkeys(account for way in ways for account in way._accounts)
        return ways[0]._with(accounts if len(accounts) <= _MOST_ACCOUNTS else ways[0]._owners_only())

    def _lay(self, seat: int, down: int, card: Card | None) -> "Ledger | None":
        """After one seat's part in a flip, or None if no honest account allows it."""
        if card is None or card in self._strays:
            return self._with(account.lay_unseen(seat, down + 1) for account in self._accounts)
        if self._shown_too_often(card):
            return None
        cards = self.rules.places(card)
        turned = ((a.lay_unseen(seat, down) if down else a).turn_up(seat, cards) for a in self._accounts)
        accounts = tuple(filter(None, turned))
        if self._accounts and not accounts:
            return None
        return Ledger(self.rules, accounts, self.doubtful, (*self._shown, card), self._wins, self._strays)

    def _shown_too_often(self, card: Card) -> bool:
        of_its_rank = [shown for shown in self._shown if shown.rank == card.rank]
        copies = self.rules.copies
        return of_its_rank.count(card) >= copies(card) or len(of_its_rank) >= copies(Card(card.rank))

    def _doubt(self, flip: int, seat: int, down: int, card: Card) -> Doubt:
        if not self.rules.copies(card):
            return Doubt("outside-deck", flip, seat, card)
        if self._shown_too_often(card):
            return Doubt(
                "second-copy", flip, seat, card, self._wins.get(card) if not self._accounts else None
            )
        if card.suit and card in self._wins:
            held = any(account.may_hold(seat, self.rules.places(card)) for account in self._accounts)
            won = self._wins[card]
            return Doubt("out-of-turn" if held or won.seat == seat else "wrong-seat", flip, seat, card, won)
        due = self._accounts[0].packet(seat, down).won_on
        return Doubt("overdue", flip, seat, card, Win(seat, due) if due else None)

    def _forget(self, doubt: Doubt) -> "Ledger":
        """A mix-up leaves every stack out of step. To report it once, start afresh and follow only owners."""
        stray = {doubt.card} if doubt.kind in ("outside-deck", "second-copy") else set()
        if not self._accounts:
            return Ledger(self.rules, (), True, _strays=self._strays | stray)
        return Ledger(self.rules, self._owners_only(), True, self._shown, _strays=self._strays | stray)

    def _enter_trick(self, trick: Trick) -> "Ledger":
        won = Win(trick.winner, trick.flip)
        if not self._accounts:
            return replace(self, _wins=dict.fromkeys(self._shown, won) | dict(self._wins))
        if self.rules.won_cards == "pile":
            ways = (way for a in self._accounts for way in a.put_on_pile(trick.winner, trick.taken))
            accounts = tuple(dict.fromkeys(ways))
        else:
            accounts = tuple(a.put_under(trick.winner, trick.taken, trick.flip) for a in self._accounts)
        if len(accounts) > _MOST_ACCOUNTS:
            accounts = self._owners_only()
        wins = {**self._wins, **dict.fromkeys(self._shown, won)}
        return Ledger(self.rules, accounts, self.doubtful, (), wins, self._strays)

    def _enter_recount(self, recount: Recount, *, pot_stays: bool) -> "Ledger":
        """Counting can reorder a stack, and does not say where a stack ends and its pile begins."""
        if not self._accounts:
            return Ledger(self.rules, (), _strays=self._strays)
        pot = ANY_CARD if pot_stays and any(account.pot for account in self._accounts) else 0
        if self.rules.won_cards == "pile":
            account = Whereabouts.uncounted(self.rules.players, pot)
        else:
            account = Whereabouts.unseen(recount.counts, pot)
        return Ledger(self.rules, (account,), _shown=self._shown if pot else (), _strays=self._strays)

    def _owners_only(self) -> tuple[Whereabouts, ...]:
        pot = ANY_CARD if any(account.pot for account in self._accounts) else 0
        return (Whereabouts.uncounted(self.rules.players, pot),)

    def _with(self, accounts: Iterable[Whereabouts]) -> "Ledger":
        return replace(self, _accounts=tuple(accounts))


def _recycles(rules: Rules) -> bool:
    return rules.kind.has_stacks and rules.won_cards != "aside"
