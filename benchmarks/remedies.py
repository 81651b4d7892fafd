"""Simulated children follow each spoken remedy to the letter. Their stacks must equal the table's counts."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from benchmarks.rigs.games import TABLES
from kiosk.screen.remedies import in_words, remedies
from kiosk.station import Consider, State, mending
from kiosk.station.commands import Mend
from kiosk.station.loop import Snapshot
from referee.arguments.remedies import Remedy
from referee.cards import Card
from referee.games.moves import Flip
from referee.rules import Rules
from referee.rulings import Out, Share, Trick, War
from referee.table.facts import Corrected, Fact, Misgathered, Undone
from referee.table.folding import after
from referee.table.state import Table
from referee.text.card_names import NUMBERS
from referee.text.mascots import MASCOTS
from referee.text.wording import Wording

MUDDLES = (
    "undo",
    "correct",
    "grabbed",
    "grabbed-earlier",
    "grabbed-unseen",
    "wrong-card",
    "miscount",
    "looked",
)
_NUMBERS: dict[str, int] = {word: number for number, word in NUMBERS.items()}
_WHO, _MANY, _CARD = f"({'|'.join(MASCOTS)})", r"(\w+) cards?", r"(the \w+(?: of \w+)?)"


@dataclass(eq=False, frozen=True)
class _Piece:
    """Two jokers look alike, but are two cards."""

    card: Card


class Stacks:
    """They know only the words that they hear, and which cards were in the latest trick."""

    def __init__(self, rules: Rules, random: Random) -> None:
        cards = [_Piece(card) for card in random.sample(rules.cards, len(rules.cards))]
        self.rules, self._random, self._wording = rules, random, Wording(rules)
        self.stacks = [cards[seat * rules.dealt :][: rules.dealt] for seat in range(rules.players)]
        self.won: list[list[_Piece]] = [[] for _ in self.stacks]
        self.table: list[_Piece] = []
        self.trick: list[_Piece] = []
        self._down: list[list[_Piece]] = [[] for _ in self.stacks]  # in the latest flip
        self._early: list[list[_Piece]] = [[] for _ in self.stacks]  # face down, for the next flip
        self._shares: dict[int, int] = {}

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(len(stack) + len(won) for stack, won in zip(self.stacks, self.won, strict=True))

    def lay(self, seat: int, many: int) -> list[_Piece]:
        stack, won, laid = self.stacks[seat - 1], self.won[seat - 1], []
        for _ in range(many):
            if not stack and self.rules.won_cards == "pile":
                stack += self._random.sample(won, len(won))
                won.clear()
            laid.append(stack.pop(0))
        self.table += laid
        return laid

    def lay_backs(self, face_down: Sequence[int]) -> None:
        self._early = [self.lay(seat, many) for seat, many in enumerate(face_down, 1)]

    def flip(self, due: Sequence[int]) -> tuple[Card | None, ...]:
        self._down, self._early = self._early, [[] for _ in self.stacks]
        cards = tuple(self.lay(seat, 1)[0].card if seat in due else None for seat in self.rules.seats)
        self.trick = list(self.table)
        return cards

    def give(self, seat: int, cards: Sequence[_Piece]) -> None:
        (self.stacks if "under" in self.rules.won_cards else self.won)[seat - 1] += self._lift(
            self._random.sample(cards, len(cards))
        )

    def hear(self, text: str) -> None:
        for sentence in re.split(r"(?<=\.) ", text):
            act, found = next(
                (act, found) for words, act in self._acts() if (found := re.fullmatch(words, sentence))
            )
            act(*(_number(word) for word in found.groups()))

    def _acts(self) -> Iterator[tuple[str, Callable[..., object]]]:
        yield r"Put any face-down cards laid since the tie back on top of your stack\.", self._lift_backs
        yield rf"{_WHO} lays the {_MANY} of that trick back on the table\.", self._lay_out
        yield (
            rf"If anyone has picked up that trick, lay its {_MANY} back on the table\.",
            lambda _: self.table.extend(self._lift(self.trick)),
        )
        yield (
            rf"{_WHO} puts {_CARD} back on top of the stack(?:, then the {_MANY} laid face down)?\.",
            self._put_back,
        )
        yield (
            rf"{_WHO} takes the {_MANY} on the table\.",
            lambda seat, many: self.give(seat, self.table[:many]),
        )
        yield rf"{_WHO} hands the {_MANY} of that trick to {_WHO}\.", self._hand_trick
        yield (
            rf"Whoever has the {_MANY} of that trick hands them to {_WHO}\.",
            lambda _, to: self.give(to, self.trick),
        )
        yield rf"{_WHO} hands {_MANY} to {_WHO}: the last ones picked up\.", self._hand_last
        yield (
            rf"{_WHO} hands {_CARD} to {_WHO}\.",
            lambda by, card, to: self.give(to, [self._named(card, self.stacks[by - 1])]),
        )
        yield r"Pick up any cards on the table\.", lambda: self._leave(0)
        yield rf"Leave just {_MANY} on the table\.", self._leave
        yield rf"{_WHO} should have (\w+)\.", self._shares.__setitem__
        yield r"If you have too many, give them to whoever has too few\.", self._level
        yield r"Each of you, shuffle all the cards that you still have to play\.", self._shuffle
        yield r"The war's earlier .*|Now fight the war\.|No cards move\.|Count your stack.*", lambda: None

    def _lift(self, cards: Sequence[_Piece]) -> list[_Piece]:
        """From wherever they are."""
        for card in (lifted := list(cards)):
            next(heap for heap in (self.table, *self.won, *self.stacks) if card in heap).remove(card)
        return lifted

    def _named(self, name: str, among: Sequence[_Piece]) -> _Piece:
        return next(card for card in among if self._wording.card(card.card) == name)

    def _of_the_trick(self, seat: int, many: int) -> list[_Piece]:
        mine = Counter(self.stacks[seat - 1] + self.won[seat - 1] + self.table)
        return list((Counter(self.trick) & mine).elements())[:many]

    def _lift_backs(self) -> None:
        for stack, early in zip(self.stacks, self._early, strict=True):
            stack[:0] = self._lift(early)
            early.clear()

    def _lay_out(self, seat: int, many: int) -> None:
        lifted = self._lift(self._of_the_trick(seat, many))
        self.table += lifted

    def _put_back(self, seat: int, name: str, down: int | None) -> None:
        cards = [*self._down[seat - 1][: down or 0], self._named(name, self.table)]
        self.stacks[seat - 1][:0] = self._lift(cards)

    def _hand_trick(self, giver: int, many: int, taker: int) -> None:
        self.give(taker, self._of_the_trick(giver, many))

    def _hand_last(self, giver: int, many: int, taker: int) -> None:
        self.give(taker, (self.stacks[giver - 1] + self.won[giver - 1])[-many:])

    def _leave(self, many: int) -> None:
        self.give(self._random.choice(self.rules.seats), self.table[many:])
        while len(self.table) < many:
            seat = self.counts.index(max(self.counts))
            self.table.append((self.won[seat] or self.stacks[seat]).pop())

    def _level(self) -> None:
        def with_more(sign: int) -> int | None:
            return next(
                (s for s, share in self._shares.items() if sign * (self.counts[s - 1] - share) > 0), None
            )

        while (giver := with_more(1)) and (taker := with_more(-1)):
            self._hand_last(giver, 1, taker)

    def _shuffle(self) -> None:
        for stack, won in zip(self.stacks, self.won, strict=True):
            if self.rules.won_cards == "pile":
                stack += won
                won.clear()
            self._random.shuffle(stack)


def _number(word: str | None) -> int | str | None:
    if word in MASCOTS:
        return MASCOTS.index(word) + 1
    return int(word) if word and word.isdecimal() else _NUMBERS.get(word or "", word)


class _Game:
    def __init__(self, rules: Rules, random: Random) -> None:
        self.real, self.table, self.random = Stacks(rules, random), Table.start(rules), random
        self.wording = Wording(rules, MASCOTS)

    def say(self, fact: Fact) -> None:
        self.table, _ = after(self.table, fact)

    def flip(self, gather: bool = True, by: int | None = None, extra: int = 0) -> Trick | None:
        """The first seat that is due lays `extra` cards too many face down."""
        game, real = self.table.game, self.real
        real.lay_backs([down + extra * (seat == game.due[0]) for seat, down in enumerate(game.face_down, 1)])
        self.table, news = after(self.table, Flip(real.flip(game.due)))
        for told in news:
            if isinstance(told, Out):
                real.trick += real.lay(told.seat, told.forfeited)
            elif isinstance(told, Share):
                for seat in told.seats:
                    real.give(seat, real.table[: told.each])
            elif isinstance(told, Trick) and gather:
                real.give(by or told.winner, real.table)
        return next((told for told in news if isinstance(told, Trick)), None)

    def follow(self, remedy: Remedy) -> None:
        for text in in_words(remedy, self.wording):
            self.real.hear(text)

    def change(self, fact: Fact) -> bool:
        remedy = mending.remedy_after(self.table, fact)
        self.say(fact)
        self.follow(remedy)
        return True

    def mend(self, mend: Mend) -> bool:
        state = State(
            snapshot=Snapshot(0, self.table, None, True, None, (), False), considering=Consider(mend)
        )
        remedy = mending.remedy_showing(state)
        self.follow(remedy)
        for fact in mending.facts_when_done(state):
            self.say(fact)
        return bool(remedy)

    def muddle(self, kind: str) -> bool:
        """False if it could not come about."""
        random, game = self.random, self.table.game
        if kind in ("undo", "correct", "looked"):
            self.flip(gather=kind == "looked" or random.random() < 0.7)
            if isinstance(self.table.last_ruling, War) and not self.table.outcome and random.random() < 0.5:
                self.real.lay_backs(self.table.game.face_down)
            ways = [Corrected(winners=one.winners) for one in remedies(self.table, self.wording).corrections]
            if kind == "looked":
                return self.mend("shuffle")
            return (
                self.change(Undone()) if kind == "undo" else bool(ways) and self.change(random.choice(ways))
            )
        if min(map(len, self.real.stacks)) <= 12:
            return False
        if kind == "miscount":
            return (
                any(game.face_down) and bool(self.flip(extra=random.choice((-1, 1)))) and self.mend("level")
            )
        thief = random.choice(game.rules.seats)
        if not (trick := self.flip(by=thief)) or trick.winner == thief:
            return False
        if kind == "wrong-card":
            while (
                not (self.table.doubtful or self.table.outcome)
                and min(self.real.counts) > 12
                and all(self.real.stacks)
            ):
                self.flip()
            return self.mend("give-back")
        if kind != "grabbed-unseen":
            self.say(Misgathered(trick.flip, thief, trick.winner, trick.taken))
        if kind == "grabbed-earlier" and not self.table.outcome:
            self.flip()
        return self.mend("hand-over")


def follow_remedies(seed: int) -> tuple[str, str | None] | None:
    """The muddle that this seed leads to, and what is amiss after its remedy. None if there was none."""
    random = Random(seed)
    name, rules = random.choice([table for table in TABLES.items() if table[1].kind.has_stacks])
    game, kind = _Game(rules, random), MUDDLES[seed % len(MUDDLES)]
    for _ in range(random.choice((0, 3, 10, 30, 300))):
        if game.table.outcome or min(game.real.counts[seat - 1] for seat in game.table.game.due) < 3:
            break
        game.flip()
    while kind == "miscount" and not (game.table.game.at_war or game.table.outcome):
        game.flip()
    if game.table.outcome or not game.muddle(kind):
        return None
    counted, real = game.table.game, game.real
    if counted.outcome:  # the game is over, so no stack is played from again
        return None
    amiss = (real.counts, len(real.table)) != (counted.counts, counted.pot)
    return kind, f"seed {seed}, {name}: {real.counts} for {counted.counts}" if amiss else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20_000)
    followed = list(filter(None, map(follow_remedies, range(parser.parse_args().seeds))))
    amiss = [f"{kind}: {fault}" for kind, fault in followed if fault]
    print(*amiss[:20], f"remedies  {len(followed)} {dict(Counter(kind for kind, _ in followed))}", sep="\n")
    print(f"amiss     {len(amiss)}")
    sys.exit(bool(amiss))


if __name__ == "__main__":
    main()
