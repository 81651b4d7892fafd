"""Each week of the guide's plans is set up by the labels that it names, and asks what it says."""

import re
from itertools import combinations_with_replacement, product
from random import Random
from string import ascii_letters

import pytest

from kiosk.station import TakeAnswers
from referee.cards import Card
from referee.games.moves import Flip
from referee.quizzing.problems import problem_from
from referee.table.facts import Tried
from tests.namespace import ROOT

GUIDE = (ROOT / "docs/guides/maths-lessons.md").read_text(encoding="utf-8")
HOUSE_RULES = (ROOT / "kiosk/screen/page/parts/maths-rules.js").read_text(encoding="utf-8")
PLANS = dict(re.findall(r"^## Ages (.+?)\n(.*?)(?=^## )", GUIDE, re.MULTILINE | re.DOTALL))


def bold(text):
    return re.findall(r"\*\*(.+?)\*\*", text)


def behind(label):
    """The setting or the value that the page gives this label to."""
    found = re.search(rf'\[\s*"([\w-]+)",\s*(?:t\(|inContext\("[^"]*", )"{label}"\)', HOUSE_RULES)
    assert found, f"House rules has no {label}"
    return found[1]


def asked(problem):
    return str(problem.question or problem.answer)


def shape(question):
    return re.sub(r"\(?−?\d+\)?", "0", question)


def could_be_asked(rules, level):
    faces = sorted({Card(card.rank, card.colour if rules.kind.by_colour else "R") for card in rules.cards})
    for turn, hand in product(ascii_letters, combinations_with_replacement(faces, rules.cards_each)):
        yield from (asked(problem_from(rules, level, cards, turn)) for cards in (hand, hand[::-1]))


def flips_with_no_tie(rules):
    chance, each = Random(0), rules.cards_each
    while True:
        cards = chance.sample(rules.cards, 2 * each)
        if rules.kind.value(rules, cards[:each]) != rules.kind.value(rules, cards[each:]):
            yield Flip(tuple(cards))


@pytest.mark.parametrize("ages", ["4 to 6", "7 to 9", "10 to 13"])
def test_every_week_can_be_taught(school, post, desk_api, ages):
    table = school.add_table(by_taps=True)
    table.station.do(TakeAnswers(True))
    post("class", names=["Ada", "Ben"])
    presets = {one["title"]: one["settings"] for one in desk_api.get("presets").json()}
    weeks = [row.split(" | ") for row in re.findall(r"^\| \d\. (.*) \|$", PLANS[ages], re.MULTILINE)]
    assert len(weeks) == 6
    minutes = int(re.search(r"Rounds of (\d+) minutes", PLANS[ages])[1])
    always = {"minutes": minutes, behind("A wrong answer"): behind("Gets a second try")}
    settings = {}
    for aim, pressed, question, _, look_for in weeks:
        game, *changes = re.split(r", (?=\*\*)", pressed)
        preset = presets[game.strip("*")]
        if preset["game"] != settings.get("game"):  # or last week's house rules stay, as on the page
            settings = preset | always
        for change in changes:
            label, value = re.fullmatch(r"\*\*(.+?)\*\* (.+)", change).groups()
            if label == "Set levels":
                post("class/level", tables=[int(one) for one in value.split(", ")])
            else:
                settings[behind(label)] = int(value) if value.isdigit() else behind(*bold(value))
        form = settings[behind("Children answer first")] = behind(*bold(question))
        desk_api.post("rules", json={"settings": settings}).raise_for_status()
        post("round/seat")
        post("round/start")

        rules, (example,) = table.state.agreed.rules, re.findall(r"`(.+)`", question)
        assert example in could_be_asked(rules, table.state.agreed.children[0].level), aim
        table.station.do(next(flips_with_no_tie(rules)))
        problems = table.state.table.quiz.problems
        assert [(one.form, shape(asked(one))) for one in problems.values()] == [(form, shape(example))] * 2
        for seat, problem in problems.items():
            assert problem.working.game.title == bold(look_for)[0], aim
            table.station.do(Tried(seat, str(problem.answer)))
        post("round/end")
        school.wait(6, every=2)
        progress = desk_api.get("progress").json()
        assert bold(look_for)[0] in [grid["title"] for grid in progress["grids"]], aim
    assert (progress["tried"], progress["right"]) == (12, 12)
