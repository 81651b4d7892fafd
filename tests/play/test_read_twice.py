"""One card may reach the referee as two tracks, or under two names. It is still one card."""

from dataclasses import replace

import pytest

from kiosk.station.loop import Observed
from referee.cards import JOKER, Card
from referee.inference.observations import Arm, Laid, Place, Reach, Reaching
from referee.inference.reading import Reading
from tests.play.stage import Stage

LEFT, RIGHT = 400 + 300j, 700 + 300j


class Tracks(Stage):
    """Tells the referee of tracks as the tracker does, in pixels of cards 100 wide."""

    def __init__(self, **settings):
        self.told = {}
        super().__init__(zones=False, **settings)

    def tell(self, *cards, wait=0.1):
        self.told |= {laid.track: laid for laid in cards}
        arms = tuple(hand.arm for laid in cards for hand in laid.hands)
        for step in range(round(wait * 10)):
            self.time = round(self.time + 0.1, 1)
            self.loop.step(Observed(self.time, () if step else (*[Reaching(arms)] * bool(arms), *cards)))

    def landed(self, track, reading, at, hand=True, **more):
        reading = Reading.of(Card.from_code(reading)) if isinstance(reading, str) else reading
        hands = (Reach(Arm(300j if at.real < 550 else 1100 + 300j, at), 0.99),) * hand
        return Laid(track, place(at), reading, self.time, hands=hands, held=0.02, **more)

    def hidden(self, track, since=True):
        return replace(self.told[track], hidden=self.time if since else float("inf"))

    def gone(self, *tracks):
        return [
            replace(self.told[n], hidden=min(self.time, self.told[n].hidden), gone=self.time) for n in tracks
        ]

    def trick(self, track, flip):
        left, right = flip.split()
        self.tell(self.landed(track, left, LEFT), self.landed(track + 1, right, RIGHT), wait=1)
        self.tell(*self.gone(track, track + 1), wait=2)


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
    assert reading.likeness(reading) > 20 > 1 > reading.likeness(Reading.of(Card(8, "S")))
    assert reading.likeness(Reading.of(None)) == pytest.approx(1)


@pytest.mark.parametrize("first", ["6C", between("6C", "6S", 0.8)])
def test_a_card_that_gets_a_second_track_where_it_lies_is_one_play(first):
    table = Tracks()
    table.trick(1, "7D JC")
    table.tell(table.landed(3, first, LEFT), wait=0.8)
    table.tell(table.landed(4, "6C", LEFT + 5, hand=False, was=3, sameness=0.98), wait=0.8)
    table.tell(table.landed(5, "3H", RIGHT), wait=3)
    assert (table.ruled[1:], table.asked) == (["6C 3H"], [])


def test_an_old_card_stays_old_when_a_hand_passes_over_it():
    table = Tracks()
    table.tell(table.landed(1, "8D", LEFT), table.landed(2, "9C", RIGHT), wait=0.6)
    table.tell(
        table.landed(3, "9C", RIGHT + 30, visible=0.4, was=2, sameness=0.98), table.hidden(2), wait=0.3
    )
    table.tell(table.hidden(2, since=False), wait=0.3)
    table.tell(*table.gone(1, 2, 3), wait=1)
    table.trick(4, "QD 4H")
    assert (table.ruled, table.asked) == (["8D 9C", "QD 4H"], [])


def test_a_ruled_card_that_is_read_again_with_a_doubtful_suit_is_no_play():
    table = Tracks()
    table.tell(table.landed(1, "5C", LEFT), table.landed(2, "10C", RIGHT), wait=0.6)
    table.tell(
        table.hidden(1),
        table.landed(3, between("5S", "5H", 0.03), LEFT, hand=False, was=1, sameness=0.9),
        wait=0.8,
    )
    table.tell(*table.gone(1, 2, 3), wait=1)
    table.trick(4, "QD 4H")
    assert (table.ruled, table.asked) == (["5C 10C", "QD 4H"], [])


def test_a_card_that_shows_on_a_won_pile_is_not_ruled_against_the_next_play():
    table = Tracks()
    table.tell(table.landed(1, "2H", LEFT), table.landed(2, "7D", RIGHT), wait=1)
    table.tell(*table.gone(1, 2), wait=0.3)
    table.tell(table.landed(3, "7D", RIGHT + 350 + 150j, was=2, sameness=0.99), wait=1.5)
    table.trick(4, "3S 9H")
    table.tell(table.hidden(3), table.landed(6, "KC", RIGHT + 350 + 150j), wait=0.8)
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
        table.tell(*table.gone(track, track + 1), wait=2)
    sides = table.snapshot.sides
    twins = table.landed(5, between("4H", "5H", 0.03), LEFT), table.landed(6, "4H", RIGHT)
    table.tell(*(replace(twin, hands=()) for twin in twins), wait=3)
    table.answer("cards", "4H 4H")
    table.tell()
    assert (table.asked, table.snapshot.sides) == (["unreadable"], sides)


def test_a_doubtful_card_and_the_next_flips_first_are_not_mixed_up():
    table = Tracks()
    for track, flip in ((1, "7D JC"), (3, "AS 3H")):
        table.trick(track, flip)
    table.tell(table.landed(5, between("QH", "3H", 0.03), RIGHT, hand=False), wait=0.4)
    table.tell(table.landed(6, "4D", LEFT), wait=1.4)
    table.tell(*table.gone(5), table.landed(7, "2C", RIGHT + 150j), wait=0.3)
    table.tell(*table.gone(6), wait=0.5)
    table.tell(table.landed(8, "KD", LEFT), wait=3)
    assert (table.ruled[2:], table.asked) == (["4D QH", "KD 2C"], [])


@pytest.mark.parametrize(("rival", "asked", "counts"), [("8C", ["reread"], (27, 25)), ("KC", [], (25, 27))])
def test_a_card_that_is_read_anew_is_asked_about_if_that_changes_its_ruling(rival, asked, counts):
    table = Tracks()
    table.tell(table.landed(1, "6D", LEFT), table.landed(2, rival, RIGHT), wait=1)
    table.tell(replace(table.told[1], reading=Reading.of(Card(9, "D"))), wait=0.5)
    if table.table.question:
        table.answer("cards", f"9D {rival}")
    table.tell(*table.gone(1, 2), wait=3)
    assert (table.asked, table.counts, table.table.game.flips) == (asked, counts, 1)


def test_two_jokers_from_two_hands_are_two_cards():
    table = Tracks(jokers="shuffled")
    table.trick(1, "7D JC")
    table.tell(table.landed(3, "JOKER", 490 + 300j), wait=0.2)
    table.tell(table.hidden(3), table.landed(4, "JOKER", 610 + 300j), wait=0.5)
    table.tell(table.hidden(3, since=False), wait=1)
    assert (table.ruled[1:], table.asked) == (["JOKER JOKER"], [])
