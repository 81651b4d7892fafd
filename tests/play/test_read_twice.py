"""One card may reach the referee as two tracks, or under two names. It is still one card."""

from dataclasses import replace

import pytest

from kiosk.station.loop import Observed
from referee.cards import JOKER, Card
from referee.inference.decide import RISK
from referee.inference.faces import Face
from referee.inference.observations import Covered, Gone, Landed, Place, Reach, Uncovered, View
from referee.inference.reading import ALIKE, Reading
from referee.inference.seats import Seats
from tests.play.stage import Stage

LEFT, RIGHT = 400 + 300j, 700 + 300j


class Tracks(Stage):
    """Tells the referee of tracks as the tracker does, in pixels of cards 100 wide."""

    def __init__(self, **settings):
        super().__init__(zones=False, **settings)

    def tell(self, *observations, wait=0.1):
        for step in range(round(wait * 10)):
            self.time = round(self.time + 0.1, 1)
            self.loop.step(Observed(self.time, () if step else observations))

    def landed(self, track, reading, at, view=View.ALONE, hand=True, **more):
        reading = Reading.of(Card.from_code(reading)) if isinstance(reading, str) else reading
        hands = (Reach(300j if at.real < 550 else 1100 + 300j, 1.0),) * hand
        more = {"view": view, "reading": reading, "place": place(at), "hands": hands, **more}
        return Landed(track, None, reading.name, self.time, **more)

    def trick(self, track, flip):
        left, right = flip.split()
        self.tell(self.landed(track, left, LEFT), self.landed(track + 1, right, RIGHT), wait=1)
        self.tell(Gone(track), Gone(track + 1), wait=2)


def place(at):
    return Place(at, 100, 1100 + 600j)


def between(one, other, share):
    """A reading that gives this share to the other name."""
    first, second = (Reading.of(Card.from_code(code)) for code in (one, other))
    pairs = (first.ranks, second.ranks), (first.suits, second.suits)
    return Reading(*(tuple(a + (b - a) * share for a, b in zip(*pair, strict=True)) for pair in pairs))


@pytest.mark.parametrize("card", [JOKER, Card(7, "D")])
def test_any_card_is_alike_to_itself_and_a_blank_says_nothing(card):
    reading = Reading.of(card)
    assert reading.likeness(reading) > ALIKE > 1 > reading.likeness(Reading.of(Card(8, "S")))
    assert reading.likeness(Reading.of(None)) == pytest.approx(1)


@pytest.mark.parametrize("first", ["6C", between("6C", "6S", 0.8)])
def test_a_card_that_gets_a_second_track_where_it_lies_is_one_play(first):
    table = Tracks()
    table.trick(1, "7D JC")
    table.tell(table.landed(3, first, LEFT), wait=0.8)
    table.tell(table.landed(4, "6C", LEFT + 5), wait=0.8)
    table.tell(table.landed(5, "3H", RIGHT), wait=3)
    assert (table.ruled[1:], table.asked) == (["6C 3H"], [])


def test_an_old_card_stays_old_when_a_hand_passes_over_it():
    table = Tracks()
    table.tell(table.landed(1, "8D", LEFT), table.landed(2, "9C", RIGHT), wait=0.6)
    table.tell(table.landed(3, "9C", RIGHT + 30, View.PART), Covered(2), wait=0.3)
    table.tell(Uncovered(2), wait=0.3)
    table.tell(Gone(1), Gone(2), Gone(3), wait=1)
    table.trick(4, "QD 4H")
    assert (table.ruled, table.asked) == (["8D 9C", "QD 4H"], [])


def test_a_ruled_card_that_is_read_again_with_a_doubtful_suit_is_no_play():
    table = Tracks()
    table.tell(table.landed(1, "5C", LEFT), table.landed(2, "10C", RIGHT), wait=0.6)
    table.tell(Covered(1), table.landed(3, between("5S", "5H", 0.03), LEFT, instead_of=1), wait=0.8)
    table.tell(Gone(1), Gone(2), Gone(3), wait=1)
    table.trick(4, "QD 4H")
    assert (table.ruled, table.asked) == (["5C 10C", "QD 4H"], [])


def test_a_card_that_shows_on_a_won_pile_is_not_ruled_against_the_next_play():
    table = Tracks()
    table.tell(table.landed(1, "2H", LEFT), table.landed(2, "7D", RIGHT), wait=1)
    table.tell(Gone(1), Gone(2), wait=0.3)
    table.tell(table.landed(3, "7D", RIGHT + 150j), wait=1.5)
    table.trick(4, "3S 9H")
    table.tell(Covered(3), table.landed(6, "KC", RIGHT + 150j, instead_of=3), wait=0.8)
    table.tell(table.landed(7, "5C", LEFT), wait=0.3)
    assert table.ruled == ["2H 7D", "3S 9H"]


def test_backs_laid_after_a_flip_show_that_it_was_a_tie():
    table = Tracks(game="casino", decks=6)
    table.tell(table.landed(1, between("JC", "QC", 0.004), LEFT), table.landed(2, "JS", RIGHT), wait=1)
    assert table.ruled == []
    backs = (table.landed(n, Reading.of(None), at + 60j) for n, at in ((3, LEFT), (4, RIGHT)))
    table.tell(*(replace(back, back=True) for back in backs))
    assert (table.ruled, table.asked) == (["JC JS"], [])


def test_an_answer_that_names_twins_leaves_the_seats_where_they_are():
    table = Tracks(game="casino", decks=6)
    for track, flip in ((1, "7D JC"), (3, "AS 3H")):
        left, right = flip.split()
        table.tell(
            table.landed(track, left, LEFT, hand=False), table.landed(track + 1, right, RIGHT, hand=False)
        )
        table.tell(wait=1)
        table.tell(Gone(track), Gone(track + 1), wait=2)
    sides = table.snapshot.sides
    twins = table.landed(5, between("4H", "5H", 0.03), LEFT), table.landed(6, "4H", RIGHT)
    table.tell(*(replace(twin, hands=()) for twin in twins), wait=3)
    table.answer("cards", "4H 4H")
    table.tell()
    assert (table.asked, table.snapshot.sides) == (["unreadable"], sides)


def test_a_third_card_costs_one_question_that_offers_the_earlier_flip():
    table = Tracks()
    for track, flip in ((1, "7D JC"), (3, "AS 3H")):
        table.trick(track, flip)
    table.tell(table.landed(5, between("QH", "3H", 0.03), RIGHT, hand=False), wait=0.4)
    table.tell(table.landed(6, "4D", LEFT), wait=1.4)
    table.tell(Gone(5), table.landed(7, "2C", RIGHT + 150j), wait=0.3)
    table.tell(Gone(6), wait=0.5)
    assert " ".join(map(str, table.table.question.readings[0])) == "4D QH"
    table.answer("cards", "4D QH")
    table.tell(table.landed(8, "KD", LEFT), wait=3)
    assert (table.ruled[2:], len(table.asked)) == (["4D QH", "KD 2C"], 1)


def test_where_hands_cannot_tell_one_wrong_answer_about_whose_card_is_soon_forgotten():
    left, right = (Face(1, Reading.of(None), 0, 0, place=place(at)) for at in (LEFT, RIGHT))
    usual, crossed, seats = {1: left, 2: right}, {1: right, 2: left}, Seats()
    for played in [usual] * 10 + [crossed] + [usual] * 4:
        seats.learn(played)
    likely, unlikely = seats.arranged([usual, crossed])
    assert unlikely < RISK * likely


def test_two_jokers_from_two_hands_are_two_cards():
    table = Tracks(jokers="shuffled")
    table.trick(1, "7D JC")
    table.tell(table.landed(3, "JOKER", 490 + 300j), wait=0.2)
    table.tell(Covered(3), table.landed(4, "JOKER", 610 + 300j), wait=0.5)
    table.tell(Uncovered(3), wait=1)
    assert (table.ruled[1:], table.asked) == (["JOKER JOKER"], [])
