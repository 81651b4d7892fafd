"""Whatever the teacher and the pupils do. `benchmarks.random_classroom` does it through the pages."""

from contextlib import suppress
from random import Random

import pytest

from benchmarks.classroom.promises import Promises
from benchmarks.classroom.school import NAMES
from kiosk.errors import InputError
from kiosk.station import Agree, Back, Consider, Done, Finish, Learn, Leave, Pause, Start, TakeAnswers
from referee.cards import Card
from referee.games.moves import Count, Flip
from referee.quizzing.levels import FORMS, Level
from referee.rules import PRESETS, Rules
from referee.table.facts import Corrected, Tried, Undone

COMMANDS = [
    Start(),
    Start(),
    Pause(),
    Pause(argument=True),
    Back(),
    Consider("count"),
    Finish(),
    Leave(),
    Learn(),
]
COMMANDS += [Agree(Rules()), Undone(), Corrected(winners=(2,)), Count((30, 22)), Count((52, 0)), Done()]
COMMANDS += [TakeAnswers(), Tried(1, 3), Tried(2, 9)]


def teach(school, chance):
    now, tables, number = school.time, school.room.connected, chance.randint(1, 3)
    listed = [pupil.name for pupil in school.register.pupils]
    one, other = chance.sample(listed if listed[1:] else NAMES, 2)
    tickets = [game.ticket for played in school.register.rounds[-2:] for game in played.games]
    ticket, preset = (
        chance.choice(tickets or [""]),
        PRESETS[chance.choice(["peace", "tod-und-leben", "compare"])],
    )
    changes = [
        (6, lambda register: register.seat_round(tables, now, chance)),
        (8, lambda register: register.start(now)),
        (3, lambda register: register.pause(now)),
        (2, lambda register: register.end(now)),
        (3, lambda register: register.mark(one, chance.random() < 0.6, tables, now)),
        (2, lambda register: register.seat_waiting(tables, now, chance)),
        (2, lambda register: register.deal_again(number, now)),
        (1, lambda register: register.seat_as_before(tables)),
        (1, lambda register: register.swap(one, other)),
        (1, lambda register: register.move(one, number)),
        (1, lambda register: register.keep_apart((one, other), chance.random() < 0.7, tables)),
        (1, lambda register: register.rename(one, f"Pupil {chance.randint(100, 999)}")),
        (1, lambda register: register.set_table_rules(number, chance.choice([preset, None]))),
        (1, lambda register: register.set_rules(Rules(minutes=chance.choice([1, None])))),
        (1, lambda register: register.set_lesson(not register.lesson, now)),
        (1, lambda register: register.begun(ticket)[1].make_void()),
        (1, lambda register: register.begun(ticket)[1].accept()),
        (1, lambda register: register.begun(ticket)[1].correct((20, 32))),
        (1, lambda register: register.set_class(NAMES[: chance.randint(4, 7)], tables)),
        (1, lambda register: register.set_levels([one], lambda _: Level(chance.choice(FORMS)))),
    ]
    of_classes = [
        (3, lambda classes: classes.delete_pupil(one, tables)),
        (2, lambda classes: classes.delete_class(chance.choice(classes.all).id, tables)),
        (2, lambda classes: classes.add(f"Class {chance.randint(1, 99)}", now).set_class(NAMES[2:], tables)),
        (5, lambda classes: classes.switch(chance.choice(classes.all).id, tables, now)),
    ]
    if chance.random() < 0.1:
        weights, options = zip(*of_classes, strict=True)
        with school.room.changing() as classes:
            chance.choices(options, weights)[0](classes)
    elif chance.random() < 0.05:
        school.room.move(number, chance.randint(1, 4))
    elif (matter := school.room.line(number).report.matter) and matter.options and chance.random() < 0.7:
        school.room.settle(number, matter.name, chance.choice(matter.options).text)
    else:
        weights, options = zip(*changes, strict=True)
        school.room.change(chance.choices(options, weights)[0])


def play(table, chance):
    if table.state.in_play and chance.random() < 0.6:
        game = table.state.table.game
        cards = (Card(chance.choice((3, 9, 13))) if seat in game.due else None for seat in game.rules.seats)
        table.station.do(Flip(tuple(cards)))
    else:
        table.station.do(chance.choice(COMMANDS))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_room_keeps_its_promises(school, seed):
    school.seat(pupils=7, tables=4)
    chance, promises = Random(seed), Promises(school)
    for step in range(200):
        luck, table = chance.random(), chance.choice(school.tables)
        with suppress(InputError):
            if luck < 0.4:
                teach(school, chance)
            elif luck < 0.9:
                play(table, chance)
            else:
                table.transport.cut = luck < 0.92
                if luck > 0.99:
                    chance.choice((table.restart, school.restart_teacher))()
                school.wait(chance.choice((8, 8, 40)), every=4)
        school.wait(0)
        assert list(promises.broken(by_teacher=luck < 0.4)) == [], f"step {step}"
