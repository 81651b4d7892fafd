"""Whatever is seen and said, in whatever order, the loop neither raises nor spins, and no card is lost."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from benchmarks.rigs.games import TABLES
from benchmarks.rigs.told import laid
from kiosk.station.loop import Observed, Pause, Said, TableLoop, Tick
from referee.cards import FULL_DECK, JOKER
from referee.formats.settings import with_settings
from referee.games.moves import Count, Surrender
from referee.games.showdown import PlayError
from referee.inference.observations import Arm, Blind, Laid, Place, Reach, Reaching, Sighted
from referee.inference.reading import Reading
from referee.table.facts import Answered, Corrected, Dealt, Undone
from referee.table.folding import after
from referee.table.questions import Answer
from referee.text.table_talk import event_of
from referee.text.wording import Wording

pytestmark = pytest.mark.slow

FEW_CARDS = [*(card for card in FULL_DECK if card.rank in (2, 12, 13, 14)), JOKER]


def observations(random, time, told, seats):
    def point():
        return complex(random.uniform(0, 900), random.uniform(0, 500))

    def arm():
        return Arm(random.choice([250j, 900 + 250j]), point(), random.random(), number=random.randint(1, 3))

    def hands():
        return (Reach(arm(), random.uniform(0.01, 1)),) * random.randint(0, 1)

    if random.random() < 0.2:
        new = laid(count(len(told)), [random.choice(FEW_CARDS) for _ in seats], time)
        told += new
        return new
    reading = Reading.of(random.choice([*FEW_CARDS, None]))
    new = Laid(
        len(told), Place(point(), 100, 900 + 500j), reading, time, random.random() < 0.15, hands=hands()
    )
    old = random.choice(told[-10:] or [new])
    told.append(
        new := replace(new, zone=random.choice([*seats, None]), was=old.track - 1, sameness=random.random())
    )
    changes = {"hidden": time}, {"hidden": time, "gone": time, "takers": hands()}, {"reading": reading}, {}
    sight = Blind("dark") if random.random() < 0.1 else Sighted()
    others = [*(replace(old, **change) for change in changes), Reaching((arm(),)), sight]
    return random.sample([new, new, *others], random.randint(0, 3))


def word(random, table):
    seats = table.match.rules.seats
    flip = tuple(random.choice([*FEW_CARDS, None]) for _ in seats)
    some = tuple(random.sample(seats, random.randint(1, 2)))
    count = Count(tuple(random.randint(0, 8) for _ in seats))
    answers = [Answer("cards", flip), Answer("winner", seats=some), Answer("keep")]
    return random.choice(
        [
            *map(Answered, answers),
            Undone(),
            Corrected(flip),
            Corrected(winners=some),
            count,
            Dealt(),
            Surrender(),
        ]
    )


@pytest.mark.parametrize("name", TABLES)
def test_no_input_makes_the_loop_raise_or_spin(name):
    facts = []

    def counted(table, fact):
        facts.append(fact)
        assert len(facts) < 500, "one step applied facts without end"
        return after(table, fact)

    with patch("kiosk.station.loop.after", counted):
        for seed in range(3):
            random = Random(f"{name} {seed}")
            rules = with_settings(TABLES[name], random.choice([[], ["minutes=1", "best_of=3"]]))
            loop, wording, time, told = TableLoop(rules), Wording(rules), 0.0, []
            for _ in range(400):
                facts.clear()
                time += random.choice([0, 0.1, 0.1, 0.4, 3])
                luck, before = random.random(), loop.table
                if luck < 0.75:
                    snapshot = loop.step(Observed(time, observations(random, time, told, rules.seats)))
                elif luck < 0.85 and before.answers:
                    snapshot = loop.step(Said(time, Answered(random.choice(before.answers))))
                else:
                    snapshot = loop.step(random.choice([Tick(time), Pause(time, random.random() < 0.1)]))
                    with suppress(PlayError):
                        snapshot = loop.step(Said(time, word(random, before)))
                assert all(event_of(wording, news)["text"] for news in snapshot.news)
                assert rules.game == "casino" or loop.table.game.set_aside >= 0
            loop.stop()
