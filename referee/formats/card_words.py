"""The words that name cards in every language. Each translation lists single words, with commas between."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from languages import in_context
from referee.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RANK_CODES, RED


class Meaning(NamedTuple):
    kind: Literal["rank", "several", "suit", "of", "article", "between", "then"]
    rank: int = 0
    suit: str = ""
    """Or a colour."""


Vocabulary = Mapping[str, set[Meaning]]
"""By folded word. One word may have several meanings, in one language or across them."""

SIGNS = {"S": "♠♤", "H": "♥♡❤", "D": "♦♢", "C": "♣♧"}
CONTEXT = "words to type, with commas between"  # english
LISTS: dict[str, Meaning] = {
    in_context("words to type, with commas between", "two"): Meaning("rank", 2),
    in_context("words to type, with commas between", "three"): Meaning("rank", 3),
    in_context("words to type, with commas between", "four"): Meaning("rank", 4),
    in_context("words to type, with commas between", "five"): Meaning("rank", 5),
    in_context("words to type, with commas between", "six"): Meaning("rank", 6),
    in_context("words to type, with commas between", "seven"): Meaning("rank", 7),
    in_context("words to type, with commas between", "eight"): Meaning("rank", 8),
    in_context("words to type, with commas between", "nine"): Meaning("rank", 9),
    in_context("words to type, with commas between", "ten"): Meaning("rank", 10),
    in_context("words to type, with commas between", "jack"): Meaning("rank", JACK),
    in_context("words to type, with commas between", "queen"): Meaning("rank", QUEEN),
    in_context("words to type, with commas between", "king"): Meaning("rank", KING),
    in_context("words to type, with commas between", "ace"): Meaning("rank", ACE),
    in_context("words to type, with commas between", "joker"): Meaning("rank", JOKER_RANK),
    in_context("words to type, with commas between", "twos"): Meaning("several", 2),
    in_context("words to type, with commas between", "threes"): Meaning("several", 3),
    in_context("words to type, with commas between", "fours"): Meaning("several", 4),
    in_context("words to type, with commas between", "fives"): Meaning("several", 5),
    in_context("words to type, with commas between", "sixes"): Meaning("several", 6),
    in_context("words to type, with commas between", "sevens"): Meaning("several", 7),
    in_context("words to type, with commas between", "eights"): Meaning("several", 8),
    in_context("words to type, with commas between", "nines"): Meaning("several", 9),
    in_context("words to type, with commas between", "tens"): Meaning("several", 10),
    in_context("words to type, with commas between", "jacks"): Meaning("several", JACK),
    in_context("words to type, with commas between", "queens"): Meaning("several", QUEEN),
    in_context("words to type, with commas between", "kings"): Meaning("several", KING),
    in_context("words to type, with commas between", "aces"): Meaning("several", ACE),
    in_context("words to type, with commas between", "jokers"): Meaning("several", JOKER_RANK),
    in_context("words to type, with commas between", "spades, spade"): Meaning("suit", suit="S"),
    in_context("words to type, with commas between", "hearts, heart"): Meaning("suit", suit="H"),
    in_context("words to type, with commas between", "diamonds, diamond"): Meaning("suit", suit="D"),
    in_context("words to type, with commas between", "clubs, club"): Meaning("suit", suit="C"),
    in_context("words to type, with commas between", "red"): Meaning("suit", suit=RED),
    in_context("words to type, with commas between", "black"): Meaning("suit", suit=BLACK),
    in_context("words to type, with commas between", "of"): Meaning("of"),
    in_context("words to type, with commas between", "the"): Meaning("article"),
    in_context("words to type, with commas between", "against, versus, vs, v, and"): Meaning("between"),
    in_context("words to type, with commas between", "then"): Meaning("then"),
}


def folded(word: str) -> str:
    """Without capitals or accents."""
    return "".join(
        one for one in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(one)
    )


@cache
def foreign_words() -> Vocabulary:
    from languages.skimming import translations_in  # most records are read without them

    words: dict[str, set[Meaning]] = {}
    for english, translation in translations_in(CONTEXT):
        for word in _words_in(translation) if english in LISTS else ():
            words.setdefault(word, set()).add(LISTS[english])
    return words


@cache
def english_words() -> Vocabulary:
    """With the codes and signs, which may stand beside another language's words."""
    words = {word: {meaning} for english, meaning in LISTS.items() for word in _words_in(english)}
    words |= {code.lower(): {Meaning("rank", rank)} for rank, code in RANK_CODES.items()}
    return words | {sign: {Meaning("suit", suit=suit)} for suit, signs in SIGNS.items() for sign in signs}


def _words_in(listing: str) -> list[str]:
    return folded(listing).replace(",", " ").split()
