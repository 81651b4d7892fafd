from dataclasses import replace

import pytest

from benchmarks.rigs.bystander import Bystander, Marks
from benchmarks.rigs.games import (
    SUMS,
    TABLES,
    filmed_game,
    from_frames,
    from_sightings,
    glimpsed_game,
    referee,
    report,
    sums,
)
from kiosk.station.loop import Said, TableLoop
from referee.cards import Card
from referee.games.moves import Flip
from referee.rules import Rules
from referee.table.facts import Asked, Gathered
from referee.table.questions import Question
from simulator.children import Children
from simulator.glimpses import FLAWLESS
from simulator.habits import CARELESS, EVERYDAY, GRABBY, MISPLAYS, TIDY, WORKING
from training.material import load_material

SHORT = Rules(face_down=3, minutes=5)


def total(marks, prefix):
    return sum(many for kind, many in marks.counts.items() if kind.startswith(prefix))


def assert_sound(marks):
    assert (marks.counts["wrong"], marks.counts["missed"]) == (0, 0), marks.blots


@pytest.mark.slow
def test_careless_children_are_refereed_promptly_at_every_table():
    marks = Marks()
    for seed, rules in enumerate(TABLES.values()):
        marks.add(from_sightings(seed, CARELESS, rules=replace(rules, minutes=4), zones=True))
    assert_sound(marks)
    assert total(marks, "needless") < marks.counts["flips"] / 75
    assert sorted(marks.delays.elements())[marks.delays.total() // 2] < 250
    assert "wrong rulings       0" in report(marks)


@pytest.mark.slow
def test_every_table_is_refereed_with_no_zones():
    marks = Marks()
    for seed, rules in enumerate(TABLES.values()):
        marks.add(from_sightings(seed, rules=replace(rules, minutes=2)))
    assert_sound(marks)
    # Short games ask most, since the seats and the ledger are still being learned.
    assert total(marks, "needless") + total(marks, "unread") < marks.counts["flips"] / 20
    assert marks.counts["gathered right"] > 20 * marks.counts["gathered wrong"]


@pytest.mark.slow
@pytest.mark.parametrize("zones", [True, False], ids=["zones", "no_zones"])
def test_a_shuffle_costs_no_ruling_and_its_doubts_are_counted_apart(zones):
    habits = replace(EVERYDAY, shufflers=1, shuffling=0.05)
    marks = from_sightings(0, habits, FLAWLESS, rules=Rules(minutes=5), zones=zones)
    assert_sound(marks)
    assert marks.counts["shuffles"] > 0
    assert total(marks, "doubt") == 0


@pytest.mark.slow
def test_a_match_is_played_to_the_last_card_of_each_game():
    assert_sound(from_sightings(1, CARELESS, rules=Rules(face_down="rank", best_of=3), zones=True))


@pytest.mark.slow
def test_rulings_stay_right_with_a_look_only_every_quarter_of_a_second():
    assert from_sightings(2, CARELESS, every=0.25, rules=SHORT, zones=True).counts["wrong"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["extra-card", "lone-card"])
def test_misplays_are_asked_about_and_the_game_goes_on(fault):
    rules = replace(SHORT, minutes=4)  # a misplay at the buzzer leaves a question that nobody stays to answer
    marks = from_sightings(3, replace(CARELESS, faults={fault: 0.15}), FLAWLESS, rules=rules, zones=True)
    assert_sound(marks)
    assert total(marks, "fair") >= 3


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["on-the-line", "wrong-zone"])
def test_a_card_outside_its_zone_is_known_by_its_hand(fault):
    marks = from_sightings(3, replace(CARELESS, faults={fault: 0.15}), FLAWLESS, rules=SHORT, zones=True)
    assert_sound(marks)
    assert total(marks, "fair") < marks.counts["misplays"] / 4


@pytest.mark.slow
def test_cards_laid_face_up_in_a_war_and_turned_over_need_no_question():
    marks = from_sightings(3, replace(CARELESS, faults={"face-up": 1}), FLAWLESS, rules=SHORT, zones=True)
    assert_sound(marks)
    assert total(marks, "fair") + total(marks, "needless") == 0


@pytest.mark.slow
@pytest.mark.parametrize(("fault", "noticed"), [("out-of-view", "caught"), ("wrong-taker", "called at once")])
def test_what_puts_the_counts_out_is_noticed(fault, noticed):
    marks = from_sightings(
        4, replace(TIDY, faults={fault: 0.02}), FLAWLESS, rules=Rules(minutes=10), zones=True
    )
    assert_sound(marks)
    assert marks.counts[f"{noticed} {fault}"] >= 1


@pytest.mark.slow
def test_steady_misreads_are_counted_apart_from_wrong_rulings():
    marks = from_sightings(5, TIDY, replace(FLAWLESS, misread=0.02), rules=SHORT, zones=True)
    assert_sound(marks)
    assert marks.counts["mishap misread"] >= 1


@pytest.mark.slow
def test_tricks_in_the_wrong_hands_are_called_and_honest_ones_are_not():
    marks = Marks()
    for seed in range(3):
        marks.add(from_sightings(seed, GRABBY, rules=Rules(minutes=3)))
    assert total(marks, "called at once") >= 5
    assert marks.counts["false call"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    ["", "players=3 face_down=1", "turn_up=3", "opponent=owl", "won_cards=under minutes=1", "answers=none"],
)
@pytest.mark.parametrize(("seed", "zones"), [(0, True), (5, False)], ids=["zones", "no_zones"])
def test_several_cards_a_seat_are_refereed_and_no_right_answer_is_marked_wrong(settings, seed, zones):
    marks = sums(seed, filmed=False, settings=settings.split(), zones=zones)
    assert_sound(marks)
    assert marks.counts["mismarked"] == 0
    assert (marks.counts["answers right"] > marks.counts["flips"] / 2) == (settings != "answers=none")


def marked_with(spoil):
    game = glimpsed_game(0, TIDY, FLAWLESS, rules=Rules(minutes=0.5), zones=True)
    return referee(*game._replace(looks=((scene, spoil(look)) for scene, look in game.looks)))


def test_the_bystander_notices_wrong_rulings():
    def upside_down(look):
        turned = [
            replace(
                seen,
                outline=look.size - seen.outline,
                marks=tuple((look.size[0] - x, look.size[1] - y) for x, y in seen.marks),
            )
            for seen in look.sightings
        ]
        return replace(look, sightings=turned, arms=(), bare=lambda _: not turned)

    marks = marked_with(upside_down)
    assert marks.counts["wrong"] > 0
    assert next(report(marks)).startswith("seed 0 (zones) at ")


def test_the_bystander_notices_missed_flips():
    assert marked_with(lambda look: replace(look, sightings=(), arms=())).counts["missed"] > 0


class Watched:
    """The first flip of a game, and a table that is told facts in place of looks."""

    def __init__(self, misread=None):
        children = Children(Rules(), 0, TIDY)
        self.scene = next(one for one in children.scenes() if one.flip and one.time > one.flip.readable)
        self.cards, self.winner = self.scene.flip.turn.up, self.scene.flip.turn.taker
        self.loop = TableLoop(Rules())
        self.bystander = Bystander(self.loop, {self.scene.flip.pieces[0]: misread} if misread else {}, "")
        self.counts = self.bystander.marks.counts
        self.bystander.attend(self.scene)

    def tell(self, fact):
        self.bystander.mark(self.loop.step(Said(self.scene.time, fact)))

    def wait(self):
        self.bystander.attend(self.scene._replace(time=self.scene.time + 2))

    @property
    def blots(self):
        return [kind for kind in ("wrong", "spoiled", "misnamed", "missed") if self.counts[kind]]


@pytest.mark.parametrize(
    ("name", "right", "blots"),
    [
        (lambda card: None, True, []),
        (lambda card: Card(card.rank), True, []),
        (lambda card: Card(card.rank, "H" if card.suit == "S" else "S"), True, ["misnamed"]),
        (lambda card: None, False, ["wrong"]),
    ],
    ids=["unread", "rank alone", "wrong suit", "wrong winner"],
)
def test_a_ruling_is_marked_by_its_winner_and_then_by_its_names(name, right, blots):
    table = Watched()
    table.tell(Flip((name(table.cards[0]), table.cards[1]), (table.winner if right else 3 - table.winner,)))
    assert table.blots == blots


def test_a_flip_that_is_ruled_twice_is_wrong():
    table = Watched()
    for _ in range(2):
        table.tell(Flip((None, None), (table.winner,)))
    assert table.counts["wrong"] == 1


def test_a_ruling_that_a_steady_misread_changed_has_its_own_line():
    second = Watched().cards[1]
    tying = Card(second.rank, "H" if second.suit == "S" else "S")
    table = Watched(misread=tying)
    table.tell(Flip((tying, second)))
    assert table.blots == ["spoiled"]
    assert "wrong by a misread  1" in report(table.bystander.marks)


def test_a_question_with_no_cards_is_answered_with_the_flip_made_since():
    table = Watched()
    table.tell(Asked(Question("lone-card", 0.5)))
    table.wait()
    assert (table.loop.table.game.flips, table.loop.table.question, table.blots) == (1, None, [])


@pytest.mark.parametrize("verdict", ["right", "wrong", "absent"])
def test_the_gatherer_is_marked(verdict):
    table = Watched()
    table.tell(Flip(table.cards))
    if verdict != "absent":
        table.tell(Gathered(1, table.winner if verdict == "right" else 3 - table.winner))
    table.wait()
    table.bystander.leave([])
    assert total(table.bystander.marks, "gathered") == table.counts[f"gathered {verdict}"] == 1


@pytest.fixture
def material():
    try:
        load_material(held_out=True)
    except FileNotFoundError as error:
        pytest.skip(str(error))


@pytest.mark.slow
def test_two_cards_in_a_hand_that_is_hard_to_place_do_not_vouch_for_each_other(material):
    seed = 910065  # the hands cross in its fifth flip
    rules = list(SUMS.values())[seed % len(SUMS)]
    marks = referee(*filmed_game(seed, WORKING, minutes=0.45, rules=rules), answers=False)
    assert (marks.counts["flips"] >= 5, marks.counts["wrong"]) == (True, 0)


@pytest.mark.slow
@pytest.mark.parametrize("zones", [True, False], ids=["zones", "no_zones"])
def test_frames_of_an_untrained_deck_are_refereed(zones, material):
    marks = from_frames(0, replace(CARELESS, faults=MISPLAYS), minutes=0.4, zones=zones)
    assert_sound(marks)
    assert marks.counts["flips"] >= 4


def test_children_who_multiply_their_real_card_by_their_table_are_marked_right():
    counts = sums(0, filmed=False, presets=["times"]).counts
    assert (counts["mismarked"], counts["wrong"]) == (0, 0) and counts["answers right"] > 30
