"""Cards and small numbers in words. A translation gives each rank the forms that its grammar needs."""

from languages import Text, in_context
from referee.cards import BLACK, JOKER_RANK, RANK_CODES, RED, Card

NUMBERS = {
    0: in_context("how many", "no"),
    1: in_context("how many", "one"),
    2: in_context("how many", "two"),
    3: in_context("how many", "three"),
    4: in_context("how many", "four"),
    5: in_context("how many", "five"),
    6: in_context("how many", "six"),
    7: in_context("how many", "seven"),
    8: in_context("how many", "eight"),
    9: in_context("how many", "nine"),
    10: in_context("how many", "ten"),
    11: in_context("how many", "eleven"),
    12: in_context("how many", "twelve"),
}
RANKS = {
    2: in_context("rank", "two"),
    3: in_context("rank", "three"),
    4: in_context("rank", "four"),
    5: in_context("rank", "five"),
    6: in_context("rank", "six"),
    7: in_context("rank", "seven"),
    8: in_context("rank", "eight"),
    9: in_context("rank", "nine"),
    10: in_context("rank", "ten"),
    11: in_context("rank", "jack"),
    12: in_context("rank", "queen"),
    13: in_context("rank", "king"),
    14: in_context("rank", "ace"),
    15: in_context("rank", "joker"),
}
SEVERAL = {
    2: in_context("rank", "twos"),
    3: in_context("rank", "threes"),
    4: in_context("rank", "fours"),
    5: in_context("rank", "fives"),
    6: in_context("rank", "sixes"),
    7: in_context("rank", "sevens"),
    8: in_context("rank", "eights"),
    9: in_context("rank", "nines"),
    10: in_context("rank", "tens"),
    11: in_context("rank", "jacks"),
    12: in_context("rank", "queens"),
    13: in_context("rank", "kings"),
    14: in_context("rank", "aces"),
    15: in_context("rank", "jokers"),
}
SUIT_NAMES = {
    "S": in_context("suit", "spades"),
    "H": in_context("suit", "hearts"),
    "D": in_context("suit", "diamonds"),
    "C": in_context("suit", "clubs"),
}

_NAMES = {RED: Text("the red {rank}"), BLACK: Text("the black {rank}"), "": Text("the {rank}")}
_LABELS = {RED: Text("red {rank}"), BLACK: Text("black {rank}")}


def card_name(card: Card) -> Text:
    """In a sentence: the seven of hearts."""
    name = _NAMES.get(card.suit) or Text("the {rank} of {suit}", suit=SUIT_NAMES[card.suit])
    return name.format(rank=RANKS[card.rank])


def card_label(card: Card) -> Text:
    """By itself, for whoever cannot see a drawn card: 7 of hearts."""
    is_a_number = card.rank != JOKER_RANK and RANK_CODES[card.rank].isdecimal()
    rank = (
        in_context("a rank in digits, with the forms of a rank", "{digits}", digits=card.rank)
        if is_a_number
        else RANKS[card.rank]
    )
    if not card.suit:
        return rank
    label = _LABELS.get(card.suit) or Text("{rank} of {suit}", suit=SUIT_NAMES[card.suit])
    return label.format(rank=rank)
